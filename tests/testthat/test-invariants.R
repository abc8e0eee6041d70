grids <- lapply(default_test_penalties, `*`, c(0.5, 1, 3))

tune_all_methods <- function(data, ...) {
  suppress_ccalab_messages(cca_tune(data$x, data$y, names(grids), grids, ...))
}

test_that("a fit depends only on the data, the method and the penalty", {
  data <- list(x = lipids, y = genes)
  tuned <- tune_all_methods(data, folds = paper_fold)
  for (method in names(grids)) {
    best <- cca_best(tuned, method)
    untuned <- fit_views(data, method, penalty = best$penalty)
    if (method == "imbalanced") { # the only method that is warm-started
      expect_equal(cca_weights(untuned), cca_weights(best), tolerance = 1e-10)
    } else {
      expect_identical(cca_weights(untuned), cca_weights(best))
    }
  }
})

test_that("a pair does not depend on the number of pairs requested", {
  for (method in names(grids)) {
    fit_leading_weights <- function(pair_count) {
      fit <- fit_views(list(x = lipids, y = genes), method, pairs = pair_count)
      lapply(cca_weights(fit), function(weights) weights[, 1:2])
    }
    expect_equal(
      fit_leading_weights(2), fit_leading_weights(8),
      tolerance = 1e-9
    )
  }
})

test_that("a seed determines every result, for any number of threads", {
  tune_with_seed <- function(seed, thread_count) {
    withr::with_seed(seed, tune_all_methods(
      sample_views(1, p = 30),
      control = cca_control(threads = thread_count)
    ))
  }
  threaded <- tune_with_seed(1, 2)
  expect_identical(tune_with_seed(1, 1), threaded)
  expect_false(identical(tidy(threaded), tidy(tune_with_seed(2, 2))))
})

test_that("a fit at a given penalty consumes no random numbers", {
  withr::local_seed(1)
  initial_state <- .Random.seed
  for (method in names(grids)) cca_fit(lipids, genes, method, 0.1)
  expect_identical(.Random.seed, initial_state)
})

test_that("held-out rows never change a fold's weights", {
  subject <- rep(1:12, each = 4)
  held_out <- 1:12
  data <- sample_views(1, n = 48)
  data$x[c(2, 20, 75)] <- NA
  age <- replace(exp(sin(1:48)), c(5, 30), NA)
  modified <- Map(function(values, replacement) {
    values[held_out, ] <- 100 * replacement[held_out, ]
    values
  }, data, sample_views(2, n = 48))
  modified_age <- replace(age, held_out, 50 + held_out)

  for (correlation in c("pearson", "spearman")) {
    for (within in c(FALSE, TRUE)) {
      fit_fold_weights <- function(data, age) {
        tuned <- suppress_ccalab_messages(cca_tune(
          data$x, data$y, lapply(names(grids), make_method, correlation),
          grids,
          folds = list(held_out, 13:24), covariates = age, groups = subject,
          within = within, missing = "impute", search = "joint"
        ))
        lapply(1:2, function(fold) {
          fits <- suppress_ccalab_messages(cca_extract(tuned, fold = fold))
          lapply(fits, cca_weights)
        })
      }
      expected <- fit_fold_weights(data, age)
      actual <- fit_fold_weights(modified, modified_age)
      expect_length(expected[[1]], sum(lengths(grids)))
      expect_identical(actual[[1]], expected[[1]])
      # Fold 2 trains on the modified rows.
      expect_false(identical(actual[[2]], expected[[2]]))
    }
  }
})

fit_with_control <- function(method, penalty, ...) {
  cca_fit(lipids, genes, method, penalty, control = cca_control(...))
}

test_that("a solver that reaches `max_iterations` warns and marks its result", {
  for (method in c("graphical", "sparse")) {
    expect_warning(
      unconverged <- fit_with_control(method, 0.02, max_iterations = 2),
      class = "ccalab_warning_unconverged"
    )
    expect_false(glance(unconverged)$converged)
    expect_output(print(unconverged), "NOT converge")
    expect_gt(unconverged$residual, 1e-3 * 0.02)
    precise <- fit_with_control(method, 0.02, tolerance = 1e-5)
    expect_lte(precise$residual, 1e-5 * 0.02)
  }
})

test_that("a power iteration that reaches `max_iterations` warns", {
  for (method in c("sparse_pls", "resistant")) {
    expect_warning(
      unconverged <- fit_with_control(method, 0.2, max_iterations = 2),
      class = "ccalab_warning_unconverged"
    )
    expect_gt(unconverged$residual, 1e-6)
    expect_lte(fit_with_control(method, 0.2)$residual, 1e-6)
  }
})

test_that("a degenerate, unconverged or failed cell affects no other cell", {
  compute_scores <- function(method, penalty, ...) {
    scores <- tidy(suppress_ccalab_messages(
      cca_tune(lipids, genes, method, penalty, folds = paper_fold, ...)
    ))
    scores[scores$criterion == "captured" & scores$pairs == 3, ]$mean
  }
  expect_identical(
    compute_scores("ridge", c(0, 0.1)), c(NA, compute_scores("ridge", 0.1))
  )
  expect_identical(
    compute_scores("sparse", c(0.1, 5)), c(compute_scores("sparse", 0.1), 0)
  )

  expected <- compute_scores("graphical", 0.6)
  control <- cca_control(max_iterations = 8)
  expect_warning(
    scores <- compute_scores("graphical", c(0.002, 0.6), control = control),
    "graphical 0.002",
    class = "ccalab_warning_unconverged"
  )
  expect_identical(scores[2], expected)

  # At this penalty the covariance is singular in double precision.
  expect_warning(
    scores <- compute_scores("graphical", c(1e-30, 0.6)),
    class = "ccalab_warning_failed"
  )
  expect_identical(scores, c(0, expected))
})

test_that("variates have unit variance and conventional signs", {
  for (seed in 1:10) {
    data <- sample_problem(2 * seed)
    for (method in names(grids)) {
      fit <- suppress_ccalab_messages(fit_views(
        data, make_method(method, "pearson"),
        penalty = default_test_penalties[[method]], scale = seed > 3
      ))
      variates <- Map(`%*%`, lapply(data, scale), cca_weights(fit))
      sds <- apply(do.call(cbind, variates), 2, sd)
      expect_within(sds, rep(1, length(sds)), 1e-10)
      loadings <- cor(data$x, variates$x)
      expect_equal(apply(loadings, 2, max), apply(abs(loadings), 2, max))
      correlations <- diag(cor(variates$x, variates$y))
      expect_true(all(correlations > 0))
      expect_within(cca_correlations(fit), correlations, 1e-10)
    }
  }
})

test_that("an error has classes, the user's call, its cause and a remedy", {
  incomplete <- genes
  incomplete[c("mouse07", "mouse09"), "ACOTH"] <- NA
  error <- expect_error(cca_tune(lipids, incomplete), class = "ccalab_error")
  expect_s3_class(error, "ccalab_error_missing")
  expect_equal(conditionCall(error)[[1]], quote(cca_tune))
  for (pattern in c("`y`", "ACOTH", "mouse07", "impute", "2 rows")) {
    expect_match(gsub("\\s+", " ", conditionMessage(error)), pattern)
  }
})

test_that("intake rejects unscaled values that would overflow in a solver", {
  data <- lapply(sample_views(1), `*`, 1e200)
  expect_ccalab_error(fit_views(data, scale = FALSE), "scale", "a1")
})

# A Pearson fit to unscaled views that are multiplied by `unit`, at the penalty
# that is equivalent to the default one. Ridge is equivariant only at 0 and 1.
fit_in_unit <- function(method_name, unit, is_validated = TRUE) {
  views <- sample_views(1)
  if (is_validated) {
    data <- cca_data(unit * views$x, unit * views$y, scale = FALSE)
  } else {
    data <- cca_data(views$x, views$y, scale = FALSE)
    data[c("x", "y")] <- lapply(data[c("x", "y")], `*`, unit)
  }
  penalty <- default_test_penalties[[method_name]] * switch(method_name,
    ridge = 0,
    sparse = unit,
    graphical = ,
    imbalanced = min(unit^2, 1e300),
    1
  )
  cca_fit(data, method = make_method(method_name, "pearson"), penalty = penalty)
}

test_that("each solver is accurate at the extremes that intake accepts", {
  for (method in names(grids)) {
    expected <- cca_variates(fit_in_unit(method, 1))
    for (unit in c(1e-49, 1e49)) {
      fit <- fit_in_unit(method, unit)
      expect_true(fit$converged, label = paste(method, unit))
      expect_within(unlist(cca_variates(fit)), unlist(expected), 1e-4)
    }
  }
})

# Intake rejects these units, so the test bypasses it. Preprocessing accepts
# them. The solvers overflow in squares at 1e200, or in fourth powers at 1e100.
test_that("overflow in each solver is a failed fit, without LAPACK output", {
  units <- c(
    ridge = 1e200, graphical = 1e200, imbalanced = 1e200,
    sparse = 1e100, sparse_pls = 1e100, resistant = 1e100
  )
  for (method in names(grids)) {
    output <- capture.output(
      expect_ccalab_error(
        fit_in_unit(method, units[[method]], is_validated = FALSE),
        "failed", "numerical precision"
      ),
      type = "message"
    )
    expect_equal(output, character())
  }
})
