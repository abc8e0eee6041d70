# The sample plot: one pair's variates against another's, with a panel for each
# view or for their mean.

plot_samples <- function(fit, pairs, colour, held_out, views, shape, ellipses,
                         labels, new_x, new_samples, ..., call) {
  pair_indices <- check_pair_indices(
    pairs %||% seq_len(min(count_pairs(fit), 2)), count_pairs(fit), 1:2,
    "one or two different whole numbers", call
  )
  # In-sample variates separate an outcome's classes even if those are random.
  is_held_out <- check_flag(
    held_out %||% (has_outcome(fit$data) && has_held_out_results(fit)),
    "held_out", call
  )
  new <- read_optional_samples(
    fit, ...,
    new_x = new_x, new_samples = new_samples, call = call
  )
  sets <- list(Training = score_samples(fit, NULL, is_held_out, call))
  if (!is.null(new)) sets$New <- score_samples(fit, new, FALSE, call)
  view_names <- unname(get_measured_view_names(new %||% fit$data))
  panels <- check_plot_views(views, fit, pair_indices, view_names, "mean", call)
  points <- make_sample_coordinates(sets, panels, view_names, fit, pair_indices)

  annotations <- annotate_sample_points(fit, colour, shape, new, call)
  points[names(annotations)] <- lapply(annotations, function(annotation) {
    annotation$values[points$index]
  })
  is_strip <- length(pair_indices) == 1
  if (is_strip) points <- set_strip_coordinates(points)
  points <- add_sample_labels(
    points, labels %||% FALSE, c("x", if (!is_strip) "y"), call
  )
  level <- check_ellipse_level(ellipses, points, is_strip, call)
  contours <- if (!is.null(level)) make_ellipses(points, level)

  ggplot2::ggplot(points, ggplot2::aes(.data$x, .data$y)) +
    make_sample_axes(points, pair_indices, annotations$colour) +
    make_ellipse_layer(contours, annotations$colour) +
    make_sample_marks(points, annotations, is_strip) +
    make_sample_facets(fit, panels, view_names, pair_indices) +
    ggplot2::labs(
      title = format_fit_title(fit),
      caption = wrap_text(describe_sample_plot(
        fit, is_held_out, !is.null(new), if (!is.null(contours)) level,
        any(panels %in% view_names)
      ))
    )
}

# Filled shapes come first. They repeat where they only accompany colours.
sample_shapes <- c(16, 17, 15, 18, 3, 4, 8, 1, 2, 0)

# A list with the annotations `colour` and `shape`, of those that the plot has.
annotate_sample_points <- function(fit, colour, shape, new, call) {
  annotations <- list()
  annotations$colour <- annotate_sample_sets(
    read_sample_colours(colour, fit, call), new, "colour", call
  )
  annotations$shape <- annotate_sample_sets(
    read_sample_column(shape, fit, "shape", call), new, "shape", call,
    max_level_count = length(sample_shapes)
  )
  if (is.numeric(annotations$shape$values)) {
    abort_ccalab("annotation", c(
      "{.arg shape} must have categories, not continuous numbers.",
      i = "Pass those as {.arg colour}, or convert them with {.fn factor}."
    ), call)
  }
  annotations
}

# The coverage of the ellipses, or NULL for none.
check_ellipse_level <- function(ellipses, points, is_strip, call) {
  if (is.null(ellipses)) ellipses <- nlevels(points$colour) %in% 1:6
  if (!rlang::is_bool(ellipses)) {
    ellipses <- check_open_proportion(ellipses, call = call)
  }
  if (!is_strip && !isFALSE(ellipses)) if (isTRUE(ellipses)) 0.95 else ellipses
}

make_sample_axes <- function(points, pair_indices, annotation) {
  titles <- paste("Variate of pair", pair_indices)
  common <- list(
    ggplot2::geom_vline(xintercept = 0, colour = "grey80"),
    ggplot2::labs(x = titles[[1]]), theme_ccalab(),
    ggplot2::theme(legend.box = "vertical", legend.margin = ggplot2::margin())
  )
  c(common, if (length(pair_indices) == 2) {
    list(
      ggplot2::geom_hline(yintercept = 0, colour = "grey80"),
      ggplot2::labs(y = titles[[2]]), ggplot2::theme(aspect.ratio = 1)
    )
  } else if (has_colour_axis(points)) {
    list(ggplot2::labs(y = format_annotation_title(annotation)))
  } else {
    rows <- if (is.factor(points$colour)) unique(get_category_indices(points))
    list(ggplot2::labs(y = NULL), ggplot2::scale_y_continuous(
      breaks = if (!is.null(rows)) -rows, expand = c(0, 0.3),
      labels = if (!is.null(rows)) {
        format_categories(levels(points$colour)[rows])
      }
    ))
  })
}

make_ellipse_layer <- function(contours, annotation) {
  if (is.null(contours)) {
    return(NULL)
  }
  mapping <- ggplot2::aes(
    group = .data$group, colour = .data$colour,
    fill = ggplot2::after_scale(.data$colour)
  )
  unmapped <- if (!is.factor(annotation$values)) list(colour = "grey45")
  mapping[names(unmapped)] <- NULL
  rlang::exec(
    ggplot2::geom_polygon, mapping, contours, !!!unmapped,
    alpha = 0.07, linewidth = 0.35, show.legend = FALSE
  )
}

# The points with their scales, and their labels. The axis of a strip plot names
# the colour's categories, which then need no legend.
make_sample_marks <- function(points, annotations, is_strip) {
  colour <- annotations$colour
  shape <- annotations$shape
  shapes <- sample_shapes
  # Over six colours are easier to tell apart if their shapes differ too.
  if (is.null(shape) && nlevels(colour$values) > 6) {
    shape <- colour
    shapes <- rep_len(sample_shapes[1:3], nlevels(colour$values))
  }
  is_merged <- identical(shape, colour)
  mapping <- ggplot2::aes(
    colour = .data$colour, size = .data$set, alpha = .data$set,
    shape = .data[[if (is_merged) "colour" else "shape"]]
  )
  unmapped <- list(colour = "grey25", shape = 16)
  unmapped <- unmapped[c(is.null(colour), is.null(shape))]
  mapping[names(unmapped)] <- NULL
  guide <- if (is_strip) "none" else make_category_guide(colour, 1)
  list(
    rlang::exec(ggplot2::geom_point, mapping, !!!unmapped),
    make_sample_set_scales(points),
    if (!is.null(colour)) {
      # New samples often have no value, and must not look faded.
      na_colour <- if (nlevels(points$set) > 1) "grey30" else missing_colour
      make_annotation_scale(colour, na_colour = na_colour, guide = guide)
    },
    if (!is.null(shape)) {
      if (!is_merged) guide <- make_category_guide(shape, 2)
      # A merged legend takes its overrides from the colour's guide alone.
      if (is_merged && !is_strip) guide <- make_category_guide(shape, 1, list())
      make_category_scale(shape, "shape", shapes, 5, guide)
    },
    if (!all(is.na(points$label))) {
      geom_names(ggplot2::aes(label = .data$label, priority = .data$priority))
    }
  )
}

# New samples are larger than the training samples, which are faded.
make_sample_set_scales <- function(points) {
  style <- choose_point_style(max(points$index))
  has_new <- nlevels(points$set) > 1
  guide <- if (has_new) ggplot2::guide_legend(order = 3) else "none"
  list(
    ggplot2::labs(size = "Samples", alpha = "Samples"),
    ggplot2::scale_size_manual(
      values = style$size * if (has_new) c(0.9, 1.5) else 1, guide = guide
    ),
    ggplot2::scale_alpha_manual(
      values = if (has_new) c(0.35 * style$alpha, 1) else style$alpha,
      guide = guide
    )
  )
}

make_sample_facets <- function(fit, panels, view_names, pair_indices) {
  titles <- vapply(panels, function(panel) {
    if (!panel %in% view_names) {
      names <- format_list(format_view_names(view_names))
      return(wrap_text("Mean of", names, width = 64 %/% min(length(panels), 3)))
    }
    shares <- compute_explained_variance(
      fit, panel, list(compute_training_variates(fit, panel))
    )
    is_member <- find_participation(fit)[, panel]
    shares <- ifelse(is_member, sprintf("%.0f%%", 100 * shares), "not in pair")
    paste0(format_view_names(panel), "\n", toString(shares[pair_indices]))
  }, "")
  ggplot2::facet_wrap(
    ~view,
    labeller = ggplot2::as_labeller(titles), drop = FALSE
  )
}

describe_sample_plot <- function(fit, is_held_out, has_new, level,
                                 has_view_panels) {
  c(
    paste0(
      if (has_new) "Training samples have " else "The variates are ",
      if (is_held_out) "held-out" else "in-sample",
      if (has_new) " variates",
      if (!is_held_out && has_outcome(fit$data)) {
        ", and follow even a random outcome"
      }, "."
    ),
    if (has_view_panels) {
      "Percentages are the variance that each pair explains in its view."
    },
    if (!is.null(level)) {
      sprintf("Ellipses are %g%% normal contours.", 100 * level)
    }
  )
}
