views <- stats::setNames(sample_views(1), c("taxa", "genes"))

tune_taxa <- function(method = "ridge", penalty = 0.2, ...,
                      folds = rep(1:4, 10), data = views) {
  cca_tune(data, method = method, penalty = penalty, folds = folds, ...)
}

tuned <- suppress_ccalab_messages(tune_taxa(
  c("ridge", "sparse"), list(ridge = c(0.1, 0.9), sparse = c(0.05, 5)),
  pairs = 2
))

test_that("a tuning reports what it omitted", {
  expect_condition_snapshot(tune_taxa(pairs = 7))
  wide <- sample_views(1, n = 8, p = 2, q = 1000)
  penalty <- list(ridge = 0.2, sparse = 0.1, sparse_pls = 0.2)
  small <- cca_control(max_memory = 1e7)
  expect_condition_snapshot(cca_tune(
    wide,
    penalty = penalty, pairs = 1, folds = list(1:4), control = small
  ))
  expect_condition_snapshot(tune_taxa(penalty = 0, folds = list(1:30)))
})

test_that("a tuning reports a grid that the size budget limits", {
  tune_block <- function(correlation) {
    data <- sample_dense_block(correlation = correlation)
    tune_taxa("graphical", NULL, pairs = 1, folds = list(1:10), data = data)
  }
  expect_condition_snapshot(tune_block(0.865))
  expect_condition_snapshot(tune_block(0.99))
})

test_that("a tuning names its failed and unconverged candidates", {
  expect_condition_snapshot(tune_taxa(
    "graphical", 1e-30,
    folds = list(1:10), data = list(lipids = lipids, genes = genes)
  ))
  control <- cca_control(max_iterations = 2)
  expect_condition_snapshot(tune_taxa("sparse_pls", control = control))
})

test_that("an optimum at the boundary of a grid gives the direction", {
  expect_condition_snapshot(tune_taxa("sparse", c(0.3, 0.4), pairs = 1))
  expect_condition_snapshot(tune_taxa("sparse", c(0.5, 5), pairs = 1))
  expect_condition_snapshot(tune_taxa("sparse_pls", cca_keep(2:3, 3)))
})

test_that("cca_best() explains why it cannot select a fit", {
  expect_condition_snapshot(cca_best(tuned, "lasso"))
  expect_condition_snapshot(cca_best(tuned, 1))
  expect_condition_snapshot(cca_best(tuned, pairs = 3))
  validated <- tune_taxa(folds = list(1:5))
  expect_condition_snapshot(cca_best(validated, rule = "one_se"))
  expect_condition_snapshot(cca_best(validated, criterion = "subspace_r"))
  expect_condition_snapshot(cca_best(tune_taxa("sparse", 5)))
})

test_that("cca_extract() names what the tuning does not have", {
  expect_condition_snapshot(cca_extract(tuned, fold = 5))
  expect_condition_snapshot(cca_extract(tuned, penalty = 0.3))
  expect_condition_snapshot(cca_extract(tuned, "sparse", fold = 1:2))
})

test_that("a tuning prints each method's best candidate", {
  expect_snapshot_output(print(tuned))
  expect_snapshot_output(print(summary(tuned)))
  expect_snapshot_output(print(tune_taxa("sparse", 5)))
  withr::local_seed(1)
  unconverged <- suppressWarnings(tune_taxa(
    "resistant",
    folds = 2, repeats = 3, control = cca_control(max_iterations = 1)
  ), classes = "ccalab_warning_unconverged")
  expect_snapshot_output(print(unconverged))
})
