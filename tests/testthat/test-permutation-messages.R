# Snapshots of cca_test()'s conditions and printouts.

data <- stats::setNames(sample_views(1, n = 48), c("lipids", "genes"))

fit_ridge <- function(...) {
  cca_fit(data, method = "ridge", penalty = 0.2, pairs = 2, ...)
}

tune_model <- function(method = "ridge", penalty = c(0.05, 0.5), ...) {
  withr::with_seed(1, suppress_ccalab_messages(cca_tune(
    data,
    method = method, penalty = penalty, pairs = 2, repeats = 1, ...
  )))
}

run_seeded_test <- function(object, permutations = 19, ...) {
  withr::with_seed(1, cca_test(object, permutations, ...))
}

test_that("an invalid `object` or `strata` is named in the error", {
  expect_condition_snapshot(cca_test("ridge"))
  expect_condition_snapshot(cca_test(fit_ridge(), strata = 1:48))
})

test_that("an unattainable level is reported with its cause", {
  fit <- fit_ridge()
  expect_condition_snapshot(run_seeded_test(fit, 9))
  expect_condition_snapshot(run_seeded_test(list(a = fit, b = fit), 19))
  expect_condition_snapshot(
    run_seeded_test(fit_ridge(groups = rep(1:4, 12), within = TRUE))
  )
})

test_that("folds of a single group are counted in a warning", {
  tuned <- tune_model(groups = rep(1:12, 4), folds = 12)
  expect_condition_snapshot(run_seeded_test(tuned))
})

test_that("a search without pairs or convergence causes a warning", {
  tuned <- tune_model("sparse", 5)
  expect_condition_snapshot(
    suppress_ccalab_messages(run_seeded_test(tuned, candidates = "all"))
  )
  fit <- cca_fit(data, method = "sparse_pls", penalty = 0.2)
  expect_condition_snapshot(
    run_seeded_test(fit, control = cca_control(max_iterations = 1))
  )
})

test_that("a constant null distribution is reported with its value", {
  fit <- fit_views(sample_views(1, n = 200), "sparse", penalty = 0.7, pairs = 1)
  expect_condition_snapshot(run_seeded_test(fit))
})

test_that("a test that does not match `tuned` is reported", {
  tuned <- tune_model()
  expect_condition_snapshot(
    check_test_provenance(run_seeded_test(fit_ridge()), tuned, NULL)
  )
  saved <- readRDS(file.path(get_fixture_directory(1), "results.rds"))
  expect_condition_snapshot(check_test_provenance(
    upgrade_result(saved$test), upgrade_result(saved$tune), NULL
  ))
})

test_that("a test and its summary print the views' names", {
  expect_snapshot_output(print(summary(run_seeded_test(tune_model()))))
  expect_snapshot_output(print(
    run_seeded_test(fit_ridge(), procedure = "per_rank", level = 0.1)
  ))
})

test_that("a list prints whether its p-values are adjusted", {
  tuned <- tune_model()
  tests <- run_seeded_test(list(tuned = tuned, untuned = fit_ridge()), 39)
  expect_snapshot_output(print(tests))
  expect_snapshot_output(print(tests$untuned))
  expect_snapshot_output(print(
    cca_list(adjusted = tests$untuned, single = run_seeded_test(tuned))
  ))
})

test_that("each scheme has its own description", {
  subject <- rep(1:15, c(6, rep(3, 14)))
  tests <- list(
    run_seeded_test(fit_ridge(covariates = sin(1:48))),
    run_seeded_test(fit_ridge(groups = subject)),
    run_seeded_test(fit_ridge(groups = subject, within = TRUE)),
    run_seeded_test(fit_ridge(), strata = rep(1:3, c(1, 23, 24))),
    run_seeded_test(fit_ridge(), strata = rep(1:24, 2))
  )
  expect_snapshot_output(print_lines(vapply(tests, describe_test_null, "")))
})
