test_that("saved models keep their population and their heading", {
  for (format in 1:2) {
    results <- read_fixture("results", format)
    for (saved in results[startsWith(names(results), "model_")]) {
      model <- upgrade_result(saved)
      expect_identical(format_model_heading(model), saved$title)
      expect_named(model, names(model_blocks()))
      expect_identical(model$scale_indices, saved$scales)
      fields <- setdiff(names(saved), c("title", "scales", "format"))
      expect_identical(model[fields], saved[fields])
    }
    expect_equal(
      upgrade_result(results$model_blocks),
      model_blocks(5, 4, 2, 2, heavy_tails = TRUE)
    )
  }
})

test_that("a migration recovers the settings from every kind of title", {
  saved <- read_fixture("results", 2)$model_pairs
  titles <- c(
    "sparse pairs, banded covariance", "a power-law graph",
    "regression, dense coefficients", "linked blocks",
    "a bootstrap of sparse PLS, keep x = 3, y = 2",
    "a bootstrap of resistant CCA on ranks, a penalty per pair"
  )
  for (title in titles) {
    saved$title <- title
    expect_identical(format_model_heading(upgrade_result(saved)), title)
  }
})

test_that("the constructor rejects an invalid field by name", {
  model <- model_blocks(5, 4, 2, 2)
  invalid_fields <- list(
    kind = "tree", weights = rev(model$weights), mixing = diag(2),
    precision = diag(2), coupling = list(g = diag(2), h = diag(2)),
    scale_indices = 1:2
  )
  for (name in names(invalid_fields)) {
    fields <- model[names(model) != "format"]
    fields[[name]] <- invalid_fields[[name]]
    expect_ccalab_error(do.call(new_cca_model, fields), "result", name)
  }
})
