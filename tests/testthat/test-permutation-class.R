read_saved_results <- function(format) {
  readRDS(file.path(get_fixture_directory(format), "results.rds"))
}

run_named_test <- function(view_names) {
  withr::local_seed(1)
  data <- stats::setNames(sample_views(1), view_names)
  cca_test(cca_fit(data, method = "ridge", penalty = 0.2), 19)
}

test_that("the views' names change labels and no numbers", {
  expected <- run_named_test(c("x", "y"))
  for (view_names in list(c("y", "x"), c("z {a}", "method"))) {
    test <- run_named_test(view_names)
    expect_identical(test$null, expected$null)
    expect_identical(unname(tidy(test)), unname(tidy(expected)))
    expect_named(tidy(test)[5:6], paste0("penalty_", view_names))
    expect_match(describe_test_null(test), paste("rows of", view_names[2]))
  }
})

test_that("the constructor names an invalid field", {
  test <- run_named_test(c("lipids", "genes"))
  expect_identical(update_test(test, level = 0.05), test)
  invalid_fields <- list(
    pairs = tidy(test), real = 4L, null = 1:3, level = "0.05",
    stopped_early = NA, procedure = "other", methods = list(),
    scheme = replace(test$scheme, "permuted_view_name", "y"), search = list(),
    unconverged_count = -1L, tuning_hash = 1
  )
  for (name in names(invalid_fields)) {
    expect_ccalab_error(
      do.call(update_test, c(list(test), invalid_fields[name])), "result",
      paste("invalid", name)
    )
  }
  expect_ccalab_error(new_cca_test_summary(test, NULL), "result", "null")
})

test_that("a migrated test has the facts that its sentences stated", {
  for (format in 1:2) {
    saved <- read_saved_results(format)
    test <- upgrade_result(saved$test)
    expect_identical(test$data, summarise_data(upgrade_result(saved$data)))
    expect_identical(test$scheme, list(
      permuted_view_name = "y", permutes_residuals = TRUE,
      permutes_blocks = TRUE, flips_signs = format == 2, strata_mode = "none",
      block_count = 12L, movable_block_count = 12L,
      distinct_permutation_count = saved$test$orders
    ))
    expect_identical(test$search, list(
      is_tuned = TRUE, candidate_count = c(8L, 14L)[format],
      folds = list(fold_count = 3L, repeat_count = 1L)
    ))
    expect_identical(upgrade_result(saved$summary_test), summary(test))

    element <- upgrade_result(saved$list_tests)[[1]]
    expect_identical(element$test_count, 2L)
    expect_match(describe_test_search(element), "one model on 5 folds")
  }
})

test_that("every variant of the stored sentences is parsed", {
  data <- list(sample_count = 48L, group_count = 16L)
  parse_sentences <- function(...) parse_scheme_summary(paste(...), data, 1)

  # Format 1 permuted groups even with `within = TRUE`.
  scheme <- parse_sentences(
    "Null: x and y are unrelated within groups, given the strata. Whole groups",
    "of x changed places with groups of their size within their stratum; 14 of",
    "16 can move. Stratum indicators joined the covariates."
  )
  expect_identical(scheme[-8], list(
    permuted_view_name = "x", permutes_residuals = FALSE,
    permutes_blocks = TRUE, flips_signs = FALSE, strata_mode = "covariates",
    block_count = 16L, movable_block_count = 14L
  ))

  scheme <- parse_sentences(
    "Null: x and y are unrelated within groups. In x, each group's deviations",
    "from its mean got a random sign."
  )
  expect_identical(scheme[-8], list(
    permuted_view_name = "x", permutes_residuals = FALSE,
    permutes_blocks = FALSE, flips_signs = TRUE, strata_mode = "none",
    block_count = 16L, movable_block_count = 0L
  ))

  expect_identical(
    parse_sentences("The strata are small, so new folds")$strata_mode, "centred"
  )
  expect_identical(
    parse_test_search(
      "the same search: 2 candidates (on 9 folds) on 5 folds drawn 3 times."
    )$folds,
    list(fold_count = 5L, repeat_count = 3L)
  )
})
