test_that("non-negative sparse pairs meet their optimality conditions", {
  for (seed in 1:10) {
    data <- lapply(sample_problem(seed), scale)
    fit <- cca_fit(data$x, data$y, method_sparse(nonnegative = TRUE), 0.05, 1)
    variates <- cca_variates(fit)
    for (view_name in names(data)) {
      u <- c(cca_weights(fit)[[view_name]])
      values <- data[[view_name]]
      cross <- c(cov(values, variates[[setdiff(names(data), view_name)]]))
      objective <- sum(u * cross) - 0.05 * sum(u)
      gradient <- cross - objective * c(cov(values, variates[[view_name]]))
      expect_gte(min(u), 0)
      expect_lte(max(gradient), 0.05 * (1 + 1e-3))
      expect_gte(min(gradient[u > 0]), 0.05 * (1 - 1e-3))
    }
  }
})

test_that("later non-negative sparse pairs are still uncorrelated", {
  fit <- cca_fit(lipids, genes, method_sparse(nonnegative = TRUE), 0.05)
  expect_gte(min(unlist(cca_weights(fit))), 0)
  for (variates in cca_variates(fit)) {
    expect_within(cor(variates), diag(3), 1e-7)
  }
})

test_that("non-negative sparse PLS takes the better sign of its start", {
  project_weights <- function(z, penalty) {
    make_l1_projection(pmax(z, 0), penalty)
  }
  state <- make_correlation_state(list(x = lipids, y = genes))
  expected <- compute_deflation_oracle(state, 3, function(cross, start) {
    pairs <- lapply(c(1, -1), function(sign) {
      compute_power_oracle(cross, sign * start, project_weights, c(0.4, 0.4))
    })
    pairs[[which.max(vapply(pairs, function(w) c(w$x %*% cross %*% w$y), 0))]]
  })
  fit <- cca_fit(lipids, genes, method_sparse_pls(nonnegative = TRUE), 0.4)
  expect_same_directions(fit, expected, 1e-5)
  expect_gte(min(unlist(cca_weights(fit))), 0)
})

test_that("one view can be constrained alone, in a per-pair search too", {
  for (name in c("sparse", "sparse_pls")) {
    tuned <- suppress_ccalab_messages(cca_tune(
      lipids, genes, make_method(name, nonnegative = "y"), c(0.05, 0.1),
      folds = paper_fold, search = "per_pair"
    ))
    fit <- cca_best(tuned)
    expect_gte(min(cca_weights(fit)$y), 0)
    expect_lt(min(cca_weights(fit)$x), 0)
    expect_within(
      diag(do.call(cor, cca_variates(fit))), cca_correlations(fit), 1e-10
    )
    expect_output(print(fit), "non-negative in y")
  }
  expect_ccalab_error(
    method_sparse(nonnegative = NA), "argument", "nonnegative"
  )
})

test_that("negatively correlated views have no non-negative pair", {
  x <- sin(1:20)
  for (name in c("sparse", "sparse_pls")) {
    method <- make_method(name, nonnegative = TRUE)
    expect_ccalab_error(cca_fit(x, cos(1:20) / 9 - x, method, 0.1), "no_pairs")
  }
})
