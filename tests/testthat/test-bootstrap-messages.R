# Snapshots of cca_bootstrap()'s conditions and printouts.

data <- stats::setNames(sample_views(1), c("lipids", "genes"))

run_seeded_bootstrap <- function(fit, ...) {
  withr::with_seed(1, cca_bootstrap(fit, 20, ...))
}

test_that("too few independent samples are counted in the error", {
  fit <- cca_fit(data, method = "ridge", penalty = 0.2, groups = rep(1:5, 8))
  expect_condition_snapshot(cca_bootstrap(fit))
  fit <- fit_views(sample_views(1, n = 9))
  expect_condition_snapshot(cca_bootstrap(fit))
})

test_that("replicates with fewer pairs or without convergence are counted", {
  expect_condition_snapshot(check_replicate_pair_counts(c(1, 1, 2), 2, NULL))
  expect_condition_snapshot(check_replicate_pair_counts(c(0, 0), 2, NULL))
  fit <- cca_fit(data, method = "sparse_pls", penalty = 0.2)
  expect_condition_snapshot(
    run_seeded_bootstrap(fit, control = cca_control(max_iterations = 1))
  )
})

test_that("a bootstrap and its summary print the views' names", {
  fit <- cca_fit(data, method = "ridge", penalty = 0.2, pairs = 2)
  expect_snapshot_output(print(summary(run_seeded_bootstrap(fit))))
})

test_that("a bootstrap prints its incomplete and unconverged replicates", {
  fit <- cca_fit(
    data,
    method = "ridge", penalty = 0.2, pairs = 1, groups = rep(1:20, 2)
  )
  bootstrap <- run_seeded_bootstrap(fit, level = 0.8)
  bootstrap[c("incomplete_count", "unconverged_count")] <- list(1L, 2L)
  expect_snapshot_output(print(bootstrap))
})
