site <- rep(1:4, 10)
mice <- data.frame(
  nutrimouse$samples[c("sample", "genotype")], site,
  age = 50 + 20 * sin(1:40)
)

# The variates of a fit that is adjusted for `covariates`.
compute_adjusted_variates <- function(covariates, ...) {
  cca_variates(
    cca_fit(lipids, genes, "ridge", 0.3, covariates = covariates, ...)
  )
}

# The same from the residuals of lm().
compute_expected_variates <- function(formula) {
  design <- model.matrix(formula, mice)
  residuals <- lapply(list(lipids, genes), function(values) {
    stats::lm.fit(design, values)$residuals
  })
  cca_variates(cca_fit(residuals, method = "ridge", penalty = 0.3))
}

test_that("codes are adjusted for as categories, and the printout says so", {
  expected <- compute_expected_variates(~ factor(site))
  columns <- list(
    site, 1e5 * site, sprintf("%03d", site), factor(site),
    round(site - 2 + sin(1:40) / 10)
  )
  for (column in columns) {
    for (covariates in list(column, data.frame(column), cbind(column))) {
      expect_equal(compute_adjusted_variates(covariates), expected)
    }
  }
  expect_output(
    print(cca_data(lipids, genes, mice[c("age", "site")])),
    "with \"site\" as categories"
  )
  plates <- sprintf("%02d", rep(1:20, 2))
  expect_equal(count_covariate_levels(cca_data(lipids, genes, plates)), 20)
})

test_that("other numbers are adjusted for as numbers", {
  cage <- rep(1:10, 4)
  for (column in list(site / 2, rep_len(1:13, 40), site %% 2)) {
    expect_equal(c(cca_data(lipids, genes, column)$covariates), column)
  }
  # An age per subject has few values only because there are few subjects.
  data <- cca_data(lipids, genes, 20 + 3 * cage, groups = cage)
  expect_equal(c(data$covariates), 20 + 3 * cage)
})

test_that("a formula is adjusted for as it is written", {
  skip_if_not_installed("splines")
  knots <- c(40, 60)
  formulas <- c(
    ~ site + age, ~ factor(site) + log(age), ~ genotype * age, ~ poly(age, 2),
    ~ splines::ns(age, knots = knots), ~ I(age > 50) + I(site^2)
  )
  for (formula in formulas) {
    fit <- cca_fit(
      lipids, genes, "ridge", 0.3,
      covariates = formula, samples = mice[40:1, ]
    )
    expect_equal(cca_variates(fit), compute_expected_variates(formula))
    expect_equal(
      predict(fit, lipids[3, , drop = FALSE], new_samples = mice)$x,
      cca_variates(fit)$x[3, , drop = FALSE]
    )
  }
  expect_equal(
    compute_adjusted_variates(~ . - age, samples = mice),
    compute_expected_variates(~ genotype + site)
  )
})

test_that("a saved formula does not hold its environment", {
  make_data <- function(size) {
    unrelated <- runif(size)
    cca_data(lipids, genes, ~age, samples = mice)
  }
  expect_identical(
    serialize(make_data(1e4), NULL), serialize(make_data(1), NULL)
  )
})

test_that("a formula handles missing values and a single level", {
  mice$age[3] <- NA
  mice$centre <- "a"
  read_data <- function(...) {
    cca_data(lipids, genes, ~ age + centre, samples = mice, ...)
  }
  expect_ccalab_error(read_data(), "missing", "age.*mouse03")
  data <- suppress_ccalab_messages(read_data(missing = "drop"))
  expect_equal(data$covariates[, "age"], `names<-`(mice$age, mice$sample)[-3])
})

test_that("an invalid formula is an error that names the cause", {
  read_data <- function(formula) {
    cca_data(lipids, genes, formula, samples = mice)
  }
  weight <- 1:40
  expect_ccalab_error(read_data(~ age + weight), "col_data", "weight")
  batch <- 3
  expect_ccalab_error(read_data(~ age + batch), "col_data", "batch")
  expect_ccalab_error(read_data(~ I(genotype == 1)), "covariates", "FALSE")
  expect_ccalab_error(read_data(age ~ site), "argument", "one-sided")
  expect_ccalab_error(read_data(~ age + (1 | site)), "argument", "`groups`")
  expect_ccalab_error(read_data(~ log(site - 1)), "infinite", "site")
  expect_ccalab_error(read_data(~sample), "id", "sample")
  expect_ccalab_error(cca_data(lipids, genes, ~age), "col_data", "`samples`")
})

test_that("a level that the training data lack is an error that names it", {
  for (covariates in list("site", ~ factor(site))) {
    fit <- cca_fit(
      lipids, genes, "ridge", 0.3, covariates = covariates, samples = mice
    )
    expect_ccalab_error(
      predict(fit, lipids, new_samples = transform(mice, site = site + 1)),
      "level", "\"5\""
    )
  }
})

test_that("a level that a training set lacks still gives every score", {
  tuned <- cca_tune(
    lipids, genes, "ridge", 0.3, 1,
    covariates = replace(site, 1, 5), folds = paper_fold
  )
  scores <- tidy(tuned)
  expect_gt(scores$mean[scores$criterion == "pair_r"], 0.5)
})

test_that("text with a value per row is sample names only if it matches them", {
  dates <- as.Date("2020-01-01") + 7 * 1:40
  formats <- c("%Y-%m-%d", "%d/%m/%Y", "%d.%m.%y", "%d-%b-%Y", "%B %d, %Y")
  withr::local_locale(c(LC_TIME = "C"))
  for (rows in c("name", "position")) {
    for (format in formats) {
      covariates <- data.frame(collected = format(dates, format), site)
      expect_ccalab_error(
        cca_data(lipids, genes, covariates, rows = rows), "text", "collected"
      )
    }
  }
  tubes <- data.frame(tube = paste0("t", 1:40), site)
  expect_ccalab_error(cca_data(lipids, genes, tubes), "rows", "t1")
  expect_ccalab_error(
    cca_data(unname(lipids), unname(genes), tubes), "id", "tube"
  )
  expect_ccalab_error(
    cca_data(lipids, genes, paste(mice$age)), "text", "as.numeric"
  )
})

test_that("a term that pools the rows can be fitted, and not predicted", {
  for (formula in c(~ I(age > median(age)), ~ I(age - mean(age)))) {
    fit <- cca_fit(
      lipids, genes, "ridge", 0.3, covariates = formula, samples = mice
    )
    expect_equal(cca_variates(fit), compute_expected_variates(formula))
    expect_ccalab_error(
      predict(fit, lipids, new_samples = mice), "covariates", "all samples"
    )
  }
})
