test_that("fuzzed calls end in a checked result or a ccalab condition", {
  statuses <- vapply(1:400, run_fuzz_case, "")
  expect_equal(which(!statuses %in% valid_fuzz_statuses), integer())
  expect_gt(mean(statuses == "passed"), 0.5)
  expect_lte(mean(statuses == "undecided"), 0.01)
})

test_that("view names do not change the status of a fuzzed call", {
  seeds <- 4 * 1:10
  expect_setequal(lapply(seeds, get_fuzz_view_names), test_view_names)
  expect_equal(
    vapply(seeds, run_fuzz_case, ""),
    vapply(seeds, run_fuzz_case, "", view_names = c("x", "y"))
  )
})

test_that("the fuzzer counts neither FALSE nor NA from a check as a pass", {
  expect_silent(assert_optimal(TRUE))
  expect_warning(assert_optimal(NA), class = "fuzz_undecided")
  expect_error(assert_optimal(FALSE), "optimality conditions")
})
