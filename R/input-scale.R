# Checks that new samples are on the scale of the training samples.

# The limits are far beyond sampling variation and ordinary batch effects, and
# below the factor of 10 between most units.
max_standardised_shift <- 10
spread_ratio_limits <- c(1 / 8, 5)

# `new` is from read_samples(), and `args` has the names of its tables.
check_new_scales <- function(new, fit, args, call) {
  for (view_name in new$view_names) {
    names <- colnames(new[[view_name]])
    names <- names[!is.na(match_names(names, colnames(fit$data[[view_name]])))]
    check_same_scale(
      new[[view_name]], fit$data[[view_name]], fit$rows,
      names[get_evenly_spaced_indices(length(names), 15)],
      "{.arg {arg}}, which is view {.val {view_name}},",
      args$views[[view_name]],
      call
    )
  }
  # Covariates have unrelated units, so each is compared alone.
  is_numeric <- count_covariate_levels(fit$data) == 0
  names <- setdiff(
    colnames(fit$data$covariates)[is_numeric], get_depth_names(fit$data)
  )
  is_extrapolated <- function(name) {
    training <- sort(unique(fit$data$covariates[, name]))
    length(training) > 2 && any(
      findInterval(new$covariates[, name], range(training), TRUE) != 1,
      na.rm = TRUE
    )
  }
  for (name in Filter(is_extrapolated, names)) {
    check_same_scale(
      new$covariates, fit$data$covariates, fit$rows, name,
      "Covariate {.val {name}} of {.arg {arg}}", args$covariates, call
    )
  }
}

# Compares the `columns` of `values` with those in the `rows` of `training`.
# `subject` is a template that names them in the caller's environment.
check_same_scale <- function(values, training, rows, columns, subject, arg,
                             call, env = caller_env()) {
  rows <- rows[get_evenly_spaced_indices(length(rows), 200)]
  new_rows <- get_evenly_spaced_indices(nrow(values), 200)
  difference <- describe_scale_difference(
    values[new_rows, columns, drop = FALSE],
    training[rows, columns, drop = FALSE]
  )
  if (!is.null(difference)) {
    abort_ccalab("scale", c(
      paste(subject, "is far outside the training scale:", difference),
      i = "Check its units and transformation. If the difference is real, set
           {.code scale_shift = \"allow\"}."
    ), call, rlang::env(env, arg = arg))
  }
}

# NULL if the typical column of `values` resembles that of `training`. A spread
# is compared only from 10 rows, and by quartiles, which ignore outliers.
describe_scale_difference <- function(values, training) {
  quartiles <- compute_column_quartiles(values)
  centres <- colMeans(training, na.rm = TRUE)
  sds <- sqrt(rowMeans((t(training) - centres)^2, na.rm = TRUE))
  shifts <- compute_column_quartiles(t(abs(t(values) - centres)))[2, ] / sds
  shift <- stats::median(shifts[sds > 0], na.rm = TRUE)
  if (isTRUE(shift > max_standardised_shift)) {
    return(sprintf(
      "a typical value is %g standard deviations from the training mean.",
      signif(shift, 2)
    ))
  }
  training_quartiles <- compute_column_quartiles(training)
  ratios <- (quartiles[3, ] - quartiles[1, ]) /
    (training_quartiles[3, ] - training_quartiles[1, ])
  is_usable <- is.finite(ratios) & ratios > 0 & colSums(!is.na(values)) >= 10
  ratio <- stats::median(ratios[is_usable])
  if (mean(is_usable) > 0.5 && findInterval(ratio, spread_ratio_limits) != 1) {
    sprintf(
      "its interquartile range is typically %g times the training data's.",
      signif(ratio, 2)
    )
  }
}

# The order statistics nearest to each column's three quartiles, in rows.
compute_column_quartiles <- function(values) {
  sorted <- values[order(col(values), values)]
  counts <- pmax(1, colSums(!is.na(values)))
  offsets <- rep(nrow(values) * (seq_along(counts) - 1), each = 3)
  matrix(sorted[offsets + ceiling(c(outer(1:3 / 4, counts)))], 3)
}
