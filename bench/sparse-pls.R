# A sparse PLS fit against PMA::CCA(), at its default of at most 15 iterations.

fit_pma <- function(data, penalty, ...) {
  PMA::CCA(
    data$x, data$y, "standard", "standard",
    penaltyx = ncol(data$x)^(-penalty / 2),
    penaltyz = ncol(data$y)^(-penalty / 2),
    K = 3, trace = FALSE, ...
  )
}

# The maximum absolute difference between the normalised `weights` and the
# `expected` unit weights, up to each column's sign.
compute_weight_error <- function(weights, expected) {
  weights <- sweep(weights, 2, sqrt(colSums(weights^2)), "/")
  signs <- sign(colSums(weights * expected))
  max(abs(sweep(weights, 2, signs, "*") - expected))
}

# PMA uses covariance deflation, so under projection deflation only the first
# pair is compared.
benchmark_sparse_pls <- function(case, penalty, deflation) {
  data <- get_case(case)
  method <- ccalab::method_sparse_pls(deflation = deflation)
  pair_indices <- if (deflation == "covariance") 1:3 else 1
  select_pairs <- function(weights) weights[, pair_indices, drop = FALSE]
  expected <- select_pairs(get_cached(
    c("converged PMA", case, penalty), fit_pma(data, penalty, niter = 5000)$u
  ))
  timing <- measure_workloads(list(
    function() fit_case(data, 1, method, penalty),
    function() fit_pma(data, penalty)$u
  ))
  fit <- timing$values[[1]]
  errors <- vapply(list(fit$weights$x, timing$values[[2]]), function(weights) {
    compute_weight_error(select_pairs(weights), expected)
  }, 0)
  make_speedup_row(
    paste("sparse PLS fit,", deflation), paste(case, penalty), timing$seconds,
    "PMA",
    is_accurate = fit$converged && errors[1] <= 2e-5,
    accuracy = sprintf(
      "weights within %.1g of converged PMA, against %.1g", errors[1], errors[2]
    )
  )
}

make_sparse_pls_section <- function() {
  grid <- expand.grid(
    penalty = c(0.2, 0.5), case = c("HMP2", "PRISM", "Chin"),
    deflation = deflations, stringsAsFactors = FALSE
  )
  make_section(min_mean_speedup = 10, make_benchmarks(
    paste(grid$deflation, grid$case, grid$penalty), benchmark_sparse_pls,
    grid$case, grid$penalty, grid$deflation
  ))
}
