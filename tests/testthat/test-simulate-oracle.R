model <- make_small_models()$toeplitz
data <- withr::with_seed(1, cca_simulate(model, 60))

# The values in an oracle's table for `pair_count` pairs, named by criterion.
get_criterion_values <- function(scores, pair_count) {
  scores <- scores[scores$pairs == pair_count, ]
  stats::setNames(scores$value, scores$criterion)
}

# The errors of the last pair and of the span of `weights`, in each space, for a
# view with this `covariance`.
compute_error_oracle <- function(weights, true_weights, covariance) {
  maps <- list(
    weight = diag(nrow(covariance)), variate = chol(covariance),
    loading = covariance
  )
  k <- ncol(weights)
  unlist(lapply(maps, function(map) {
    estimated <- map %*% weights
    true <- map %*% true_weights
    c(
      pair = compute_squared_sine(estimated[, k], true[, k]),
      subspace = compute_squared_sine(estimated, true)
    )
  }))
}

test_that("every oracle criterion equals its definition", {
  sigma <- compute_model_covariance(model)
  # Rows whose sample covariance is proportional to `sigma`.
  rows <- qr.Q(qr(scale(matrix(sin((1:2100)^2), 100)))) %*% chol(sigma)
  view_columns <- list(x = 1:12, y = 13:21)
  for (method in c("ridge", "sparse_pls")) {
    fit <- fit_views(data, method)
    for (pair_count in 1:3) {
      select_pairs <- function(values) values[, 1:pair_count, drop = FALSE]
      weights <- lapply(coef(fit), select_pairs)
      correlations <- compute_criteria_oracle(
        lapply(cca_variates(fit), select_pairs),
        Map(function(columns, view_weights) {
          rows[, columns] %*% view_weights
        }, view_columns, weights)
      )
      for (view in c("x", "y")) {
        columns <- view_columns[[view]]
        expected <- c(correlations, compute_error_oracle(
          weights[[view]], select_pairs(model$weights[[view]]),
          sigma[columns, columns]
        ))
        actual <- get_criterion_values(cca_oracle(fit, model, view), pair_count)
        expect_within(actual[sub("[.]", "_", names(expected))], expected, 1e-9)
      }
    }
  }
})

test_that("selection criteria count the selected and the true variables", {
  withr::local_seed(1)
  blocks <- model_blocks(20, 20, c(4, 2), c(4, 3), correlation = 0.5)
  views <- cca_simulate(blocks, 2000)
  score_selected <- function(keep, pair_count) {
    fit <- cca_fit(views, method = "resistant", penalty = keep, pairs = 2)
    values <- get_criterion_values(cca_oracle(fit, blocks), pair_count)
    unname(values[c("true_positives", "false_positives", "whole_pairs")])
  }
  expect_equal(score_selected(cca_keep(c(4, 2), c(4, 3)), 1), c(8, 0, 1))
  expect_equal(score_selected(cca_keep(c(4, 2), c(4, 3)), 2), c(13, 0, 2))
  expect_equal(score_selected(cca_keep(3, 4), 1), c(7, 0, 0))
  expect_equal(score_selected(cca_keep(20, 20), 1), c(13, 27, 2))
})

test_that("a tuning's oracle merges with its scores and its fits' oracles", {
  tuned <- suppress_ccalab_messages(cca_tune(
    data$x, data$y, c("sparse", "resistant"),
    list(sparse = c(0.05, 9), resistant = c(0.1, 0.4)),
    folds = rep(1:3, 20)
  ))
  oracle <- cca_oracle(tuned, model)
  expect_equal(nrow(merge(tidy(tuned), oracle)), nrow(tidy(tuned)))
  for (method in c("sparse", "resistant")) {
    fit_oracle <- cca_oracle(cca_best(tuned, method), model)
    merged <- merge(fit_oracle, oracle, by = names(fit_oracle)[1:5])
    expect_equal(merged$value.x, merged$value.y)
    expect_equal(nrow(merged), nrow(fit_oracle))
  }
  without_pairs <- get_criterion_values(oracle[oracle$penalty_x == 9, ], 2)
  expect_equal(
    unname(without_pairs[c("captured", "variate_subspace")]), c(0, 2)
  )
})

test_that("a fit to many samples finds the true pairs, in any column order", {
  views <- withr::with_seed(1, cca_simulate(model, 50000))
  for (correlation in c("pearson", "spearman")) {
    fit <- cca_fit(views$x[, 12:1], views$y, method_ridge(correlation), 0, 4)
    oracle <- cca_oracle(fit, model)
    values <- get_criterion_values(oracle, 3)
    expect_within(values[["subspace_r2"]], sum(model$correlations^2), 0.01)
    expect_lt(values[["variate_subspace"]], 0.01)
    expect_true(is.na(get_criterion_values(oracle, 4)[["weight_pair"]]))
  }
})

test_that("an oracle has the views' names, and does not depend on them", {
  score_bootstrap <- function(view_names, view) {
    views <- stats::setNames(sample_views(1), view_names)
    fit <- cca_fit(views, method = "sparse", penalty = 0.05)
    tuned <- suppress_ccalab_messages(
      cca_tune(views, method = "ridge", penalty = 1:2 / 4, folds = 1:40 %% 2)
    )
    oracles <- lapply(list(fit, tuned), cca_oracle, model_bootstrap(fit), view)
    for (oracle in oracles) {
      expect_equal(names(oracle)[2:3], paste0("penalty_", view_names))
    }
    lapply(oracles, unname)
  }
  expected <- lapply(c("x", "y"), score_bootstrap, view_names = c("x", "y"))
  for (view_names in test_view_names) {
    expect_equal(score_bootstrap(view_names, NULL), expected[[1]])
    expect_equal(score_bootstrap(view_names, view_names[2]), expected[[2]])
  }
})

test_that("an oracle matches views by name, not by position", {
  score_views <- function(views) {
    fit <- cca_fit(views, method = "ridge", penalty = 0.2)
    cca_oracle(fit, model, "x")$value
  }
  expect_equal(score_views(rev(data)), score_views(data))
})

test_that("a fit to other views or variables is an error", {
  views <- list(lipids = lipids, genes = genes)
  expect_ccalab_error(
    cca_oracle(cca_fit(views, method = "ridge", penalty = 0.1), model),
    "argument", "lipids"
  )
  expect_ccalab_error(
    cca_oracle(cca_fit(lipids, genes, "ridge", 0.1), model), "columns", "C14"
  )
  expect_ccalab_error(cca_oracle(data, model), "argument", "object")
})
