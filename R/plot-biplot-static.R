# The static biplot. `biplot` is from make_biplot_data().

plot_biplot <- function(biplot, labels) {
  points <- make_biplot_points(biplot, labels)
  is_list <- length(biplot$coordinates) > 1
  is_square <- !has_one_pair(biplot$axes)
  make_coord <-
    if (is_square) ggplot2::coord_fixed else ggplot2::coord_cartesian
  ggplot2::ggplot(points, ggplot2::aes(.data$x, .data$y)) +
    make_biplot_guide_lines(if (is_list) 0 else biplot$threshold, is_square) +
    make_biplot_point_layer(points) +
    geom_names(ggplot2::aes(
      label = .data$label, label_colour = .data$label_colour,
      priority = ifelse(.data$is_named, Inf, .data$radius)
    )) +
    make_biplot_scales(biplot, is_list) +
    list(if (is_list) make_biplot_facets()) +
    make_coord(xlim = c(-1.05, 1.05), ylim = c(-1.05, 1.05)) +
    ggplot2::labs(
      x = biplot$text$axes[1], y = biplot$text$axes[2],
      title = biplot$text$title,
      caption = wrap_text(biplot$text$caption)
    ) +
    theme_ccalab() +
    ggplot2::theme(
      legend.position = if (is_list) "bottom" else "right",
      legend.box = "vertical", legend.margin = ggplot2::margin()
    )
}

# A row for each variable in each panel, in rendering order: named variables are
# last, after annotated ones, selected ones, and those of smaller views.
make_biplot_points <- function(biplot, labels) {
  variables <- biplot$variables
  biplot$variables$label <- make_point_labels(biplot, labels)
  biplot$variables$label_colour <- if (is.null(biplot$annotation)) {
    make_text_colours(nlevels(variables$view))[variables$view]
  } else {
    rep("grey15", nrow(variables))
  }
  fits <- as_factor_in_order(names(biplot$coordinates))
  do.call(rbind, lapply(seq_along(fits), function(panel_index) {
    points <- make_panel_points(biplot, panel_index)
    points$fit <- rep(fits[panel_index], nrow(points))
    points$x <- biplot$coordinates[[panel_index]][, 1]
    points$y <- biplot$coordinates[[panel_index]][, 2]
    take_frame_rows(points, order(
      points$is_named, !is.na(points$colour), points$is_selected,
      -tabulate(points$view)[points$view]
    ))
  }))
}

# The fill scale gives the legend of selection. A point that it does not leave
# white is then filled with its own colour. ggplot2 3.4 finds stage() only by
# its unqualified name.
#' @importFrom ggplot2 stage
make_biplot_point_layer <- function(points) {
  # An open symbol covers little, so its opacity does not depend on density.
  opacities <- 0.75 * points$scale^points$is_selected *
    faded_opacity^points$is_faded
  ggplot2::geom_point(
    ggplot2::aes(
      colour = .data$colour, shape = .data$view,
      fill = stage(
        .data$is_selected,
        after_scale = ifelse(.data$fill %in% "white", NA, .data$colour)
      )
    ),
    size = ifelse(points$is_named, 2.4, 1.7 * points$scale), stroke = 0.4,
    alpha = ifelse(points$is_named & !points$is_faded, 1, opacities)
  )
}

# The axes, and dashed lines at `threshold`, as one layer. If the plot
# `is_square`, those are a circle, and it has the unit circle too.
make_biplot_guide_lines <- function(threshold, is_square) {
  make_vertical_line <- function(x) data.frame(x = x, y = c(-2, 2))
  circle <- make_unit_circle()
  solid <- c(
    list(data.frame(x = c(-2, 2), y = 0), make_vertical_line(0)),
    if (is_square) list(circle)
  )
  lines <- c(solid, if (is_square) {
    list(circle * threshold)
  } else {
    lapply(c(-threshold, threshold), make_vertical_line)
  })
  line_index <- rep(seq_along(lines), vapply(lines, nrow, 0L))
  ggplot2::geom_path(
    ggplot2::aes(group = .data$line_index, linetype = I(.data$linetype)),
    data.frame(
      do.call(rbind, lines), line_index,
      linetype = ifelse(line_index > length(solid), 2, 1)
    ),
    colour = "grey65", linewidth = 0.35
  )
}

# The shapes that can be filled or open.
view_shapes <- c(21, 24, 22, 23, 25)

# Without an annotation, ggplot2 merges the legends of shape and colour, and
# only one of them may have `override.aes`.
make_biplot_scales <- function(biplot, is_list) {
  view_names <- levels(biplot$variables$view)
  annotation <- biplot$annotation
  make_legend <- function(order, ..., override = NULL) {
    override <- c(list(size = 2.2, alpha = 1), override)
    ggplot2::guide_legend(order = order, override.aes = override, ...)
  }
  list(
    make_view_scale(
      "shape", view_names, rep_len(view_shapes, length(view_names)),
      limits = view_names, guide = make_legend(1)
    ),
    set_scale_title("Weight", ggplot2::scale_fill_manual(
      values = c("black", "white"), limits = c(TRUE, FALSE),
      labels = c("Non-zero (selected)", "Zero"),
      guide = if (is.null(biplot$selected_counts)) {
        "none"
      } else {
        make_legend(2, override = list(shape = view_shapes[1]))
      }
    )),
    if (is.null(annotation)) {
      make_view_scale(
        "colour", view_names,
        limits = view_names, guide = ggplot2::guide_legend(order = 1)
      )
    } else {
      make_annotation_scale(annotation)
    },
    # A legend beside the panel has room for about 10 rows.
    if (is.factor(annotation$values) && !is_list) {
      column_count <- ceiling((nlevels(annotation$values) + 1) / 10)
      ggplot2::guides(
        colour = make_legend(3, ncol = column_count, keyheight = 0.8)
      )
    }
  )
}

make_biplot_facets <- function(column_count = NULL) {
  ggplot2::facet_wrap(
    ~fit,
    ncol = column_count, labeller = label_name_facets, drop = FALSE
  )
}
