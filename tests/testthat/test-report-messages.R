tuned <- suppress_ccalab_messages(cca_tune(
  name_nutrimouse_views(),
  method = "ridge", penalty = 0.1, folds = paper_fold
))

# Relative paths keep the snapshots independent of the machine.
test_that("errors about `file` give its path and the cause", {
  withr::local_dir(withr::local_tempdir())
  dir.create("output")
  writeLines("notes", "notes.html")
  expect_condition_snapshot(cca_report(tuned, "output"))
  expect_condition_snapshot(cca_report(tuned, "absent/report.html"))
  expect_condition_snapshot(cca_report(tuned, "notes.html"))
  expect_condition_snapshot(write_to_full_disk(letters, "report.html"))
})

test_that("a `file` without write permission is an error", {
  withr::local_dir(withr::local_tempdir())
  # File modes do not restrict the superuser, so the permission is mocked.
  mocks <- rlang::env(
    environment(check_report_file),
    file.access = function(names, mode) -1
  )
  check_file <- rlang::set_env(check_report_file, mocks)
  expect_condition_snapshot(check_file("report.html", NULL))
})

test_that("an error about `colour` names cca_report()", {
  expect_condition_snapshot(
    cca_report(tuned, tempfile(), colour = list(x = 1:21))
  )
})

test_that("an error about `sample_colour` names it and cca_report()", {
  expect_condition_snapshot(cca_report(tuned, tempfile(), sample_colour = 1:3))
})

test_that("errors about another tuning or fit say how to match them", {
  withr::local_seed(1)
  other <- cca_fit(tuned$data, method = "ridge", penalty = 0.5)
  write_report <- function(...) cca_report(tuned, tempfile(), ...)
  expect_condition_snapshot(write_report(fit = other))
  expect_condition_snapshot(write_report(test = cca_test(other, 19)))
  expect_condition_snapshot(write_report(bootstrap = cca_bootstrap(other, 5)))
  expect_condition_snapshot(write_report(assessment = list(other)))
})
