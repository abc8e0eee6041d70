test_that("errors about choosing two of several views are clear", {
  views <- list(a = lipids[, 1:9], b = lipids[, -(1:9)], c = genes)
  fit <- cca_fit(views, method = "graphical", penalty = 0.5)
  expect_condition_snapshot(cca_cross_correlations(fit, views = c("a", "d")))
  expect_condition_snapshot(autoplot(fit, "network", views = "a"))
})

test_that("a graphical fit's links take no `pairs`", {
  fit <- cca_fit(lipids, genes, "graphical", 0.5)
  expect_condition_snapshot(cca_links(fit, pairs = 1))
})
