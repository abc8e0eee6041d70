sample_adjusted_inputs <- function() {
  withr::local_seed(1)
  views <- sample_views(1)
  views$x[, 3] <- 7
  views$x[2, 1] <- NA
  covariates <- cbind(age = runif(40, 20, 70), dose = rep(0:1, 20))
  list(views = views, covariates = covariates, groups = rep(1:10, each = 4))
}

test_that("a fit's centres, scales and coefficients are those of lm()", {
  inputs <- sample_adjusted_inputs()
  fit <- suppress_ccalab_messages(
    fit_views(inputs$views, covariates = inputs$covariates, missing = "impute")
  )
  stored <- fit$preprocessing$y$variables
  model <- lm(inputs$views$y ~ inputs$covariates)
  expect_equal(stored$centres, unname(colMeans(inputs$views$y)))
  expect_equal(stored$scales, unname(apply(residuals(model), 2, sd)))
  basis <- orthogonalise_columns(centre_columns(inputs$covariates)) / sqrt(39)
  effects <- sweep(basis %*% stored$coefficients, 2, stored$scales, "*")
  expect_within(effects, centre_columns(fitted(model)), 1e-10)
  expect_identical(fit$preprocessing$x$variables$scales[3], 0)
})

test_that("predicting variates under Pearson reads no training value", {
  inputs <- sample_adjusted_inputs()
  for (within in c(FALSE, TRUE)) {
    fit <- suppress_ccalab_messages(fit_views(
      inputs$views,
      covariates = inputs$covariates, groups = inputs$groups, within = within,
      missing = "impute"
    ))
    expected <- list(variates = cca_variates(fit), coefficients = coef(fit))
    for (name in c("x", "y", "covariates")) fit$data[[name]][] <- NA_real_
    variates <- predict(
      fit, inputs$views,
      new_covariates = inputs$covariates, new_groups = inputs$groups
    )
    expect_equal(variates, expected$variates, tolerance = 1e-10)
    expect_identical(coef(fit), expected$coefficients)
  }
})

test_that("a fold's fit stores the preprocessing of its own training rows", {
  withr::local_seed(1)
  views <- sample_views(1)
  methods <- list(values = "ridge", ranks = method_ridge("spearman"))
  tuned <- cca_tune(views, method = methods, penalty = 0.2, repeats = 1)
  fits <- cca_extract(tuned, fold = 1:2)
  expect_length(fits, 4)
  for (fit in fits) {
    training <- lapply(views, take_rows, fit$rows)
    refit <- cca_fit(training, method = fit$method, penalty = 0.2)
    expect_equal(fit$preprocessing, refit$preprocessing)
  }
})

test_that("a nearly constant column predicts its own training variates", {
  x <- cbind(a = replace(1 + 1e-14 * sin(1:11), 4, NA))
  fit <- cca_fit(x, cos(1:11) + sin(1:11), "ridge", 0.1, 1, missing = "impute")
  expect_within(predict(fit, x)$x, cca_variates(fit)$x, 1e-12)
})

test_that("a view of several chunks gives the results of plain R", {
  views <- sample_views(1, n = 50, p = 300)
  views$x[, c(1, 128, 129, 300)] <- 2
  views$x[c(3, 45), 200] <- NA
  is_varying <- !seq_len(300) %in% c(1, 128, 129, 300)
  age <- sin(1:50)
  training <- 1:40
  for (correlation in c("pearson", "spearman")) {
    tuned <- suppress_ccalab_messages(cca_tune(
      views,
      method = method_ridge(correlation), penalty = 0.5, folds = list(41:50),
      covariates = age, missing = "impute"
    ))
    fit <- cca_extract(tuned, fold = 1)[[1]]
    prepared <- compute_preprocessing_oracle(
      views$x[, is_varying], training, correlation == "spearman", list(age)
    )
    variates <- prepared %*% cca_weights(fit)$x[is_varying, ]
    new <- suppress_ccalab_messages(predict(fit, views$x, new_covariates = age))
    expect_within(new$x, variates, 1e-10)
    expect_within(cca_variates(fit)$x, variates[training, ], 1e-10)
    loadings <- cca_loadings(fit)$x
    expected <- cor(prepared[training, ], variates[training, ])
    expect_within(loadings[is_varying, ], expected, 1e-10)
    expect_within(loadings[!is_varying, ], numeric(12), 0)
    expect_equal(summary(fit)$pairs$x_by_x[1], mean(expected[, 1]^2))
    expect_within(prepare_view(fit, "x")$training, prepared[training, ], 1e-10)
  }
})

test_that("reading a fit and predicting a row allocate no copy of a view", {
  skip_if_not(capabilities("profmem"))
  views <- sample_views(1, n = 200, p = 2000)
  row <- lapply(views, take_rows, 1)
  log_file <- withr::local_tempfile()
  for (correlation in c("pearson", "spearman")) {
    fit <- cca_fit(views, method = method_ridge(correlation), penalty = 0.5)
    utils::Rprofmem(log_file, threshold = 8 * length(views$x) / 4)
    predict(fit, row)
    predict(fit, row["y"], type = "x")
    summary(fit)
    utils::Rprofmem(NULL)
    expect_length(grep("^[0-9]", readLines(log_file), value = TRUE), 0)
  }
})
