grid <- expand.grid(x = c(0, 0.3, 0.6), y = c(0, 0.15, 0.25))
grid <- grid[order(grid$x + grid$y, grid$x), ]

tune_resistant <- function(...) {
  suppress_ccalab_messages(
    cca_tune(lipids, genes, "resistant", grid, folds = paper_fold, ...)
  )
}

test_that("the per-pair search agrees with plain R", {
  folds <- lapply(
    split(1:40, paper_fold), prepare_ranked_fold, list(x = lipids, y = genes)
  )
  expected <- compute_per_pair_oracle(folds, as.matrix(grid), 3)
  expect_gt(length(unique(expected$chosen)), 1)

  tuned <- tune_resistant()
  expect_equal(
    cca_best(tuned)$penalty, grid[expected$chosen, ],
    ignore_attr = TRUE
  )
  scores <- tidy(tuned)
  offsets <- cumsum(c(0, expected$scores[cbind(expected$chosen, 1:3)]))[1:3]
  expect_within(
    scores$mean[scores$criterion == "pair_r"],
    c(sweep(expected$scores, 2, offsets, "+")), 1e-5
  )
})

test_that("the best fit equals a refit, and extends those with fewer pairs", {
  for (method in c("sparse", "sparse_pls", "resistant")) {
    tuned <- suppress_ccalab_messages(
      cca_tune(lipids, genes, method, folds = paper_fold, search = "per_pair")
    )
    best <- cca_best(tuned)
    expect_equal(nrow(best$penalty), 3)
    expect_identical(
      cca_weights(cca_fit(lipids, genes, method, best$penalty)),
      cca_weights(best)
    )
    expect_identical(
      cca_weights(cca_best(tuned, pairs = 2))$y, cca_weights(best)$y[, 1:2]
    )
  }
})

test_that("with one candidate, both searches give the same scores", {
  data <- sample_views(1, p = 20)
  data$x[-(1:5), 3] <- 0 # constant in one fold
  for (method in c("sparse", "sparse_pls", "resistant")) {
    compute_scores <- function(search) {
      tidy(suppress_ccalab_messages(cca_tune(
        data$x, data$y, method, default_test_penalties[[method]],
        folds = rep(1:4, each = 10), search = search, scale = FALSE
      )))
    }
    expect_equal(
      compute_scores("per_pair"), compute_scores("joint"),
      tolerance = 1e-6
    )
  }
})

test_that("each pair of a fit has its own penalty", {
  penalty <- data.frame(x = c(0.6, 0, 0.3, 0.2), y = c(0.1, 0.25, 0, 0.2))
  pair_index <- 0
  expected <- compute_deflation_oracle(
    make_correlation_state(list(x = lipids, y = genes), ranks = TRUE), 4,
    function(cross, start) {
      pair_index <<- pair_index + 1
      find_resistant_pair(cross, unlist(penalty[pair_index, ]))
    }
  )
  fit <- cca_fit(lipids, genes, "resistant", penalty)
  expect_same_directions(fit, expected, 1e-5)
  expect_output(print(fit), "a penalty per pair.*x = 0.6, y = 0.1")

  penalty <- data.frame(x = c(0.2, 0.02), y = c(0.05, 0.1))
  fit <- cca_fit(lipids, genes, "sparse", penalty)
  variates <- cca_variates(fit)
  expect_within(cor(variates$x), diag(2), 1e-7)
  expect_lt(count_selected(fit)$x[1], count_selected(fit)$x[2])
})

test_that("a fit ends at the first pair that its penalty does not find", {
  penalty <- data.frame(x = c(0.1, 1.9, 0.1), y = 0.1)
  expect_message(
    fit <- cca_fit(lipids, genes, "resistant", penalty), "Found 1 of the 3"
  )
  expect_equal(fit$penalty, c(x = 0.1, y = 0.1))
  tuned <- suppress_ccalab_messages(
    cca_tune(genes, nutrimouse$samples$diet, "resistant", pairs = 5)
  )
  expect_length(cca_correlations(suppress_ccalab_messages(cca_best(tuned))), 4)
})

test_that("a per-pair tuning supports extraction, printing and plotting", {
  tuned <- tune_resistant()
  fits <- cca_extract(tuned, fold = 2)
  expect_length(fits, nrow(grid))
  expect_equal(fits[[1]]$penalty[1:2, ], cca_best(tuned)$penalty[1:2, ])
  expect_output(print(summary(tuned)), "per pair")
  expect_no_warning(ggplot2::ggplot_build(autoplot(tuned)))
  expect_identical(tune_resistant(control = cca_control(threads = 1)), tuned)
})

test_that("penalties per pair are rejected where they do not apply", {
  per_pair <- data.frame(x = c(0.1, 0.2), y = 0.1)
  expect_ccalab_error(
    cca_fit(lipids, genes, "ridge", per_pair), "penalty", "resistant"
  )
  expect_ccalab_error(
    cca_fit(lipids, genes, "sparse", per_pair, 3), "penalty", "2 pairs"
  )
  expect_ccalab_error(
    cca_tune(lipids, genes, "ridge", search = "per_pair"), "argument",
    "one by one"
  )
  expect_ccalab_error(
    cca_tune(lipids, genes, search = "each"), "argument", "joint"
  )
})
