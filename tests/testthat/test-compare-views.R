fit_named_views <- function(view_names, method = "ridge", seed = 1) {
  views <- stats::setNames(sample_views(seed), view_names)
  cca_fit(views, method = method, penalty = default_test_penalties[[method]])
}

# Every comparison of two fits, without view names. `view` may be NULL.
compute_comparisons <- function(view_names, view) {
  fit <- fit_named_views(view_names, "sparse")
  other <- fit_named_views(view_names)
  new_data <- stats::setNames(sample_cohort(2), view_names)
  list(
    overlap = c(cca_overlap(fit, other, view)),
    new_overlap = c(cca_overlap(fit, other, view, new_data = new_data)),
    distances = lapply(distance_spaces, function(space) {
      c(cca_distance(list(fit, other), space = space, view = view))
    }),
    weights = lapply(registrations, function(type) {
      unname(cca_weights(cca_register(fit, other, type, view)))
    })
  )
}

test_that("comparisons do not depend on the views' names", {
  expected <- lapply(c("x", "y"), compute_comparisons, view_names = c("x", "y"))
  for (view_names in test_view_names) {
    expect_equal(compute_comparisons(view_names, NULL), expected[[1]])
    expect_equal(compute_comparisons(view_names, view_names[2]), expected[[2]])
  }
})

test_that("printouts and registered fits have the views' names", {
  for (view_names in test_view_names) {
    fit <- fit_named_views(view_names)
    expect_output(
      print(cca_overlap(fit, fit)), paste0("of ", view_names[1], ","),
      fixed = TRUE
    )
    expect_output(
      print(cca_distance(fit, view = view_names[2])),
      paste0("of ", view_names[2], ":"),
      fixed = TRUE
    )
    expect_named(cca_weights(cca_register(fit, fit, "linear")), view_names)
  }
})

test_that("views are matched by name, not by position", {
  views <- stats::setNames(sample_views(1), c("lipids", "genes"))
  fit <- cca_fit(views, method = "ridge", penalty = 0.2)
  reversed <- cca_fit(rev(views), method = "ridge", penalty = 0.2)
  for (view in names(views)) {
    expect_lt(max(cca_distance(list(fit, reversed), view = view)), 1e-10)
    registered <- cca_register(reversed, fit, view = view)
    expect_equal(cca_weights(registered)[names(views)], cca_weights(fit))
  }
})

test_that("fits need only `view` in common", {
  fit <- fit_named_views(c("lipids", "genes"))
  other <- fit_named_views(c("taxa", "genes"), "sparse")
  expect_within(
    cca_overlap(fit, other, "genes", squared = FALSE),
    cor(cca_variates(fit)$genes, cca_variates(other)$genes), 1e-12
  )
  pattern <- "Every fit must have `view` \"lipids\""
  expect_ccalab_error(cca_overlap(fit, other), "argument", pattern)
  expect_ccalab_error(cca_register(fit, other), "argument", pattern)
  expect_ccalab_error(cca_distance(list(fit, other)), "argument", pattern)
})
