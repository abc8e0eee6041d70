views <- stats::setNames(sample_views(1), c("taxa", "genes"))

fit_taxa <- function(method = "ridge", penalty = 0.2, ..., data = views) {
  cca_fit(data, method = method, penalty = penalty, ...)
}

fit <- fit_taxa()

# Replaces the "taxa" view.
fit_with_taxa <- function(taxa, ...) {
  fit_taxa(..., data = list(taxa = taxa, genes = views$genes))
}

test_that("a fit without a pair gives the cause", {
  expect_condition_snapshot(fit_taxa("sparse", 5))
  uncorrelated <- list(a = rep(c(-1, 1), 4), b = rep(c(-1, 1), each = 4))
  expect_condition_snapshot(fit_taxa(data = uncorrelated))
  wide <- sample_views(1, n = 10)
  expect_condition_snapshot(fit_taxa(penalty = 0, data = wide))
  expect_condition_snapshot(cca_fit(lipids, genes, "graphical", 1e-30))
  expect_condition_snapshot(abort_no_refit_pairs("resample", NULL))
})

test_that("a fit with fewer pairs than `pairs` gives the cause", {
  expect_condition_snapshot(fit_taxa(pairs = 7))
  penalty <- data.frame(taxa = c(0.1, 5), genes = 0.1)
  expect_condition_snapshot(fit_taxa("sparse", penalty))
  expect_condition_snapshot(fit_taxa("sparse", penalty, pairs = 3))
})

test_that("an unconverged fit gives its iteration count and residual", {
  control <- cca_control(max_iterations = 2)
  expect_condition_snapshot(fit_taxa("sparse_pls", control = control))
})

test_that("constant columns are named", {
  age <- cos(1:40)
  expect_condition_snapshot(fit_with_taxa(cbind(views$taxa, fixed = 1)))
  expect_condition_snapshot(
    fit_with_taxa(cbind(views$taxa, years = 2 * age), covariates = age)
  )
  expect_condition_snapshot(fit_with_taxa(0 * views$taxa))
  taxa <- cbind(views$taxa, fixed = 1, rare = c(1, rep(0, 39)))
  expect_condition_snapshot(cca_tune(
    list(taxa = taxa, genes = views$genes),
    method = "ridge", penalty = 0.2, folds = list(1:10)
  ))
})

test_that("accessors explain what a fit cannot provide", {
  expect_condition_snapshot(coef(fit_taxa(method_ridge("spearman"))))
  tiny <- fit_with_taxa(cbind(views$taxa, tiny = 1e-300 * (1 + 1e-12 * 1:40)))
  expect_condition_snapshot(coef(tiny))
  expect_condition_snapshot(cca_variates(fit, held_out = TRUE))
  expect_condition_snapshot(cca_precision(fit))
  mixed <- cca_register(fit, fit_taxa(penalty = 0.9), "orthogonal")
  expect_condition_snapshot(cca_bootstrap(mixed, 5))
})

test_that("accessors name an invalid argument", {
  expect_condition_snapshot(cca_cross_correlations(fit, genes = 1))
  expect_condition_snapshot(cca_cross_correlations(fit, taxa = c("a1", "b1")))
  expect_condition_snapshot(augment(fit, data = 1:3))
  expect_condition_snapshot(predict(fit, views, type = "y"))
})

test_that("graphical_lasso() names the invalid entry of `s`", {
  solve_with <- function(index, value) {
    graphical_lasso(replace(diag(2), index, value), 0.1)
  }
  expect_condition_snapshot(graphical_lasso("s", 0.1))
  expect_condition_snapshot(graphical_lasso(matrix(0, 2, 3), 0.1))
  expect_condition_snapshot(solve_with(2, NA))
  expect_condition_snapshot(solve_with(4, -1))
  expect_condition_snapshot(solve_with(2, 0.5))
  expect_condition_snapshot(solve_with(2:3, 2))
})

test_that("a fit prints its settings, data and pairs", {
  expect_snapshot_output(print(fit))
  expect_snapshot_output(print(summary(fit_taxa(pairs = 2))))
  expect_snapshot_output(print(fit_taxa(
    "sparse_pls", cca_keep(taxa = 4:3, genes = 2),
    covariates = data.frame(age = cos(1:40)), groups = rep(1:10, 4),
    within = TRUE, scale = FALSE
  )))
  reference <- fit_taxa(penalty = 0.9)
  expect_snapshot_output(print(cca_register(fit, reference)))
  fit$converged <- FALSE
  fit$correlations <- rev(fit$correlations)
  expect_snapshot_output(print(fit))
})

test_that("a tuned fit prints how it was chosen", {
  tuned <- suppress_ccalab_messages(cca_tune(
    views,
    method = "ridge", penalty = c(0.1, 0.9), pairs = 1, folds = rep(1:4, 10)
  ))
  expect_snapshot_output(print(cca_best(tuned, rule = "one_se")))
  for (fit in cca_extract(tuned)) expect_snapshot_output(print(fit))
})
