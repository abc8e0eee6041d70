# The intervals in plain R, from two-pair fits to each resample's rows.
compute_bootstrap_oracle <- function(fit, data, groups, resample_count, level) {
  blocks <- split(seq_along(groups), groups)
  values <- replicate(resample_count, {
    rows <- unlist(blocks[sample(length(blocks), replace = TRUE)])
    resample <- lapply(data, function(view) unname(view[rows, ]))
    weights <- cca_weights(
      cca_fit(resample$x, resample$y, fit$method, fit$penalty, 2, groups = rows)
    )
    overlap <- cor(scale(data$x) %*% weights$x, cca_variates(fit)$x)
    order <- if (sum(abs(diag(overlap))) > sum(abs(overlap)) / 2) 1:2 else 2:1
    signs <- diag(sign(diag(overlap[order, ])))
    weights <- lapply(weights, function(values) values[, order] %*% signs)
    variates <- Map(function(view, view_weights) {
      scale(view, scale = apply(view[rows, ], 2, sd)) %*% view_weights
    }, data, weights)
    compute_loadings <- function(rows, variates) {
      do.call(rbind, Map(function(view, view_variates) {
        cor(view[rows, ], view_variates[rows, ])
      }, data, variates))
    }
    c(
      compute_loadings(-rows, rev(variates)), compute_loadings(rows, variates),
      do.call(rbind, weights)
    )
  })
  list(
    bounds = t(apply(values, 1, quantile, c(1 - level, 1 + level) / 2)),
    selected = utils::tail(rowMeans(values != 0), nrow(values) / 3)
  )
}

test_that("intervals agree with plain R, by rows and by groups", {
  data <- sample_views(1, n = 60)
  cases <- c(
    lapply(names(default_test_penalties), function(name) {
      list(make_method(name, "pearson"), default_test_penalties[[name]])
    }),
    list(list("sparse_pls", data.frame(x = c(0.2, 0.5), y = 0.3)))
  )
  for (case in cases) {
    for (groups in list(1:60, rep(1:20, rep(c(2, 4), 10)))) {
      fit <- cca_fit(data$x, data$y, case[[1]], case[[2]], 2, groups = groups)
      rows <- tidy(withr::with_seed(1, cca_bootstrap(fit, 15, level = 0.8)))
      expected <- withr::with_seed(
        1, compute_bootstrap_oracle(fit, data, groups, 15, 0.8)
      )
      expect_within(cbind(rows$conf_low, rows$conf_high), expected$bounds, 1e-6)
      expect_equal(rows$selected, rep(expected$selected, 3))
    }
  }
})

test_that("estimates of loadings and weights are the fit's own", {
  withr::local_seed(1)
  fit <- fit_views(sample_views(1), "sparse")
  rows <- tidy(cca_bootstrap(fit, 10))
  for (quantity in c("loading", "weight")) {
    merged <- merge(rows[rows$quantity == quantity, ], tidy(fit))
    expect_equal(nrow(merged), 3 * 14)
    expect_equal(merged$estimate, merged[[quantity]])
  }
})

test_that("intervals cover a population with well-separated pairs", {
  withr::local_seed(1)
  population <- sample_separated_pairs()
  coverage <- replicate(15, {
    fit <- fit_views(population$sample_data(300), penalty = 0, pairs = 2)
    rows <- tidy(cca_bootstrap(fit))
    truth <- population$compute_truth(fit)
    tapply(rows$conf_low < truth & truth < rows$conf_high, rows$quantity, mean)
  })
  expect_gt(min(rowMeans(coverage)), 0.9)
  expect_lt(rowMeans(coverage)[["weight"]], 0.99)
})

test_that("on noise, intervals exclude 0 for loadings, not cross-loadings", {
  withr::local_seed(1)
  unrelated <- list(
    x = sample_views(1, 60, 40)$x, y = sample_views(2, 60, 8, 30)$y
  )
  rows <- tidy(cca_bootstrap(fit_views(
    unrelated, "sparse_pls", penalty = 0, pairs = 1
  )))
  excludes_zero <- rows$conf_low > 0 | rows$conf_high < 0
  exclusion_rates <- tapply(excludes_zero, rows$quantity, mean)
  expect_lte(exclusion_rates[["cross_loading"]], 0.05)
  expect_gt(exclusion_rates[["loading"]], 0.1)
})

test_that("weights stay non-negative, and constant columns get zeros", {
  withr::local_seed(1)
  data <- sample_views(1)
  data$x[, 2] <- 7
  fit <- suppress_ccalab_messages(fit_views(
    data, method_sparse_pls(nonnegative = TRUE), penalty = 0.2
  ))
  rows <- tidy(cca_bootstrap(fit, 50))
  expect_gte(min(rows$conf_low[rows$quantity == "weight"]), 0)
  expect_true(all(rows[rows$variable == "a2", 5:8] == 0))
})

test_that("a resample that finds no pair counts as zeros, and is reported", {
  withr::local_seed(1)
  data <- sample_shared_factors(1, 30, 6)
  data$y <- cbind(rare = c(1, rep(0, 29)))
  bootstrap <- cca_bootstrap(fit_views(data, pairs = 1), 100)
  expect_gt(bootstrap$incomplete_count, 0)
  expect_lte(
    max(tidy(bootstrap)$selected), 1 - bootstrap$incomplete_count / 100
  )
  expect_output(print(bootstrap), "found fewer pairs")
})

test_that("invalid arguments cause classed errors", {
  data <- sample_views(1)
  fit <- fit_views(data)
  expect_ccalab_error(cca_bootstrap(fit, 1), "argument", "times")
  expect_ccalab_error(cca_bootstrap(fit, level = 95), "argument", "level")
  expect_ccalab_error(cca_bootstrap(fit, 1e8), "memory", "resamples")
  expect_ccalab_error(
    cca_bootstrap(fit_views(data, groups = rep(1:5, 8))), "rows", "5 groups"
  )
})

test_that("the plot shows the largest estimates, and their selection", {
  withr::local_seed(1)
  bootstrap <- cca_bootstrap(fit_views(sample_views(1), "sparse"), 20)
  leading <- summary(bootstrap)$leading
  layers <- ggplot2::ggplot_build(autoplot(bootstrap, top = 3))$data
  expect_setequal(layers[[2]]$xmin, leading$conf_low)
  expect_setequal(layers[[4]]$label, paste0(round(100 * leading$selected), "%"))
  expect_output(print(summary(bootstrap)), "never association")
})
