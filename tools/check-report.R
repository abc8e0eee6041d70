# Opens reports in headless Chromium. Fails on a console error, an uncaught
# exception, a request for another file, or a name that is not shown as text.
#
#   Rscript tools/check-report.R
source("tools/setup.R")
source("tools/chromium.R")
install_missing(
  get_requirements("Suggests")[c("base64enc", "htmltools", "plotly")]
)
install_incrementally()
library(ccalab)

# Each kind of name is a word that is unique in the page, inside a tag and
# before an entity. Both HTML and plotly.js would interpret those.
words <- c(
  title = "Title9", view = "View9", variable = "Name9", label = "Label9",
  class = "Class9", covariate = "Age9", set = "Set9", legend = "Key9"
)
markup <- stats::setNames(sprintf("<b>%s</b>&lt;", words), names(words))

# Two views that share three pairs. `...` goes to cca_data().
sample_markup_data <- function(...) {
  factors <- matrix(rnorm(60 * 3), 60)
  views <- replicate(2, cbind(factors, factors) + rnorm(360, sd = 0.3), FALSE)
  names(views) <- c(markup[["view"]], "other")
  variables <- data.frame(variable = paste0(markup[["variable"]], 1:6))
  variables$label <- paste0(markup[["label"]], 1:6)
  variables[[markup[["legend"]]]] <- paste0(markup[["set"]], 1:2)
  colnames(views[[1]]) <- variables$variable
  classes <- paste0(markup[["class"]], max.col(factors))
  cca_data(
    views,
    samples = data.frame(class = classes),
    covariates = stats::setNames(data.frame(rnorm(60)), markup[["covariate"]]),
    variables = stats::setNames(list(variables), markup[["view"]]), ...
  )
}

# Has every section, and a biplot in two dimensions.
write_outcome_report <- function(file) {
  data <- sample_markup_data(outcome = "class")
  tuned <- cca_tune(data, method = "ridge", penalty = 1:2 / 4, repeats = 1)
  test <- cca_test(tuned, 99)
  cca_report(
    tuned, file, test, cca_assess(tuned), markup[["legend"]], markup[["title"]],
    cca_test_variables(tuned, test),
    bootstrap = cca_bootstrap(cca_best(tuned), 10)
  )
}

# Has a biplot in three dimensions.
write_two_view_report <- function(file) {
  data <- sample_markup_data()
  cca_report(cca_tune(data, method = "ridge", penalty = 0.1, repeats = 1), file)
}

# Returns the text of the page, of the biplot's legend and of each hover label.
# Plotly.Fx.hover() has no effect in three dimensions.
text_script <- "(async () => {
  const deadline = Date.now() + 60000;
  while (!document.querySelector('#biplot .legend')) {
    if (Date.now() > deadline) throw new Error('The biplot has no legend.');
    await new Promise(resolve => setTimeout(resolve, 100));
  }
  const biplot = document.getElementById('biplot');
  const hover = biplot.data.flatMap((trace, curveNumber) =>
    (trace.type === 'scatter' ? trace.text ?? [] : []).map((_, pointNumber) => {
      Plotly.Fx.unhover(biplot);
      Plotly.Fx.hover(biplot, [{curveNumber, pointNumber}]);
      return biplot.querySelector('.hoverlayer').textContent;
    }));
  Plotly.Fx.unhover(biplot);
  const page = document.documentElement.cloneNode(true);
  page.querySelectorAll('script, style').forEach(node => node.remove());
  return {
    page: page.textContent, hover: hover.join(' '),
    legend: biplot.querySelector('.legend').textContent
  };
})()"

# `text` is that of the `element`, which must show the names `expected_kinds`.
list_markup_problems <- function(text, expected_kinds, element) {
  count_matches <- function(pattern) {
    sum(gregexpr(pattern, text, fixed = TRUE)[[1]] > 0)
  }
  literal_counts <- vapply(markup, count_matches, 0L)
  is_interpreted <- vapply(words, count_matches, 0L) > literal_counts
  absent_kinds <- setdiff(expected_kinds, names(which(literal_counts > 0)))
  c(
    sprintf(
      "The %s interprets the markup of the %s.",
      element, names(which(is_interpreted))
    ),
    sprintf("The %s does not show the %s.", element, absent_kinds)
  )
}

list_console_errors <- function(browser) {
  calls <- get_events(browser, "Runtime.consoleAPICalled")
  entries <- lapply(get_events(browser, "Log.entryAdded"), `[[`, "entry")
  unlist(c(
    lapply(get_events(browser, "Runtime.exceptionThrown"), function(event) {
      details <- event$exceptionDetails
      paste(details$text, details$exception$description)
    }),
    lapply(calls, function(call) {
      if (call$type %in% c("error", "assert")) {
        paste("Console error:", toString(unlist(call$args)))
      }
    }),
    lapply(entries, function(entry) {
      if (entry$level == "error") paste("Console error:", entry$text)
    })
  ))
}

# The first request is for the report itself.
list_requests <- function(browser) {
  requests <- get_events(browser, "Network.requestWillBeSent")[-1]
  events <- c(
    lapply(requests, `[[`, "request"),
    get_events(browser, "Network.webSocketCreated")
  )
  urls <- vapply(events, `[[`, "", "url")
  sprintf("Request for %s", urls[!startsWith(urls, "data:")])
}

# `expected_kinds` is a list of names of `markup`, by element of `text_script`.
list_report_problems <- function(write_report, expected_kinds) {
  file <- suppressMessages(write_report(tempfile(fileext = ".html")))
  browser <- start_browser()
  on.exit(stop_browser(browser))
  open_page(browser, file)
  texts <- evaluate_script(browser, text_script)
  c(
    list_console_errors(browser), list_requests(browser),
    unlist(Map(
      list_markup_problems, texts, expected_kinds[names(texts)], names(texts)
    ))
  )
}

set.seed(1)
problems <- c(
  list_report_problems(write_outcome_report, list(
    page = names(markup), legend = c("legend", "set"),
    hover = c("label", "variable", "view", "set")
  )),
  list_report_problems(write_two_view_report, list(
    page = c("view", "variable", "covariate"), legend = "view"
  ))
)
writeLines(c(problems, sprintf("%d problems in Chromium", length(problems))))
quit(status = as.integer(length(problems) > 0))
