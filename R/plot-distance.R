# A distance matrix as tiles, with a block for each two methods.

#' @rdname cca_distance
#' @export
autoplot.cca_distance <- function(object, ...) {
  object <- upgrade_result(object)
  check_dots_empty(...)
  pair_count <- attr(object, "pair_count")
  fit_count <- nrow(object)
  ticks <- make_distance_ticks(object)
  has_penalties <- all(ticks$is_penalty)
  make_axis <- function(make_scale) {
    title <- if (has_penalties) "Penalty"
    make_tick_scale(make_scale, title, ticks, expand = c(0, 0))
  }
  tiles <- make_distance_tiles(object)
  ggplot2::ggplot(tiles, ggplot2::aes(.data$column, .data$row)) +
    ggplot2::geom_tile(
      ggplot2::aes(fill = .data$value),
      width = 1, height = 1
    ) +
    list(if (fit_count <= 15) {
      make_tile_text_layer(pair_count, digits = if (max(object) < 0.1) 3 else 2)
    }) +
    make_fill_scale(expression(sin^2 ~ Theta), c(0, max(pair_count, object))) +
    ggplot2::facet_grid(
      row_method ~ column_method,
      scales = "free", space = "free"
    ) +
    make_axis(ggplot2::scale_x_continuous) +
    make_axis(ggplot2::scale_y_reverse) +
    ggplot2::labs(caption = wrap_text(describe_distance(object))) +
    theme_tiles(has_vertical_labels = !has_penalties) +
    ggplot2::theme(
      axis.text = ggplot2::element_text(size = if (fit_count > 30) 8 else 9),
      axis.ticks = ggplot2::element_line(colour = "grey20"),
      strip.text = ggplot2::element_text(size = 9),
      strip.text.y = ggplot2::element_text(angle = 0, hjust = 0),
      panel.spacing = ggplot2::unit(3, "pt")
    )
}

#' @rdname cca_distance
#' @export
plot.cca_distance <- function(x, ...) {
  print_autoplot(x, ...)
}

make_distance_tiles <- function(distance) {
  methods <- as_factor_in_order(attr(distance, "methods"))
  rows <- c(row(distance))
  columns <- c(col(distance))
  positions <- get_distance_positions(distance)
  data.frame(
    row = positions[rows], column = positions[columns],
    row_method = methods[rows], column_method = methods[columns],
    value = c(distance)
  )
}

# Each fit's position on either axis, on which a method's fits are adjacent.
get_distance_positions <- function(distance) {
  rank(as_factor_in_order(attr(distance, "methods")), ties.method = "first")
}

# Round ticks for a method whose fits are named by increasing penalties, and
# else a tick per fit.
make_distance_ticks <- function(distance) {
  methods <- attr(distance, "methods")
  ticks <- data.frame(
    position = get_distance_positions(distance),
    label = format_distance_labels(distance), is_penalty = FALSE
  )
  has_prefix <- startsWith(rownames(distance), paste0(methods, " "))
  penalties <- suppressWarnings(as.double(ifelse(has_prefix, ticks$label, NA)))
  do.call(rbind, lapply(split(seq_along(methods), methods), function(rows) {
    if (!isTRUE(all(diff(c(-1, penalties[rows])) > 0))) {
      return(ticks[rows, ])
    }
    width <- 0.9 * plot_width_in_digits * length(rows) / length(methods)
    round_ticks <- choose_penalty_ticks(penalties[rows], width)
    round_ticks$position <- round_ticks$position + ticks$position[rows[1]] - 1
    data.frame(round_ticks, is_penalty = TRUE)
  }))
}

# The fits' names. The facets show the method, so a name such as
# "ridge lipids = 0.1, genes = 0.2" becomes "0.1, 0.2".
format_distance_labels <- function(distance) {
  ticks <- rownames(distance)
  prefixes <- paste0(attr(distance, "methods"), " ")
  is_label <- startsWith(ticks, prefixes)
  ticks <- sub(" for pair \\d+$", "", ticks)
  ticks[is_label] <- gsub(
    "(?s)(^keep |^|, ).+? = (?=[-+.e0-9]+(, |$))", "\\1",
    substring(ticks, nchar(prefixes) + 1)[is_label],
    perl = TRUE
  )
  shorten_names(ticks, 24)
}
