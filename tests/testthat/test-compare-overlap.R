test_that("overlaps are correlations, and their sums agree with the distance", {
  for (seed in 1:3) {
    fits <- fit_all_methods(sample_views(seed))
    distances <- cca_distance(fits, 2)
    overlaps <- cca_overlap(fits$sparse_pls, fits, orthogonalise = TRUE)
    for (method in names(fits)) {
      expect_within(
        cca_overlap(fits$ridge, fits[[method]], "y", squared = FALSE),
        cor(cca_variates(fits$ridge)$y, cca_variates(fits[[method]])$y), 1e-12
      )
      expect_within(
        sum(overlaps[[method]][1:2, 1:2]), 2 - distances["sparse_pls", method],
        1e-10
      )
    }
    regression <- stats::lm(
      cca_variates(fits$ridge)$x ~ cca_variates(fits$sparse)$x
    )
    expect_within(
      summary(cca_overlap(fits$ridge, fits$sparse))$fit,
      apply(stats::fitted(regression), 2, stats::var), 1e-6
    )
  }
})

test_that("overlaps on new data are those of the predicted variates", {
  data <- sample_views(1, n = 60)
  new <- lapply(data, tail, 20)
  data <- lapply(data, head, 40)
  fit <- fit_views(data, covariates = sin(1:40))
  other <- fit_views(data, "sparse")
  expect_within(
    cca_overlap(fit, other, new_data = c(new, list(covariates = cos(1:20)))),
    cor(predict(fit, new$x, NULL, cos(1:20))$x, predict(other, new$x)$x)^2,
    1e-12
  )
  expect_within(
    cca_overlap(other, other, "y", FALSE, new_data = new$y[, 6:1]),
    cor(predict(other, new_y = new$y)$y), 1e-12
  )
  expect_new_data_error <- function(new_data, ...) {
    expect_ccalab_error(cca_overlap(other, fit, new_data = new_data), ...)
  }
  expect_new_data_error(new$x, "argument", "covariates")
  expect_new_data_error(new["y"], "argument", "element")
  expect_new_data_error(new$y, "columns", "new_data")
})

test_that("an overlap's plot has its row and column sums", {
  data <- sample_views(1)
  overlaps <- cca_overlap(fit_views(data), list(
    fit_views(data, "sparse", pairs = 2), fit_views(data, "sparse_pls")
  ))
  cells <- get_rendered_layer(autoplot(overlaps), "GeomText")
  overlap <- overlaps[["sparse 0.05"]]
  expect_equal(
    cells$label[cells$PANEL == 1],
    sprintf("%.2f", c(overlap, rowSums(overlap), colSums(overlap)))
  )
  expect_true("Pair of ridge 0.2" %in% get_rendered_text(autoplot(overlap)))
  expect_output(print(overlaps), "Squared correlations of the variates of x")
  expect_equal(tidy(overlap)$overlap, c(overlap))
})

test_that("`other` is required", {
  fit <- fit_views(sample_views(1))
  expect_ccalab_error(cca_overlap(fit), "argument", "other")
})
