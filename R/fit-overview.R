# The settings of a fit that other results store, and their text. The format_*()
# functions take a fit, or any list with its `method` and `penalty`.

format_fit_penalties <- function(fit) {
  format_penalty(get_fit_penalties(fit), inherits(fit$penalty, "cca_keep"))
}

# As in "ridge CCA, penalty 0.1".
format_fit_heading <- function(fit) {
  penalty <- if (!is.null(fit$penalty)) unique(format_fit_penalties(fit))
  paste0(describe_method(fit$method), ", ", if (length(penalty) != 1) {
    "a penalty per pair"
  } else {
    paste0(if (!inherits(fit$penalty, "cca_keep")) "penalty ", penalty)
  })
}

# As in "ridge 0.1", which is also the fit's name in cca_extract().
format_fit_label <- function(fit) {
  penalty <- unique(format_fit_penalties(fit))
  paste(fit$method$name, if (length(penalty) == 1) penalty else "per pair")
}

make_fit_overview <- function(fit) {
  list(
    method = fit$method, penalty = fit$penalty,
    data = summarise_data(fit$data, fit$rows),
    selection = if (has_held_out_results(fit)) {
      fit$search[c("is_best", "rule", "score", "criterion", "pair_count")]
    },
    converged = fit$converged
  )
}

describe_fit <- function(overview) {
  selection <- overview$selection
  c(
    paste("<cca_fit>", format_fit_heading(overview)),
    describe_data(overview$data),
    if (!is.null(selection)) {
      sprintf(
        "%s%s: selection score %.3f (%s, %s).",
        if (selection$is_best) {
          "Chosen by cross-validation"
        } else {
          "From a tuning"
        },
        if (selection$rule == "one_se") " and the one-SE rule" else "",
        selection$score, selection$criterion,
        format_count(selection$pair_count, "pair")
      )
    },
    if (!overview$converged) "The solver did NOT converge."
  )
}

# Recovers make_fit_overview()'s result from the `sentences` of format 1 or 2.
parse_fit_overview <- function(sentences, format) {
  selection <- utils::strcapture(
    "^(.*): selection score (?:NA|(\\S+)) [(](\\w+), (\\d+) pair", sentences,
    list(source = "", score = 0, criterion = "", pair_count = 0L),
    perl = TRUE
  )
  selection <- selection[!is.na(selection$source), ]
  c(parse_fit_heading(sentences[1], format), list(
    data = parse_data_summary(sentences),
    selection = if (nrow(selection) > 0) {
      c(
        is_best = startsWith(selection$source, "Chosen"),
        rule = if (grepl("one-SE", selection$source)) "one_se" else "best",
        selection[-1]
      )
    },
    converged = !"The solver did NOT converge." %in% sentences
  ))
}

# Recovers the `method` and `penalty` from a `heading` of format 1 or 2. That
# did not list a penalty per pair, which becomes NULL.
parse_fit_heading <- function(heading, format) {
  penalty <- NULL
  if (!endsWith(heading, "a penalty per pair")) {
    text <- gsub(".*, (penalty|keep) |[xy] = ", "", heading)
    values <- rep_len(as.double(strsplit(text, ", ")[[1]]), 2)
    penalty <- c(x = values[1], y = values[2])
    if (grepl(", keep ", heading)) penalty <- new_cca_keep(as.list(penalty))
  }
  list(method = parse_method_description(heading, format), penalty = penalty)
}

parse_method_description <- function(heading, format) {
  has_text <- function(pattern) grepl(pattern, heading)
  name <- if (has_text("sparse PLS")) {
    "sparse_pls"
  } else {
    sub(".*?(\\w+) CCA.*", "\\1", heading, perl = TRUE)
  }
  component_count <- extract_count(heading, "(\\d+) component")
  arguments <- list(
    correlation = if (has_text(" on ranks")) "spearman" else "pearson",
    form = if (has_text("published form")) "published",
    components = if (component_count > 0) component_count,
    nonnegative = if (has_text("in x and y")) {
      TRUE
    } else if (has_text("non-negative")) {
      sub(".*non-negative in (.).*", "\\1", heading)
    },
    deflation = if (has_text("covariance deflation") ||
      (format < 2 && has_text("PLS|resistant"))) {
      "covariance"
    }
  )
  do.call(paste0("method_", name), Filter(Negate(is.null), arguments))
}
