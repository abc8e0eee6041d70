# The heatmap of samples by variables. Samples are its columns, under a
# dendrogram and annotation bars. Each view is a block of rows.

# Standardised values beyond this take the scale's last colour.
max_heatmap_value <- 3

plot_sample_heatmap <- function(fit, pairs, top, colour, views, variable_test,
                                call) {
  pair_indices <- check_plot_pairs(pairs, fit, call)
  view_names <- check_plot_views(views, fit, pair_indices, call = call)
  top <- top %||% max(1, 36 %/% (length(view_names) * length(pair_indices)))
  top <- check_count(top, call = call)
  variable_test <- check_variable_test(variable_test, fit$data, call)
  annotations <- list_sample_annotations(colour, fit, call)

  rows <-
    select_heatmap_variables(fit, pair_indices, view_names, top, variable_test)
  if (nrow(rows) == 0) abort_no_significant_variable(view_names, call)
  rows <- rows[order(match(rows$view, view_names)), ]
  rows <- rows[!duplicated(rows[c("view", "variable")]), ]
  variables <- split(rows$variable, as_factor_in_order(rows$view))
  values <- compute_standardised_values(fit, variables)
  scores <- compute_training_variates(fit, rows$view[1])[, rows$pair[1]]
  samples <- cluster_rows(do.call(cbind, values), scores, call)
  tiles <- make_value_tiles(values, samples$order, scores, call)
  tiles$label <- get_variable_labels(fit$data, tiles$view, tiles$variable)

  bars <- plot_annotation_bars(annotations, samples$order)
  patchwork::wrap_plots(
    c(
      list(plot_dendrogram(samples$segments, length(fit$rows), "x")), bars,
      list(plot_value_tiles(tiles, rownames(values[[1]])[samples$order]))
    ),
    ncol = 1, guides = "collect",
    heights = grid::unit(
      c(12, rep(3.5, length(bars)), 1), c(rep("mm", length(bars) + 1), "null")
    )
  ) + patchwork::plot_annotation(
    title = format_fit_title(fit),
    caption = wrap_text(
      "Values of", describe_heatmap_variables(rows, fit, variable_test),
      "Samples and each view's variables are clustered by Ward's method.",
      if (has_outcome(fit$data)) {
        "Variables chosen in this way can separate even random classes."
      }
    ),
    theme = theme_ccalab() + ggplot2::theme(legend.position = "right")
  )
}

# An annotation for each column of `colour`, or for the outcome.
list_sample_annotations <- function(colour, fit, call) {
  has_columns <- is.data.frame(colour) ||
    !is.null(colour) && is_column_selection(colour, fit$data)
  columns <- if (has_columns) {
    table <- read_per_sample(colour, fit$data, "colour", call)
    cells <- table$cells[!names(table$cells) %in% table$name_columns]
    as.list(take_frame_rows(cells, fit$rows))
  }
  if (length(columns) > 1) {
    return(unname(Map(make_annotation, columns, names(columns))))
  }
  Filter(Negate(is.null), list(annotate_samples(colour, fit, call)))
}

# A row for each sample, in `sample_order`, and each variable. A view's
# variables are clustered, and ordered by their covariance with `scores`.
make_value_tiles <- function(values, sample_order, scores, call) {
  tiles <- do.call(rbind, unname(Map(function(values, view_name) {
    covariances <- colSums(values * scores, na.rm = TRUE)
    variable_order <- cluster_rows(t(values), covariances, call)$order
    values <- values[sample_order, variable_order, drop = FALSE]
    data.frame(
      view = view_name, variable = colnames(values)[col(values)],
      x = c(row(values)), value = c(values)
    )
  }, values, names(values))))
  tiles$view <- as_factor_in_order(tiles$view)
  tiles$sample <- rownames(values[[1]])[sample_order][tiles$x]
  tiles$y <- factor(cumsum(tiles$x == 1))
  tiles
}

plot_value_tiles <- function(tiles, sample_names) {
  labels <- tiles$label[tiles$x == 1]
  is_labelled <- length(labels) <= 80
  sample_count <- max(tiles$x)
  ggplot2::ggplot(tiles, ggplot2::aes(.data$x, .data$y)) +
    ggplot2::geom_tile(ggplot2::aes(
      fill = pmin(pmax(.data$value, -max_heatmap_value), max_heatmap_value)
    ), width = 1, height = 1) +
    ggplot2::facet_grid(
      view ~ .,
      scales = "free_y", space = "free_y",
      labeller = ggplot2::as_labeller(format_view_names)
    ) +
    make_fill_scale(
      "Standardised\nvalue", c(-1, 1) * max_heatmap_value,
      is_signed = TRUE, is_vertical = TRUE
    ) +
    make_tile_axis(
      ggplot2::scale_x_continuous, format_count(sample_count, "sample"),
      sample_names %||% seq_len(sample_count),
      max_label_count = if (is.null(sample_names)) 0 else 45
    ) +
    ggplot2::scale_y_discrete(
      NULL,
      breaks = if (is_labelled) levels(tiles$y), expand = c(0, 0.5),
      labels = if (is_labelled) shorten_names(labels, 28)
    ) +
    theme_heatmap_part("right") +
    ggplot2::theme(panel.spacing = grid::unit(1, "mm"))
}

# A plot for each of `annotations`. No two of their categories share a colour.
plot_annotation_bars <- function(annotations, sample_order) {
  counts <- vapply(annotations, function(bar) nlevels(bar$values), 0L)
  Map(function(annotation, colour_offset) {
    values <- annotation$values[sample_order]
    guide <- ggplot2::guide_legend(keyheight = 0.7, keywidth = 0.7)
    tiles <- data.frame(x = seq_along(values), value = values)
    ggplot2::ggplot(tiles, ggplot2::aes(.data$x, "", fill = .data$value)) +
      ggplot2::geom_tile(width = 1, height = 1) +
      make_annotation_scale(annotation, "fill", colour_offset, guide = guide) +
      make_unlabelled_axis("x", length(values)) +
      ggplot2::scale_y_discrete(
        NULL,
        labels = format_annotation_title(annotation), expand = c(0, 0.5)
      ) +
      theme_heatmap_part("right")
  }, annotations, cumsum(counts) - counts)
}
