# The sparse fit against the published linearised ADMM: 10 outer iterations of
# 200 ADMM iterations per view, with the dual variables kept between them.

compute_admm_starts <- function(x, y, cross) {
  svd <- svd(soft_threshold(cross, 2.5 / sqrt(nrow(x))), 5, 5)
  scale_weights <- function(view, weights) {
    sweep(weights, 2, sqrt(colSums((view %*% weights)^2)), "/")
  }
  u <- scale_weights(x, svd$u)
  v <- scale_weights(y, svd$v)
  pair_order <- order(-colSums(u * (cross %*% v)))
  list(x = u[, pair_order], y = v[, pair_order])
}

# Returns a function of the objective's `linear` term, which runs the ADMM for
# the view `x` and returns its weights `u`. Its state persists between calls.
make_admm_solver <- function(x, earlier_weights, u, penalty, eta = 10) {
  constraints <- rbind(x, crossprod(x %*% earlier_weights, x))
  sample_indices <- seq_len(nrow(x))
  mu <- eta / (2 * norm(constraints, "2")^2)
  fitted <- drop(constraints %*% u)
  z <- replace(0 * fitted, sample_indices, fitted[sample_indices])
  dual <- 0 * fitted
  function(linear) {
    for (iteration in 1:200) {
      u <<- soft_threshold(
        u - mu / eta * crossprod(constraints, fitted - z + dual) + mu * linear,
        mu * penalty
      )
      fitted <<- drop(constraints %*% u)
      unprojected <- fitted[sample_indices] + dual[sample_indices]
      z[sample_indices] <<- unprojected / max(1, sqrt(sum(unprojected^2)))
      dual <<- dual + fitted - z
    }
    u
  }
}

fit_sparse_baseline <- function(x, y, penalty, pair_count = 3) {
  # Skips R's scan for missing values before each product.
  previous_options <- options(matprod = "blas")
  on.exit(options(previous_options))
  x <- scale(x) / sqrt(nrow(x) - 1)
  y <- scale(y) / sqrt(nrow(y) - 1)
  cross <- crossprod(x, y)
  starts <- compute_admm_starts(x, y, cross)
  weights <- list(x = matrix(0, ncol(x), 0), y = matrix(0, ncol(y), 0))
  for (pair_index in seq_len(pair_count)) {
    v <- starts$y[, pair_index]
    solve_x <- make_admm_solver(x, weights$x, starts$x[, pair_index], penalty)
    solve_y <- make_admm_solver(y, weights$y, v, penalty)
    for (iteration in 1:10) {
      u <- solve_x(cross %*% v)
      v <- solve_y(crossprod(cross, u))
    }
    weights$x <- cbind(weights$x, u / sqrt(sum((x %*% u)^2)))
    weights$y <- cbind(weights$y, v / sqrt(sum((y %*% v)^2)))
  }
  weights
}

# The `objective` summed over pairs, and the larger of the views' residuals,
# relative to `penalty`.
compute_sparse_accuracy <- function(weights, data, penalty) {
  x <- scale(data$x)
  y <- scale(data$y)
  list(
    objective = sum(compute_sparse_objective(x, y, weights, penalty)),
    residual = max(
      compute_sparse_residual(x, weights$x, y %*% weights$y, penalty),
      compute_sparse_residual(y, weights$y, x %*% weights$x, penalty)
    ) / penalty
  )
}

benchmark_sparse <- function(case, penalty) {
  data <- get_case(case)
  timing <- measure_workloads(list(
    function() fit_case(data, 1, "sparse", penalty),
    function() fit_sparse_baseline(data$x, data$y, penalty)
  ))
  weights <- ccalab::cca_weights(timing$values[[1]])
  actual <- compute_sparse_accuracy(weights, data, penalty)
  baseline <- compute_sparse_accuracy(timing$values[[2]], data, penalty)
  make_speedup_row(
    "sparse fit", paste(case, penalty), timing$seconds, "published ADMM",
    is_accurate = actual$objective >= baseline$objective &&
      actual$residual <= 1e-3,
    accuracy = sprintf(
      "objective %.4f and residual %.2g, against %.4f and %.2g",
      actual$objective, actual$residual, baseline$objective, baseline$residual
    )
  )
}

make_sparse_section <- function() {
  cases <- rep(c("nutrimouse", "HMP2", "PRISM"), each = 2)
  penalties <- c(0.079, 0.02, 0.05, 0.0127, 0.1, 0.03)
  make_section(min_mean_speedup = 40, make_benchmarks(
    paste(cases, penalties), benchmark_sparse, cases, penalties
  ))
}
