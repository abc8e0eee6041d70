test_that("ridge fits reproduce the reference correlations", {
  compute_correlations <- function(penalty) {
    cca_correlations(cca_fit(lipids, genes, "ridge", penalty, pairs = 5))
  }
  expect_within(
    compute_correlations(0.1),
    c(0.998955, 0.998699, 0.995642, 0.993711, 0.992358), 5e-7
  )
  expect_within(
    compute_correlations(0.5),
    c(0.982373, 0.975319, 0.951770, 0.925089, 0.919075), 5e-7
  )
})

test_that("a penalty of 0 gives cancor(), also for collinear and tall views", {
  collinear <- sample_views(2)
  collinear$x[, 3] <- collinear$x[, 1] - 2 * collinear$x[, 2]
  tall <- sample_views(3, n = 500)
  tall$y[, 6] <- 100 - rowSums(tall$y[, 1:5])
  observed <- list(x = lipids, y = genes[, 1:10])
  for (data in list(sample_views(1), collinear, tall, observed)) {
    expected <- cancor(data$x, data$y)
    fit <- fit_views(data, penalty = 0)
    expect_within(cca_correlations(fit), expected$cor[1:3], 1e-9)
    expect_same_columns(
      cca_variates(fit)$x,
      scale(data$x[, rownames(expected$xcoef)] %*% expected$xcoef[, 1:3]), 1e-6
    )
  }
})

test_that("ridge weights are those of the shrunken covariance matrix", {
  for (seed in 1:20) {
    data <- sample_problem(seed)
    penalty <- c(x = seed / 20, y = 0.03)
    is_scaled <- seed %% 4 < 2
    prepared <- lapply(data, scale, scale = is_scaled)
    oracle <- compute_ridge_oracle(prepared$x, prepared$y, penalty, 3)
    fit <- fit_views(data, penalty = penalty, scale = is_scaled)
    for (view_name in names(data)) {
      variate_sds <- apply(prepared[[view_name]] %*% oracle[[view_name]], 2, sd)
      variable_sds <- apply(prepared[[view_name]], 2, sd)
      expected <- oracle[[view_name]] * outer(variable_sds, 1 / variate_sds)
      expect_same_columns(cca_weights(fit)[[view_name]], expected, 1e-7)
    }
  }
})

test_that("one pair from a Cholesky factor equals that of plain R", {
  # Rows and columns: narrow views, either view wide, and compressed views.
  shapes <- list(
    c(100, 70, 64), c(80, 65, 65), c(80, 120, 66), c(80, 67, 120),
    c(450, 64, 75)
  )
  penalties <- list(c(x = 0.001, y = 0.3), c(x = 0.9, y = 1))
  for (shape in shapes) {
    data <- sample_views(1, shape[1], shape[2], shape[3])
    data$x[, 3] <- data$x[, 1] - data$x[, 2]
    data$y[, 3] <- data$y[, 1]
    for (is_scaled in c(TRUE, FALSE)) {
      prepared <- lapply(data, scale, scale = is_scaled)
      for (penalty in penalties) {
        oracle <- compute_ridge_oracle(prepared$x, prepared$y, penalty, 1)
        fit <- fit_views(data, penalty = penalty, pairs = 1, scale = is_scaled)
        for (view_name in names(data)) {
          expect_same_columns(
            cca_variates(fit)[[view_name]],
            scale(prepared[[view_name]] %*% oracle[[view_name]]), 1e-7
          )
        }
      }
    }
  }
})

test_that("one pair equals the first of several, however ill conditioned", {
  data <- sample_views(1, n = 200, p = 80, q = 70)
  data$y[, 3] <- data$y[, 1]
  for (penalty in c(0, 1e-12, 1e-6, 1e-4, 0.5)) {
    fit_weights <- function(pair_count) {
      fit <- fit_views(data, penalty = penalty, pairs = pair_count)
      cca_weights(fit)$y[, 1, drop = FALSE]
    }
    expect_same_columns(fit_weights(1), fit_weights(2), 1e-7)
  }
})

test_that("a penalty of 0 is an error only if it forces correlations of 1", {
  data <- sample_views(1, n = 15, p = 8, q = 6)
  expect_lt(cca_correlations(fit_views(data, penalty = 0))[1], 1)
  expect_ccalab_error(
    fit_views(data, penalty = 0, covariates = sin(1:15)), "degenerate"
  )
  expect_ccalab_error(
    fit_views(sample_views(1, n = 14), penalty = 0), "degenerate"
  )
  expect_ccalab_error(
    cca_fit(lipids, genes, "ridge", c(x = 1, y = 0)), "degenerate"
  )
  expect_s3_class(cca_fit(lipids, genes, "ridge", c(x = 0, y = 0.1)), "cca_fit")
})

test_that("unscaled columns in very different units all contribute", {
  data <- sample_views(1)
  data$x <- sweep(data$x, 2, 10^seq(-4, 4, length.out = 8), "*")
  data$x[, 2] <- 3 * data$x[, 8]
  expect_within(
    cca_correlations(fit_views(data, penalty = 0, scale = FALSE)),
    cancor(data$x, data$y)$cor[1:3], 1e-7
  )
  data$x[, 3] <- 1e-20 * data$x[, 3]
  expect_ccalab_error(fit_views(data, scale = FALSE), "scale", "a3")
})

test_that("pairs with exactly equal correlations are all found", {
  for (p in c(16, 70, 100:110)) {
    basis <- contr.helmert(2 * p + 1)
    x <- scale(basis[, 1:p])
    y <- 0.6 * x + 0.8 * scale(basis[, -(1:p)])
    fit <- cca_fit(x, y, "ridge", 0.5)
    expect_within(cca_correlations(fit), rep(0.6, 3), 1e-10)
    expect_within(cov(cca_variates(fit)$x), diag(3), 1e-10)
  }
})
