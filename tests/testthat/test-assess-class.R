test_that("the views' names do not change an assessment's table", {
  assess_named_views <- function(view_names) {
    withr::local_seed(1)
    data <- stats::setNames(sample_views(1), view_names)
    cohort <- stats::setNames(sample_cohort(2), view_names)
    tuned <- suppress_ccalab_messages(
      cca_tune(data, method = "ridge", penalty = c(0.1, 0.5), repeats = 1)
    )
    lapply(FUN = tidy, list(
      cca_assess(tuned, by = rep(1:2, 20)), cca_assess(tuned, rev(cohort)),
      if (view_names[2] == "x") {
        cca_assess(tuned, unname(cohort)) # as tables, these would be ambiguous
      } else {
        cca_assess(tuned, cohort[[1]], cohort[[2]])
      }
    ))
  }
  expected <- assess_named_views(c("x", "y"))
  expect_identical(expected[[2]], expected[[3]])
  expect_identical(assess_named_views(c("y", "x")), expected)
  expect_identical(assess_named_views(c("z {a}", "group")), expected)
})

test_that("the constructor names an invalid field", {
  withr::local_seed(1)
  assessment <- cca_assess(fit_views(sample_views(1)))
  fields <- c(
    list(table = tidy(assessment)),
    attributes(assessment)[c("level", "evaluation", "overall", "provenance")]
  )
  expect_identical(do.call(new_cca_assessment, fields), assessment)
  for (name in names(fields)) {
    expect_ccalab_error(
      do.call(new_cca_assessment, replace(fields, name, list(NULL))), "result",
      paste("invalid", name)
    )
  }
})

test_that("a migrated assessment has the facts that its sentences stated", {
  for (format in 1:2) {
    saved <- readRDS(file.path(get_fixture_directory(format), "results.rds"))
    nested <- upgrade_result(saved$assessment_nested)
    expect_identical(
      attr(nested, "evaluation"),
      make_nested_evaluation(list(fold_count = 3L, repeat_count = 1L), TRUE)
    )
    expect_identical(is.null(attr(nested, "overall")), format == 1)
    expect_identical(
      attr(upgrade_result(saved$assessment_cohort), "evaluation"),
      make_cohort_evaluation(8L, 0L)
    )
  }
  expect_identical(
    parse_evaluation("in an independent cohort of 60 samples in 12 groups."),
    make_cohort_evaluation(60L, 12L)
  )
  expect_identical(
    parse_evaluation("from 5 folds drawn 3 times. They are fair only if"),
    make_nested_evaluation(list(fold_count = 5L, repeat_count = 3L), FALSE)
  )
})

test_that("a migrated assessment still matches its migrated tuning", {
  saved <- readRDS(file.path(get_fixture_directory(2), "results.rds"))
  expect_silent(check_assessment_provenance(
    upgrade_result(saved$assessment_nested),
    suppress_ccalab_messages(cca_best(saved$tune)), NULL
  ))
})
