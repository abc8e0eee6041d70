expression <- 8 + 3 * genes
fit <- cca_fit(lipids[1:28, ], expression[1:28, ], "ridge", 0.3)
new <- expression[29:40, ]

test_that("new data in other units, or without logs, are an error", {
  for (values in list(1000 * new, new / 1000, 2^new, 10 * new, 2^new[1, ])) {
    expect_ccalab_error(predict(fit, new_y = values), "scale", "new_y.*[0-9]")
  }
  expect_ccalab_error(
    cca_assess(fit, lipids[29:40, ], 2^new), "scale", "view \"y\""
  )
  ranked <- cca_fit(lipids, scale(genes), method_ridge("spearman"), 0.3)
  for (factor in c(0.1, 10)) {
    expect_ccalab_error(
      predict(ranked, new_y = factor * scale(genes)), "scale",
      paste(factor, "times")
    )
  }
})

test_that("scale_shift = \"allow\" accepts the difference", {
  expect_equal(
    cca_assess(
      fit, lipids[29:40, ], 1000 * new, scale_shift = "allow"
    )$correlation,
    cca_assess(fit, lipids[29:40, ], new)$correlation
  )
})

test_that("cohorts from the training population are accepted, of any size", {
  withr::local_seed(1)
  samplers <- list(
    rnorm, function(n) exp(rnorm(n)), function(n) rbinom(n, 1, 0.05),
    function(n) rnbinom(n, size = 0.3, mu = 20), function(n) rt(n, 3)
  )
  for (sample_values in samplers) {
    sample_view <- function(n) matrix(sample_values(n * 8), n)
    fit <- suppress_ccalab_messages(
      cca_fit(sample_view(60), rnorm(60), "ridge", 0.5, 1)
    )
    for (n in rep(c(1, 3, 10, 50), 5)) {
      expect_equal(nrow(predict(fit, sample_view(n))$x), n)
    }
  }
})

test_that("a covariate may be narrow within its training range", {
  age <- 50 + 20 * sin(1:40)
  fit <- cca_fit(lipids, genes, "ridge", 0.3, covariates = age)
  expect_equal(nrow(predict(fit, lipids, NULL, 55 + age / 100)$x), 40)
  expect_ccalab_error(predict(fit, lipids, NULL, age / 100), "scale", "0.01")
})
