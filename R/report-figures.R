# The figures that can open a report. `report` is from make_report().

# The `type` of the figure in the findings. Without a finding, it is one that
# shows the lack of evidence.
choose_findings_figure <- function(report) {
  data <- report$fit$data
  if (has_negative_test(report)) {
    "test"
  } else if (nrow(report$findings) == 0) {
    choose_correlation_figure(data)
  } else if (is_multi_view(data) || !is.null(report$sample_colour)) {
    "samples"
  } else {
    "variates"
  }
}

choose_correlation_figure <- function(data) {
  if (is_multi_view(data)) "edges" else "variates"
}

render_report_figure <- function(report, type) {
  switch(type,
    test = render_test_figure(report$test),
    samples = render_sample_figure(report),
    variates = render_variates_figure(report),
    edges = render_edge_figure(report$fit)
  )
}

# NULL for the figure that the findings have.
render_later_figure <- function(report, type) {
  if (type != choose_findings_figure(report)) render_report_figure(report, type)
}

# The figure's caption in the report replaces the plot's title.
remove_plot_title <- function(plot) {
  plot + ggplot2::labs(title = NULL, subtitle = NULL)
}

render_test_figure <- function(test) {
  render_figure(
    remove_plot_title(autoplot(test)),
    "Each pair against the same search on permuted data.",
    height = if (length(get_edge_tests(test)) > 3) 6.5 else 3.8
  )
}

# Shows the first two pairs that are findings, or else the first two.
render_sample_figure <- function(report) {
  fit <- report$fit
  pair_indices <- list_found_pairs(report)
  if (length(pair_indices) == 0) pair_indices <- seq_len(count_pairs(fit))
  pair_indices <- utils::head(pair_indices, 2)
  view_names <- list_participating_views(fit, pair_indices)
  if (!length(view_names) %in% 1:3) view_names <- "mean"
  plot <- autoplot(
    fit, "samples", pair_indices,
    colour = report$sample_colour, held_out = TRUE, views = view_names
  )
  render_figure(
    remove_plot_title(plot),
    paste0(
      "The samples on ", format_pair_list(pair_indices),
      ", from the folds that held them out."
    ),
    height = if (length(pair_indices) == 1) 4 else 6.2 - length(view_names) / 2
  )
}

render_variates_figure <- function(report) {
  colour <- report$sample_colour
  render_figure(
    remove_plot_title(autoplot(report$fit, colour = colour)),
    "The samples' variates, from the folds that held them out.",
    height = if (is.null(colour)) 3.8 else 4.3
  )
}

render_edge_figure <- function(fit) {
  render_figure(
    remove_plot_title(autoplot(fit, "edges")),
    "Each edge's correlation, in-sample and in the folds of the tuning.",
    height = 2 + 0.3 * nrow(list_edges(fit$data))
  )
}
