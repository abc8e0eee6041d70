# One theme and one palette for every plot.

point_colour <- "#0072B2"
series_colours <- c("#009E73", "#0072B2", "#CC79A7", "#E69F00")
sign_colours <- c(Negative = "#0072B2", Positive = "#D55E00")
highlight_colour <- "#D55E00"
missing_colour <- "#BFBFBF"

# Okabe and Ito's colours without yellow, and three that are no nearer to them
# than they are to each other, in normal vision and in each kind of dichromacy.
category_colours <- c(
  "#0072B2", "#D55E00", "#009E73", "#CC79A7", "#E69F00", "#56B4E9", "#772200",
  "#AADD99", "#332288", "#000000"
)

# Views and categories take these by index. Those after the tenth are distinct
# in normal vision only, and omit the colours that are too pale for a point.
make_category_colours <- function(count) {
  others <- unname(grDevices::palette.colors(36, "Polychrome 36")[-(1:2)])
  channels <- t(grDevices::col2rgb(others)) / 255
  lightness <- grDevices::convertColor(channels, "sRGB", "Lab")[, "L"]
  rep_len(c(category_colours, others[lightness < 70]), count)
}

# The same colours, darkened for contrast in small text.
make_text_colours <- function(count) {
  channels <- t(grDevices::col2rgb(make_category_colours(count)))
  grDevices::rgb(floor(0.79 * channels), maxColorValue = 255)
}

# Sets the title as a label of the plot. As the scale's name, it would take
# precedence over the user's labs(), and be lost if the user replaced the scale.
set_scale_title <- function(title, scale) {
  labels <- stats::setNames(list(title), scale$aesthetics[[1]])
  list(scale, do.call(ggplot2::labs, labels, quote = TRUE))
}

# Maps the views to `values` by index. `...` goes to the ggplot2 scale.
make_view_scale <- function(aesthetic, view_names,
                            values = make_category_colours(length(view_names)),
                            ...) {
  set_scale_title("View", ggplot2::scale_discrete_manual(
    aesthetic,
    values = stats::setNames(values, view_names), labels = format_view_names,
    ...
  ))
}

# Diverging around the midpoint of `limits` if `is_signed`, else sequential.
make_fill_scale <- function(title, limits = NULL, is_signed = FALSE,
                            is_vertical = FALSE) {
  colours <- if (is_signed) {
    c("#004C78", "#62A8D8", "white", "#EE9659", "#9C3800")
  } else {
    c("white", "#56B4E9", "#0072B2", "#00304D")
  }
  set_scale_title(title, ggplot2::scale_fill_gradientn(
    colours = colours, limits = limits, na.value = missing_colour,
    breaks = function(limits) pretty(limits, if (is_signed) 4 else 3),
    guide = ggplot2::guide_colourbar(
      title.vjust = 1,
      barheight = if (is_vertical) 4 else 0.6,
      barwidth = if (is_vertical) 0.6 else 7
    )
  ))
}

theme_ccalab <- function() {
  ggplot2::theme_bw(base_size = 11) +
    ggplot2::theme(
      panel.grid.minor = ggplot2::element_blank(),
      panel.grid.major = ggplot2::element_line(colour = "grey94"),
      strip.background = ggplot2::element_blank(),
      strip.clip = "off",
      strip.text = ggplot2::element_text(size = ggplot2::rel(1)),
      plot.title.position = "plot",
      plot.caption = ggplot2::element_text(colour = "grey35", hjust = 0),
      plot.caption.position = "plot",
      legend.position = "bottom"
    )
}

# For a plot of tiles.
theme_tiles <- function(has_vertical_labels = FALSE) {
  theme_ccalab() +
    ggplot2::theme(
      panel.grid.major = ggplot2::element_blank(),
      axis.ticks = ggplot2::element_blank(),
      axis.text.x = if (has_vertical_labels) {
        ggplot2::element_text(angle = 90, hjust = 1, vjust = 0.5)
      } else {
        ggplot2::element_text()
      }
    )
}

# For the adjacent parts of a heatmap, whose labels may overhang their margins.
theme_heatmap_part <- function(legend_position = "bottom") {
  theme_tiles(has_vertical_labels = TRUE) +
    ggplot2::theme(
      axis.text = ggplot2::element_text(size = 7),
      plot.margin = ggplot2::margin(1, 1, 1, 1),
      plot.background = ggplot2::element_blank(),
      legend.position = legend_position,
      legend.title = ggplot2::element_text(size = 9),
      legend.text = ggplot2::element_text(size = 8)
    )
}

max_tile_label_count <- 60

# An axis with one tile per label. More than `max_label_count` are not shown.
make_tile_axis <- function(make_scale, title, labels,
                           max_label_count = max_tile_label_count) {
  is_labelled <- length(labels) <= max_label_count
  set_scale_title(title, make_scale(
    breaks = if (is_labelled) seq_along(labels),
    labels = if (is_labelled) shorten_names(labels, 24),
    limits = c(0.5, length(labels) + 0.5), expand = c(0, 0)
  ))
}

# Each tile's `value` as text, in white above half of the scale's `max_value`.
make_tile_text_layer <- function(max_value, digits = 2) {
  ggplot2::geom_text(
    ggplot2::aes(
      # Adding 0 turns a negative zero into 0.
      label = sprintf("%.*f", digits, round(.data$value, digits) + 0),
      colour = I(ifelse(abs(.data$value) > max_value / 2, "white", "grey10"))
    ),
    size = 2.9
  )
}
