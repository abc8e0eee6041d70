# The sum of the squared sines of the principal angles between two spans.
compute_distance_oracle <- function(a, b) {
  ncol(a) - sum(stats::cancor(a, b, FALSE, FALSE)$cor^2)
}

test_that("distances reproduce Wells et al.'s nutrimouse comparison", {
  penalties <- list(
    graphical = c(0.007943, 0.019953, 0.05843), ridge = c(0.02512, 0.1, 0.32)
  )
  tuned <- suppress_ccalab_messages(
    cca_tune(lipids, genes, names(penalties), penalties, folds = paper_fold)
  )
  published <- c(
    0.0024, 0.012, 0.015, 0.015, 0.022, 0.011, 0.023, 0.022, 0.027,
    0.024, 0.023, 0.029, 0.0013, 0.012, 0.0052
  )
  # From glasso(thr = 1e-7), which takes 40 s, and CCA in plain R.
  converged <- c(
    0.00226, 0.01555, 0.02230, 0.02213, 0.02831, 0.01079, 0.02400, 0.02252,
    0.02704, 0.02367, 0.02261, 0.02906, 0.00127, 0.01132, 0.00514
  )
  distances <- cca_distance(tuned)
  actual <- distances[lower.tri(distances)]
  expect_within(actual / converged, rep(1, 15), 0.005)
  # Four published values at the smallest graphical penalty are 22 to 33% below
  # the converged ones. The others have two significant digits.
  expect_within((actual / published)[-(2:5)], rep(1, 11), 0.07)
  expect_equal(
    summary(distances)["graphical", "ridge"], median(distances[1:3, 4:6])
  )
  expect_equal(tidy(distances)$distance, c(distances))
  expect_output(print(distances), "ridge 0.32")

  plot <- autoplot(distances)
  expect_length(unique(get_rendered_layer(plot, "GeomTile")$PANEL), 4)
  labels <- c("graphical", "0.32", sprintf("%.3f", distances[1, 6]))
  expect_true(all(labels %in% get_rendered_text(plot)))
})

test_that("distances are squared sines, in every space and for every method", {
  fits <- fit_all_methods(sample_views(1))
  accessors <- list(
    variate = function(fit) cca_variates(fit)$y,
    weight = function(fit) cca_weights(fit)$y,
    loading = function(fit) cca_loadings(fit, "y")$y
  )
  for (space in names(accessors)) {
    spans <- lapply(fits, function(fit) accessors[[space]](fit)[, 1:2])
    expected <- sapply(spans, function(span) {
      sapply(spans, compute_distance_oracle, span)
    })
    expect_within(cca_distance(fits, 2, space, "y"), expected, 1e-10)
  }
})

test_that("the mean distance between folds equals the tuning's instability", {
  tuned <- cca_tune(lipids, genes, "sparse", 0.1, folds = paper_fold)
  scores <- subset(tidy(tuned), pairs == 3)
  for (space in c("variate", "weight", "loading")) {
    distances <- cca_distance(cca_extract(tuned, fold = 1:5), space = space)
    expect_equal(
      mean(distances[lower.tri(distances)]),
      scores$mean[scores$criterion == paste0(space, "_subspace")]
    )
  }
})

test_that("a pair that is absent from one fit adds 1 to the distance", {
  data <- sample_views(1)
  distances <- cca_distance(list(fit_views(data), fit_views(data, pairs = 1)))
  expect_equal(c(distances), c(0, 2, 2, 0))
})

test_that("a per-pair search is compared on the candidates of pair `pairs`", {
  data <- sample_views(1)
  tuned <- suppress_ccalab_messages(cca_tune(
    data$x, data$y, "resistant", c(0, 0.4), 3, 1:40 %% 2
  ))
  expect_gt(cca_distance(tuned, pairs = 1)[1, 2], 1e-3)
})

test_that("variates need common samples, and weights common variables", {
  data <- sample_views(1)
  fit <- fit_views(data)
  colnames(data$x) <- toupper(colnames(data$x))
  fits <- list(fit, fit_views(data))
  expect_lt(max(cca_distance(fits)), 1e-10)
  expect_ccalab_error(
    cca_distance(fits, space = "weight"), "argument", "no variable"
  )
  expect_ccalab_error(cca_distance(list(fit, 1)), "argument", "must hold fits")
})
