# Each kind of plot of nutrimouse, with its views called `view_names`.
make_plots <- function(view_names) {
  name_by_view <- function(...) stats::setNames(list(...), view_names)
  data <- cca_data(name_nutrimouse_views(view_names))
  fit <- cca_fit(data, method = "graphical", penalty = 0.2, pairs = 2)
  penalty <- list(
    ridge = list2DF(name_by_view(c(0.3, 0.3), c(0.1, 0.5))),
    sparse_pls = do.call(cca_keep, name_by_view(2:3, c(5, 9)))
  )
  tuned <- suppress_ccalab_messages(cca_tune(
    data,
    method = names(penalty), penalty = penalty, pairs = 2, folds = paper_fold
  ))
  best <- cca_best(tuned)
  bootstrap <- withr::with_seed(1, cca_bootstrap(best, times = 20))
  positions <- name_by_view(NULL, gene_positions[-1, ])
  colour <- name_by_view(rep(c("a", "b", "c"), 7), NULL)
  second <- view_names[[2]]
  fits <- cca_list(a = fit, b = best)
  suppress_ccalab_messages(list(
    variates = autoplot(best),
    weights = autoplot(fit, "weights"),
    heatmap = autoplot(fit, "heatmap"),
    network = autoplot(fit, "network"),
    genome = autoplot(fit, "genome", positions = positions),
    genome_list = autoplot(fits, "genome", positions = positions),
    biplot = cca_biplot(fit, view = second),
    biplot_list = cca_biplot(fits, colour = colour),
    trajectory = autoplot(tuned, view = second),
    decay = autoplot(tuned, "decay"),
    overlap = autoplot(cca_overlap(fit, list(b = best), second)),
    distance = autoplot(cca_distance(tuned, view = second)),
    bootstrap = autoplot(bootstrap)
  ))
}

# The coordinates, colours and shapes in every layer of `plot`.
get_plotted_data <- function(plot) {
  layers <- ggplot2::ggplot_build(plot)$data
  if (!inherits(plot, "patchwork")) {
    return(layers)
  }
  # A patchwork is itself its last plot.
  c(lapply(plot$patches$plots, get_plotted_data), list(layers))
}

long_name <- paste0(strrep("long ", 30), "end")
reference_data <- lapply(make_plots(c("x", "y")), get_plotted_data)

test_that("plots name the views, and never x or y", {
  plots <- make_plots(c("lipids", "genes"))
  for (type in names(plots)) {
    text <- get_rendered_text(plots[[type]])
    expect_match(text, "genes", all = FALSE, label = type)
    expect_no_match(text, "\\b[xy]\\b", label = type)
  }
  expect_rendered_text(
    plots$variates, c("Variate of lipids", "Variate of genes")
  )
  expect_rendered_text(plots$weights, c("Pair 1, lipids", "Pair 2, genes"))
  expect_rendered_text(plots$trajectory, c("Kept in lipids", "Kept in genes"))
  expect_rendered_text(plots$distance, c("0.3, 0.1", "keep 3, 9"))
  expect_equal(lapply(plots, get_plotted_data), reference_data)
})

test_that("views take their coordinates and colours by index, not by name", {
  plots <- make_plots(c("y", "x"))
  expect_equal(lapply(plots, get_plotted_data), reference_data)
  points <- get_rendered_layer(plots$biplot, "GeomPoint")
  is_lipid <- plots$biplot$data$variable %in% colnames(lipids)
  expect_equal(points$colour, ifelse(is_lipid, "#0072B2", "#D55E00"))
})

test_that("view names are literal text, and long ones are shortened", {
  view_name <- "<b>{a}</b> \\1"
  plots <- make_plots(c(long_name, view_name))
  for (type in names(plots)) {
    text <- get_rendered_text(plots[[type]])
    expect_match(
      gsub("\n", " ", text), view_name,
      fixed = TRUE, all = FALSE, label = type
    )
    lines <- unlist(strsplit(stats::na.omit(text), "\n"))
    expect_lte(max(nchar(lines)), 85, label = type)
  }
  expect_equal(lapply(plots, get_plotted_data), reference_data)
})

test_that("views whose shortened names are equal keep separate panels", {
  view_names <- paste0(long_name, 1:2, long_name)
  fit <- cca_fit(name_nutrimouse_views(view_names), penalty = 0.08, pairs = 1)
  bars <- get_rendered_layer(autoplot(fit, "weights"), "GeomCol")
  expect_equal(nlevels(bars$PANEL), 2)
})

test_that("the views of several fits are matched by name", {
  views <- name_nutrimouse_views()
  fits <- lapply(
    list(a = views, b = rev(views)), cca_fit,
    method = "ridge", penalty = 0.1
  )
  points <- cca_biplot(fits)$data
  panels <- split(points[c("view", "variable", "x", "y")], points$fit)
  expect_equal(as.list(panels$b), as.list(panels$a))
})

test_that("a widget names the views, and escapes their names", {
  skip_if_not_installed("plotly", min_plotly_version)
  fit <- cca_fit(name_nutrimouse_views(c(markup, "genes")), penalty = 0.08)
  figure <- cca_biplot(fit, interactive = TRUE)$x
  escaped <- escape_widget_text(markup)
  traces <- figure$data[-1]
  expect_setequal(vapply(traces, `[[`, "", "name"), c(escaped, "genes"))
  for (trace in traces) {
    expect_match(trace$text, paste("View:", trace$name), fixed = TRUE)
  }
  expect_equal(
    figure$layout$xaxis$title,
    list(text = paste("Correlation with variate 1 of", escaped))
  )
  expect_match(figure$layout$annotations[[1]]$text, escaped, fixed = TRUE)
  expect_no_match(unlist(figure), "<b>a", fixed = TRUE)
})
