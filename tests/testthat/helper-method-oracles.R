# The imbalanced, sparse PLS and resistant methods in plain R. bench/run.R uses
# some of them as baselines.

normalise_vector <- function(z) {
  if (any(z != 0)) z / sqrt(sum(z^2)) else z
}

soft_threshold <- function(z, threshold) {
  excess <- abs(z) - threshold
  sign(z) * excess * (excess > 0)
}

# A projection maps a vector `z` and a penalty to unit weights, or to zero.
make_relative_projection <- function(z, penalty) {
  normalise_vector(soft_threshold(normalise_vector(z), penalty / 2))
}

make_count_projection <- function(z, count) {
  threshold <- c(sort(abs(z), decreasing = TRUE), 0)[count + 1]
  normalise_vector(soft_threshold(z, threshold))
}

make_l1_projection <- function(z, penalty) {
  bound <- length(z)^((1 - penalty) / 2)
  compute_excess <- function(threshold) {
    sum(abs(normalise_vector(soft_threshold(z, threshold)))) - bound
  }
  if (compute_excess(0) <= 0) {
    return(normalise_vector(z))
  }
  max_threshold <- sort(abs(z), decreasing = TRUE)[2]
  threshold <- uniroot(compute_excess, c(0, max_threshold), tol = 1e-15)$root
  normalise_vector(soft_threshold(z, threshold))
}

# Power iteration on `cross` from the weights `v`, with the projection `project`
# and a `penalty` per view. NULL if a projection gives zero.
compute_power_oracle <- function(cross, v, project, penalty, tolerance = 1e-10,
                                 max_iterations = 1e4) {
  u <- 0
  for (iteration in seq_len(max_iterations)) {
    previous <- list(u = u, v = v)
    u <- project(c(cross %*% v), penalty[[1]])
    v <- project(c(crossprod(cross, u)), penalty[[2]])
    if (all(v == 0)) {
      return(NULL)
    }
    if (max(abs(u - previous$u), abs(v - previous$v)) <= tolerance) break
  }
  list(x = u, y = v)
}

# A function from penalties to a pair, which computes each start at most once.
make_resistant_solver <- function(cross, project = make_relative_projection,
                                  ...) {
  means <- colMeans(cross)
  delayedAssign("singular_vector", normalise_vector(c(crossprod(
    cross, eigen(tcrossprod(cross), symmetric = TRUE)$vectors[, 1]
  ))))
  function(penalty) {
    solve_from <- function(v) {
      compute_power_oracle(cross, v, project, penalty, ...)
    }
    pair <- if (max(abs(means)) > 1e-10) solve_from(normalise_vector(means))
    if (is.null(pair)) solve_from(singular_vector) else pair
  }
}

find_resistant_pair <- function(cross, penalty, ...) {
  make_resistant_solver(cross, ...)(penalty)
}

deflations <- c("projection", "covariance")

# The `cross` product of the matrices `x` and `y`, and under projection
# deflation their `residuals`.
make_deflation_state <- function(x, y, deflation = "projection") {
  list(
    cross = crossprod(x, y),
    residuals = if (deflation == "projection") list(x = x, y = y)
  )
}

# The same for the correlations of `data`, or those of its `ranks`.
make_correlation_state <- function(data, deflation = "projection",
                                   ranks = FALSE) {
  views <- lapply(data[c("x", "y")], function(values) {
    if (ranks) values <- apply(values, 2, rank)
    scale(values) / sqrt(nrow(values) - 1)
  })
  make_deflation_state(views$x, views$y, deflation)
}

deflate_state <- function(state, pair) {
  if (is.null(state$residuals)) {
    covariance <- c(pair$x %*% state$cross %*% pair$y)
    return(list(cross = state$cross - covariance * outer(pair$x, pair$y)))
  }
  residuals <- Map(function(values, weights) {
    qr.resid(qr(values %*% weights), values)
  }, state$residuals, pair)
  make_deflation_state(residuals$x, residuals$y)
}

# `find_pair(cross, start)` returns the next pair of the deflated matrix.
# `start` has the initial weights that sparse PLS uses for that pair.
compute_deflation_oracle <- function(state, pair_count, find_pair) {
  weights <- list(x = NULL, y = NULL)
  undeflated <- svd(state$cross)
  for (k in seq_len(pair_count)) {
    pair <- find_pair(state$cross, if (is.null(state$residuals)) {
      undeflated$v[, k]
    } else {
      svd(state$cross)$v[, 1]
    })
    if (is.null(pair)) break
    weights <- Map(cbind, weights, pair)
    state <- deflate_state(state, pair)
  }
  weights
}

# A fold of `data` for compute_per_pair_oracle(), under Spearman.
prepare_ranked_fold <- function(held_out, data, deflation = "projection") {
  x <- compute_preprocessing_oracle(data$x, -held_out, spearman = TRUE)
  y <- compute_preprocessing_oracle(data$y, -held_out, spearman = TRUE)
  training <- list(x = x[-held_out, ], y = y[-held_out, ])
  list(
    state = make_correlation_state(training, deflation),
    x = x[held_out, ], y = y[held_out, ]
  )
}

# The per-pair search of the resistant method: each pair's `chosen` row of
# `grid`, and each row's mean held-out correlation as `scores`. Each of `folds`
# has a deflation `state` and the held-out `x` and `y`.
compute_per_pair_oracle <- function(folds, grid, pair_count, ...) {
  chosen <- integer(pair_count)
  scores <- matrix(0, nrow(grid), pair_count)
  for (k in seq_len(pair_count)) {
    fold_pairs <- lapply(folds, function(fold) {
      if (is.null(fold$state)) {
        return(vector("list", nrow(grid)))
      }
      find_pair <- make_resistant_solver(fold$state$cross, ...)
      lapply(seq_len(nrow(grid)), function(row) find_pair(grid[row, ]))
    })
    scores[, k] <- rowMeans(mapply(function(fold, pairs) {
      vapply(pairs, function(pair) {
        if (is.null(pair)) 0 else c(cor(fold$x %*% pair$x, fold$y %*% pair$y))
      }, 0)
    }, folds, fold_pairs))
    chosen[k] <- max(which(scores[, k] >= max(scores[, k]) - 1e-10))
    folds <- Map(function(fold, pairs) {
      pair <- pairs[[chosen[k]]]
      fold["state"] <- list(if (!is.null(pair)) deflate_state(fold$state, pair))
      fold
    }, folds, fold_pairs)
  }
  list(chosen = chosen, scores = scores)
}

# The lasso coefficients of each column of `y` on `x`, as variables by responses
# by penalties. glmnet divides by n where a covariance divides by n - 1. `...`
# has its convergence settings, which version 5 takes as the list `control`.
fit_glmnet_lassos <- function(x, y, penalties, ...) {
  decreasing <- order(penalties, decreasing = TRUE)
  settings <- list(...)
  if ("control" %in% names(formals(glmnet::glmnet))) {
    settings <- list(control = settings)
  }
  paths <- vapply(seq_len(ncol(y)), function(j) {
    as.matrix(rlang::exec(
      glmnet::glmnet, x, y[, j],
      lambda = penalties[decreasing] * (nrow(x) - 1) / nrow(x),
      standardize = FALSE, intercept = FALSE, !!!settings
    )$beta)[, order(decreasing), drop = FALSE]
  }, matrix(0, ncol(x), length(penalties)))
  aperm(paths, c(1, 3, 2))
}

# Maps the centred `y` to uncorrelated variables of unit variance.
compute_whitening_matrix <- function(y) {
  svd <- svd(y / sqrt(nrow(y) - 1), nu = 0)
  is_kept <- svd$d > 1e-7 * svd$d[1]
  sweep(svd$v[, is_kept, drop = FALSE], 2, svd$d[is_kept], "/")
}

# The pairs from the lassos' `coefficients`, for centred `x` and `y`.
compute_imbalanced_oracle <- function(x, y, coefficients, pair_count,
                                      form = "explained",
                                      whitening = compute_whitening_matrix(y)) {
  fitted <- x %*% coefficients
  m <- if (form == "explained") {
    crossprod(y) - crossprod(y - fitted)
  } else {
    crossprod(fitted)
  }
  eigenpairs <- eigen(crossprod(whitening, m %*% whitening), symmetric = TRUE)
  kept <- utils::head(which(eigenpairs$values > 1e-8 * nrow(y)), pair_count)
  v <- whitening %*% eigenpairs$vectors[, kept, drop = FALSE]
  list(x = coefficients %*% v, y = v)
}
