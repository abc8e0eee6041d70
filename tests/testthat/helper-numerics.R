# Plain-R preprocessing and solvers for helper-optimality.R. Unlike the oracles
# in helper-oracles.R, they accept ill-conditioned data of any magnitude.

# standardise_column()'s results for a view in the training rows of `fit`.
prepare_training_rows <- function(fit, view_name) {
  is_spearman <- fit$method$correlation == "spearman"
  groups <- if (fit$data$settings$within) fit$data$groups[fit$rows]
  basis <- make_covariate_basis(
    expand_level_indices(fit$data)[fit$rows, , drop = FALSE], groups,
    is_spearman
  )
  values <- unname(fit$data[[view_name]][fit$rows, , drop = FALSE])
  columns <- lapply(seq_len(ncol(values)), function(j) {
    column <- impute_column(values[, j], TRUE, is_spearman)
    if (is_spearman) column <- rank(column)
    standardise_column(column, groups, basis, is_exact = !anyNA(values[, j]))
  })
  list(
    values = vapply(columns, `[[`, numeric(length(fit$rows)), "values"),
    sd = vapply(columns, `[[`, 0, "sd"),
    rounding = vapply(columns, `[[`, 0, "rounding")
  )
}

# The covariates of `data`, with an indicator column for each level of a factor.
expand_level_indices <- function(data) {
  level_counts <- ccalab:::count_covariate_levels(data)
  indicators <- lapply(which(level_counts > 0), function(j) {
    outer(data$covariates[, j], seq_len(level_counts[j]), "==")
  })
  numbers <- data$covariates[, level_counts == 0, drop = FALSE]
  do.call(cbind, c(indicators, list(numbers)))
}

# Orthonormal `vectors` that span the centred `covariates`, with their relative
# `rounding` error.
make_covariate_basis <- function(covariates, groups, is_spearman) {
  basis <- list(
    vectors = matrix(0, nrow(covariates), 0), rounding = .Machine$double.eps
  )
  for (j in seq_len(ncol(covariates))) {
    terms <- expand_covariate(covariates[, j], TRUE, is_spearman)
    for (k in seq_len(ncol(terms))) {
      column <- standardise_column(terms[, k], groups, basis)
      if (column$sd == 0) next
      basis$vectors <- cbind(basis$vectors, normalise_vector(column$values))
      basis$rounding <- column$rounding
    }
  }
  basis
}

# Centres `values` within `groups`, removes the span of `basis`, and scales.
# Returns the `values`, their relative `rounding` error, and the divisor `sd`.
# That is 0 if they vary only by rounding error, or if adjustment leaves less
# than 1e-9 of their standard deviation. An imputed mean is rounded, so a column
# with one has `is_exact = FALSE`.
standardise_column <- function(values, groups, basis, is_exact = TRUE) {
  # Dividing by a power of 2 is exact, and prevents overflow in squares.
  unit <- 2^floor(log2(max(abs(values), .Machine$double.xmin)))
  values <- values / unit
  resolution <- .Machine$double.eps * max(abs(values))
  values <- values - values[1]
  values <- values - mean(values)
  unadjusted_sd <- sd(values)
  if (!is.null(groups)) values <- values - ave(values, groups)
  for (pass in 1:2) {
    values <- c(values - basis$vectors %*% crossprod(basis$vectors, values))
  }
  sd <- sd(values)
  error <- basis$rounding * unadjusted_sd + if (is_exact) 0 else resolution
  list(
    values = values / sd, rounding = error / sd,
    sd = if (sd > max(4 * resolution, 1e-9 * unadjusted_sd)) sd * unit else 0
  )
}

# The SVD of `x` up to its numerical rank, which does not depend on the columns'
# units. `rounding` estimates the relative error of results computed from it: it
# is large if a singular value is near the rank threshold.
compute_thin_svd <- function(x) {
  norms <- sqrt(colSums(x^2))
  values <- svd(t(t(x) / norms), 0, 0)$d
  values <- values / values[1]
  kept <- which(values > 1e-7)
  # Sorting the columns by norm preserves the small ones' relative accuracy.
  order <- order(norms, decreasing = TRUE)
  svd <- svd(x[, order, drop = FALSE])
  list(
    u = svd$u[, kept, drop = FALSE], d = svd$d[kept],
    v = svd$v[order(order), kept, drop = FALSE],
    rounding = 1e-14 / min(values[values > 1e-9])^2
  )
}

# Minimises |a w - b| subject to w >= 0, by the active-set method of Lawson and
# Hanson (1974), Solving Least Squares Problems, chapter 23.
solve_nnls <- function(a, b) {
  w <- numeric(ncol(a))
  for (iteration in seq_len(10 * ncol(a))) {
    gradient <- c(crossprod(a, b - a %*% w)) * (w == 0)
    if (max(gradient) <= 1e-14) break
    is_active <- w > 0 | seq_along(w) == which.max(gradient)
    repeat {
      proposal <- replace(0 * w, is_active, qr.coef(
        qr(a[, is_active, drop = FALSE], tol = 1e-14), b
      ))
      proposal[is.na(proposal)] <- 0
      blocking <- which(is_active & proposal <= 0)
      if (length(blocking) == 0) break
      steps <- w[blocking] / pmax(w[blocking] - proposal[blocking], 1e-300)
      w <- pmax(w + min(steps) * (proposal - w), 0)
      w[blocking[which.min(steps)]] <- 0
      is_active[blocking[which.min(steps)]] <- FALSE
    }
    w <- proposal
  }
  w
}

# Minimises |z| subject to lower <= a z <= upper, by least-distance programming
# (same source). Returns the `solution` and the constraints' `multipliers` m,
# for which z = a'm. They are meaningless if the constraints are infeasible, so
# callers verify them.
solve_least_distance <- function(a, lower, upper) {
  bounds <- c(lower, -upper)
  if (all(bounds <= 0)) {
    return(list(solution = numeric(ncol(a)), multipliers = numeric(nrow(a))))
  }
  # Scale the constraints to unit norm, and the largest violation at 0 to 1.
  norms <- rep(pmax(sqrt(rowSums(a^2)), 1e-300), 2)
  unit <- max(bounds / norms)
  system <- rbind(t(rbind(a, -a) / norms), pmax(bounds / norms / unit, -1e8))
  target <- c(numeric(ncol(a)), 1)
  w <- solve_nnls(system, target)
  residual <- c(system %*% w) - target
  scale <- -unit / residual[[length(target)]]
  list(
    solution = scale * residual[-length(target)],
    multipliers = c(matrix(scale * w / norms, ncol = 2) %*% c(1, -1))
  )
}

# A vector z with lower <= a z <= upper, if there is one.
find_bounded_solution <- function(a, lower, upper) {
  if (ncol(a) == 0) {
    return(numeric())
  }
  solve_least_distance(a, lower, upper)$solution
}

# The fitted values f = x b of the lasso, min |y - x b|^2 / 2 + penalty * |b|,
# from its dual: min |f| subject to |x'(y - f)| <= penalty. The result is NA
# unless b meets the lasso's KKT conditions.
fit_lasso_oracle <- function(y, x, penalty) {
  covariances <- c(crossprod(x, y))
  coefficients <- solve_least_distance(
    t(x), covariances - penalty, covariances + penalty
  )$multipliers
  fitted <- c(x %*% coefficients)
  residual <- compute_lasso_residual(
    crossprod(x, y - fitted), coefficients, penalty
  )
  if (isTRUE(residual <= 1e-3 * penalty)) fitted else NA * fitted
}
