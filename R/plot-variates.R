# A scatter plot of two views' variates, with a panel per pair and edge.

plot_variates <- function(fit, pairs, colour, held_out, views, call) {
  pair_indices <- check_plot_pairs(pairs, fit, call)
  view_names <- check_plot_edge(views, fit, call)
  is_held_out <- check_flag(
    held_out %||% has_held_out_results(fit), "held_out", call
  )
  variates <- if (is_held_out) {
    compute_held_out_variates(fit, call)
  } else {
    cca_variates(fit)
  }
  annotation <- annotate_samples(colour, fit, call)
  plot <- if (is_multi_view(fit$data)) {
    edges <- if (is.null(view_names)) {
      list_edges(fit$data)
    } else {
      list(from = view_names[[1]], to = view_names[[2]])
    }
    edges$correlations <- t(if (is_held_out) {
      compute_held_out_correlations(fit, call, edges)
    } else {
      compute_edge_correlations(fit, variates, edges)
    })
    plot_edge_panels(variates, edges, pair_indices, annotation, is_held_out)
  } else {
    labels <- format_pair_correlations(fit, pair_indices, is_held_out)
    variates <- variates[view_names %||% names(variates)]
    plot_pair_panels(variates, pair_indices, labels, annotation)
  }
  plot + make_sample_points(length(fit$rows), annotation) +
    ggplot2::labs(
      title = format_fit_title(fit),
      caption = wrap_text(describe_variates_bias(fit, is_held_out))
    ) +
    theme_ccalab() +
    ggplot2::theme(aspect.ratio = 1)
}

plot_pair_panels <- function(variates, pair_indices, labels, annotation) {
  points <- make_variates_data(variates, pair_indices, labels, annotation)
  titles <- paste("Variate of", format_view_names(names(variates)))
  ggplot2::ggplot(points, ggplot2::aes(.data$x, .data$y)) +
    ggplot2::facet_wrap(~panel, drop = FALSE) +
    ggplot2::labs(x = titles[[1]], y = titles[[2]])
}

# A panel for each pair and each of `edges`. The more numerous are the columns.
# `edges$correlations` is a matrix of edges by pairs.
plot_edge_panels <- function(variates, edges, pair_indices, annotation,
                             is_held_out) {
  edge_labels <- make_edge_factor(edges$from, edges$to, "x: %s\ny: %s")
  points <- do.call(rbind, lapply(seq_along(edge_labels), function(index) {
    points <- make_variates_data(
      variates[c(edges$from[[index]], edges$to[[index]])], pair_indices,
      paste("Pair", pair_indices), annotation
    )
    points$edge <- rep(edge_labels[index], nrow(points))
    points
  }))
  has_edge_columns <- length(edge_labels) >= length(pair_indices)
  keys <- points[c("panel", "edge")]
  panels <- expand.grid(lapply(keys, levels))
  point_sets <- split(points, keys)
  correlations <- t(edges$correlations)[pair_indices, ]
  panels$label <- mapply(format_panel_correlation, point_sets, correlations)
  has_correlation <- vapply(point_sets, has_varying_coordinates, NA)
  points <- points[has_correlation[interaction(keys)], ]
  ggplot2::ggplot(points, ggplot2::aes(.data$x, .data$y)) +
    ggplot2::geom_text(
      ggplot2::aes(-Inf, Inf, label = .data$label), panels,
      hjust = -0.08, vjust = 1.4, size = 3
    ) +
    ggplot2::facet_grid(if (has_edge_columns) panel ~ edge else edge ~ panel) +
    ggplot2::scale_y_continuous(expand = ggplot2::expansion(c(0.05, 0.2))) +
    ggplot2::labs(
      x = paste(if (is_held_out) "Held-out" else "In-sample", "variate x"),
      y = "Variate y"
    )
}

# A view that takes no part in a pair has a constant variate.
has_varying_coordinates <- function(points) {
  any(points$x != points$x[1]) && any(points$y != points$y[1])
}

format_panel_correlation <- function(points, correlation) {
  if (has_varying_coordinates(points)) {
    sprintf("r = %.2f", correlation)
  } else if (nrow(points) < 2) {
    "No samples"
  } else {
    "Not in this pair"
  }
}

# A row for each pair and each sample that has both `variates` for it.
make_variates_data <- function(variates, pair_indices, labels, annotation) {
  points <- lapply(pair_indices, function(pair_index) {
    points <- data.frame(
      x = unname(variates[[1]][, pair_index]),
      y = unname(variates[[2]][, pair_index])
    )
    points$colour <- annotation$values
    points[!is.na(points$x + points$y), ]
  })
  data.frame(
    do.call(rbind, points),
    panel = rep(as_factor_in_order(labels), vapply(points, nrow, 0L))
  )
}

choose_point_style <- function(sample_count) {
  list(
    alpha = if (sample_count > 2000) 0.25 else 0.8,
    size = min(2.1, max(0.7, 7 / sample_count^0.3))
  )
}

make_sample_points <- function(sample_count, annotation) {
  style <- choose_point_style(sample_count)
  make_layer <- function(...) {
    ggplot2::geom_point(..., shape = 16, alpha = style$alpha, size = style$size)
  }
  if (is.null(annotation)) {
    return(make_layer(colour = "grey25"))
  }
  list(
    make_layer(ggplot2::aes(colour = .data$colour)),
    make_annotation_scale(annotation)
  )
}

# The correlations are those that the fit prints. A fit with mixed pairs has no
# held-out correlations, and its labels are then only the pairs' indices.
format_pair_correlations <- function(fit, pair_indices, is_held_out) {
  correlations <- if (is_held_out) fit$search$correlations else fit$correlations
  paste0("Pair ", pair_indices, sprintf(
    "\n%s r = %.2f", if (is_held_out) "held-out" else "in-sample",
    correlations[pair_indices]
  ))
}

describe_variates_bias <- function(fit, is_held_out) {
  if (!is_held_out) {
    "In-sample variates can correlate even for unrelated views."
  } else if (has_mixed_pairs(fit)) {
    "Rotating the folds' variates to this fit biases their correlation upward."
  } else {
    "Held-out r is the mean over the folds that selected the penalty, so it is
     biased upward."
  }
}
