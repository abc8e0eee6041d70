all_samples <- sample_views(1, n = 120)
take_samples <- function(rows, data = all_samples) {
  lapply(data, function(view) view[rows, ])
}
cohort <- take_samples(61:120)

# The jackknife interval over `groups` for `compute_statistic(rows)`.
compute_jackknife_oracle <- function(compute_statistic, groups,
                                     degrees_of_freedom, level = 0.95) {
  leave_one_out <- vapply(unique(groups), function(group) {
    compute_statistic(groups != group)
  }, 0)
  group_count <- length(leave_one_out)
  std_error <- sqrt((group_count - 1)^2 / group_count * var(leave_one_out))
  margin <- qt((1 + level) / 2, degrees_of_freedom) * std_error
  compute_statistic(TRUE) + c(-1, 1) * margin
}

predict_orthogonalised <- function(fit, ...) {
  compute_gram_schmidt_oracle(cca_variates(fit), predict(fit, ...))
}

get_bounds <- function(assessment, row) {
  c(assessment$conf_low[row], assessment$conf_high[row])
}

test_that("a cohort's correlations and intervals agree with plain R", {
  fit <- fit_views(take_samples(1:60))
  new <- predict_orthogonalised(fit, cohort$x, cohort$y)
  for (groups in list(1:60, rep(1:12, 5))) {
    assessment <- cca_assess(
      fit, cohort$x, cohort$y, groups = groups, level = 0.9
    )
    expect_equal(assessment$correlation, unname(diag(cor(new$x, new$y))))
    compute_z <- function(rows) atanh(cor(new$x[rows, 2], new$y[rows, 2]))
    expect_equal(
      get_bounds(assessment, 2),
      tanh(compute_jackknife_oracle(compute_z, groups, max(groups) - 1, 0.9))
    )
  }
})

test_that("subgroups are scored by one model, with their difference", {
  fit <- fit_views(take_samples(1:60), pairs = 1)
  new <- predict(fit, cohort$x, cohort$y)
  by <- rep(c("control", "patient"), c(25, 35))
  groups <- rep(1:30, each = 2)
  correlate_subgroup <- function(rows, label) {
    cor(new$x[rows & by == label], new$y[rows & by == label])
  }
  compute_difference <- function(rows) {
    correlate_subgroup(rows, "patient") - correlate_subgroup(rows, "control")
  }

  assessment <- cca_assess(fit, cohort$x, cohort$y, groups = groups, by = by)
  expect_equal(
    assessment$subgroup, c("control", "patient", "patient - control")
  )
  expect_equal(assessment$correlation, c(
    correlate_subgroup(TRUE, "control"), correlate_subgroup(TRUE, "patient"),
    compute_difference(TRUE)
  ))
  expect_equal(assessment$samples, c(25, 35, 60))
  expect_equal(
    get_bounds(assessment, 3),
    compute_jackknife_oracle(compute_difference, groups, 12)
  )
  expect_equal(
    ggplot2::ggplot_build(autoplot(assessment))$data[[2]]$ymin,
    assessment$conf_low
  )
})

test_that("a subgroup too small for an interval has none", {
  by <- rep(1:3, c(1, 3, 56))
  assessment <- cca_assess(
    fit_views(take_samples(1:60), pairs = 1), cohort$x, cohort$y, by = by
  )
  expect_equal(is.na(assessment$correlation), c(TRUE, FALSE, FALSE, TRUE, TRUE))
  expect_equal(is.na(assessment$conf_low), c(TRUE, TRUE, FALSE, TRUE, TRUE))
})

test_that("a cohort is adjusted and centred as predict() does it", {
  groups <- rep(1:20, 3)
  fit <- fit_views(
    take_samples(1:60), covariates = sin(1:60), groups = groups, within = TRUE
  )
  groups <- groups + 20
  new <- predict_orthogonalised(
    fit, cohort$x, cohort$y, cos(1:60), new_groups = groups
  )
  expect_equal(
    cca_assess(fit, cohort$x, cohort$y[60:1, ], cos(1:60), groups) |>
      suppress_ccalab_messages() |>
      getElement("correlation"),
    unname(diag(cor(new$x, new$y)))
  )
  expect_ccalab_error(
    cca_assess(fit, cohort$x, cohort$y, cos(1:60)), "argument", "`groups`"
  )
})

test_that("nested assessment tunes again inside each outer fold", {
  data <- take_samples(1:60)
  fold <- rep(1:4, 15)
  tune_rows <- function(rows) {
    suppress_ccalab_messages(cca_tune(
      data$x[rows, ], data$y[rows, ], c("ridge", "sparse", "resistant"),
      c(0.01, 0.1, 0.3), folds = fold[rows]
    ))
  }
  for (method in list(NULL, "resistant")) {
    choose_best <- function(tuned) {
      cca_best(tuned, method, "pair_r", 2, "one_se")
    }
    outer <- lapply(1:4, function(fold_index) {
      is_held_out <- fold == fold_index
      new <- predict_orthogonalised(
        choose_best(tune_rows(!is_held_out)),
        data$x[is_held_out, ], data$y[is_held_out, ]
      )
      lapply(new, scale, scale = FALSE)
    })
    pooled <- lapply(c(x = "x", y = "y"), function(view_name) {
      do.call(rbind, lapply(outer, `[[`, view_name))
    })
    expect_equal(
      cca_assess(choose_best(tune_rows(TRUE)))$correlation,
      unname(diag(cor(pooled$x, pooled$y)))
    )
  }
})

test_that("on noise, nested assessment is near 0, unlike the selection score", {
  withr::local_seed(1)
  runs <- replicate(30, {
    data <- sample_shared_factors(0, 50, 10)
    tuned <- suppress_ccalab_messages(cca_tune(
      data$x, data$y, c("ridge", "sparse_pls"), pairs = 1, repeats = 1
    ))
    nested <- cca_assess(tuned)
    c(
      cca_best(tuned)$search$correlations, nested$correlation,
      prod(get_bounds(nested, 1)) > 0
    )
  })
  expect_gt(mean(runs[1, ]), 0.12)
  expect_lt(abs(mean(runs[2, ])), 0.07)
  expect_lte(sum(runs[3, ]), 4)
})

test_that("new folds are sampled for a validation set or an untuned fit", {
  withr::local_seed(1)
  data <- take_samples(1:60)
  validated <- cca_assess(suppress_ccalab_messages(cca_tune(
    data$x, data$y, "ridge", folds = list(1:20)
  )))
  expect_equal(validated$samples, rep(20, 3))
  expect_gt(validated$conf_low[1], 0.5)
  untuned <- cca_assess(fit_views(data))
  expect_gt(untuned$conf_low[1], 0.5)
  expect_output(print(untuned), "not\\s+chosen\\s+from")
})

test_that("a pair that repeats an earlier one is not reported again", {
  withr::local_seed(1)
  shared <- 3 * rnorm(400)
  data <- lapply(sample_shared_factors(0, 400), `+`, shared)
  published <- method_sparse_pls(deflation = "covariance")
  fit <- fit_views(
    take_samples(1:200, data), published,
    penalty = cca_keep(5, 5), pairs = 2
  )
  new <- take_samples(201:400, data)
  expect_gt(do.call(cor, predict(fit, new$x, new$y))[2, 2], 0.95)
  expect_lt(cca_assess(fit, new$x, new$y)$correlation[2], 0.6)
  expect_lt(cca_assess(fit)$correlation[2], 0.6)

  fit$weights <- lapply(fit$weights, function(weights) weights[, c(1, 1)])
  expect_equal(is.na(cca_assess(fit, new$x, new$y)$correlation), c(FALSE, TRUE))
})

test_that("an extracted fit is assessment by repeating the whole search", {
  withr::local_seed(1)
  data <- sample_shared_factors(0, 40)
  tuned <- suppress_ccalab_messages(
    cca_tune(data$x, data$y, c("ridge", "sparse_pls"))
  )
  best <- cca_best(tuned)
  winner <- cca_extract(tuned, best$method$name, best$penalty)[[1]]
  expect_identical(winner, best)
  others <- c(cca_extract(tuned, "ridge")[1], cca_extract(tuned, fold = 1)[1])
  for (fit in others) {
    expect_message(
      assessment <- cca_assess(fit),
      class = "ccalab_message_search"
    )
    expect_within(assessment$correlation, cca_assess(best)$correlation, 0.05)
    expect_output(print(assessment), "search repeated")
  }
})

test_that("invalid arguments cause classed errors", {
  fit <- fit_views(take_samples(1:60))
  expect_ccalab_error(cca_assess(lipids), "argument", "a tuning or a fit")
  expect_ccalab_error(
    cca_assess(fit, cohort$x), "argument", "View \"y\" is required"
  )
  expect_ccalab_error(cca_assess(fit, groups = 1:60), "argument", "own groups")
  expect_ccalab_error(cca_assess(fit, by = sin(1:60)), "rows", "60 subgroups")
  expect_ccalab_error(cca_assess(fit, by = 1:3), "rows", "`by`")
  expect_ccalab_error(
    cca_assess(fit, cohort$x[1:3, ], cohort$y[1:3, ]), "rows", "3 rows"
  )
})

test_that("folds of a single subject keep the signal between subjects", {
  withr::local_seed(1)
  subject <- rep(1:20, each = 6)
  level <- rnorm(20)[subject]
  tuned <- suppress_ccalab_messages(cca_tune(
    level + 0.4 * sample_white_noise(120, 3),
    level + 0.4 * sample_white_noise(120, 3),
    "ridge", c(0.1, 0.5), 1,
    folds = 20, groups = subject
  ))
  assessment <- cca_assess(tuned, by = subject > 6)
  expect_gt(
    min(cca_assess(tuned)$correlation, assessment$correlation[1:2]), 0.85
  )
  expect_warning(cca_test(tuned, 19), class = "ccalab_warning_folds")
})

test_that("a registered fit is assessment in its new order", {
  fit <- fit_views(all_samples)
  registered <- reorder_pairs(fit, c(3, 1, 2), c(1, -1, 1))
  assess_pairs <- function(...) withr::with_seed(1, cca_assess(...)$correlation)
  expect_equal(assess_pairs(registered), assess_pairs(fit)[c(3, 1, 2)])
  new <- sample_cohort(2)
  expect_equal(
    assess_pairs(registered, new$x, new$y),
    assess_pairs(fit, new$x, new$y)[c(3, 1, 2)]
  )
})

test_that("refits that find no pair on fewer rows cause an error", {
  fit <- fit_views(sample_views(1, 30, 25, 4), penalty = 0)
  expect_ccalab_error(cca_assess(fit), "no_pairs", "too few rows")
  expect_ccalab_error(cca_bootstrap(fit), "no_pairs", "too few rows")
})
