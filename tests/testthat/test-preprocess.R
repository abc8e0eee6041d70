test_that("training and new rows are preprocessed as in plain R", {
  data <- sample_views(1, n = 60)
  data$x[] <- round(exp(data$x / 3), 1)
  data$x[c(3, 70, 175, 300)] <- NA
  covariates <- data.frame(age = exp(sin(1:60)), treated = 1:60 %% 2)
  covariates$age[c(7, 58)] <- NA
  subject <- rep(1:15, each = 4)
  training <- 1:48
  settings <- expand.grid(
    correlation = c("pearson", "spearman"), adjust = c(FALSE, TRUE),
    within = c(FALSE, TRUE), stringsAsFactors = FALSE
  )
  for (setting in split(settings, seq_len(nrow(settings)))) {
    used_covariates <- if (setting$adjust) covariates
    prepared <- lapply(
      data, compute_preprocessing_oracle, training,
      setting$correlation == "spearman", used_covariates,
      if (setting$within) subject
    )
    weights <- compute_ridge_oracle(
      prepared$x[training, ], prepared$y[training, ], 0.2, 3
    )
    expected <- prepared$x %*% weights$x
    expected <- sweep(expected, 2, apply(expected[training, ], 2, sd), "/")

    fit <- cca_fit(
      data$x[training, ], data$y[training, ],
      method_ridge(setting$correlation), 0.2,
      covariates = used_covariates[training, ], groups = subject[training],
      within = setting$within, missing = "impute"
    )
    new <- predict(
      fit, data$x[-training, ],
      new_covariates = used_covariates[-training, ],
      new_groups = subject[-training]
    )
    expect_same_columns(rbind(cca_variates(fit)$x, new$x), expected)
  }
})

test_that("Spearman fits are invariant to monotone transformations", {
  data <- sample_views(1)
  for (name in names(default_test_penalties)) {
    method <- make_method(name, "spearman")
    penalty <- default_test_penalties[[name]]
    expect_equal(
      cca_weights(cca_fit(exp(data$x), data$y^3, method, penalty)),
      cca_weights(fit_views(lapply(data, apply, 2, rank), name))
    )
  }
})

test_that("units and offsets do not change the variates", {
  data <- sample_views(1)
  units <- 10^c(-200, -12, -3, 0, 3, 6, 12, 200)
  rescaled <- list(x = sweep(data$x, 2, units, "*"), y = data$y + 1e9)
  for (method in names(default_test_penalties)) {
    expect_equal(
      cca_variates(fit_views(rescaled, method)),
      cca_variates(fit_views(data, method)),
      tolerance = 1e-5
    )
  }
})

test_that("constant and fully explained columns get weight 0 and a message", {
  data <- sample_views(1)
  age <- cos(1:40)
  padded <- data
  padded$x <- cbind(fixed = 0.1, data$x, explained = 2 - 3 * age)
  for (method in names(default_test_penalties)) {
    expect_message(
      fit <- fit_views(padded, method, covariates = age), "fixed.*explained",
      class = "ccalab_message_constant"
    )
    expected <- cca_weights(fit_views(data, method, covariates = age))$x
    expect_equal(cca_weights(fit)$x, rbind(fixed = 0, expected, explained = 0))
  }
  expect_ccalab_error(
    cca_fit(rep(1, 40), data$y, "ridge", 0.1), "constant", "`x`"
  )
})

test_that("a column that is constant in a fold changes no other weight", {
  data <- sample_views(1)
  rare <- cbind(data$x, rare = c(5, rep(0, 39)))
  batch <- c("c", rep(c("a", "b", "b"), 13))
  fit_fold_weights <- function(x) {
    tuned <- cca_tune(
      x, data$y, "ridge", 0.2,
      folds = list(1:10), covariates = batch
    )
    cca_weights(cca_extract(tuned, fold = 1)[[1]])$x
  }
  expect_message(weights <- fit_fold_weights(rare), "rare")
  expect_equal(weights, rbind(fit_fold_weights(data$x), rare = 0))
})
