skip_if_not_installed("htmltools")

# The views `a` and `b` share one pair, through their first two variables.
sample_planted_views <- function(strength) {
  signal <- strength * rnorm(80)
  views <- lapply(c(a = 8, b = 8, c = 8), function(count) {
    matrix(rnorm(80 * count), 80)
  })
  views$a[, 1:2] <- views$a[, 1:2] + signal
  views$b[, 1:2] <- views$b[, 1:2] + signal
  views
}

tune_views <- function(views, ...) {
  suppress_ccalab_messages(cca_tune(
    views,
    method = "ridge", penalty = c(0.1, 0.5, 0.9), pairs = 2, repeats = 1, ...
  ))
}

withr::local_seed(1)
views <- sample_planted_views(2)
labels <- data.frame(variable = c("a1", "a2"), label = c("alpha", "beta"))
tuned <- tune_views(views[1:2], variables = list(a = labels))
test <- cca_test(tuned, 39)
assessment <- cca_assess(tuned)

test_that("findings give the planted pair, its interval and its variables", {
  report <- build_report(
    tuned, test, assessment,
    variable_test = cca_test_variables(tuned, test, level = 0.01)
  )
  expect_equal(report$findings, data.frame(pair = 1, from = "a", to = "b"))
  expect_setequal(
    select_found_variables(report, 5)$variable_label,
    c("alpha", "beta", "b1", "b2")
  )
  expect_contains_text(get_tag_text(render_findings_section(report)), c(
    "1 of 2 pairs tested is significant", "alpha (0.",
    with(assessment[1, ], {
      sprintf("%.2f (%.2f to %.2f)", correlation, conf_low, conf_high)
    })
  ))
})

test_that("variables are listed in the fit's pair, whatever the folds' order", {
  variable_test <- cca_test_variables(tuned, test, level = 0.01)
  variable_test$pair <- 2L
  report <- build_report(tuned, test, assessment, variable_test = variable_test)
  variables <- select_found_variables(report, 5)
  expect_setequal(variables$variable, c("a1", "a2", "b1", "b2"))
  expect_equal(unique(variables$pair), 1)
})

test_that("the chance error allows for classes that a cohort lacks", {
  confusion <- rbind(c(6, 3, 1), c(12, 6, 2), 0)
  expect_equal(compute_chance_error(confusion), mean(c(4 / 10, 14 / 20)))
  confusion[3, ] <- 1:3
  expect_equal(compute_chance_error(confusion), 2 / 3)
})

test_that("a test or an assessment alone gives findings, with a caveat", {
  reports <- list(
    "not assessed" = build_report(tuned, test),
    "No permutation test" = build_report(tuned, assessment = assessment)
  )
  for (caveat in names(reports)) {
    report <- reports[[caveat]]
    variables <- select_found_variables(report, 2)
    expect_setequal(variables$variable, c("a1", "a2", "b1", "b2"))
    text <- c(describe_significance(report$test), describe_reported_fit(report))
    expect_match(text, caveat, all = FALSE)
  }
  expect_equal(nrow(select_found_variables(build_report(tuned), 2)), 0)
})

test_that("findings have no more pairs than the test found", {
  attr(assessment, "overall")$conf_low <- c(0.5, 0.1)
  report <- build_report(tuned, test, assessment)
  expect_equal(report$findings$pair, 1)
  expect_match(describe_reported_fit(report), "omit pair 2", all = FALSE)
})

test_that("findings name no variable of an unrelated view", {
  tuned <- tune_views(views)
  report <- build_report(tuned, cca_test(tuned, 99), cca_assess(tuned))
  expect_setequal(select_found_variables(report, 2)$view, c("a", "b"))
})

test_that("findings on noise name no variable, and claim no prediction", {
  tuned <- tune_views(sample_planted_views(0)["a"], outcome = gl(4, 20))
  test <- cca_test(tuned, 39)
  report <- build_report(
    tuned, test, list(cca_assess(tuned, type = "outcome"), cca_assess(tuned)),
    variable_test = cca_test_variables(tuned, test)
  )
  expect_length(report$assessments, 1)
  expect_identical(choose_findings_figure(report), "test")
  text <- get_tag_text(render_findings_section(report))
  expect_contains_text(text, c(
    "No pair is significant", "0 of 8 in a",
    "not shown to be better than the chance level of 0.75"
  ))
  expect_no_match(text, "\\ba[1-8]\\b|Leading|NA")
})

test_that("findings give a numeric outcome's R-squared", {
  tuned <- tune_views(views["a"], outcome = views$b[, 1])
  metrics <- cca_assess(tuned, type = "outcome")
  expect_match(
    describe_prediction(metrics, cca_best(tuned)),
    sprintf("R-squared of %.2f .* against a chance level", metrics$estimate)
  )
})

test_that("a chosen fit needs its own assessment, bootstrap and variables", {
  best <- cca_best(tuned)
  fit <- Find(function(fit) !fit$search$is_best, cca_extract(tuned))
  run_analyses <- function(fit) {
    suppress_ccalab_messages(list(
      assessment = cca_assess(fit), bootstrap = cca_bootstrap(fit, 5),
      variable_test = cca_test_variables(fit, test)
    ))
  }
  other_results <- run_analyses(best)
  for (name in names(other_results)) {
    expect_ccalab_error(
      rlang::exec(build_report, tuned, fit = fit, !!!other_results[name]),
      "argument", paste0(name, ".*does not match")
    )
  }
  report <- rlang::exec(build_report, tuned, fit = fit, !!!run_analyses(fit))
  expect_identical(report$fits, list(ridge = fit))
  # Its nested assessment is that of the search, and supports none of its pairs.
  expect_null(get_pair_assessment(report))
  expect_match(describe_reported_fit(report), "whole search", all = FALSE)
})

test_that("a fit or bootstrap of other data, or a fold's fit, is an error", {
  other <- tune_views(list(a = views$a, b = views$b[80:1, ]))
  for (fit in list(cca_best(other), cca_extract(tuned, fold = 1)[[1]])) {
    expect_ccalab_error(build_report(tuned, fit = fit), "argument", "one fold")
  }
  fit <- cca_extract(other, penalty = cca_best(tuned)$penalty)[[1]]
  expect_ccalab_error(
    build_report(tuned, bootstrap = cca_bootstrap(fit, 5)), "argument",
    "other data"
  )
})
