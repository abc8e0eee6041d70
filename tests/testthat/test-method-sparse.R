expect_optimal_pairs <- function(fit, data, penalty) {
  weights <- cca_weights(fit)
  variates <- Map(`%*%`, lapply(data, scale), weights)
  penalty <- rep_len(penalty, 2)
  expect_true(glance(fit)$converged)
  for (i in 1:2) {
    expect_lte(
      compute_sparse_residual(
        scale(data[[i]]), weights[[i]], variates[[3 - i]], penalty[i]
      ),
      1e-3 * penalty[i]
    )
    expect_within(cov(variates[[i]]), diag(ncol(variates[[i]])), 1e-8)
  }
}

test_that("sparse fits are optimal and reach the reference objectives", {
  mice <- list(x = lipids, y = genes)
  cases <- list(
    list(mice, 0.079, c(0.75821, 0.68966, 0.64319)),
    list(mice, 0.02, c(0.92774, 0.91343, 0.88371)),
    list(load_hmp2_views(), 0.05, c(0.65874, 0.54609, 0.43861)),
    list(load_hmp2_views(), 0.0127, c(0.83186, 0.78965, 0.73266))
  )
  for (case in cases) {
    names(case) <- c("data", "penalty", "objective")
    data <- case$data
    fit <- fit_views(data, "sparse", penalty = case$penalty)
    objective <- compute_sparse_objective(
      scale(data$x), scale(data$y), cca_weights(fit), case$penalty
    )
    expect_gte(objective[1], case$objective[1] - 1e-3)
    expect_gte(sum(objective), sum(case$objective) - 3e-3)
    expect_optimal_pairs(fit, data, case$penalty)
  }
})

test_that("sparse fits are optimal on random and collinear problems", {
  for (seed in 1:60) {
    data <- sample_problem(seed)
    penalty <- c(x = c(0.3, 0.05, 0.003)[1 + seed %% 3], y = 0.04)
    fit <- suppress_ccalab_messages(fit_views(
      data, "sparse", penalty = penalty, pairs = 4
    ))
    expect_optimal_pairs(fit, data, penalty)
  }
})

test_that("sparse fits are optimal for wide views, tall views and many pairs", {
  wide <- sample_views(1, n = 30, p = 900, q = 2500)
  expect_optimal_pairs(fit_views(wide, "sparse"), wide, 0.05)
  tall <- sample_views(2, n = 2000)
  expect_optimal_pairs(fit_views(tall, "sparse"), tall, 0.05)
  fit <- cca_fit(lipids, genes, "sparse", 0.02, pairs = 12)
  expect_length(cca_correlations(fit), 12)
  expect_optimal_pairs(fit, list(lipids, genes), 0.02)
})

# After 50 iterations, each update repeats its lasso until it is feasible.
test_that("slow constrained pairs are optimal, on every instruction set", {
  withr::defer(cpp_limit_instruction_set(2L))
  data <- load_hmp2_views()
  for (instruction_set in 0:cpp_limit_instruction_set(2L)) {
    cpp_limit_instruction_set(instruction_set)
    first <- fit_views(data, "sparse", penalty = 0.005, pairs = 1)
    fit <- fit_views(data, "sparse", penalty = 0.005, pairs = 4)
    expect_gt(fit$iterations, max(50, first$iterations))
    expect_optimal_pairs(fit, data, 0.005)
  }
})

test_that("the start is that of plain R, on every instruction set", {
  withr::defer(cpp_limit_instruction_set(2L))
  # Rows and columns. Only the first two store their cross-covariance.
  shapes <- list(
    c(60, 30, 45), c(300, 40, 30), c(25, 97, 131), c(25, 531, 130),
    c(21, 520, 577)
  )
  for (shape in shapes) {
    data <- lapply(sample_views(1, shape[1], shape[2], shape[3]), scale)
    vectors <- svd(
      soft_threshold(cor(data$x, data$y), 2.5 / sqrt(shape[1])), 5, 5
    )
    starts <- scale(data$y %*% vectors$v)
    start <- starts[, which.max(diag(cor(data$x %*% vectors$u, starts)))]
    for (instruction_set in 0:2) {
      cpp_limit_instruction_set(instruction_set)
      # After one iteration, the first view's weights are optimal for the start.
      expect_warning(
        fit <- fit_views(
          data, "sparse",
          pairs = 1, control = cca_control(max_iterations = 1)
        ),
        class = "ccalab_warning"
      )
      signed_start <- start * sign(sum(start * cca_variates(fit)$x))
      residual <- compute_sparse_residual(
        data$x, cca_weights(fit)$x, as.matrix(signed_start), 0.05
      )
      expect_lte(residual, 1e-6)
    }
  }
})

test_that("a start exists when millions of correlations exceed the threshold", {
  data <- sample_views(1, n = 60, p = 2600, q = 3000)
  expect_gt(sum(abs(cor(data$x, data$y)) > 2.5 / sqrt(60)), 4e6)
  expect_optimal_pairs(fit_views(data, "sparse"), data, 0.05)
})

test_that("a start exists when no correlation exceeds the threshold", {
  data <- withr::with_seed(4, replicate(2, matrix(rnorm(150), 50), FALSE))
  expect_lt(max(abs(cor(data[[1]], data[[2]]))), 2.5 / sqrt(50))
  fit <- cca_fit(data[[1]], data[[2]], "sparse", 0.001)
  expect_length(cca_correlations(fit), 3)
  expect_optimal_pairs(fit, data, 0.001)
})

test_that("a sparse penalty of 0 gives cancor()", {
  data <- sample_views(1)
  expect_within(
    sort(cca_correlations(fit_views(data, "sparse", penalty = 0)), TRUE),
    cancor(data$x, data$y)$cor[1:3], 1e-9
  )
})

test_that("the variables of a simulated pair are selected", {
  withr::local_seed(1)
  signal <- rnorm(200)
  x <- matrix(rnorm(200 * 100), 200)
  y <- matrix(rnorm(200 * 80), 200)
  x[, 1:3] <- x[, 1:3] + signal
  y[, 5:8] <- y[, 5:8] - signal
  weights <- cca_weights(cca_fit(x, y, "sparse", 0.2, pairs = 1))
  expect_equal(which(weights$x != 0), 1:3)
  expect_equal(which(weights$y != 0), 5:8)
})

test_that("a fit converges when the constraints leave no further pair", {
  for (seed in 1:25) {
    data <- sample_views(seed, n = 8 + seed, p = 5, q = 6)
    data$y[, 4] <- data$y[, 1] + data$y[, 2]
    for (penalty in c(0.01, 0.07, 0.2)) {
      fit <- suppress_ccalab_messages(fit_views(
        data, "sparse", penalty = penalty, pairs = 5
      ))
      expect_true(glance(fit)$converged)
      variates <- cca_variates(fit)$x
      expect_within(cov(variates), diag(ncol(variates)), 1e-8)
    }
  }
})
