views <- stats::setNames(sample_views(1), c("lipids", "genes"))
ridge <- cca_fit(views, method = "ridge", penalty = 0.2, pairs = 2)
sparse <- cca_fit(views, method = "sparse", penalty = 0.05, pairs = 2)

fit_ridge <- function(views) {
  cca_fit(views, method = "ridge", penalty = 0.2)
}

test_that("errors about a list of fits name the argument", {
  expect_condition_snapshot(cca_distance("ridge"))
  expect_condition_snapshot(cca_distance(list()))
  expect_condition_snapshot(cca_overlap(ridge, list(sparse, 1)))
  expect_condition_snapshot(cca_distance(list(a = ridge, a = sparse)))
})

test_that("errors about `view` name the fits' views", {
  expect_condition_snapshot(cca_overlap(ridge, sparse, "x"))
  expect_condition_snapshot(cca_overlap(ridge, fit_ridge(sample_views(1))))
  other <- fit_ridge(stats::setNames(views, c("taxa", "genes")))
  expect_condition_snapshot(cca_register(ridge, other))
})

test_that("errors about disjoint fits name the view", {
  cohort <- stats::setNames(sample_cohort(2), names(views))
  colnames(cohort$lipids) <- toupper(colnames(cohort$lipids))
  fits <- list(ridge, fit_ridge(cohort))
  expect_condition_snapshot(cca_distance(fits))
  expect_condition_snapshot(cca_distance(fits, space = "weight"))
})

test_that("an error about `new_data` gives its number of rows", {
  expect_condition_snapshot(
    cca_overlap(ridge, sparse, new_data = views$lipids[1:3, ])
  )
})

test_that("an error in linear registration names the unmatched variate", {
  reference <- sparse
  reference$weights$lipids[, 2] <- 0
  expect_condition_snapshot(cca_register(ridge, reference, "linear"))
})

test_that("errors about a cca_list name the element", {
  results <- cca_list(fit = ridge, overlap = cca_overlap(ridge, sparse))
  expect_condition_snapshot(cca_list())
  expect_condition_snapshot(cca_list(ridge, "sparse"))
  expect_condition_snapshot(results[c("fit", "test")])
  expect_condition_snapshot(results[3])
  expect_condition_snapshot(results[0][1])
  expect_condition_snapshot(tidy(results))
  expect_condition_snapshot(tidy(results[0]))
  expect_condition_snapshot(
    with_element_context(cca_list(), "chromosome 2", quote(cca_test()))
  )
})

test_that("overlaps print their settings", {
  expect_snapshot_output(print(cca_overlap(ridge, sparse)))
  expect_snapshot_output(print(cca_overlap(
    ridge, sparse, "genes",
    squared = FALSE, orthogonalise = TRUE, new_data = views$genes[1:20, ]
  )))
})

test_that("distances print their settings", {
  fits <- list(ridge, sparse)
  expect_snapshot_output(print(cca_distance(fits)))
  expect_snapshot_output(print(cca_distance(fits, 1, "weight", "genes")))
})

test_that("lists print their elements", {
  results <- cca_list(fit = ridge, overlap = cca_overlap(ridge, sparse))
  expect_snapshot_output(print(results))
  expect_snapshot_output(print(results["overlap"]))
  expect_snapshot_output(print(results[0]))
})

test_that("messages about true pairs name the population", {
  withr::local_seed(1)
  model <- model_pairs(12, 9, c(0.9, 0.6), 3)
  samples <- cca_simulate(model, 50)
  fit <- cca_fit(samples, method = "ridge", penalty = 0.2, pairs = 2)
  expect_snapshot_output(print(cca_overlap(model, fit)))
  expect_condition_snapshot(cca_overlap(model, fit, new_data = samples))
  expect_condition_snapshot(cca_overlap(model, model))
  expect_condition_snapshot(cca_overlap(model_pairs(5, 9, 0.9, 3), fit))
  expect_condition_snapshot(cca_biplot(model_pairs(correlations = numeric())))
  expect_condition_snapshot(cca_biplot(model_pairs(correlations = 0.9), 1:2))
})
