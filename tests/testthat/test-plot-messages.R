views <- name_nutrimouse_views()
fit <- cca_fit(views, method = "ridge", penalty = 0.1)

test_that("unused arguments of a plot type are named", {
  expect_condition_snapshot(autoplot(fit, "network", held_out = TRUE))
  expect_condition_snapshot(autoplot(fit, top = 3, positions = gene_positions))
  tuned <- suppress_ccalab_messages(
    cca_tune(views, method = "ridge", penalty = 0.1, folds = paper_fold)
  )
  expect_condition_snapshot(autoplot(tuned, "decay", model = model_pairs()))
})

test_that("errors about `pairs` and `view` give the valid values", {
  expect_condition_snapshot(autoplot(fit, "heatmap", pairs = 1:2))
  expect_condition_snapshot(cca_biplot(fit, pairs = 1:4))
  expect_condition_snapshot(cca_biplot(fit, view = 1))
  one_pair <- cca_fit(views, method = "ridge", penalty = 0.2, pairs = 1)
  expect_condition_snapshot(cca_biplot(list(fit, one_pair), 1:2))
})

test_that("fits with different view names are identified", {
  fits <- cca_list(named = fit, unnamed = cca_fit(lipids, genes, "ridge", 0.1))
  expect_condition_snapshot(cca_biplot(fits))
  expect_condition_snapshot(autoplot(fits, "genome"))
})

test_that("errors about `colour` name the offending value", {
  expect_colour_snapshot <- function(colour) {
    expect_condition_snapshot(cca_biplot(fit, colour = colour))
  }
  expect_colour_snapshot(list())
  expect_colour_snapshot(list(x = 1:21, "{genes}" = 1:120))
  expect_colour_snapshot(list(lipids = 1:21, lipids = 1:21))
  expect_colour_snapshot(gene_positions)
  expect_colour_snapshot(diag(2))
  expect_colour_snapshot(1:21)
  expect_colour_snapshot(c(nothing = "a"))
  expect_colour_snapshot(c(FAS = "a", FAS = "b"))
})

test_that("conditions about `positions` name the view and the columns", {
  expect_positions_snapshot <- function(positions) {
    expect_condition_snapshot(autoplot(fit, "genome", positions = positions))
  }
  table <- gene_positions
  expect_positions_snapshot(NULL)
  expect_positions_snapshot(list(genes = table[1:2]))
  expect_positions_snapshot(list(genes = table[1]))
  expect_positions_snapshot(list(lipids = table))
  expect_positions_snapshot(rbind(table, transform(table, position = 0)))
  expect_positions_snapshot(list(genes = table[-1, ]))
  expect_positions_snapshot(table[-(1:2), ])
})

test_that("a plot of a tuning without a pair names the methods", {
  tuned <- suppress_ccalab_messages(
    cca_tune(views, method = "sparse", penalty = 10, folds = paper_fold)
  )
  expect_condition_snapshot(autoplot(tuned, "decay"))
})

test_that("bad arguments of the sample plot are named", {
  fit <- cca_fit(lipids, genes, "ridge", 0.1)
  plot_with <- function(...) autoplot(fit, "samples", ...)
  expect_condition_snapshot(plot_with(pairs = 1:3))
  expect_condition_snapshot(plot_with(views = "proteins"))
  expect_condition_snapshot(plot_with(labels = "mouse99"))
  expect_condition_snapshot(plot_with(labels = 1.5))
  expect_condition_snapshot(plot_with(ellipses = 95))
  expect_condition_snapshot(plot_with(shape = sin(1:40)))
  expect_condition_snapshot(plot_with(newdata = lipids))
  expect_condition_snapshot(augment(fit, new_x = lipids, held_out = TRUE))
})
