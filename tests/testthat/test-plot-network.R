fit <- cca_fit(name_nutrimouse_views(), method = "ridge", penalty = 0.3)

test_that("the plot shows the nodes and links of cca_network()", {
  network <- cca_network(fit, pairs = 1:2, top = 20)
  plot <- autoplot(fit, "network", pairs = 1:2, top = 20)
  points <- ggplot2::layer_data(plot, 3)
  expect_equal(points[c("x", "y")], network$nodes[c("x", "y")])
  expect_equal(rank(points$size), rank(network$nodes$degree))
  is_lipid <- network$nodes$view == "lipids"
  expect_equal(points$colour == points$colour[1], is_lipid)

  links <- network$links[20:1, ]
  segments <- ggplot2::layer_data(plot, 1)
  expect_equal(segments$x, points$x[match(links$source, network$nodes$id)])
  expect_equal(segments$yend, points$y[match(links$target, network$nodes$id)])
  expect_equal(rank(segments$linewidth), rank(abs(links$fitted_correlation)))
  expect_equal(
    segments$colour == sign_colours[["Positive"]], links$fitted_correlation > 0
  )
  expect_rendered_text(plot, network$nodes$label)
})

test_that("`colour` annotates the variables, and views keep their shapes", {
  colour <- list(genes = stats::setNames(1:120 %% 2 == 0, colnames(genes)))
  nodes <- cca_network(fit)$nodes
  points <-
    get_rendered_layer(autoplot(fit, "network", colour = colour), "GeomPoint")
  expected <- unname(colour$genes[nodes$variable])
  expect_equal(match(points$colour, points$colour), match(expected, expected))
  expect_equal(points$shape == points$shape[1], nodes$view == "lipids")
})

test_that("a network may have one link or none", {
  graphical <- cca_fit(lipids, genes, "graphical", 0.3)
  for (fit in list(fit, graphical)) {
    plot <- autoplot(fit, "network", top = 1)
    expect_equal(nrow(ggplot2::layer_data(plot, 1)), 1)
    expect_rendered_text(autoplot(fit, "network", threshold = 1), "No links")
  }
})

test_that("the layout uses no random numbers", {
  withr::local_seed(1)
  seed <- .Random.seed
  expect_identical(cca_network(fit), cca_network(fit))
  expect_identical(.Random.seed, seed)
})

test_that("a star is laid out around its hub, and a path along a line", {
  star <- lay_out_graph(cbind(1, 2:7), 7)
  distances <- as.matrix(dist(star))
  radius <- distances[1, 2]
  expect_within(distances[1, -1], rep(radius, 6), 1e-6)
  expect_within(min(dist(star[-1, ])), radius, 1e-6)

  path <- lay_out_graph(cbind(1:3, 2:4), 4)
  expect_within(abs(diff(path[, "x"])), sqrt(c(3, 4, 3)), 0.01)
})

test_that("labels keep their clearance from a large point", {
  box <- lay_out_labels(cbind(2, 2), 1, cbind(0.3, 0.1), c(4, 4), 0.5)
  expect_gt(max(abs(box[1:2] - 2) - box[3:4]), 0.5)
})

test_that("components do not overlap", {
  points <- lay_out_graph(matrix(1:24, ncol = 2), 24)
  expect_gt(min(dist(points)), 0.5)
})

test_that("hubs with the same neighbours do not overlap", {
  points <- lay_out_graph(as.matrix(expand.grid(1:4, 5:24)), 24)
  expect_gt(min(dist(points)) / max(dist(points)), 0.08)
})
