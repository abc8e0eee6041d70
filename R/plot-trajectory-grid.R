# The heatmaps of one method whose grid crosses the two views' penalties: a row
# for each criterion, and a column for each number of pairs.

# `points` are from make_trajectory_data(), and `best` from get_best_chains().
plot_grid_scores <- function(points, best, plan) {
  label <- as.character(points$method[1])
  penalties <- list_grid_penalties(plan$grids[[label]])
  points <- add_grid_coordinates(points, penalties)
  best <- add_grid_coordinates(best[best$method == label, ], penalties)
  best <- merge(
    best[c("pair", "x", "y")], data.frame(pairs = unique(points$pairs))
  )
  best <- best[is.na(best$pair) | best$pair == best$pairs, ]
  titles <- paste(
    if (is_tuned_by_counts(plan$methods, label)) "Kept in" else "Penalty of",
    format_view_names(names(penalties))
  )
  make_axis <- function(make_scale, title, penalties, width) {
    make_tick_scale(
      make_scale, title, choose_penalty_ticks(penalties, width),
      limits = c(0.5, length(penalties) + 0.5), expand = c(0, 0)
    )
  }
  # The legend takes a quarter of the width, and a label on the vertical axis
  # needs the space of about 2 digits, not 4.
  panel_count <- nrow(unique(points[c("source", "pairs")]))
  axes <- list(
    make_axis(
      ggplot2::scale_x_continuous, titles[[1]], penalties[[1]],
      0.75 * plot_width_in_digits / panel_count
    ),
    make_axis(
      ggplot2::scale_y_continuous, wrap_text(titles[[2]], width = 22),
      penalties[[2]], 0.45 * plot_width_in_digits
    )
  )
  plots <- lapply(split(points, points$panel, drop = TRUE), function(tiles) {
    plot_grid_criterion(tiles, best) + axes
  })
  plots[[1]] <- plots[[1]] + ggplot2::labs(title = shorten_names(label))
  patchwork::wrap_plots(unname(plots), ncol = 1)
}

# Adds `x` and `y`: the indices of each row's penalties among the grid's.
add_grid_coordinates <- function(rows, penalties) {
  columns <- split_penalty_columns(get_penalty_matrix(rows))
  rows[c("x", "y")] <- unname(Map(match, columns, penalties))
  rows
}

plot_grid_criterion <- function(tiles, best) {
  ggplot2::ggplot(
    tiles, ggplot2::aes(.data$x, .data$y, width = 1, height = 1)
  ) +
    ggplot2::geom_tile(ggplot2::aes(fill = .data$mean)) +
    ggplot2::geom_tile(
      data = best, fill = NA, colour = highlight_colour, linewidth = 0.8
    ) +
    ggplot2::facet_grid(
      if (any(tiles$source == "Oracle")) . ~ source + pairs else . ~ pairs,
      labeller = ggplot2::labeller(pairs = function(pair_counts) {
        vapply(as.integer(pair_counts), format_count, "", "pair")
      })
    ) +
    make_fill_scale(as.character(tiles$panel[1]), is_vertical = TRUE) +
    theme_tiles() +
    ggplot2::theme(
      legend.position = "right", legend.title = ggplot2::element_text(size = 9),
      axis.ticks = ggplot2::element_line(colour = "grey20")
    )
}
