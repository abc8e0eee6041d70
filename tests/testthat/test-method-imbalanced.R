liver <- list(x = mouse_liver$markers, y = mouse_liver$transcripts[, 1:15])

test_that("both forms agree with glmnet's lassos and a direct eigenproblem", {
  skip_if_not_installed("glmnet")
  for (seed in 1:6) {
    # The last is too wide for a shared Gram matrix.
    p <- c(5, 12, 30, 60, 200, 1600)[seed]
    data <- lapply(sample_views(seed, p = p, q = 4), scale)
    penalties <- c(0.05, 0.15, 0.3)
    lassos <- fit_glmnet_lassos(
      data$x, data$y, penalties, thresh = 1e-20, maxit = 1e7
    )
    for (form in c("explained", "published")) {
      method <- method_imbalanced(form = form)
      path <- cca_extract(suppress_ccalab_messages(
        cca_tune(data$x, data$y, method, penalties, folds = list(1:8))
      ))
      for (i in seq_along(penalties)) {
        expected <- compute_imbalanced_oracle(
          data$x, data$y, lassos[, , i], 3, form
        )
        expect_same_directions(path[[i]], expected, 1e-6)
        single_fit <- suppress_ccalab_messages(cca_fit(
          data$x, data$y, method, penalties[i]
        ))
        expect_same_directions(single_fit, expected, 1e-6)
      }
    }
  }
})

test_that("with one narrow variable, the weights are its optimal lasso", {
  for (penalty in c(0.003, 0.03, 0.3)) {
    y <- scale(liver$y[, 1, drop = FALSE])
    x <- scale(liver$x) # many markers are identical
    fit <- cca_fit(x, y, "imbalanced", penalty, pairs = 1)
    u <- c(cca_weights(fit)$x) * c(cca_weights(fit)$y)
    # At the optimum, b'Sxx b = b'Sxy - penalty * |b|, which gives the scale.
    b <- u * c(cov(x %*% u, y) - penalty * sum(abs(u)))
    expect_lte(compute_lasso_residual(c(cov(x, y - x %*% b)), b, penalty), 1e-9)
  }
})

test_that("the default form is accurate on compositions, unlike the other", {
  compute_best_score <- function(form) {
    scores <- tidy(suppress_ccalab_messages(cca_tune(
      lipids, genes, method_imbalanced(form = form),
      pairs = 1, folds = paper_fold
    )))
    max(scores$mean[scores$criterion == "pair_r"])
  }
  expect_gt(compute_best_score("explained"), 0.75)
  expect_lt(compute_best_score("published"), 0.4)
})

test_that("either view can be the narrow one", {
  fit_model <- function(x, y, ...) cca_fit(x, y, method_imbalanced(...), 0.3)
  weights <- cca_weights(fit_model(liver$x, liver$y))
  expect_same_directions(
    fit_model(liver$y, liver$x), list(x = weights$y, y = weights$x), 1e-9
  )

  square <- sample_views(1, p = 12, q = 12)
  count_nonzero <- function(...) {
    count_selected(fit_model(square$x, square$y, ...))
  }
  expect_equal(count_nonzero()$y, rep(12, 3))
  expect_lt(count_nonzero()$x[1], 12)
  expect_equal(count_nonzero(narrow = "x")$x, rep(12, 3))
})

test_that("components replace the narrow view within each training set", {
  data <- sample_views(1, p = 30, q = 12)
  for (scale in c(TRUE, FALSE)) {
    tuned <- suppress_ccalab_messages(cca_tune(
      data$x, data$y, method_imbalanced(components = 4), 0.1,
      folds = list(1:10), scale = scale
    ))
    fit <- cca_extract(tuned, fold = 1)[[1]]
    scores <- prcomp(data$y[-(1:10), ], scale. = scale, rank. = 4)$x
    direct <- cca_fit(
      data$x[-(1:10), ], scores, "imbalanced", 0.1, scale = scale
    )
    expect_equal(cca_variates(fit), cca_variates(direct), tolerance = 1e-8)
    expect_equal(dim(cca_weights(fit)$y), c(12, 3))
  }
})

test_that("a narrow view that is too wide gets components, with a message", {
  withr::local_seed(1)
  expect_message(
    fit <- cca_fit(pollack$dna, pollack$rna, "imbalanced", 0.2),
    "16 principal",
    class = "ccalab_message_components"
  )
  tuned <- suppress_ccalab_messages(cca_tune(
    pollack$dna, pollack$rna, "imbalanced", 0.2
  ))
  expect_equal(cca_weights(cca_best(tuned)), cca_weights(fit))
  expect_message(
    cca_tune(pollack$dna, pollack$rna, "imbalanced", 0.2, folds = 2),
    "10 principal"
  )
  expect_no_message(
    cca_fit(pollack$dna, pollack$rna, method_imbalanced(components = Inf), 0.2)
  )
})

test_that("nearly collinear narrow columns leave the correlations stable", {
  data <- sample_views(1, p = 30, q = 5)
  total <- rowSums(data$y)
  compute_correlations <- function(noise) {
    y <- cbind(data$y, total + noise * sin(1:40))
    cca_correlations(cca_fit(data$x, y, "imbalanced", 0.1))
  }
  expect_within(compute_correlations(1e-5), compute_correlations(1e-4), 1e-5)
})

test_that("an imbalanced fit is independent of the thread count", {
  fit_on_threads <- function(threads) {
    cca_fit(liver$x, liver$y, "imbalanced", 0.1, control = cca_control(threads))
  }
  expect_identical(fit_on_threads(1), fit_on_threads(2))
})

test_that("the imbalanced method's options are validated", {
  expect_ccalab_error(method_imbalanced(form = "new"), "argument", "published")
  expect_ccalab_error(
    method_imbalanced(components = 0), "argument", "components"
  )
  expect_ccalab_error(
    cca_fit(lipids, genes, method_imbalanced(narrow = "z"), 0.1),
    "argument", "narrow"
  )
  expect_ccalab_error(
    cca_fit(lipids, genes, "imbalanced", 0), "penalty", "above 0"
  )
  expect_ccalab_error(
    cca_fit(lipids, genes, "imbalanced", 0.1, components = 3),
    "argument", "constructor"
  )
})

test_that("a fit's method chooses the narrow view again on other data", {
  method <- cca_fit(lipids, genes, "imbalanced", 0.2)$method
  expect_identical(
    cca_fit(genes, lipids, method, 0.2),
    cca_fit(genes, lipids, "imbalanced", 0.2)
  )
})
