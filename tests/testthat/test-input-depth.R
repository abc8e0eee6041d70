counts <- sample_communities(1, 60, depth_sd = 0.5)
views <- lapply(counts, cca_composition)
log_depths <- log(vapply(counts, rowSums, numeric(60)))

fit_ridge <- function(views, ...) {
  suppress_ccalab_messages(cca_fit(views, NULL, "ridge", 0.5, 2, ...))
}

test_that("compositions of counts are adjusted for a quadratic in log depth", {
  expect_message(
    cca_data(views), "depth = FALSE", class = "ccalab_message_depth"
  )
  age <- sin(1:60)
  views$y <- views$y[60:1, ]
  covariates <- cbind(age, log_depths, log_depths^2)
  expect_equal(
    cca_variates(fit_ridge(views, covariates = age)),
    cca_variates(
      fit_ridge(views, covariates = covariates, depth = FALSE)
    )
  )
})

test_that("depth is no covariate unless it varies in two views of counts", {
  proportions <- cca_composition(prop.table(counts$y, 1))
  rarefied <- cca_composition(t(apply(counts$y, 1, function(row) {
    stats::rmultinom(1, 50, row)
  })))
  for (y in list(proportions, rarefied, log1p(counts$y))) {
    expect_silent(data <- cca_data(views$x, y))
    expect_equal(ncol(data$covariates), 0)
  }
  expect_equal(ncol(cca_data(views, depth = FALSE)$covariates), 0)
})

test_that("new samples are adjusted for their own or their predicted depths", {
  training <- lapply(views, `[`, 1:40, TRUE)
  new <- Map(function(counts, reference) {
    cca_composition(counts[41:60, ], reference = reference)
  }, counts, training)
  fit <- fit_ridge(training)
  manual <- fit_ridge(training, covariates = log_depths, depth = FALSE)
  expect_equal(predict(fit, new), predict(manual, new, NULL, log_depths))
  expect_equal(
    cca_assess(fit, new)$correlation,
    cca_assess(manual, new, NULL, log_depths)$correlation
  )

  depths <- as.data.frame(log_depths)
  depths$y <- predict(stats::lm(y ~ x, depths[1:40, ]), depths)
  for (type in c("variates", "y")) {
    expect_equal(
      predict(fit, new$x, type = type),
      predict(manual, new$x, NULL, depths, type = type)
    )
  }
  expect_ccalab_error(predict(fit, as.data.frame(new$x)), "depth", "`new_x`")
  expect_equal(
    c(
      cca_overlap(fit, fit, new_data = suppress_ccalab_messages(cca_data(new)))
    ),
    c(cor(predict(fit, new)$x)^2)
  )
})

test_that("the adjustment is linear outside the training depths", {
  fit <- fit_ridge(views)
  # Multiplying counts changes their depth and none of their proportions.
  variates <- vapply(10^(3:5), function(factor) {
    new <- cca_composition(factor * counts$x[1:2, ], reference = views$x)
    predict(fit, new)$x[1, 1]
  }, 0)
  expect_gt(abs(variates[2] - variates[1]), 1e-3)
  expect_equal(variates[3] - variates[2], variates[2] - variates[1])
  expect_equal(predict(fit, views), cca_variates(fit))
})

test_that("shared depth gives no pair, and a shared gradient still does", {
  count_rejections <- function(effect, ...) {
    sum(vapply(1:20, function(seed) {
      counts <- sample_communities(
        seed, 150, effect = effect, mean_log_depth = 6
      )
      fit <- suppress_ccalab_messages(
        cca_fit(
          lapply(counts, cca_composition), NULL, "sparse_pls", 0.3, 1, ...
        )
      )
      withr::with_seed(seed, cca_test(fit, 19))$real > 0
    }, NA))
  }
  expect_lte(count_rejections(0), 3)
  expect_gte(count_rejections(0, depth = FALSE), 10)
  expect_gte(count_rejections(1), 18)
})
