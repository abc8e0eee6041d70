# The penalties that a method accepts, and those that it tries by default.

get_max_penalty <- function(method) {
  get_method_definition(method)$max_penalty
}

describe_penalty_range <- function(method) {
  definition <- get_method_definition(method)
  if (is.finite(definition$max_penalty)) {
    paste("from 0 to", definition$max_penalty)
  } else if (definition$allows_zero_penalty) {
    "0 or more"
  } else {
    "above 0"
  }
}

check_accepts_counts <- function(method, call) {
  if (!get_method_definition(method)$accepts_counts) {
    abort_ccalab("penalty", c(
      "{.arg penalty} is from {.fn cca_keep}, which the {method$name} method
       does not accept.",
      i = "The methods that do are
           {format_methods_with_trait('accepts_counts')}."
    ), call)
  }
}

# `penalties` is a matrix of candidates by views.
check_penalty_range <- function(penalties, method, call) {
  definition <- get_method_definition(method)
  is_invalid <- !is.finite(penalties) | penalties < 0 |
    penalties > definition$max_penalty |
    (penalties == 0 & !definition$allows_zero_penalty)
  if (any(is_invalid)) {
    abort_ccalab(
      "penalty", "The {method$name} method's {.arg penalty} must be
      {describe_penalty_range(method)}, not {penalties[is_invalid][1]}.", call
    )
  }
  has_distinct_values <- rowSums(penalties != penalties[, 1]) > 0
  if (!definition$has_penalty_per_view && any(has_distinct_values)) {
    abort_ccalab(
      "penalty", "The {method$name} method takes one {.arg penalty} for all
      views, not {format_penalty(penalties)[has_distinct_values][1]}.", call
    )
  }
}

# The sorted penalty matrix that the function `grid_field` of the definition of
# `method` makes for `data`.
make_default_penalties <- function(method, data,
                                   grid_field = "make_default_grid") {
  make_shape_penalties(
    method, compute_data_shape(data, method$correlation), grid_field
  )
}

make_shape_penalties <- function(method, shape, grid_field) {
  penalties <- get_method_definition(method)[[grid_field]](shape)
  storage.mode(penalties) <- "double"
  colnames(penalties) <- names(shape$variable_counts)
  sort_penalties(penalties)
}

# All that a default grid depends on: the `row_count`, and each measured view's
# `variable_counts` and typical `sd`. Permuting one view's rows changes none of
# these, which keeps a permutation test exact.
compute_data_shape <- function(data, correlation) {
  views <- get_views(data)[get_measured_view_names(data)]
  list(
    row_count = count_rows(data), variable_counts = vapply(views, ncol, 0L),
    sd = vapply(views, compute_typical_sd, 0, correlation, data$settings$scale)
  )
}

# The root mean variance of the columns of `values`, as a method receives them.
compute_typical_sd <- function(values, correlation, scale) {
  if (scale) {
    return(1)
  }
  if (correlation == "spearman") {
    return(stats::sd(seq_len(nrow(values))))
  }
  centred <- sweep(values, 2, colMeans(values, na.rm = TRUE))
  sd <- sqrt(mean(centred^2, na.rm = TRUE))
  if (is.finite(sd) && sd > 0) sd else 1
}

# The covariance of two typical variables, from different views, whose
# correlation is 1.
compute_covariance_unit <- function(shape) {
  prod(shape$sd)^(2 / length(shape$sd))
}

# The lasso's usual rate: about the largest correlation that noise produces.
# One measured variable has an outcome beside it, so there are at least two.
compute_noise_level <- function(shape) {
  min(sqrt(log(max(sum(shape$variable_counts), 2)) / shape$row_count), 0.4)
}

# A matrix of candidates that use each of `penalties` for all views.
repeat_for_views <- function(penalties, shape) {
  matrix(penalties, length(penalties), length(shape$variable_counts))
}

# Replaces the candidates of `plan` by those of the default permutation test,
# under each kind of correlation that the plan has. Ridge and sparse PLS detect
# signal that many variables carry, but follow the largest blocks of correlated
# variables. Sparse CCA detects a pair outside such blocks. docs/studies.md
# gives the power.
plan_quick_search <- function(plan, data) {
  correlations <- unique(vapply(plan$methods, `[[`, "", "correlation"))
  definitions <- Filter(
    function(definition) !is.null(definition$make_quick_grid), method_registry
  )
  settings <- expand.grid(
    name = names(definitions), correlation = correlations,
    stringsAsFactors = FALSE
  )
  plan$methods <- Map(function(name, correlation) {
    method <- definitions[[name]]$constructor(correlation)
    resolve_method_options(method, NULL, data, plan$folds, NULL)
  }, settings$name, settings$correlation)
  has_suffix <- length(correlations) > 1 & settings$correlation == "spearman"
  names(plan$methods) <- paste0(settings$name, ifelse(has_suffix, "_ranks", ""))
  plan$grids <- lapply(plan$methods, function(method) {
    make_grid(make_default_penalties(method, data, "make_quick_grid"))
  })
  # Repeats add a few points of power, which is worth their cost on small data.
  if (prod(count_variables(data)) > 1e6) {
    plan$folds <- lapply(plan$folds, `[`, plan$folds$repeat_index == 1)
  }
  plan
}
