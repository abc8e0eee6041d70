# The points that the static and the interactive biplot share.

# `axes` has the `pair_indices`, `view_name` and `type`. Returns a list of:
# * `variables`: a row per variable shown, with its `view` as a factor, its
#   unique `variable_label`, its `plain_label` as in tidy(), its `colour`, its
#   maximum `radius` over the fits, and whether it `is_named` in `labels`.
# * `coordinates`: for each fit, a matrix with the same rows.
# * `selections`: for each fit, whether it selected each of those rows.
# * `axes`, `annotation` and `threshold`.
# * `variable_count` before thresholding, and the same for each fit's selected
#   variables in `selected_counts`, which is NULL if no fit is sparse.
make_biplot_data <- function(fits, axes, threshold, colour, labels, call) {
  by_fit <- lapply(fits, compute_biplot_coordinates, axes)
  # Only a fit's data have the user's labels and annotations.
  data <- (Find(Negate(is_true_pairs), fits) %||% fits[[1]])$data
  names <- lapply(get_view_names(data), function(view_name) {
    find_common_variables(lapply(by_fit, `[[`, view_name), view_name, call)
  })
  stack_views <- function(by_view) {
    matrices <- Map(select_variables, by_view[names(names)], names)
    unname(do.call(rbind, unname(matrices)))
  }
  coordinates <- lapply(by_fit, stack_views)
  selections <- lapply(fits, function(fit) {
    rowSums(stack_views(compute_relative_weights(fit, axes)) != 0) > 0
  })
  variables <- list_biplot_variables(data, names, coordinates, axes)
  variables$is_named <- find_named_variables(labels, variables, call)
  is_exempt <- variables$is_named
  if (is.null(threshold)) {
    threshold <- choose_biplot_threshold(variables, axes$type)
    is_exempt <- is_exempt | find_leading_variables(variables, selections)
  }
  is_shown <- variables$radius >= threshold | is_exempt
  # A constant variable has a radius of 0, and no weight in any method.
  is_sparse <- any(!Reduce(`&`, selections) & variables$radius > 0)
  annotation <- if (!is.null(colour)) {
    annotate_variables(colour, data, names, is_shown, call)
  }
  variables <- variables[is_shown, ]
  variables$colour <- annotation$values %||% variables$view
  list(
    variables = variables,
    coordinates = lapply(coordinates, take_rows, which(is_shown)),
    selections = lapply(selections, function(is_selected) {
      is_selected[is_shown] | !is_sparse
    }),
    axes = axes, annotation = annotation, threshold = threshold,
    variable_count = length(is_shown),
    selected_counts = if (is_sparse) vapply(selections, sum, 0L)
  )
}

# `names` is a list by view of the variables in the rows of `coordinates`.
list_biplot_variables <- function(data, names, coordinates, axes) {
  squared_radii <- lapply(unname(coordinates), function(values) {
    rowSums(take_columns(values, seq_along(axes$pair_indices))^2)
  })
  view <- rep(as_factor_in_order(names(names)), lengths(names))
  variable <- unlist(names, use.names = FALSE)
  list2DF(list(
    view = view, variable = variable,
    variable_label = get_variable_labels(data, view, variable),
    plain_label =
      get_variable_labels(data, view, variable, fill_missing_labels),
    radius = sqrt(do.call(pmax, squared_radii))
  ))
}

has_one_pair <- function(axes) {
  length(axes$pair_indices) == 1
}

# The types on the axes. One pair has both, and `axes$type` is the first.
list_axis_types <- function(axes) {
  union(axes$type, if (has_one_pair(axes)) c("loadings", "weights"))
}

# A list by view of matrices with a column for each axis.
compute_biplot_coordinates <- function(fit, axes) {
  by_type <- lapply(list_axis_types(axes), function(type) {
    switch(type,
      loadings = compute_biplot_loadings(fit, axes),
      weights = compute_relative_weights(fit, axes)
    )
  })
  do.call(Map, c(cbind, by_type))
}

compute_biplot_loadings <- function(fit, axes) {
  loadings <- if (is_true_pairs(fit)) {
    compute_true_loadings(fit$model, axes$view_name)
  } else {
    cca_loadings(fit, axes$view_name, orthogonalise = !has_one_pair(axes))
  }
  lapply(loadings, function(values) values[, axes$pair_indices, drop = FALSE])
}

# The weights of the plotted pairs, divided by their view's largest row norm.
compute_relative_weights <- function(fit, axes) {
  weights <- if (is_true_pairs(fit)) {
    compute_true_weights(fit$model)
  } else {
    cca_weights(fit)
  }
  lapply(weights, function(values) {
    values <- values[, axes$pair_indices, drop = FALSE]
    max_norm <- sqrt(max(rowSums(values^2)))
    if (max_norm > 0) values / max_norm else values
  })
}

# The default for `type`, lowered to a round number at which every view shows
# 10 variables, and then raised until none shows over 500.
choose_biplot_threshold <- function(variables, type) {
  radii <- lapply(split(variables$radius, variables$view), sort, TRUE)
  tenth_radii <- vapply(radii, function(radii) {
    min(1, utils::head(radii[radii > 0], 10))
  }, 0)
  bound <- min(tenth_radii, if (type == "loadings") 0.5 else 0.25)
  bound <- if (bound >= 0.05) floor(20 * bound) / 20 else 10^floor(log10(bound))
  excess_radius <- max(0, vapply(radii, `[`, 0, 501), na.rm = TRUE)
  max(bound, min(ceiling(20 * excess_radius) / 20, 0.95))
}

# The variables that the default threshold never omits: each view's 10 of
# largest radius, and its selected ones if a fit selects a subset of up to 100.
find_leading_variables <- function(variables, selections) {
  apply_by_view <- function(values, compute) {
    stats::ave(as.double(values), variables$view, FUN = compute)
  }
  has_radius <- variables$radius > 0
  max_counts <- pmin(100, apply_by_view(has_radius, sum) - 1)
  small_selections <- lapply(selections, function(is_selected) {
    is_selected & apply_by_view(is_selected, sum) <= max_counts
  })
  ranks <- apply_by_view(-variables$radius, rank)
  Reduce(`|`, small_selections, has_radius & ranks <= 10)
}

make_unit_circle <- function() {
  angles <- seq(0, 2 * pi, length.out = 121)
  data.frame(x = cos(angles), y = sin(angles))
}

# A row for each variable in the panel at `panel_index`: its coordinates aside,
# all that its point needs. `scale` is a factor for its size, from 1 for up to
# 100 points of one style, down to 0.4. So a few selected or annotated variables
# stay large among many others.
make_panel_points <- function(biplot, panel_index) {
  points <- biplot$variables
  points$is_selected <- biplot$selections[[panel_index]]
  point_counts <- stats::ave(
    seq_len(nrow(points)), points$view, is.na(points$colour),
    points$is_selected,
    FUN = length
  )
  points$scale <- pmin(pmax((100 / point_counts)^0.2, 0.4), 1) *
    ifelse(points$is_selected, 1, 0.7)
  points
}
