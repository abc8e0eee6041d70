sample_lasso_problem <- function(seed) {
  data <- sample_problem(seed)
  x <- scale(data$x)
  list(x = x, gram = cov(x), linear = c(cov(x, data$y[, 1])))
}

test_that("the lasso is optimal along a path, up to the rank of its design", {
  for (seed in 1:60) {
    problem <- sample_lasso_problem(seed)
    penalties <- max(abs(problem$linear)) * c(1.1, 0.5, 0.1, 1e-3, 1e-6, 0.3)
    path <- cpp_solve_lasso_path(problem$gram, problem$linear, penalties)
    residuals <- vapply(seq_along(penalties), function(i) {
      gradient <- problem$linear - problem$gram %*% path[, i]
      compute_lasso_residual(gradient, path[, i], penalties[i])
    }, 0)
    expect_lte(max(residuals), 1e-9)
    expect_equal(sum(path[, 1] != 0), 0)
    expect_lte(max(colSums(path != 0)), qr(problem$x)$rank)
  }
})

test_that("the lasso is optimal for nearly collinear columns", {
  withr::local_seed(1)
  for (noise_sd in 10^-(3:9)) {
    duplicated_columns <- matrix(rnorm(30 * 5), 30)[, rep(1:5, 4)]
    x <- scale(duplicated_columns + noise_sd * rnorm(600))
    linear <- c(cov(x, x %*% rnorm(20) + rnorm(30)))
    b <- cpp_solve_lasso_path(cov(x), linear, 0.01)
    expect_lte(compute_lasso_residual(linear - cov(x) %*% b, b, 0.01), 1e-9)
  }
})

test_that("the lasso without a penalty is least squares", {
  data <- sample_views(1)
  b <- cpp_solve_lasso_path(cov(data$x), c(cov(data$x, data$y[, 1])), 0)
  expect_within(b, coef(lm(data$y[, 1] ~ data$x))[-1], 1e-9)
})
