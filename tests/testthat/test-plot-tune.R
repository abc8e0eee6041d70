penalties <- c(0.03, 0.1, 0.3)
tuned <- suppress_ccalab_messages(cca_tune(
  lipids, genes, c("ridge", "sparse"), penalties,
  pairs = 5, folds = paper_fold
))

# A layer of a trajectory of `tuned`, with the `method`, `criterion` and
# `penalty_x` that a reader would take from each row's facet and axis.
read_trajectory_layer <- function(plot, geom) {
  rows <- get_rendered_layer(plot, geom)
  layout <- ggplot2::ggplot_build(plot)$layout
  facets <- layout$layout[match(rows$PANEL, layout$layout$PANEL), ]
  rows$method <- as.character(facets$method)
  rows$criterion <- sub(".*[(](.*)[)]", "\\1", facets$panel)
  rows$penalty_x <- as.double(mapply(function(panel_index, x) {
    axis <- layout$panel_params[[panel_index]]$x
    axis$get_labels()[[match(x, axis$get_breaks())]]
  }, as.integer(rows$PANEL), rows$x))
  rows
}

test_that("each point and bar of a trajectory is its row of tidy()", {
  keys <- c("method", "criterion", "pairs", "penalty_x")
  sort_rows <- function(rows, columns) {
    rows <- rows[do.call(order, unname(rows[keys])), c(keys, columns)]
    as.list(rows)
  }
  expected <- tidy(tuned, view = "y")
  expected <- expected[
    expected$pairs %in% c(1, 3, 5) &
      expected$criterion %in% c("captured", "variate_subspace"),
  ]
  expect_equal(nrow(expected), 36)
  expected$y <- expected$mean
  expected$ymin <- expected$mean - expected$std_error
  expected$ymax <- expected$mean + expected$std_error

  plot <- autoplot(tuned, view = "y")
  columns <- list(
    GeomPoint = "y", GeomLine = "y", GeomLinerange = c("ymin", "ymax")
  )
  for (geom in names(columns)) {
    actual <- read_trajectory_layer(plot, geom)
    actual$pairs <- c(1L, 3L, 5L)[match(actual$colour, series_colours)]
    expect_identical(
      sort_rows(actual, columns[[geom]]), sort_rows(expected, columns[[geom]])
    )
  }
})

test_that("a trajectory marks each method's best penalty in both panels", {
  lines <- read_trajectory_layer(autoplot(tuned), "GeomSegment")
  best <- summary(tuned)$best
  expect_equal(nrow(lines), 4)
  expect_identical(
    lines$penalty_x, best$penalty_x[match(lines$method, best$method)]
  )
})

test_that("trajectories label a zero penalty, and follow the varying view", {
  data <- sample_views(1)
  for (penalty in list(c(0, 0.1, 1), 0, data.frame(x = 0.3, y = c(0, 0.5)))) {
    plot <- autoplot(suppress_ccalab_messages(
      cca_tune(data$x, data$y, "ridge", penalty, 1, folds = list(1:10))
    ))
    points <- get_rendered_layer(plot, "GeomPoint")
    expect_length(unique(points$x), NROW(penalty))
    expect_rendered_text(plot, "0")
  }
})

test_that("`model` adds the oracle's curves", {
  withr::local_seed(1)
  model <- model_pairs()
  data <- cca_simulate(model, 60)
  tuned <- suppress_ccalab_messages(
    cca_tune(data$x, data$y, "ridge", pairs = 1, repeats = 1)
  )
  lines <- get_rendered_layer(autoplot(tuned, model = model), "GeomLine")
  oracle <- cca_oracle(tuned, model)
  expect_equal(
    sort(lines$y[lines$linetype != "solid"]),
    sort(oracle$value[oracle$criterion %in% c("captured", "variate_subspace")])
  )
  expect_ccalab_error(
    autoplot(tuned, "decay", model = model), "argument", "model"
  )
})

test_that("a crossed grid is a heatmap with its best candidate outlined", {
  grid <- expand.grid(x = c(0.01, 0.1, 0.5), y = c(0.2, 0.6))
  tuned <- suppress_ccalab_messages(
    cca_tune(lipids, genes, "ridge", grid, 1, paper_fold)
  )
  plot <- autoplot(tuned)
  expect_rendered_text(plot, c("Penalty of x", "0.6"))
  signal <- plot[[1]][[1]]
  scores <- subset(tidy(tuned), criterion == "captured")
  expect_equal(signal$data$mean, scores$mean)
  outline <- ggplot2::layer_data(signal, 2)
  expect_equal(
    c(x = unique(grid$x)[outline$x], y = unique(grid$y)[outline$y]),
    cca_best(tuned)$penalty
  )
})

test_that("paths and grids can share a plot", {
  penalty <- list(ridge = c(0.1, 0.5), sparse_pls = cca_keep(2:3, c(5, 9)))
  tuned <- suppress_ccalab_messages(
    cca_tune(lipids, genes, names(penalty), penalty, folds = paper_fold)
  )
  expect_rendered_text(autoplot(tuned), c("Penalty", "Kept in y"))
})

test_that("a view's profile has its best candidate at each penalty", {
  tuned <- suppress_ccalab_messages(cca_tune(
    lipids, genes, "ridge", penalties, 2, paper_fold,
    search = "per_view"
  ))
  scores <- subset(tidy(tuned), criterion == "captured" & pairs == 2)
  expect_gt(nrow(scores), length(penalties))
  points <- get_rendered_layer(autoplot(tuned), "GeomPoint")
  points <- points[points$PANEL == 1, ]
  points <- points[order(points$x), ]
  expect_equal(points$y, c(rbind(
    tapply(scores$mean, scores$penalty_x, max),
    tapply(scores$mean, scores$penalty_y, max)
  )))
  expect_equal(points$colour, rep(make_category_colours(2), 3))
})

test_that("decay shows each fold's held-out correlation by pair", {
  expected <- lapply(c("ridge", "sparse"), function(method) {
    penalty <- cca_best(tuned, method)$penalty
    lapply(sort(unique(paper_fold)), function(fold) {
      rows <- which(paper_fold == fold)
      fit <- cca_fit(lipids[-rows, ], genes[-rows, ], method, penalty, 5)
      diag(do.call(cor, predict(fit, lipids[rows, ], genes[rows, ])))
    })
  })
  points <- get_rendered_layer(autoplot(tuned, "decay"), "GeomPoint")
  expect_equal(points$y[order(points$PANEL)], unname(unlist(expected)))
})
