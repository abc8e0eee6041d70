# Overlaps as tiles, with the sums of each row and column in the margins.

#' @rdname cca_overlap
#' @export
autoplot.cca_overlap <- function(object, ...) {
  object <- upgrade_result(object)
  check_dots_empty(...)
  plot_overlaps(stats::setNames(list(object), names(dimnames(object))[2]))
}

#' @rdname cca_overlap
#' @export
plot.cca_overlap <- function(x, ...) {
  print_autoplot(x, ...)
}

# Whether `results` are overlaps that can share a row title and a legend.
are_comparable_overlaps <- function(results) {
  get_settings <- function(overlap) {
    list(names(dimnames(overlap))[1], attr(overlap, "squared"))
  }
  has_only_class(results, "cca_overlap") &&
    length(unique(lapply(results, get_settings))) == 1
}

plot_overlaps <- function(overlaps) {
  pair_counts <- do.call(pmax, unname(lapply(overlaps, dim)))
  margins <- pair_counts + 1.25
  is_squared <- attr(overlaps[[1]], "squared")
  make_axis <- function(make_scale, dimension, title) {
    pair_indices <- seq_len(pair_counts[dimension])
    set_scale_title(title, make_scale(
      breaks = c(pair_indices, margins[dimension]),
      labels = c(pair_indices, "Sum"), expand = c(0, 0.02)
    ))
  }
  row_label <- shorten_names(names(dimnames(overlaps[[1]]))[1])
  tiles <- make_overlap_tiles(overlaps, margins)
  ggplot2::ggplot(tiles, ggplot2::aes(.data$column, .data$row)) +
    ggplot2::geom_tile(
      ggplot2::aes(fill = pmin(.data$value, 1)),
      width = 1, height = 1, colour = "grey85"
    ) +
    list(if (max(pair_counts) <= 10) make_tile_text_layer(1)) +
    make_fill_scale(
      if (is_squared) "Squared correlation" else "Correlation",
      c(if (is_squared) 0 else -1, 1),
      is_signed = !is_squared
    ) +
    make_axis(ggplot2::scale_x_continuous, 2, "Pair") +
    make_axis(ggplot2::scale_y_reverse, 1, paste("Pair of", row_label)) +
    ggplot2::facet_wrap(~name, labeller = label_name_facets) +
    ggplot2::coord_fixed() +
    ggplot2::labs(caption = wrap_text(
      unique(vapply(overlaps, describe_overlap, "")),
      if (!is_squared) "The sums are of their squares.",
      width = 60
    )) +
    theme_tiles() +
    ggplot2::theme(
      panel.border = ggplot2::element_blank(),
      panel.spacing = ggplot2::unit(18, "pt")
    )
}

# `margins` has the coordinates of the row and the column that hold the sums.
make_overlap_tiles <- function(overlaps, margins) {
  do.call(rbind, Map(function(overlap, name) {
    sums <- summary(overlap)
    shape <- dim(overlap)
    data.frame(
      name = factor(name, names(overlaps)),
      row = c(row(overlap), seq_len(shape[1]), rep(margins[1], shape[2])),
      column = c(col(overlap), rep(margins[2], shape[1]), seq_len(shape[2])),
      value = unname(c(overlap, sums$fit, sums$other))
    )
  }, unname(overlaps), names(overlaps)))
}
