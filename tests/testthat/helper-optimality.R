# Checks a fit against its method's optimality conditions, in plain R. No check
# calls ccalab's C++ code.
#
# Each check returns TRUE if the conditions hold, FALSE if they are violated,
# and NA (undecided) if rounding error could explain the violation. `all()`
# combines such values correctly, and `expect_true()` rejects NA.

is_optimal <- function(fit) {
  views <- lapply(names(fit$weights), make_solver_view, fit = fit)
  pair_indices <- seq_along(fit$correlations)
  penalties <- lapply(names(fit$weights), function(view_name) {
    rep_len(fit$penalty[[view_name]], length(pair_indices))
  })
  penalties <- do.call(cbind, penalties)
  is_optimum <- all(
    vapply(views, has_feasible_weights, NA),
    switch(fit$method$name,
      ridge = is_ridge_optimum(views, penalties[1, ]),
      graphical = is_graphical_cca_optimum(fit, views, penalties[[1]]),
      imbalanced = is_imbalanced_optimum(fit, views, penalties[[1]]),
      sparse = c(
        is_sparse_optimum(views[[1]], views[[2]], penalties[, 1]),
        is_sparse_optimum(views[[2]], views[[1]], penalties[, 2])
      ),
      sparse_pls = ,
      resistant = vapply(pair_indices, function(pair_index) {
        is_fixed_point(fit$method, views, pair_index, penalties[pair_index, ])
      }, NA),
      stop("is_optimal() has no check for the method ", fit$method$name)
    )
  )
  # The checks assume that the solver received the same prepared data.
  is_reproducible <- max(views[[1]]$rounding, views[[2]]$rounding) < 1e-8
  if (is_reproducible) is_optimum else is_optimum || NA
}

# TRUE if every `residual` is at most `tolerance`, FALSE if any exceeds
# `max_tolerance`, and otherwise NA.
is_within_tolerance <- function(residual, tolerance,
                                max_tolerance = tolerance) {
  if (anyNA(residual) || any(residual > max_tolerance)) {
    return(FALSE)
  }
  if (all(residual <= tolerance)) TRUE else NA
}

# A view on its solver's scale: the `kept` columns as `data`, whose inner
# products are covariances, with their `sd`, `weights` and `variates`.
make_solver_view <- function(view_name, fit) {
  prepared <- prepare_training_rows(fit, view_name)
  kept <- which(prepared$sd > 0)
  sd <- if (fit$data$settings$scale) rep(1, length(kept)) else prepared$sd[kept]
  data <- t(t(prepared$values[, kept, drop = FALSE]) * sd) /
    sqrt(length(fit$rows) - 1)
  weights <- fit$weights[[view_name]][kept, , drop = FALSE] / sd
  list(
    data = data, kept = kept, sd = sd, weights = weights,
    variates = data %*% weights, rounding = max(prepared$rounding[kept]),
    constant_weights = fit$weights[[view_name]][-kept, ],
    is_nonnegative = any(fit$method$options$nonnegative %in% c(TRUE, view_name))
  )
}

has_feasible_weights <- function(view) {
  all(
    view$constant_weights == 0, !view$is_nonnegative | view$weights >= 0,
    abs(colSums(view$variates^2) - 1) < 1e-6
  )
}

# For each column of `a`, the largest entry of its component orthogonal to the
# same column of `b`.
compute_parallel_residuals <- function(a, b) {
  vapply(seq_len(ncol(a)), function(k) {
    direction <- normalise_vector(b[, k] / max(abs(b[, k]), 1e-300))
    max(abs(a[, k] - sum(a[, k] * direction) * direction))
  }, 0)
}

# Whether pairs attain the leading `singular_values` of a whitened matrix, which
# stationarity alone does not imply. This holds for any basis of a tied
# subspace. `grams` has each view's inner products between the pairs in the
# whitening metric, and `covariances` has each pair's unnormalised objective.
are_leading_pairs <- function(grams, covariances, singular_values, rounding) {
  values <- singular_values[seq_along(covariances)]
  objectives <- covariances / sqrt(diag(grams[[1]])) / sqrt(diag(grams[[2]]))
  off_diagonals <- lapply(grams, function(gram) {
    cov2cor(gram) - diag(nrow(gram))
  })
  # The solvers decompose a Gram matrix, which squares the condition number.
  rounding <- rounding * (values[1] / min(values))^2
  residuals <- c(abs(objectives) / values - 1, unlist(off_diagonals))
  is_within_tolerance(abs(residuals), 1e-6, 1e-6 + rounding)
}

# Ridge ------------------------------------------------------------------------

# With B = (1 - c) Sxx + c I, Sxy v is parallel to B u, and likewise for v.
is_ridge_optimum <- function(views, penalties) {
  products <- Map(function(view, penalty) {
    (1 - penalty) * crossprod(view$data, view$variates) + penalty * view$weights
  }, views, penalties)
  residuals <- Map(function(view, other, product) {
    gradient <- crossprod(view$data, other$variates) / max(view$sd)
    compute_parallel_residuals(gradient, product)
  }, views, rev(views), products)

  svds <- lapply(views, function(view) compute_thin_svd(view$data))
  whitened <- Map(function(svd, penalty) {
    t(t(svd$u) * svd$d / sqrt((1 - penalty) * svd$d^2 + penalty))
  }, svds, penalties)
  grams <- Map(function(view, penalty) {
    (1 - penalty) * crossprod(view$variates) + penalty * crossprod(view$weights)
  }, views, penalties)
  all(
    is_within_tolerance(unlist(residuals), 1e-5),
    are_leading_pairs(
      grams, colSums(views[[1]]$variates * views[[2]]$variates),
      svd(crossprod(whitened[[1]], whitened[[2]]), 0, 0)$d,
      rounding = svds[[1]]$rounding + svds[[2]]$rounding
    )
  )
}

# Graphical --------------------------------------------------------------------

is_graphical_optimum <- function(precision, s, penalty) {
  tolerance <- 1e-3 * penalty
  rounding <- 1e-14 * max(diag(s)) * max(diag(precision) * diag(s))
  is_within_tolerance(
    compute_graphical_residual(precision, s, penalty), tolerance,
    tolerance + rounding
  )
}

# The precision matrix is optimal, and the pairs are the CCA of its inverse W.
is_graphical_cca_optimum <- function(fit, views, penalty) {
  kept <- c(views[[1]]$kept, nrow(fit$weights[[1]]) + views[[2]]$kept)
  precision <- as.matrix(cca_precision(fit))[kept, kept]
  s <- crossprod(cbind(views[[1]]$data, views[[2]]$data))
  w <- chol2inv(chol(precision))
  indices <- split(seq_along(kept), kept > nrow(fit$weights[[1]]))
  weights <- Map(function(view, block) {
    view$weights * sqrt(diag(w)[block])
  }, views, indices)
  w <- cov2cor(w)
  multiply_block <- function(row, column) {
    w[indices[[row]], indices[[column]], drop = FALSE] %*% weights[[column]]
  }
  within <- Map(multiply_block, 1:2, 1:2)
  between <- Map(multiply_block, 1:2, 2:1)
  roots <- lapply(indices, function(block) {
    compute_inverse_root(w[block, block, drop = FALSE])
  })
  whitened <- roots[[1]] %*% w[indices[[1]], indices[[2]], drop = FALSE] %*%
    roots[[2]]
  correlations <- svd(whitened, 0, 0)$d
  all(
    is_graphical_optimum(precision, s, penalty),
    is_within_tolerance(
      unlist(Map(compute_parallel_residuals, between, within)), 1e-4
    ),
    are_leading_pairs(
      Map(crossprod, weights, within), colSums(weights[[1]] * between[[1]]),
      correlations,
      rounding = 1e-14 * kappa(w, exact = TRUE) / correlations[1]^2
    )
  )
}

# Imbalanced -------------------------------------------------------------------

# With F the lassos' fitted values for the responses Y, the wide view's variates
# are parallel to F v, and the v are the leading generalised eigenvectors. F is
# unique even where the lassos' coefficients are not.
is_imbalanced_optimum <- function(fit, views, penalty) {
  options <- fit$method$options
  narrow_index <- match(options$narrow, names(fit$weights))
  narrow <- views[[narrow_index]]
  wide <- views[[3 - narrow_index]]
  svd <- compute_thin_svd(narrow$data)
  responses <- narrow$data
  weights <- narrow$weights
  whitening <- t(t(svd$v) / svd$d)
  if (any(is.finite(options$components))) {
    kept <- seq_len(min(options$components, length(svd$d)))
    sd <- if (fit$data$settings$scale) rep(1, length(kept)) else svd$d[kept]
    responses <- t(t(svd$u[, kept, drop = FALSE]) * sd)
    weights <- crossprod(responses, narrow$variates) / sd^2
    whitening <- diag(1 / sd, length(kept))
  }
  fitted <- apply(responses, 2, fit_lasso_oracle, x = wide$data, penalty)
  if (anyNA(fitted)) {
    return(NA)
  }

  # The published form maximises var(F v), and the other minimises
  # var(Y v - F v), each subject to var(Y v) = 1.
  is_published <- options$form == "published"
  target <- if (is_published) fitted else responses - fitted
  objectives <- sqrt(colSums((target %*% weights)^2))
  values <- svd(target %*% whitening, 0, 0)$d
  optima <- sort(values, decreasing = is_published)[seq_along(objectives)]
  all(
    is_within_tolerance(
      compute_parallel_residuals(wide$variates, fitted %*% weights), 1e-2
    ),
    is_within_tolerance(
      abs(crossprod(responses %*% weights) - diag(ncol(weights))),
      1e-6, 1e-6 + svd$rounding
    ),
    is_within_tolerance(
      abs(objectives - optima) / pmax(optima, 1), 1e-5,
      1e-5 + svd$rounding + 1e-14 * values[1]^2
    )
  )
}

# Sparse -----------------------------------------------------------------------

# The variates of `view` are uncorrelated, and each pair meets the KKT
# conditions for some multipliers m of those constraints:
# Sxy v - objective * Sxx u - Sxx U m is the penalty times a subgradient of |u|.
is_sparse_optimum <- function(view, other, penalties) {
  within <- crossprod(view$data, view$variates)
  between <- crossprod(view$data, other$variates)
  is_stationary <- vapply(seq_along(penalties), function(k) {
    u <- view$weights[, k]
    penalty <- penalties[k]
    objective <- sum(u * between[, k]) - penalty * sum(abs(u))
    gradient <- between[, k] - objective * within[, k]
    lower <- ifelse(u > 0, penalty, -penalty)
    if (view$is_nonnegative) lower[u == 0] <- -Inf
    upper <- ifelse(u < 0, -penalty, penalty)
    tolerance <- max(1e-3 * penalty, 2e-8 * max(view$sd))
    constraints <- within[, seq_len(k - 1), drop = FALSE]
    multipliers <- find_bounded_solution(
      constraints, gradient - upper - 0.99 * tolerance,
      gradient - lower + 0.99 * tolerance
    )
    gradient <- gradient - constraints %*% multipliers
    is_within_tolerance(pmax(lower - gradient, gradient - upper), tolerance)
  }, NA)
  gram <- crossprod(view$variates)
  all(is_stationary, abs(gram - diag(nrow(gram))) < 1e-6)
}

# Sparse PLS and resistant -----------------------------------------------------

# Each view's unit weights u are the projection of z, the product of the
# deflated cross-covariance with the other view's weights.
is_fixed_point <- function(method, views, pair_index, penalties) {
  get_unit_weights <- function(k) {
    lapply(c(x = 1, y = 2), function(view_index) {
      normalise_vector(views[[view_index]]$weights[, k])
    })
  }
  state <- make_deflation_state(
    views[[1]]$data, views[[2]]$data, method$options$deflation
  )
  for (k in seq_len(pair_index - 1)) {
    state <- deflate_state(state, get_unit_weights(k))
  }
  weights <- get_unit_weights(pair_index)
  products <- list(state$cross %*% weights$y, crossprod(state$cross, weights$x))
  tolerance <- 1e-5 * max(abs(state$cross))
  rounding <- 1e-13 * max(views[[1]]$sd) * max(views[[2]]$sd)
  compute_residual <- if (method$options$keep) {
    compute_count_residual
  } else if (method$name == "sparse_pls") {
    compute_l1_bound_residual
  } else {
    compute_threshold_residual
  }
  all(mapply(function(view, u, z, penalty) {
    # The sign convention can negate one view's weights.
    z <- if (sum(z * u) < 0) -c(z) else c(z)
    if (view$is_nonnegative) z <- pmax(z, 0)
    # A tolerance that is not small relative to z would accept any u.
    is_within_tolerance(
      compute_residual(u, z, penalty), min(tolerance, 1e-3 * max(abs(z))),
      tolerance + rounding
    )
  }, views, weights, products, penalties))
}

# The duality gap of maximising z'u over unit vectors of bounded L1 norm. It is
# 0 for any maximiser, so ties in `z` do not affect it.
compute_l1_bound_residual <- function(u, z, penalty) {
  bound <- length(z)^((1 - penalty) / 2)
  if (sum(abs(u)) > bound + 1e-6) {
    return(Inf)
  }
  compute_dual <- function(threshold) {
    sqrt(sum(soft_threshold(z, threshold)^2)) + threshold * bound
  }
  limit <- max(abs(z), 1e-300)
  interior <- optimize(compute_dual, c(0, limit), tol = 1e-10 * limit)$objective
  min(interior, compute_dual(0), compute_dual(limit)) - sum(z * u)
}

compute_threshold_residual <- function(u, z, penalty) {
  threshold <- penalty / 2 * sqrt(sum(z^2))
  max(compute_shrinkage_residual(u, z, threshold), abs(z[u == 0]) - threshold)
}

# The threshold is the largest dropped magnitude that does not tie with the
# smallest kept one. Fewer than `count` weights require the rest of `z` to be 0.
compute_count_residual <- function(u, z, count) {
  if (sum(u != 0) > count) {
    return(Inf)
  }
  dropped <- abs(z[u == 0])
  tie_distances <- abs(dropped - min(abs(z[u != 0])))
  residuals <- vapply(c(0, dropped), function(threshold) {
    max(
      compute_shrinkage_residual(u, z, threshold),
      pmin(dropped - threshold, tie_distances)
    )
  }, 0)
  max(min(residuals), if (sum(u != 0) < count) dropped)
}

# On the support of `u`, the distance from z - threshold * sign(u) to the
# non-negative multiples of `u`.
compute_shrinkage_residual <- function(u, z, threshold) {
  shrunk <- (z - threshold * sign(u)) * (u != 0)
  max(abs(shrunk - max(sum(shrunk * u), 0) * u))
}
