models <- make_small_models()

test_that("each model's true pairs are the CCA of its covariance", {
  for (model in models) {
    sigma <- compute_model_covariance(model)
    x_indices <- seq_len(nrow(model$weights$x))
    expected <- compute_covariance_cca(
      sigma, length(x_indices), length(model$correlations)
    )
    expect_same_columns(model$weights$x, expected$x, 1e-7)
    expect_same_columns(model$weights$y, expected$y, 1e-7)
    cross_covariance <- sigma[x_indices, -x_indices]
    expect_within(
      crossprod(model$weights$x, cross_covariance %*% model$weights$y),
      diag(model$correlations), 1e-9
    )
  }
})

test_that("model_pairs() has the requested covariances and correlations", {
  sigmas <- lapply(models[1:3], compute_model_covariance)
  x_blocks <- lapply(sigmas, function(sigma) sigma[1:12, 1:12])
  expect_within(x_blocks$identity, diag(12), 1e-12)
  expect_within(x_blocks$toeplitz, toeplitz(0.8^(0:11)), 1e-12)
  expect_within(
    solve(x_blocks$banded), toeplitz(c(1, 0.5, 0.4, rep(0, 9))), 1e-12
  )
  expect_within(sigmas$toeplitz[13:21, 13:21], toeplitz(0.8^(0:8)), 1e-12)
  expect_equal(unname(models$banded$correlations), c(0.9, 0.6, 0.3))
  expect_equal(unname(which(models$banded$weights$y[, 1] != 0)), 1:3)
  expect_within(
    compute_model_covariance(model_pairs(3, 1, numeric())), diag(4), 1e-12
  )
})

test_that("the regression and block models satisfy their equations", {
  regress_y_on_x <- function(model) {
    sigma <- compute_model_covariance(model)
    x <- seq_len(nrow(model$weights$x))
    slopes <- solve(sigma[x, x], sigma[x, -x])
    list(
      x_covariance = sigma[x, x], slopes = slopes,
      noise_covariance = sigma[-x, -x] - sigma[-x, x] %*% slopes
    )
  }
  regression <- regress_y_on_x(models$tridiagonal)
  expect_within(
    regression$slopes, rbind(toeplitz(c(1, 0.4, 0, 0)), matrix(0, 16, 4)), 1e-9
  )
  expect_within(regression$noise_covariance, diag(2, 4), 1e-9)
  expect_within(
    eigen(regression$x_covariance)$values[-(1:4)], rep(0.1, 16), 1e-9
  )

  regression <- regress_y_on_x(models$blocks)
  x_block_indices <- c(rep(1:3, c(2, 4, 3)), 4:6)
  y_block_indices <- c(rep(1:3, c(5, 2, 3)), 7:11)
  expect_within(
    regression$x_covariance,
    0.2 * outer(x_block_indices, x_block_indices, "==") + diag(0.8, 12), 1e-12
  )
  expect_within(
    regression$slopes, outer(x_block_indices, y_block_indices, "=="), 1e-9
  )
  sizes <- rep(c(2, 4, 3), c(5, 2, 3))
  expect_within(
    regression$noise_covariance,
    diag(c(4 * ((sizes^2 - sizes) * 0.2 + sizes), rep(1, 5))), 1e-9
  )
})

test_that("the graph is a tree whose degrees follow a power law", {
  withr::local_seed(1)
  degrees <- Matrix::colSums(model_graph(2000, pairs = 1)$precision != 0) - 1
  expect_equal(sum(degrees), 2 * 3999)
  d <- 1:4
  expect_within(tabulate(degrees, 4) / 4000, 4 / (d * (d + 1) * (d + 2)), 0.02)
})

test_that("a bootstrap has a fit's precision, or its ridged views and pairs", {
  graphical <- cca_fit(lipids, genes, "graphical", 0.3)
  expect_within(
    solve(compute_model_covariance(model_bootstrap(graphical))),
    as.matrix(cca_precision(graphical)), 1e-9
  )
  sparse <- cca_fit(lipids, genes, "sparse", 0.08)
  model <- model_bootstrap(sparse, ridge = 0.1)
  expect_within(
    compute_model_covariance(model)[1:21, 1:21],
    0.9 * cor(lipids) + diag(0.1, 21), 1e-12
  )
  correlations <- cor(cca_weights(sparse)$y[, 1], model$weights$y)
  expect_within(max(abs(correlations)), 1, 1e-12)
  expect_equal(colnames(cca_simulate(model, 2)$y), colnames(genes))
})

test_that("a bootstrap keeps the view names, and does not depend on them", {
  simulate_bootstrap <- function(view_names, method) {
    views <- stats::setNames(sample_views(1), view_names)
    model <- model_bootstrap(cca_fit(views, method = method, penalty = 0.1))
    expect_named(model$weights, view_names)
    withr::with_seed(1, cca_simulate(model, 5))
  }
  for (method in c("graphical", "sparse")) {
    expected <- simulate_bootstrap(c("x", "y"), method)
    for (view_names in test_view_names) {
      expect_equal(
        simulate_bootstrap(view_names, method),
        stats::setNames(expected, view_names)
      )
    }
  }
})

test_that("samples have their population's covariance", {
  withr::local_seed(1)
  for (model in models) {
    sigma <- compute_model_covariance(model)
    values <- do.call(cbind, cca_simulate(model, 20000))
    scales <- sqrt(outer(diag(sigma), diag(sigma)))
    expect_within(crossprod(values) / 20000 / scales, sigma / scales, 0.045)
  }
})

test_that("heavy tails are t on 2 degrees of freedom, with a scale per view", {
  withr::local_seed(1)
  data <- cca_simulate(model_blocks(4, 4, 2, 2, heavy_tails = TRUE), 5000)
  expect_gt(ks.test(data$x[, 1], "pt", 2)$p.value, 0.01)
  expect_gt(ks.test(data$y[, 4], "pt", 2)$p.value, 0.01)
  magnitudes <- abs(cbind(data$x[, 3:4], data$y[, 4]))
  correlations <- cor(magnitudes, method = "spearman")
  expect_gt(correlations[1, 2], 0.15)
  expect_lt(abs(correlations[1, 3]), 0.05)
})

test_that("models of 40,000 variables store no covariance matrix", {
  withr::local_seed(1)
  wide_models <- list(
    model_pairs(20000, covariance = "toeplitz"), model_regression(40000),
    model_blocks(20000, 20000), model_graph(2000, 38000, pairs = 1)
  )
  for (model in wide_models) {
    expect_lt(object.size(model), 2e7)
    expect_gte(ncol(do.call(cbind, cca_simulate(model, 3))), 40000)
  }
  expect_ccalab_error(cca_simulate(wide_models[[1]], 1e6), "memory", "`n`")
})

test_that("an invalid argument is an error that names it", {
  expect_ccalab_error(model_pairs(correlations = 1), "argument", "correlations")
  expect_ccalab_error(
    model_pairs(correlations = 1:2 / 3), "argument", "decreasing"
  )
  expect_ccalab_error(model_pairs(p = 4), "argument", "at least 5")
  expect_ccalab_error(model_graph(strength = 1), "argument", "strength")
  expect_ccalab_error(model_regression(3, 4), "argument", "`q`")
  expect_ccalab_error(model_blocks(p = 50), "argument", "x_blocks")
  expect_ccalab_error(model_blocks(y_blocks = 5), "argument", "same length")
  expect_ccalab_error(model_bootstrap(lipids), "argument", "cca_fit")
  expect_ccalab_error(cca_simulate(list(), 5), "argument", "model_")
})

test_that("a model's printout has its true correlations", {
  expect_output(print(models$blocks), "true r")
})
