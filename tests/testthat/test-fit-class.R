# The constructors of fits and tunings, and the migration of their summaries.

data <- sample_views(1)
tuned <- cca_tune(data$x, data$y, "ridge", 0.2, folds = rep(1:2, 20))
fit <- cca_best(tuned)

# `invalid_fields` is a list of values, each named after the field of `result`
# that it replaces.
expect_fields_validated <- function(constructor, result, invalid_fields) {
  fields <- unclass(result)[names(formals(constructor))]
  expect_identical(do.call(constructor, fields), result)
  for (index in seq_along(invalid_fields)) {
    name <- names(invalid_fields)[index]
    expect_ccalab_error(
      do.call(constructor, replace(fields, name, invalid_fields[index])),
      "result", paste0("<", class(result), ">.* invalid ", name, " field")
    )
  }
}

test_that("new_cca_fit() rejects each invalid field", {
  weights <- fit$weights
  expect_fields_validated(new_cca_fit, fit, list(
    data = unclass(fit$data),
    data = NULL,
    method = "ridge",
    penalty = 0.2,
    penalty = c(x = "a", y = "b"),
    correlations = 1:3,
    weights = weights[2:1],
    weights = list(x = weights$x, y = weights$y[, 1:2]),
    weights = list(x = weights$x[-1, ], y = weights$y),
    converged = NA,
    residual = NULL,
    iterations = 1.5,
    precision = diag(2),
    rows = c(1, 41),
    rows = integer(),
    preprocessing = fit$preprocessing["x"],
    preprocessing = stats::setNames(fit$preprocessing[2:1], c("x", "y")),
    search = list(plan = NULL),
    method_order = 1:2
  ))
})

test_that("new_cca_tune() rejects each invalid field", {
  replace_cells <- function(...) {
    replace(tuned$cells, ...names(), list(...))
  }
  plan <- tuned$plan
  colnames(plan$grids$ridge$penalties) <- c("y", "x")
  expect_fields_validated(new_cca_tune, tuned, list(
    data = unclass(tuned$data),
    plan = plan,
    plan = replace(tuned$plan, "pair_count", 0),
    plan = replace(tuned$plan, "methods", list(list(ridge = "ridge"))),
    candidates = tuned$candidates["method"],
    cells = replace_cells(fits = tuned$cells$fits[-1, , drop = FALSE]),
    cells = replace_cells(pair_count = c(tuned$cells$pair_count)),
    cells = replace_cells(instability = tuned$cells$instability["x"]),
    cells = replace_cells(preprocessing = list()),
    settings = list(),
    hash = 1
  ))
})

test_that("new_cca_fit_summary() rejects each invalid field", {
  summary <- summary(fit)
  expect_fields_validated(new_cca_fit_summary, summary, list(
    overview = replace(summary$overview, "method", "ridge"),
    overview = replace(summary$overview, "data", list(list())),
    pairs = summary$pairs["pair"],
    leading = as.list(summary$leading)
  ))
})

test_that("new_cca_tune_summary() rejects each invalid field", {
  summary <- summary(tuned)
  expect_fields_validated(new_cca_tune_summary, summary, list(
    overview = replace(summary$overview, "candidate_count", 0),
    overview = replace(summary$overview, "data", list(list())),
    best = summary$best["method"],
    pairs = summary$pairs["pair"],
    folds = NULL
  ))
})

# The summary of `result` as format 2 stored it, with the sentences in `...`.
make_format_2_summary <- function(result, ...) {
  summary <- summary(result)
  summary$overview <- NULL
  summary$description <- c(...)
  set_format(summary, 2L)
}

expect_migrated_printout <- function(result, ...) {
  saved <- make_format_2_summary(result, ...)
  expect_equal(
    capture.output(print(expect_silent(upgrade_result(saved)))),
    capture.output(print(summary(result)))
  )
}

dimensions <- "40 samples; x has 8 variables and y has 6."

test_that("a migrated fit summary recovers each method and penalty", {
  settings <- list(
    "ridge CCA on ranks, penalty x = 1e-06, y = 0.99999999" =
      list(method_ridge("spearman"), c(x = 1e-6, y = 1 - 1e-8)),
    "graphical CCA, penalty 0.1" = list("graphical", 0.1),
    "sparse CCA, a penalty per pair" =
      list("sparse", data.frame(x = c(0.1, 0.2), y = 0.1)),
    "sparse CCA (non-negative in x and y), penalty 0.1" =
      list(method_sparse(nonnegative = TRUE), 0.1),
    "imbalanced CCA (published form, 2 components), penalty 0.1" =
      list(method_imbalanced(form = "published", components = 2), 0.1),
    "sparse PLS (covariance deflation, non-negative in y), keep x = 3, y = 2" =
      list(method_sparse_pls("pearson", "y", "covariance"), cca_keep(3, 2)),
    "resistant CCA on ranks, keep 3" = list("resistant", cca_keep(3, 3))
  )
  for (heading in names(settings)) {
    setting <- settings[[heading]]
    expect_migrated_printout(
      fit_views(data, setting[[1]], penalty = setting[[2]], pairs = 2),
      paste("<cca_fit>", heading), dimensions
    )
  }
})

test_that("a migrated fit summary recovers its data and convergence", {
  covariates <- as.data.frame(sin(outer(1:40, 1:7)))
  names(covariates)[1:2] <- c("a \"b\"", "c and 3 more")
  adjusted <- fit_views(
    data,
    covariates = covariates, groups = rep(1:10, 4), within = TRUE, scale = FALSE
  )
  adjusted$converged <- FALSE
  expect_migrated_printout(
    adjusted, "<cca_fit> ridge CCA, penalty 0.2",
    paste(
      "40 samples in 10 groups, centred within groups; x has 8 variables and",
      "y has 6, not scaled."
    ),
    r"(Adjusted for "a \"b\"", "c and 3 more", "V3", "V4", "V5" and 2 more.)",
    "The solver did NOT converge."
  )
})

test_that("a migrated fit summary recovers how the fit was chosen", {
  expect_selection <- function(fit, source) {
    expect_migrated_printout(
      fit, "<cca_fit> ridge CCA, penalty 0.2", dimensions, sprintf(
        "%s: selection score %.3f (captured, 3 pairs).",
        source, fit$search$score
      )
    )
  }
  expect_selection(fit, "Chosen by cross-validation")
  expect_selection(
    cca_best(tuned, rule = "one_se"),
    "Chosen by cross-validation and the one-SE rule"
  )
  fit$search[c("is_best", "score")] <- list(FALSE, NA_real_)
  expect_selection(fit, "From a tuning")
})

test_that("a migrated tuning summary recovers its counts", {
  withr::local_seed(1)
  repeated <- cca_tune(data$x, data$y, "ridge", 0.2, folds = 2, repeats = 3)
  repeated$cells$status[1:2] <- "unconverged"
  expect_migrated_printout(
    repeated, "<cca_tune> 1 candidate with 3 pairs, on 2 folds drawn 3 times",
    dimensions, "2 fits did NOT converge."
  )
})

test_that("frozen summaries print every sentence that they stored", {
  for (format in 1:2) {
    results <- readRDS(file.path(get_fixture_directory(format), "results.rds"))
    for (summary in results[c("summary_fit", "summary_tune")]) {
      expect_length(summary$description, 3)
      expect_equal(capture.output(print(summary))[1:3], summary$description)
    }
  }
})
