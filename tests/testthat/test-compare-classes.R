test_that("saved overlaps and distances keep their values and settings", {
  for (format in 1:2) {
    results <- read_fixture("results", format)
    overlap <- upgrade_result(results$overlap)
    expect_equal(
      overlap, cca_overlap(results$fit_ridge, results$fit_graphical)
    )
    expect_identical(c(overlap), c(results$overlap))
    distance <- upgrade_result(results$distance)
    expect_equal(distance, cca_distance(results$tune))
    expect_identical(c(distance), c(results$distance))
  }
})

test_that("a migration recovers every setting from an overlap's description", {
  overlap <- structure(
    read_fixture("results")$overlap,
    squared = FALSE,
    description = "y's orthogonalised variates, on 120 new samples"
  )
  expected <- list(
    squared = FALSE, view_name = "y", is_orthogonalised = TRUE,
    row_count = 120L, is_new_data = TRUE
  )
  fields <- attributes(upgrade_result(overlap))
  expect_identical(fields[names(expected)], expected)
  expect_null(fields$description)
})

test_that("a saved list migrates to a list of migrated elements", {
  for (format in 1:2) {
    fits <- read_fixture("results", format)$list_fits
    expect_identical(
      upgrade_result(fits), cca_list(lapply(fits, upgrade_result))
    )
  }
})

test_that("constructors reject an invalid field by name", {
  expect_ccalab_error(
    new_cca_overlap(diag(2), TRUE, "x", FALSE, 0, FALSE), "result", "row_count"
  )
  expect_ccalab_error(
    new_cca_distance(diag(2), "ridge", 1, "variate", "x"), "result", "methods"
  )
  expect_ccalab_error(new_cca_list(list(1), "a"), "result", "results")
})
