views <- stats::setNames(sample_views(1), c("taxa", "genes"))

tune_ridge <- function(penalty = 0.2, ...) {
  cca_tune(views, method = "ridge", penalty = penalty, ...)
}

fit_at_penalty <- function(penalty, method = "sparse_pls") {
  cca_fit(views, method = method, penalty = penalty)
}

test_that("cca_control() names an invalid setting", {
  expect_condition_snapshot(cca_control(threads = 0))
  expect_condition_snapshot(cca_control(tolerance = Inf))
  expect_condition_snapshot(cca_control(max_iterations = 0.5))
  expect_condition_snapshot(cca_control(max_memory = -1))
  expect_condition_snapshot(cca_control(progress = "yes"))
})

test_that("an infeasible fold count is shown with a feasible one", {
  expect_condition_snapshot(tune_ridge(folds = 1))
  expect_condition_snapshot(tune_ridge(repeats = 0))
  expect_condition_snapshot(tune_ridge(folds = 40))
  expect_condition_snapshot(tune_ridge(groups = rep_len(1:3, 40)))
  expect_condition_snapshot(tune_ridge(groups = rep(1, 40)))
  small <- fit_views(sample_views(1, n = 7))
  expect_condition_snapshot(cca_test(small, 19))
})

test_that("an invalid explicit fold is identified", {
  expect_condition_snapshot(tune_ridge(folds = rep(1:2, 20), repeats = 2))
  expect_condition_snapshot(tune_ridge(folds = list()))
  expect_condition_snapshot(tune_ridge(folds = list(38:42)))
  expect_condition_snapshot(tune_ridge(folds = list(c("s001", "s999"))))
  expect_condition_snapshot(tune_ridge(folds = list(integer())))
  expect_condition_snapshot(tune_ridge(folds = list(1:10, 1:38)))
  expect_condition_snapshot(
    tune_ridge(folds = rep(1:2, 20), groups = rep(letters[1:10], each = 4))
  )
})

test_that("invalid counts name their view", {
  expect_condition_snapshot(cca_keep(taxa = 0))
  expect_condition_snapshot(cca_keep(1, 2, 3))
  expect_condition_snapshot(fit_at_penalty(cca_keep(genes = 7)))
  expect_condition_snapshot(fit_at_penalty(cca_keep(lipids = 2)))
  expect_condition_snapshot(fit_at_penalty(cca_keep(1:2, 1:3)))
})

test_that("an invalid `penalty` is shown with the valid forms", {
  expect_condition_snapshot(fit_at_penalty("high"))
  expect_condition_snapshot(fit_at_penalty(c(x = 0.1, y = 0.2)))
  expect_condition_snapshot(fit_at_penalty(c(0.1, 0.2), "ridge"))
  expect_condition_snapshot(tune_ridge(list(rigde = 0.1)))
})

test_that("counts print by view", {
  expect_snapshot_output(print(cca_keep(c(5, 10))))
  expect_snapshot_output(print(cca_keep(taxa = 5, genes = 2:3)))
})
