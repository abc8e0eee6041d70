fit <- cca_fit(lipids, genes, "graphical", 0.2)

test_that("`colour` follows the rows as supplied, before alignment", {
  x <- replace(lipids, 2, NA)
  fit <- suppress_ccalab_messages(
    cca_fit(x, genes[40:1, ], "ridge", 0.1, missing = "drop")
  )
  diet <- replace(nutrimouse$samples$diet, 5, NA)
  plot <- autoplot(fit, colour = diet, pairs = 2)
  expect_equal(
    get_rendered_layer(plot, "GeomPoint")$y, unname(cca_variates(fit)$y[, 2])
  )
  expect_equal(as.character(plot$data$colour), as.character(diet[-2]))
  plot <- autoplot(fit, colour = sin(1:40))
  expect_length(get_rendered_layer(plot, "GeomPoint")$y, 117)
  expect_ccalab_error(autoplot(fit, colour = 1:3), "rows", "colour")
})

test_that("a tuned fit shows held-out variates, uncorrelated for noise", {
  withr::local_seed(1)
  fit <- suppress_ccalab_messages(
    cca_fit(lipids, matrix(rnorm(4000), 40), "ridge", pairs = 1)
  )
  correlate_points <- function(...) {
    points <- get_rendered_layer(autoplot(...), "GeomPoint")
    cor(points$x, points$y)
  }
  expect_lt(correlate_points(fit), 0.4)
  expect_equal(correlate_points(fit, held_out = FALSE), fit$correlations[[1]])
})

test_that("the variates plot gives the correlations that the fit prints", {
  withr::local_seed(1)
  tuned <- suppress_ccalab_messages(
    cca_tune(lipids, genes, "sparse", c(0.05, 0.1))
  )
  expect_rendered_text(autoplot(cca_best(tuned)), sprintf(
    "Pair %d\nheld-out r = %.2f", 1:3, summary(tuned)$pairs$held_out
  ))
})

test_that("bars show the largest weights and loadings", {
  for (type in c("weight", "loading")) {
    plot <- autoplot(fit, paste0(type, "s"), top = 1)
    bars <- get_rendered_layer(plot, "GeomCol")
    rows <- tidy(fit)
    largest <- tapply(abs(rows[[type]]), rows[c("view", "pair")], max)
    expect_equal(sort(bars$xmax - bars$xmin), sort(largest))
  }
  withr::local_pdf(NULL)
  expect_s3_class(plot(fit, "weights"), "ggplot")
  expect_ccalab_error(
    autoplot(fit, "weights", colour = 1:40), "argument", "colour"
  )
})

test_that("cross-correlations are those of the prepared data", {
  fit <- cca_fit(lipids, genes, method_ridge("spearman"), 0.1)
  expect_equal(
    cca_cross_correlations(fit, rev(colnames(lipids))),
    cor(lipids[, 21:1], genes, method = "spearman")
  )
  expect_ccalab_error(cca_cross_correlations(fit, y = "no"), "columns", "no")
})

test_that("links are the partial correlations across the views", {
  partial <- -stats::cov2cor(as.matrix(cca_precision(fit)))[1:21, -(1:21)]
  links <- cca_links(fit)
  expect_equal(links$partial_correlation, partial[cbind(links$x, links$y)])
  expect_equal(nrow(links), sum(partial != 0))
  expect_false(is.unsorted(-abs(links$partial_correlation)))
})

test_that("chromosomes are in natural order, and omissions are counted", {
  positions <- list(y = gene_positions[120:5, ])
  expect_message(
    plot <- autoplot(fit, "genome", 1, positions = positions),
    "4 variables of y",
    class = "ccalab_message_positions"
  )
  segments <- get_rendered_layer(plot, "GeomSegment")
  rows <- gene_positions[-(1:4), ]
  rows <- rows[order(match(rows$chromosome, c("chr2", "chr10", "chrX"))), ]
  weights <- cca_weights(fit)$y[rows$variable, 1]
  expect_equal(segments$y[order(segments$x)], unname(weights[weights != 0]))
  expect_match(get_rendered_text(plot), "4 variables of y", all = FALSE)
})

test_that("one fit per chromosome gets a track on a common axis", {
  fits <- cca_list(lapply(split(gene_positions, ~chromosome), function(rows) {
    cca_fit(lipids, genes[, rows$variable], "sparse_pls", cca_keep(y = 4))
  }))
  plot <- autoplot(fits, "genome", positions = list(y = gene_positions))
  segments <- get_rendered_layer(plot, "GeomSegment")
  expect_equal(as.vector(table(segments$PANEL)), rep(4, 3))
  weights <- cca_weights(fits$chrX)$y[, 1]
  track <- segments[segments$PANEL == match("chrX", names(fits)), ]
  expect_equal(
    track$y, unname(weights[colnames(genes)[track$x]]) / max(abs(weights))
  )
})

test_that("the columns of `positions` are matched by prefix", {
  get_plot_data <- function(table) {
    suppress_ccalab_messages(autoplot(fit, "genome", positions = table))$data
  }
  renamed <- setNames(gene_positions, c("probe", "Chr", "position_kb"))
  expect_equal(get_plot_data(renamed), get_plot_data(gene_positions))
})

test_that("invalid `positions` are an error", {
  expect_positions_error <- function(positions, ...) {
    expect_ccalab_error(autoplot(fit, "genome", positions = positions), ...)
  }
  table <- gene_positions
  expect_positions_error(NULL, "argument", "positions")
  expect_positions_error(table[1:2], "annotation", "position")
  expect_positions_error(list(x = table), "annotation", "none")
  expect_positions_error(transform(table, position = "1,5"), "text", "1,5")
  expect_positions_error(
    rbind(table, transform(table, position = 1)), "annotation"
  )
})

test_that("plots render one pair, one variable and names with markup", {
  y <- genes[, 1:4]
  colnames(y) <- c(markup, strrep("long", 20), "two\nlines", "`{x}`")
  positions <- data.frame(
    variable = colnames(y), chromosome = 1, position = 1:4
  )
  for (method in names(default_test_penalties)) {
    penalty <- default_test_penalties[[method]] / 10
    fit <- cca_fit(lipids[, 2], y, method, penalty, 1)
    types <- c("loadings", "heatmap", if (method == "graphical") "network")
    for (type in types) expect_rendered_text(autoplot(fit, type), markup)
  }
  plot <- autoplot(fit, "genome", positions = list(y = positions))
  expect_rendered_text(plot, "Position on chromosome 1")
})

test_that("any other list is a patchwork of its elements' plots", {
  fits <- cca_list(stats::setNames(list(fit, fit), c(markup, "other")))
  for (type in c("weights", "heatmap")) {
    expect_rendered_text(autoplot(fits, type, top = 2), names(fits))
  }
  expect_ccalab_error(autoplot(fits, "decay"), "argument", "In element")
})
