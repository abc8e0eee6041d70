# Each edge's correlations by pair.

plot_edges <- function(fit, pairs, call) {
  pair_indices <- check_plot_pairs(pairs, fit, call)
  is_tuned <- has_held_out_results(fit)
  kinds <- c("In-sample" = FALSE, "Held-out" = TRUE)[c(TRUE, is_tuned)]
  points <- do.call(rbind, unname(Map(function(kind, is_held_out) {
    cbind(cca_correlations(fit, TRUE, is_held_out), kind = kind)
  }, as_factor_in_order(names(kinds)), kinds)))
  points <- points[points$pair %in% pair_indices, ]
  participation <- find_participation(fit)
  takes_part <- function(view_names) {
    participation[cbind(points$pair, match(view_names, fit$data$view_names))]
  }
  points$correlation[!(takes_part(points$from) & takes_part(points$to))] <- NA
  points <- assign_edge_panels(points)

  ggplot2::ggplot(points, ggplot2::aes(.data$correlation, .data$row)) +
    ggplot2::geom_vline(xintercept = 0, colour = "grey55") +
    ggplot2::geom_line(
      ggplot2::aes(group = .data$row),
      function(points) if (is_tuned) points else points[0, ],
      colour = "grey65", orientation = "y", na.rm = TRUE
    ) +
    ggplot2::geom_point(
      ggplot2::aes(fill = .data$kind),
      shape = 21, size = 2.6, colour = point_colour, na.rm = TRUE
    ) +
    ggplot2::facet_wrap(~panel) +
    ggplot2::expand_limits(x = c(0, 1)) +
    ggplot2::scale_x_continuous(breaks = -2:2 / 2, labels = as.character) +
    ggplot2::scale_fill_manual(NULL, values = c("white", point_colour)) +
    ggplot2::labs(
      x = "Correlation", y = NULL, title = format_fit_title(fit),
      caption = wrap_text(
        describe_variates_bias(fit, is_tuned),
        if (anyNA(points$correlation)) {
          "An edge has no point where one of its views takes no part."
        }
      )
    ) +
    theme_ccalab()
}

# Adds a `row` and a `panel` to a `table` of `pair`, `from` and `to`. Several
# edges are the rows of a panel for each pair, and a single edge is one panel
# with a row for each pair. The first row is at the top.
assign_edge_panels <- function(table) {
  keys <- list(
    make_edge_factor(table$from, table$to, "%s and %s"),
    factor(table$pair, labels = paste("Pair", sort(unique(table$pair))))
  )
  if (nlevels(keys[[1]]) == 1) keys <- rev(keys)
  table$row <- factor(keys[[1]], rev(levels(keys[[1]])))
  table$panel <- keys[[2]]
  table
}
