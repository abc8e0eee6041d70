test_that("graphical fits reproduce the reference correlations", {
  compute_correlations <- function(penalty) {
    cca_correlations(cca_fit(lipids, genes, "graphical", penalty, pairs = 5))
  }
  expect_within(
    compute_correlations(0.02),
    c(0.997331, 0.997127, 0.987457, 0.979779, 0.979435), 1e-5
  )
  expect_within(
    compute_correlations(0.1),
    c(0.973103, 0.960738, 0.936287, 0.847474, 0.876567), 1e-5
  )
})

test_that("a graphical fit is CCA of an optimal precision matrix's inverse", {
  for (seed in 1:16) {
    data <- lapply(sample_problem(seed), scale)
    fit <- fit_views(data, "graphical", pairs = 2)
    precision <- as.matrix(cca_precision(fit))
    s <- cor(do.call(cbind, data))
    expect_lte(compute_graphical_residual(precision, s, 0.1), 1e-3 * 0.1)
    expected <- compute_covariance_cca(solve(precision), ncol(data$x), 2)
    expect_same_columns(cca_variates(fit)$x, scale(data$x %*% expected$x), 1e-7)
    expect_same_columns(cca_variates(fit)$y, scale(data$y %*% expected$y), 1e-7)
  }
})

test_that("only variables with a link to the other view have weights", {
  fit <- cca_fit(lipids, genes, "graphical", 0.5)
  links <- cca_precision(fit)[seq_len(ncol(lipids)), -seq_len(ncol(lipids))]
  is_weighted <- lapply(cca_weights(fit), function(w) rowSums(w != 0) > 0)
  expect_equal(unname(is_weighted$x), unname(Matrix::rowSums(links != 0) > 0))
  expect_true(all(Matrix::colSums(links != 0)[is_weighted$y] > 0))
})

# Above 2,000 connected variables, the solver updates panels of columns and
# stores no whole inverse. With few rows, it does not store the covariance.
sample_large_chain <- function(n = 60) {
  withr::local_seed(1)
  chain <- t(apply(matrix(rnorm(n * 2300), n), 1, filter, 0.6, "recursive"))
  list(x = scale(chain[, -(1:150)]), y = scale(chain[, 1:150]))
}

compute_large_graph_residual <- function(fit, s, penalty) {
  precision <- cca_precision(fit)
  w <- as.matrix(Matrix::solve(precision, diag(nrow(s))))
  compute_graphical_residual(as.matrix(precision), s, penalty, w)
}

test_that("a large graph is optimal, and independent of the thread count", {
  data <- sample_large_chain()
  fit_on_threads <- function(threads, ...) {
    control <- cca_control(threads = threads, ...)
    fit_views(data, "graphical", penalty = 0.42, control = control)
  }
  fit <- fit_on_threads(2)
  expect_identical(fit_on_threads(1), fit)

  precision <- as.matrix(cca_precision(fit))
  s <- cor(do.call(cbind, data))
  w <- chol2inv(chol(precision))
  residual <- compute_graphical_residual(precision, s, 0.42, w)
  expect_within(residual, fit$residual, 1e-12)
  expect_lte(fit$residual, 1e-3 * 0.42)
  y_indices <- 2150 + 1:150
  product <- precision[y_indices, y_indices] %*% w[y_indices, y_indices]
  weights <- Re(eigen(product)$vectors[, 1:3])
  expect_same_columns(cca_variates(fit)$y, scale(data$y %*% weights), 1e-7)

  standalone <- graphical_lasso(s, 0.42)
  expect_within(standalone$precision, precision, 1e-2)
  expect_within(
    as.matrix(Matrix::Matrix(standalone$precision) %*% standalone$covariance),
    diag(2300), 1e-8
  )
  expect_warning(fit_on_threads(2, max_iterations = 3), "not converge")
})

# This takes double precision, and is certified by conjugate gradients.
test_that("a large graph reaches a tolerance of 1e-7", {
  data <- sample_large_chain()
  control <- cca_control(tolerance = 1e-7)
  fit <- fit_views(data, "graphical", penalty = 0.42, control = control)
  residual <- compute_large_graph_residual(fit, cor(do.call(cbind, data)), 0.42)
  expect_lt(residual, fit$residual) # which includes its own error bound
  expect_lte(fit$residual, 1e-7 * 0.42)
})

test_that("a large graph with hubs is optimal on every instruction set", {
  withr::local_seed(1)
  withr::defer(cpp_limit_instruction_set(2L))
  factors <- matrix(rnorm(40 * 8), 40)
  data <- factors[, rep_len(1:8, 2111)] + 1.2 * matrix(rnorm(40 * 2111), 40)
  s <- cor(data)
  for (instruction_set in 0:cpp_limit_instruction_set(2L)) {
    cpp_limit_instruction_set(instruction_set)
    fit <- cca_fit(data[, 1:100], data[, -(1:100)], "graphical", 0.55)
    expect_lte(fit$residual, 1e-3 * 0.55)
    expect_lte(compute_large_graph_residual(fit, s, 0.55), fit$residual + 1e-12)
  }
})

test_that("a grid on wide data is optimal at every penalty, in any unit", {
  data <- lapply(sample_large_chain(), `*`, 1e25)
  s <- cov(do.call(cbind, data))
  tuned <- suppress_ccalab_messages(cca_tune(
    data$x, data$y, "graphical", c(0.52, 0.65, 0.6) * 1e50,
    pairs = 1, folds = list(1:5), scale = FALSE
  ))
  for (fit in suppress_ccalab_messages(cca_extract(tuned))) {
    penalty <- fit$penalty[[1]]
    expect_lte(compute_large_graph_residual(fit, s, penalty), 1e-3 * penalty)
  }
})

test_that("a large graph with one link between the views has one pair", {
  withr::local_seed(1)
  chains <- replicate(2, simplify = FALSE, {
    t(apply(matrix(rnorm(100 * 1050), 100), 1, filter, 0.85, "recursive"))
  })
  chains[[2]][, 500] <- chains[[2]][, 500] + 0.75 * chains[[1]][, 500]
  magnitudes <- sort(abs(cor(chains[[1]], chains[[2]])), decreasing = TRUE)
  fit <- suppress_ccalab_messages(
    cca_fit(chains[[1]], chains[[2]], "graphical", mean(magnitudes[1:2]))
  )
  expect_equal(nrow(cca_links(fit)), 1)
  expect_length(cca_correlations(fit), 1)
})

test_that("the links between the views bound the number of pairs", {
  magnitudes <- sort(abs(cor(lipids, genes)), decreasing = TRUE)
  expect_message(
    fit <- cca_fit(lipids, genes, "graphical", mean(magnitudes[1:2])),
    "Found 1 of the 3",
    class = "ccalab_message_pairs"
  )
  expect_equal(ncol(cca_weights(fit)$x), 1)
  expect_ccalab_error(
    cca_fit(lipids, genes, "graphical", magnitudes[1] + 1e-6), "no_pairs"
  )
})

test_that("the precision matrix covers constant columns and folds' fits", {
  data <- sample_views(1)
  expected <- cca_precision(fit_views(data, "graphical"))
  padded <- suppress_ccalab_messages(
    cca_fit(cbind(constant = 1, data$x), data$y, "graphical", 0.1)
  )
  expect_equal(cca_precision(padded)[-1, -1], expected)
  expect_equal(sum(abs(cca_precision(padded)[1, ])), 0)

  tuned <- cca_tune(data$x, data$y, "graphical", 0.1, folds = list(1:10))
  expect_equal(
    cca_precision(cca_extract(tuned, fold = 1)[[1]]),
    cca_precision(cca_fit(data$x[-1:-10, ], data$y[-1:-10, ], "graphical", 0.1))
  )
  expect_ccalab_error(cca_precision(fit_views(data)), "argument", "graphical")
})
