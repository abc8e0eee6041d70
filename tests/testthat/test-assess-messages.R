# Snapshots of cca_assess()'s conditions and printouts.

name_views <- function(views) stats::setNames(views, c("lipids", "genes"))

data <- name_views(sample_views(1))
cohort <- name_views(sample_cohort(2))

fit_ridge <- function(...) {
  cca_fit(data, method = "ridge", penalty = 0.2, pairs = 2, ...)
}

tune_ridge <- function() {
  withr::with_seed(1, suppress_ccalab_messages(cca_tune(
    data,
    method = "ridge", penalty = c(0.1, 0.5), pairs = 2, repeats = 1
  )))
}

test_that("invalid arguments are named in the error", {
  fit <- fit_ridge()
  expect_condition_snapshot(cca_assess("ridge"))
  expect_condition_snapshot(cca_assess(fit, groups = 1:40))
  expect_condition_snapshot(cca_assess(fit, new_covariates = 1:40))
  expect_condition_snapshot(cca_assess(fit, by = rep(1:20, 2)))
  expect_condition_snapshot(cca_assess(fit, lapply(cohort, head, 3)))
  expect_condition_snapshot(cca_assess(fit, cohort, groups = rep(1:2, 20)))
})

test_that("overlap with the training samples is reported by name", {
  fit <- fit_ridge(groups = rep(1:20, 2))
  mixed <- Map(rbind, cohort, lapply(data, head, 2))
  expect_condition_snapshot(cca_assess(fit, mixed))
  expect_condition_snapshot(cca_assess(fit, name_views(sample_views(2))))
  expect_condition_snapshot(cca_assess(fit, cohort, groups = 20:59))
  expect_condition_snapshot(cca_assess(fit, cohort))
})

test_that("an extracted fit is reported to be assessed by its search", {
  tuned <- tune_ridge()
  others <- Filter(function(fit) !fit$search$is_best, cca_extract(tuned))
  expect_condition_snapshot(cca_assess(others[[1]]))
})

test_that("outer folds with fewer pairs or without convergence are counted", {
  withr::local_seed(1)
  expect_condition_snapshot(check_outer_pair_counts(c(1, 2, 2), 2, NULL))
  expect_condition_snapshot(check_outer_pair_counts(c(0, 0), 2, NULL))
  fit <- cca_fit(data, method = "sparse_pls", penalty = 0.2)
  expect_condition_snapshot(
    cca_assess(fit, control = cca_control(max_iterations = 1))
  )
})

test_that("an assessment of another fit is reported", {
  assessment <- cca_assess(fit_ridge(), cohort)
  expect_condition_snapshot(
    check_assessment_provenance(assessment, cca_best(tune_ridge()), NULL)
  )
})

test_that("an assessment prints how it was evaluated", {
  withr::local_seed(1)
  fit <- fit_ridge()
  expect_snapshot_output(print(
    cca_assess(tune_ridge(), by = rep(c("control", "patient"), 20))
  ))
  expect_snapshot_output(print(cca_assess(fit, level = 0.9)))
  expect_snapshot_output(print(cca_assess(fit, cohort, groups = rep(1:20, 2))))
})
