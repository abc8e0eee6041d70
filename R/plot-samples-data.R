# The points, ellipses and labels of the sample plot.

# A row for each sample of each of `sets`, from score_samples(), in each of the
# `panels`. `index` counts the samples over all sets. The mean is over those of
# `view_names` that a sample has and that take part in the pair.
make_sample_coordinates <- function(sets, panels, view_names, fit,
                                    pair_indices) {
  variates <- lapply(rlang::set_names(view_names), function(view_name) {
    do.call(rbind, lapply(sets, function(set) {
      set$variates[[view_name]] %||%
        matrix(NA_real_, length(set$rows), count_pairs(fit))
    }))
  })
  if (!"mean" %in% view_names) {
    variates$mean <- compute_mean_variates(variates, find_participation(fit))
  }
  names <- lapply(sets, `[[`, "names")
  points <- do.call(rbind, lapply(panels, function(panel) {
    values <- unname(variates[[panel]][, pair_indices, drop = FALSE])
    data.frame(
      view = factor(panel, panels), index = seq_len(nrow(values)),
      sample = unlist(names, use.names = FALSE),
      set = factor(rep(names(sets), lengths(names)), names(sets)),
      x = values[, 1], y = values[, ncol(values)]
    )
  }))
  data.frame(points[!is.na(points$x + points$y), ], row.names = NULL)
}

compute_mean_variates <- function(variates, participation) {
  members <- Map(function(values, view_name) {
    values[, !participation[, view_name]] <- NA
    values
  }, variates, names(variates))
  shape <- c(dim(variates[[1]]), length(variates))
  rowMeans(array(unlist(members), shape), na.rm = TRUE, dims = 2)
}

# The annotation of the training samples, from read_sample_column(), and then of
# the samples `new`, which may be NULL. Those take the same columns of their own
# sample sheet, or have missing values if they have none.
annotate_sample_sets <- function(column, new, arg, call, ...) {
  if (is.null(column)) {
    return(NULL)
  }
  values <- column$values
  if (!is.null(new)) {
    columns <- column$sheet_columns
    is_known <- !is.null(columns) && all(is_sheet_column(columns, new))
    values <- append_sample_values(values, if (is_known) {
      read_sample_values(columns, new, arg, call)$values
    } else {
      rep(NA, length(new$source$kept))
    })
  }
  make_annotation(values, column$title, ...)
}

# New categories that differ from the training ones only in case are the same.
# Others come last, so that the training categories keep their colours.
append_sample_values <- function(values, new_values) {
  if (all(is.na(new_values))) {
    return(c(values, values[rep(NA_integer_, length(new_values))]))
  }
  if (!is_text(values) && !is_text(new_values)) {
    return(c(values, new_values))
  }
  values <- as_pooled_factor(values, Inf)
  new_values <- as_pooled_factor(new_values, Inf)
  indices <- match_ignoring_case(levels(new_values), levels(values))
  levels(new_values)[!is.na(indices)] <- levels(values)[stats::na.omit(indices)]
  c(values, new_values)
}

# With one pair, `y` is the colour's category, or its value if every sample has
# one. Samples of one category are spread over a band.
set_strip_coordinates <- function(points) {
  if (has_colour_axis(points)) {
    return(replace(points, "y", points["colour"]))
  }
  rows <- get_category_indices(points)
  ranks <- stats::ave(points$x, points$view, rows, FUN = function(x) {
    rank(x, ties.method = "first")
  })
  points$y <- compute_strip_offsets(ranks) - rows
  points
}

has_colour_axis <- function(points) {
  is.numeric(points$colour) && !anyNA(points$colour)
}

# The index of each point's category. Missing ones follow the last, and points
# without categories have 1.
get_category_indices <- function(points) {
  if (!is.factor(points$colour)) {
    return(rep(1L, nrow(points)))
  }
  indices <- as.integer(points$colour)
  replace(indices, is.na(indices), nlevels(points$colour) + 1L)
}

# The contour that holds `level` of a normal distribution with the mean and
# covariance of each category's training samples, in each panel.
make_ellipses <- function(points, level, min_sample_count = 4) {
  points <- points[points$set == "Training", ]
  if (is.factor(points$colour)) points <- points[!is.na(points$colour), ]
  groups <- split(points, list(points$view, get_category_indices(points)))
  groups <- Filter(function(group) nrow(group) >= min_sample_count, groups)
  angles <- seq(0, 2 * pi, length.out = 91)
  circle <- sqrt(stats::qchisq(level, 2)) * rbind(cos(angles), sin(angles))
  do.call(rbind, Map(function(group, group_index) {
    coordinates <- as.matrix(group[c("x", "y")])
    axes <- eigen(stats::cov(coordinates), symmetric = TRUE)
    contour <- axes$vectors %*% (sqrt(pmax(axes$values, 0)) * circle) +
      colMeans(coordinates)
    data.frame(
      group[1, intersect(c("view", "colour"), names(group)), drop = FALSE],
      group = group_index, x = contour[1, ], y = contour[2, ], row.names = NULL
    )
  }, unname(groups), seq_along(groups)))
}

# Adds the `label` of each point, or NA, and its `priority`: its distance from
# the centre of its category. `axes` names the coordinates that are variates.
add_sample_labels <- function(points, labels, axes, call) {
  points$priority <- unsplit(
    lapply(split(points, points$view), compute_outlier_distances, axes),
    points$view
  )
  is_labelled <- if (is.character(labels)) {
    unknown <- setdiff(labels, points$sample)
    if (length(unknown) > 0) {
      abort_ccalab("rows", c(
        "{.arg labels} has {length(unknown)} name{?s} that {?is/are} not among
         the plotted samples: {format_truncated_list(unknown)}.",
        i = "Samples have names such as {.val {points$sample[1]}}."
      ), call)
    }
    points$sample %in% labels
  } else if (rlang::is_bool(labels)) {
    rep(labels, nrow(points))
  } else if (length(labels) == 1 && are_counts(labels, min_value = 0)) {
    stats::ave(-points$priority, points$view, FUN = function(priorities) {
      rank(priorities, ties.method = "first")
    }) <= labels
  } else {
    expected <- "names of samples, a whole number, `TRUE` or `FALSE`"
    abort_argument(labels, "labels", expected, call)
  }
  points$label <- ifelse(is_labelled, shorten_names(points$sample, 20), NA)
  points
}

# Squared Mahalanobis distances from each category's mean, under the pooled
# covariance, up to a common factor. Those are the residuals' leverages.
compute_outlier_distances <- function(points, axes) {
  if (nrow(points) == 0) {
    return(numeric())
  }
  categories <- get_category_indices(points)
  residuals <- lapply(points[axes], function(values) {
    values - stats::ave(values, categories)
  })
  stats::hat(do.call(cbind, residuals), intercept = FALSE)
}
