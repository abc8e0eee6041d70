expect_optimal_precision <- function(s, penalty, tolerance = 1e-3) {
  solution <- graphical_lasso(s, penalty, cca_control(tolerance = tolerance))
  expect_true(solution$converged)
  residual <- compute_graphical_residual(solution$precision, s, penalty)
  expect_lte(residual, tolerance * penalty)
  expect_within(solution$precision %*% solution$covariance, diag(nrow(s)), 1e-7)
}

test_that("the graphical lasso is optimal on singular correlation matrices", {
  for (penalty in c(0.6, 0.06, 0.008, 0.003)) {
    expect_optimal_precision(cor(cbind(lipids, genes)), penalty)
  }
  for (penalty in c(0.3, 0.03)) {
    expect_optimal_precision(cor(do.call(cbind, load_hmp2_views())), penalty)
  }
})

test_that("the graphical lasso is optimal on random and collinear problems", {
  for (seed in 1:40) {
    data <- do.call(cbind, sample_problem(seed))
    penalty <- c(0.7, 0.2, 0.03, 0.002)[1 + seed %/% 2 %% 4]
    expect_optimal_precision(cor(data), penalty)
    expect_optimal_precision(cov(data), 0.5)
  }
})

# Its lassos have large supports and are solved by coordinate descent.
test_that("the graphical lasso is optimal on dense, regular problems", {
  withr::local_seed(1)
  s <- cor(matrix(rnorm(400 * 220), 400))
  for (tolerance in c(1e-3, 1e-9)) {
    expect_optimal_precision(s, 0.02, tolerance)
    expect_optimal_precision(s, 0.003, tolerance)
  }
})

# Above 1,000 variables, a dense inverse is computed in bands, on threads.
test_that("a large dense inverse is exact, on any number of threads", {
  withr::local_seed(1)
  s <- cor(matrix(rnorm(100 * 1250), 100))
  solution <- graphical_lasso(s, 0.2, cca_control(threads = 2))
  expect_identical(graphical_lasso(s, 0.2, cca_control(threads = 1)), solution)
  expect_within(solution$covariance, chol2inv(chol(solution$precision)), 1e-10)
})

test_that("the graphical lasso reaches a tolerance of 1e-9", {
  expect_optimal_precision(cor(lipids), 0.05, tolerance = 1e-9)
})

test_that("the graphical lasso agrees with glasso", {
  skip_if_not_installed("glasso")
  for (s in list(cor(lipids), cov(do.call(cbind, sample_problem(3))))) {
    expected <- glasso::glasso(s, 0.1, thr = 1e-11, penalize.diagonal = FALSE)
    solution <- graphical_lasso(s, 0.1, cca_control(tolerance = 1e-8))
    expect_within(solution$precision, expected$wi, 1e-6)
    expect_within(solution$covariance, expected$w, 1e-7)
    expect_equal(unname(solution$precision != 0), expected$wi != 0)
  }
})

test_that("small and diagonal matrices have their closed-form solutions", {
  expect_equal(graphical_lasso(matrix(4L), 0.1)$precision, matrix(0.25))
  expect_equal(graphical_lasso(diag(1:3), 0.1)$precision, diag(1 / 1:3))
  make_correlation <- function(r) matrix(c(1, r, r, 1), 2)
  expect_equal(
    graphical_lasso(make_correlation(-1), 0.2)$precision,
    solve(make_correlation(-0.8))
  )
  expect_equal(graphical_lasso(make_correlation(0.2), 0.2)$precision, diag(2))
})

test_that("dimnames are kept, and `s` may be a data frame or a Matrix", {
  s <- cor(lipids)
  solution <- graphical_lasso(s, 0.3)
  expect_equal(dimnames(solution$precision), dimnames(s))
  expect_equal(graphical_lasso(as.data.frame(s), 0.3), solution)
  expect_equal(graphical_lasso(Matrix::Matrix(s), 0.3), solution)
})

test_that("reaching `max_iterations` warns and reports the true residual", {
  s <- cor(cbind(lipids, genes))
  expect_warning(
    solution <- graphical_lasso(s, 0.01, cca_control(max_iterations = 1)),
    class = "ccalab_warning_unconverged"
  )
  expect_false(solution$converged)
  expect_equal(
    solution$residual, compute_graphical_residual(solution$precision, s, 0.01)
  )
})

test_that("an invalid `s` or `penalty` is a classed error", {
  expect_covariance_error <- function(s, pattern) {
    expect_ccalab_error(graphical_lasso(s, 0.1), "covariance", pattern)
  }
  expect_covariance_error(matrix(c(1, 2, 2, 1), 2), "indefinite")
  expect_covariance_error(matrix(c(1, 0.1, 0.2, 1), 2), "not symmetric")
  expect_covariance_error(matrix(c(1, NA, NA, 1), 2), "column 1, row 2")
  expect_covariance_error(diag(c(1, 0)), "entry 2")
  expect_ccalab_error(graphical_lasso(lipids, 0.1), "argument", "square")
  expect_ccalab_error(graphical_lasso(diag(2), 0), "argument", "above 0")
})

test_that("a singular matrix may be off by rounding to 4 decimals", {
  withr::local_seed(1)
  for (p in c(12, 40, 200)) {
    values <- matrix(rnorm(8 * p), 8)
    for (s in list(cor(values), cov(values) / 20)) {
      penalty <- 0.2 * mean(diag(s))
      rounded <- round(s, 4)
      expect_lt(min(eigen(rounded, TRUE, TRUE)$values), -1e-5)
      solution <- graphical_lasso(rounded, penalty)
      expect_true(is_graphical_optimum(solution$precision, rounded, penalty))

      # Rounding can also send two equal entries in opposite directions.
      asymmetric <- replace(rounded, 2, rounded[2] + 1e-4)
      expect_true(is_graphical_optimum(
        graphical_lasso(asymmetric, penalty)$precision,
        (asymmetric + t(asymmetric)) / 2, penalty
      ))
    }
  }
  s <- cor(values)
  expect_ccalab_error(
    graphical_lasso(round(s, 2), 0.2), "covariance", "indefin"
  )
  expect_ccalab_error(
    graphical_lasso(replace(s, 2, s[2] + 1e-3), 0.2), "covariance", "symmetric"
  )
})
