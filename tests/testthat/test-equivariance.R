# Transformations of the input that must not change any method's result.

fit_precisely <- function(x, y, method) {
  suppress_ccalab_messages(cca_fit(
    x, y, method, default_test_penalties[[method]],
    pairs = 2, control = cca_control(tolerance = 1e-7)
  ))
}

test_that("permuting rows and columns only permutes the weights", {
  for (seed in 2 * 1:5) {
    data <- sample_problem(seed)
    sample_order <- function(count) withr::with_seed(seed, sample.int(count))
    x <- data$x[sample_order(nrow(data$x)), sample_order(ncol(data$x))]
    y <- data$y[, sample_order(ncol(data$y))]
    for (method in names(default_test_penalties)) {
      weights <- cca_weights(fit_precisely(data$x, data$y, method))
      permuted <- cca_weights(fit_precisely(x, y, method))
      expect_within(permuted$x, weights$x[colnames(x), ], 1e-5)
      expect_within(permuted$y, weights$y[colnames(y), ], 1e-5)
    }
  }
})

test_that("rescaling and shifting columns changes no variate", {
  for (seed in 2 * 1:5) {
    data <- sample_problem(seed)
    rescaled <- withr::with_seed(seed, lapply(data, function(values) {
      units <- 10^runif(ncol(values), -12, 12)
      t((t(values) + rnorm(ncol(values), sd = 100)) * units)
    }))
    for (method in names(default_test_penalties)) {
      expect_within(
        unlist(cca_variates(fit_precisely(rescaled$x, rescaled$y, method))),
        unlist(cca_variates(fit_precisely(data$x, data$y, method))), 1e-5
      )
    }
  }
})

# The sequential methods update x first and have several local optima, so they
# reach the same one in both view orders only if the signal is strong.
test_that("swapping the views swaps the weights", {
  for (seed in 1:5) {
    data <- sample_views(seed, n = 100)
    for (method in names(default_test_penalties)) {
      weights <- cca_weights(fit_precisely(data$x, data$y, method))
      swapped <- cca_weights(fit_precisely(data$y, data$x, method))
      expect_same_columns(
        rbind(swapped$y, swapped$x), rbind(weights$x, weights$y), 1e-5
      )
    }
  }
})

test_that("a swapped fit is always an optimum of the original problem", {
  for (seed in 1:10) {
    data <- sample_problem(seed)
    for (method in names(default_test_penalties)) {
      fit <- fit_precisely(data$x, data$y, method)
      swapped <- fit_precisely(data$y, data$x, method)$weights
      fit$weights <- list(x = swapped$y, y = swapped$x)
      expect_true(is_optimal(fit), label = paste(method, seed))
    }
  }
})

test_that("serialising a result changes none of its outputs", {
  withr::local_seed(1)
  data <- sample_views(1)
  new <- sample_cohort(2)
  file <- withr::local_tempfile()
  reload_result <- function(result) {
    saveRDS(result, file)
    readRDS(file)
  }
  compute_outputs <- function(tuned, fit) {
    withr::with_seed(1, suppress_ccalab_messages(list(
      tidy(tuned), tidy(cca_best(tuned)), predict(fit, new$x, new$y),
      cca_variates(fit, held_out = TRUE), capture.output(print(summary(fit))),
      cca_test(fit, 19, candidates = "all"), cca_bootstrap(fit, 5),
      cca_assess(fit, new$x, new$y)
    )))
  }
  for (method in names(default_test_penalties)) {
    grid <- default_test_penalties[[method]] * 1:2
    tuned <- suppress_ccalab_messages(
      cca_tune(data$x, data$y, method, grid, repeats = 1)
    )
    fit <- cca_best(tuned)
    outputs <- compute_outputs(tuned, fit)
    expect_identical(
      compute_outputs(reload_result(tuned), reload_result(fit)), outputs
    )
    expect_identical(reload_result(outputs), outputs)
    expect_equal(c(tuned$format, fit$format), rep(current_format, 2))
  }
})
