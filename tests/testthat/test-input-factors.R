views <- sample_views(1, n = 160)
subject <- rep(1:40, each = 4)
sheet <- withr::with_seed(1, data.frame(
  plate = factor(sample(rep_len(1:20, 160))),
  day = factor(sample(rep_len(1:15, 160))),
  sex = factor(rep(c("f", "m"), 80)),
  treated = factor(rep_len(c("no", "no", "no", "yes", "maybe"), 160)),
  age = exp(rnorm(160)),
  row.names = rownames(views$x)
))
sheet$site <- factor((as.integer(sheet$plate) - 1) %/% 5)
sheet$humidity <- sin(as.integer(sheet$plate))
# Two blocks of plates that share no run.
sheet$run <- factor(paste0(as.integer(sheet$plate) > 10, "_", sheet$day))
views <- lapply(views, `+`, 3 * cos(as.integer(sheet$plate)))

# `frame` with each factor as an indicator column per level.
expand_factors <- function(frame) {
  as.data.frame(do.call(cbind, lapply(frame, function(column) {
    if (is.factor(column)) outer(column, levels(column), "==") + 0 else column
  })), row.names = rownames(frame))
}

# Fits on the first 128 rows, and compares the variates of all rows, and the
# predicted view, with those from indicators.
expect_indicator_fit <- function(frame, correlation = "pearson",
                                 within = FALSE) {
  training <- 1:128
  fit_and_predict <- function(covariates) {
    suppress_ccalab_messages({
      fit <- cca_fit(
        lapply(views, take_rows, training),
        method = method_ridge(correlation), penalty = 0.2,
        covariates = covariates, groups = subject[training], within = within,
        missing = "impute"
      )
      lapply(c(variates = "variates", y = "y"), function(type) {
        predict(
          fit, views$x,
          new_covariates = covariates, new_groups = subject, type = type
        )
      })
    })
  }
  indicators <- expand_factors(frame)
  actual <- fit_and_predict(frame)
  prepared <- lapply(
    views, compute_preprocessing_oracle, training, correlation == "spearman",
    indicators, if (within) subject
  )
  testthat::expect_equal(actual$y, fit_and_predict(indicators)$y)
  weights <- compute_ridge_oracle(
    prepared$x[training, ], prepared$y[training, ], 0.2, 3
  )
  expected <- prepared$x %*% weights$x
  expected <- sweep(expected, 2, apply(expected[training, ], 2, sd), "/")
  expect_same_columns(actual$variates$x, expected)
}

test_that("single, crossed and nested factors are removed as indicators are", {
  column_sets <- list(
    "plate", c("age", "plate"), c("plate", "humidity"), c("site", "plate"),
    c("day", "plate", "age"), c("plate", "run", "site", "sex")
  )
  for (columns in column_sets) {
    for (correlation in c("pearson", "spearman")) {
      for (within in c(FALSE, TRUE)) {
        expect_indicator_fit(sheet[columns], correlation, within)
      }
    }
  }
})

test_that("a missing level is imputed as its indicators are", {
  expect_imputed_fit <- function(columns, rows) {
    frame <- sheet[c(columns, "age")]
    for (index in seq_along(columns)) frame[rows + 2 * index, index] <- NA
    for (correlation in c("pearson", "spearman")) {
      expect_indicator_fit(frame, correlation)
      expect_indicator_fit(frame, correlation, within = TRUE)
    }
  }
  for (columns in list("plate", "sex", "treated", c("day", "plate"))) {
    expect_imputed_fit(columns, rows = c(3:10, 150))
    expect_imputed_fit(columns, rows = 150)
  }
  expect_imputed_fit(c("site", "plate"), rows = 3:10)
})

test_that("a formula's factors and their interactions are those of lm()", {
  formulas <- c(
    ~plate, ~ age + plate + day, ~ site / plate, ~ sex * plate, ~ sex:day,
    ~ plate + site * age, ~ 0 + day + sex:age, ~ site * sex * age
  )
  for (formula in formulas) {
    fit <- fit_views(views, covariates = formula, samples = sheet)
    design <- cbind(1, stats::model.matrix(formula, sheet))
    residuals <- lapply(views, function(view) lm.fit(design, view)$residuals)
    expect_equal(cca_variates(fit), cca_variates(fit_views(residuals)))
    expect_equal(
      predict(fit, views$x[9, , drop = FALSE], new_samples = sheet)$x,
      cca_variates(fit)$x[9, , drop = FALSE]
    )
  }
})

test_that("a factor is one column, whatever its number of levels", {
  plate <- paste0("p", rep(1:5000, 2))
  samples <- data.frame(plate, site = rep(letters[1:4], 2500))
  large <- lapply(sample_views(1, n = 10000, p = 2, q = 2), unname)
  withr::local_options(ccalab.max_memory = 1e7)
  for (covariates in list("plate", ~plate, ~ site:plate)) {
    fit <- fit_views(large, covariates = covariates, samples = samples)
    expect_equal(dim(fit$data$covariates), c(10000, 1))
    expect_within(rowsum(cca_variates(fit)$x, plate), numeric(10000), 1e-10)
  }
  samples$day <- paste0("d", rep(1:2000, each = 5))
  expect_ccalab_error(
    cca_data(large, covariates = ~ plate + day, samples = samples),
    "memory", "fewer factors"
  )
})

test_that("a column is constant only if factors explain it fully", {
  effect <- 1e6 * (sin(as.integer(sheet$plate)) + cos(as.integer(sheet$day)))
  shifted <- list(x = cbind(views$x + effect, effect), y = views$y)
  covariates <- sheet[c("plate", "day")]
  expect_message(fit <- fit_views(shifted, covariates = covariates), "effect")
  expect_equal(
    cca_variates(fit), cca_variates(fit_views(views, covariates = covariates))
  )
})

test_that("factors cost the degrees of freedom of their indicators", {
  frame <- sheet[c("plate", "run", "site")]
  rank <- qr(cbind(1, as.matrix(expand_factors(frame))))$rank
  wide <- sample_views(1, n = 160, p = 160 - rank + 1, q = 2)
  fit_unpenalised <- function(column_count, covariates) {
    tryCatch(
      cca_correlations(cca_fit(
        wide$x[, seq_len(column_count)], wide$y, "ridge", 0, 1,
        covariates = covariates
      )),
      ccalab_error = conditionMessage
    )
  }
  results <- lapply(160 - rank + -3:1, function(column_count) {
    actual <- fit_unpenalised(column_count, frame)
    expect_equal(actual, fit_unpenalised(column_count, expand_factors(frame)))
    actual
  })
  expect_type(results[[1]], "double")
  expect_type(results[[5]], "character")
})

test_that("tunings, tests and resamples are those of indicators", {
  # The first fold has all of plate 7, and resamples lack other plates.
  folds <- list(which(subject %in% subject[sheet$plate == 7]), 81:160)
  frame <- sheet[c("plate", "age")]
  run_analysis <- function(covariates, correlation, within) {
    withr::local_seed(1)
    tuned <- suppress_ccalab_messages(cca_tune(
      views,
      method = method_ridge(correlation), penalty = 0.3, pairs = 2,
      folds = folds, covariates = covariates, groups = subject, within = within
    ))
    test <- suppress_ccalab_messages(cca_test(tuned, 19, candidates = "all"))
    list(
      tidy(tuned), tidy(test), test$null, cca_variates(cca_best(tuned), TRUE),
      tidy(cca_bootstrap(cca_best(tuned), 5))
    )
  }
  for (correlation in c("pearson", "spearman")) {
    for (within in c(FALSE, TRUE)) {
      expect_equal(
        run_analysis(frame, correlation, within),
        run_analysis(expand_factors(frame), correlation, within)
      )
    }
  }
})

test_that("strata are removed as indicators are, beside a factor", {
  folds <- split(1:160, rep(1:4, each = 40))
  strata <- factor(rep(1:16, 10))
  tuned <- cca_tune(
    views,
    method = "ridge", penalty = 0.3, folds = folds, covariates = sheet["plate"]
  )
  test <- withr::with_seed(1, suppress_ccalab_messages(
    cca_test(tuned, 19, strata = strata, candidates = "all")
  ))
  expected <- compute_ridge_statistic_oracle(
    views, folds, 0.3, 3,
    covariates = expand_factors(data.frame(sheet$plate, strata))
  )
  expect_within(tidy(test)$statistic, expected, 1e-8)
})

test_that("a plate that a fold lacks is still adjusted for its site", {
  compute_scores <- function(site_effect) {
    tidy(cca_tune(
      lapply(views, `+`, site_effect * as.integer(sheet$site)),
      method = "ridge", penalty = 0.3, covariates = sheet[c("plate", "site")],
      folds = list(which(sheet$plate %in% c(2, 8)))
    ))
  }
  expect_equal(compute_scores(100), compute_scores(0))
})

test_that("a cohort is adjusted by level name, whichever levels it has", {
  frame <- sheet[c("plate", "age")]
  rows <- which(seq_len(160) > 120 & sheet$plate != 1)
  cohort <- lapply(views, take_rows, rows)
  fit_training_rows <- function(covariates) {
    fit_views(lapply(views, take_rows, 1:120), covariates = covariates)
  }
  fit <- fit_training_rows(frame)
  indicators <- expand_factors(frame)
  expect_equal(
    tidy(cca_assess(fit, cohort, new_covariates = frame)),
    tidy(cca_assess(
      fit_training_rows(indicators), cohort,
      new_covariates = indicators
    ))
  )
  expect_equal(
    cca_overlap(fit, fit, new_data = cca_data(cohort, covariates = frame)),
    cca_overlap(fit, fit, new_data = c(cohort, list(covariates = frame)))
  )
  encoded <- replace(fit$data$covariates, 1, 21)
  expect_ccalab_error(
    predict(fit, fit$data$x, new_covariates = encoded), "level", "21"
  )
})

test_that("the indicators of format 1 migrate to level indices", {
  saved <- read_fixture("results")$data
  site <- replace(rep(c("a", "b", "c"), 8), 2, NA)
  frame <- data.frame(age = unname(saved$covariates[, 1]), site)
  saved$covariates <- cbind(frame$age, outer(site, c("a", "b", "c"), "=="))
  colnames(saved$covariates) <- c("age", "site=a", "site=b", "site=c")
  saved$layouts$covariates <- list(
    columns = names(frame), levels = list(site = c("a", "b", "c")), named = TRUE
  )
  expected <- suppress_ccalab_messages(
    cca_data(saved$x, saved$y, frame, saved$groups, missing = "impute")
  )
  expect_identical(upgrade_result(saved), expected)
})
