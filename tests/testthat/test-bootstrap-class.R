run_named_bootstrap <- function(view_names) {
  withr::local_seed(1)
  data <- stats::setNames(sample_views(1), view_names)
  cca_bootstrap(cca_fit(data, method = "sparse", penalty = 0.05), 10)
}

test_that("the views' names change labels, and no numbers or row order", {
  expected <- summary(run_named_bootstrap(c("x", "y")))
  rename_views <- function(table, view_names) {
    table$view <- view_names[match(table$view, c("x", "y"))]
    table
  }
  for (view_names in list(c("y", "x"), c("z {a}", "pair"))) {
    summary <- summary(run_named_bootstrap(view_names))
    expect_identical(
      tidy(summary$bootstrap),
      rename_views(tidy(expected$bootstrap), view_names)
    )
    expect_identical(summary$counts, rename_views(expected$counts, view_names))
    expect_identical(
      summary$leading, rename_views(expected$leading, view_names)
    )
    expect_output(print(summary), view_names[1], fixed = TRUE)
  }
})

test_that("the constructor names an invalid field", {
  bootstrap <- run_named_bootstrap(c("lipids", "genes"))
  fields <- unclass(bootstrap)[names(formals(new_cca_bootstrap))]
  expect_identical(do.call(new_cca_bootstrap, fields), bootstrap)
  invalid_fields <- list(
    estimates = tidy(bootstrap)[-1], resample_count = 1L, level = NA,
    method = "sparse", penalty = c(x = 1, y = 1), incomplete_count = -1L,
    unconverged_count = 0.5
  )
  for (name in names(invalid_fields)) {
    expect_ccalab_error(
      do.call(new_cca_bootstrap, replace(fields, name, invalid_fields[name])),
      "result", paste("invalid", name)
    )
  }
  expect_ccalab_error(
    new_cca_bootstrap_summary(bootstrap, NULL, NULL), "result", "counts"
  )
})

test_that("a migrated bootstrap has the facts that its sentences stated", {
  for (format in 1:2) {
    saved <- readRDS(file.path(get_fixture_directory(format), "results.rds"))
    bootstrap <- upgrade_result(saved$bootstrap)
    expect_identical(format_fit_heading(bootstrap), saved$bootstrap$title)
    expect_identical(bootstrap$data, summarise_data(upgrade_result(saved$data)))
    expect_output(print(bootstrap), "10\\s+resamples\\s+of\\s+groups")
    expect_identical(
      upgrade_result(saved$summary_bootstrap), summary(bootstrap)
    )
  }
})
