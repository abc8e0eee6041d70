views <- sample_many_views(1, c(20, 15, 25), n = 60)
classes <- make_test_classes(views)
ridge <- cca_fit(views, method = "ridge", penalty = 0.3, outcome = classes)

# The strengths of `links`, from a function that gives two views' matrix.
look_up_strengths <- function(links, compute_matrix) {
  unlist(Map(
    function(from, to, row, column) compute_matrix(from, to)[row, column],
    links$from, links$to, links$from_variable, links$to_variable
  ), use.names = FALSE)
}

# The number of zero eigenvalues of the graph's Laplacian.
count_components <- function(network) {
  incidence <- outer(network$links$source, network$nodes$id, "==") -
    outer(network$links$target, network$nodes$id, "==")
  nrow(network$nodes) - qr(incidence)$rank
}

test_that("a fitted correlation is the covariance of regressions on variates", {
  values <- c(views, list(outcome = model.matrix(~ classes - 1)))
  for (pairs in list(1:2, 2)) {
    fitted <- Map(function(values, variates, weights) {
      fitted <- fitted(lm(scale(values) ~ variates[, pairs]))
      `colnames<-`(fitted, rownames(weights))
    }, values, cca_variates(ridge), cca_weights(ridge))
    links <- cca_links(ridge, pairs)
    expect_equal(
      links$fitted_correlation,
      look_up_strengths(links, function(a, b) cov(fitted[[a]], fitted[[b]]))
    )
    expect_false(is.unsorted(-abs(links$fitted_correlation)))
  }
})

test_that("all the pairs of unregularised CCA reproduce the correlations", {
  x <- lipids[, 1:4]
  y <- genes[, 1:6]
  links <- cca_links(cca_fit(x, y, "ridge", 0, pairs = 4))
  expect_named(links, c("x", "y", "fitted_correlation"))
  expect_equal(nrow(links), 24)
  expect_equal(links$fitted_correlation, cor(x, y)[cbind(links$x, links$y)])
})

test_that("every method's network is connected, and has hubs and all views", {
  for (method in names(default_test_penalties)) {
    fit <- cca_fit(lipids, genes, method, default_test_penalties[[method]])
    network <- cca_network(fit)
    expect_equal(count_components(network), 1, label = method)
    expect_setequal(network$nodes$view, c("x", "y"))
    expect_gte(max(network$nodes$degree), 5)
    expect_equal(network$links[[3]], cca_links(fit, top = 48)[[3]])
  }
  network <- cca_network(ridge)
  expect_equal(count_components(network), 1)
  expect_equal(
    c(table(network$nodes$view)), c(a = 11, b = 11, c = 11, outcome = 3)
  )
  expect_equal(nrow(unique(cca_links(ridge)[c("from", "to")])), 6)
})

test_that("each variable keeps its strongest link to the others chosen", {
  fit <- cca_fit(lipids, genes, "graphical", 0.05)
  links <- cca_links(fit, top = 20)
  all_links <- subset(cca_links(fit), x %in% links$x & y %in% links$y)
  strongest <- subset(all_links, !duplicated(x) | !duplicated(y))
  expect_equal(nrow(links), 20)
  expect_gt(nrow(all_links), 20)
  expect_equal(nrow(merge(strongest, links)), nrow(strongest))
})

test_that("a sparse fit links the selected variables with the top loadings", {
  fit <- cca_fit(lipids, genes, "sparse_pls", cca_keep(3, 40))
  selected <- subset(tidy(fit), pair == 2 & weight != 0)
  selected <- selected[order(-abs(selected$loading)), ]
  selected <- split(selected$variable, selected$view)
  links <- cca_links(fit, pairs = 2, top = 16)
  expect_setequal(links$x, selected$x)
  expect_setequal(links$y, selected$y[1:9])
})

test_that("`top`, `threshold`, `views` and `variable_test` restrict links", {
  for (top in 1:5) expect_lte(nrow(cca_links(ridge, top = top)), top)
  links <- cca_links(ridge, threshold = 0.6)
  expect_gte(min(abs(links$fitted_correlation)), 0.6)
  expect_lt(min(abs(cca_links(ridge)$fitted_correlation)), 0.6)
  network <- cca_network(ridge, views = c("outcome", "b"))
  expect_setequal(network$nodes$view, c("b", "outcome"))

  results <- read_fixture("results", 3)
  test <- results$variable_test
  test$significant <- test$variable %in% c("a2", "b1", "b3")
  for (fit in results[c("fit_ridge", "fit_graphical")]) {
    nodes <- cca_network(fit, variable_test = test)$nodes
    expect_true(nrow(nodes) > 0 && all(nodes$variable %in% c("a2", "b1", "b3")))
  }
})

test_that("nodes are distinct when views share their variables' names", {
  shared <- lapply(views[1:2], function(values) {
    `colnames<-`(values[, 1:4], letters[1:4])
  })
  network <- cca_network(cca_fit(shared, method = "ridge", penalty = 0.3))
  expect_equal(
    network$nodes$id, paste0(rep(c("a:", "b:"), each = 4), letters[1:4])
  )
  ends <- factor(unlist(network$links[c("source", "target")]), network$nodes$id)
  expect_equal(network$nodes$degree, tabulate(ends))
})
