# The variables with the largest weights or loadings, in a panel for each pair
# and view.

format_quantity <- function(quantity, view_count) {
  switch(quantity,
    cross_loading = paste(
      "Out-of-bag correlation with the other",
      if (view_count > 2) "views' variates" else "view's variate"
    ),
    loading = "Loading on the view's own variate",
    weight = "Weight of the standardised variable"
  )
}

# The default `top`. With a row of panels per view, 30 labels fit on the axis.
choose_variable_count <- function(view_count) {
  min(10, max(3, 30 %/% view_count))
}

plot_leading_variables <- function(fit, quantity, pair_indices, top,
                                   variable_test) {
  view_names <- fit$data$view_names
  bars <- tidy(fit)
  bars <- bars[bars$pair %in% pair_indices & bars[[quantity]] != 0, ]
  bars <- select_largest_by_pair(bars, bars[[quantity]], top)
  bars$variable_label <- get_variable_labels(fit$data, bars$view, bars$variable)
  bars$is_faded <- find_faded_rows(bars, variable_test)
  bars <- assign_panels(bars, quantity, view_names, pair_indices)
  # Weights are smaller in a view with more variables, so views share no scale.
  plot_variable_bars(bars, quantity, has_free_x = quantity == "weight") +
    ggplot2::labs(
      x = format_quantity(quantity, length(view_names)),
      title = format_fit_title(fit),
      caption = describe_faded_variables(variable_test)
    )
}

# `bars` is from assign_panels(), and has the columns `quantity` and `is_faded`.
# `...` goes to make_variable_panels().
plot_variable_bars <- function(bars, quantity, ...) {
  # Bars have about the same thickness, however many a panel has.
  bar_counts <- tabulate(bars$panel)[bars$panel]
  bars$width <- 0.7 * bar_counts / max(bar_counts, 4)
  ggplot2::ggplot(bars, ggplot2::aes(
    .data[[quantity]], .data$y,
    fill = .data$view, width = .data$width
  )) +
    ggplot2::geom_col(
      ggplot2::aes(alpha = I(faded_opacity^(.data$is_faded %in% TRUE))),
      position = "identity", show.legend = FALSE, na.rm = TRUE
    ) +
    make_variable_panels(bars, ...) +
    make_view_scale("fill", levels(bars$view))
}

# Adds to `rows` a `panel` for their pair and view, and a coordinate `y` that
# orders each panel by `column`. A panel without rows gets one of NA, which
# `is_placeholder`.
assign_panels <- function(rows, column, view_names, pair_indices) {
  panels <- expand.grid(
    pair = pair_indices, view = view_names,
    stringsAsFactors = FALSE
  )
  is_empty <- !format_pair_and_view(panels) %in% format_pair_and_view(rows)
  placeholders <- rows[rep(NA_integer_, sum(is_empty)), ]
  placeholders[names(panels)] <- panels[is_empty, ]
  rows <- rbind(rows, placeholders)
  rows$is_placeholder <- is.na(rows$variable)
  rows$variable_label[rows$is_placeholder] <- ""
  rows$view <- factor(rows$view, view_names)
  rows <- rows[order(rows$view, rows$pair, rows[[column]]), ]
  rows$panel <- as_factor_in_order(format_pair_and_view(rows))
  rows$y <- factor(seq_len(nrow(rows)))
  rows
}

# Two views have a column each, and more have a row each. A panel without
# variables shows the text `placeholder`. This includes the theme.
make_variable_panels <- function(rows, placeholder = "Takes no part",
                                 has_free_x = FALSE) {
  has_view_columns <- nlevels(rows$view) == 2
  column_count <- if (has_view_columns) 2 else length(unique(rows$pair))
  list(
    ggplot2::geom_vline(xintercept = 0, colour = "grey55"),
    if (any(rows$is_placeholder)) {
      ggplot2::geom_label(
        ggplot2::aes(0, .data$y), rows[rows$is_placeholder, ],
        label = placeholder, size = 3, colour = "grey35",
        inherit.aes = FALSE
      )
    },
    ggplot2::facet_wrap(
      ~panel,
      ncol = column_count, dir = if (has_view_columns) "v" else "h",
      scales = if (has_free_x) "free" else "free_y",
      labeller = label_name_facets
    ),
    make_variable_axes(rows, column_count)
  )
}

# The labels and the theme. Text is smaller if a column has over 20 labels.
make_variable_axes <- function(rows, column_count) {
  is_dense <-
    max(tabulate(rows$panel)) * nlevels(rows$panel) / column_count > 20
  max_width <- if (column_count > 2) 24 else if (is_dense) 42 else 32
  labels <- shorten_labels(rows$variable_label, max_width)
  # A title that is wider than its panel extends over the labels.
  has_long_titles <- max(nchar(levels(rows$panel))) > 24
  list(
    ggplot2::scale_y_discrete(NULL, labels = stats::setNames(labels, rows$y)),
    ggplot2::guides(x = ggplot2::guide_axis(check.overlap = TRUE)),
    theme_ccalab(),
    ggplot2::theme(
      axis.text = ggplot2::element_text(size = if (is_dense) 7 else 8.8),
      strip.text = ggplot2::element_text(
        size = 9.5, hjust = if (has_long_titles) 1 else 0.5,
        margin = ggplot2::margin(1, 0, 3, 0)
      ),
      axis.ticks.y = ggplot2::element_blank(),
      panel.spacing.x = ggplot2::unit(10, "pt")
    )
  )
}
