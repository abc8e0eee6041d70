fit <- cca_fit(lipids, genes, "ridge", 0.1)

# In genomic order, chromosome 2 precedes 10 and X.
ordered_genes <- gene_positions$variable[order(rep(c(2, 1, 3), 40))]

test_that("a view with positions is in genomic order, and the other is not", {
  positions <- gene_positions[120:1, ]
  plot <- autoplot(fit, "heatmap", top = 15, positions = positions)
  by_loading <- autoplot(fit, "heatmap", top = 15)
  x <- plot[[1]]$data$variable
  y <- plot[[2]]$data$variable
  expect_equal(x, by_loading[[1]]$data$variable)
  expect_equal(y, intersect(ordered_genes, by_loading[[2]]$data$variable))
  expect_equal(plot[[5]]$data$correlation, c(cor(lipids[, x], genes[, y])))
  bars <- get_rendered_layer(plot[[2]], "GeomCol")
  expect_equal(bars$xmin + bars$xmax, unname(cca_weights(fit)$y[y, 1]))
  expect_rendered_text(plot, y)
})

test_that("`positions` that locate no variable are an error", {
  expect_ccalab_error(
    autoplot(fit, "heatmap", positions = mouse_liver$positions), "annotation",
    "none of the variables"
  )
})

test_that("many variables are labelled by chromosome, those without one last", {
  annotated <- cca_fit(
    lipids, genes, "ridge", 0.1,
    variables = list(y = gene_positions[-1, ])
  )
  plot <- autoplot(annotated, "heatmap", top = 120)
  unlocated <- gene_positions$variable[1]
  expect_equal(
    plot[[2]]$data$variable, c(setdiff(ordered_genes, unlocated), unlocated)
  )
  expect_equal(
    get_rendered_layer(plot[[5]], "GeomHline")$yintercept,
    c(40, 79, 119, 120) + 0.5
  )
  expect_rendered_text(plot, c("2", "10", "X", "y, by chromosome"))
  expect_equal(
    autoplot(annotated, "heatmap", positions = FALSE)$data,
    autoplot(fit, "heatmap")$data
  )
})

get_largest_names <- function(values, count) {
  names(sort(-abs(values)))[seq_len(count)]
}

test_that("the heatmap has the largest loadings, and weights in its margins", {
  plot <- autoplot(fit, "heatmap", pairs = 2, top = 7)
  x <- plot[[1]]$data$variable
  y <- plot[[2]]$data$variable
  loadings <- cor(genes, cca_variates(fit)$y)[, 2]
  weights <- cca_weights(fit)$y[, 2]
  expect_setequal(y, get_largest_names(loadings, 7))
  expect_false(setequal(y, get_largest_names(weights, 7)))
  expect_rendered_text(plot + ggplot2::labs(x = "Lipids"), c(x, y))
  expect_equal(plot$data$correlation, c(cor(lipids[, x], genes[, y])))
  bars <- get_rendered_layer(plot[[2]], "GeomCol")
  expect_equal(bars$xmin + bars$xmax, unname(weights[y]))
})

test_that("a sparse fit's selected variables come before the others", {
  sparse <- cca_fit(lipids, genes, "sparse", 0.08)
  selected <- names(which(cca_weights(sparse)$y[, 1] != 0))
  loadings <- cor(genes, cca_variates(sparse)$y)[, 1]
  plot <- autoplot(sparse, "heatmap", top = length(selected) + 2)
  others <- loadings[!names(loadings) %in% selected]
  expect_setequal(
    plot[[2]]$data$variable, c(selected, get_largest_names(others, 2))
  )
})

test_that("with a variable test, heatmaps have only significant variables", {
  withr::local_seed(1)
  tuned <- suppress_ccalab_messages(
    cca_tune(lipids, genes, "ridge", 0.1, repeats = 1)
  )
  test <- cca_test(tuned, permutations = 39, candidates = "all")
  variables <- cca_test_variables(tuned, test)
  significant <- variables$variable[variables$significant]
  expect_lt(length(significant), 141)
  plot_all <- function(type) {
    autoplot(cca_best(tuned), type, top = 200, variable_test = variables)
  }
  plot <- plot_all("heatmap")
  expect_setequal(
    c(plot[[1]]$data$variable, plot[[2]]$data$variable), significant
  )
  expect_setequal(plot_all("sample_heatmap")$data$variable, significant)

  variables$significant[variables$view == "y"] <- FALSE
  expect_ccalab_error(plot_all("heatmap"), "argument", "variable in \"y\"")
  expect_equal(levels(plot_all("sample_heatmap")$data$view), "x")
  variables$significant <- FALSE
  expect_condition_snapshot(plot_all("sample_heatmap"))
})

test_that("a dendrogram has hclust()'s heights, and no crossing branches", {
  withr::local_seed(1)
  for (row_count in c(2, 3, 17, 40)) {
    values <- matrix(rnorm(row_count * 4), row_count)
    scores <- rnorm(row_count)
    clusters <- cluster_rows(values, scores, NULL)
    tree <- hclust(dist(values), "ward.D2")
    segments <- clusters$segments
    expect_equal(sort(unique(segments$end_height)), tree$height)
    expect_setequal(segments$position[segments$height == 0], 1:row_count)
    # In a dendrogram's order, each cluster of every cut is one run of leaves.
    for (count in seq_len(row_count)) {
      expect_length(rle(cutree(tree, count)[clusters$order])$lengths, count)
    }
    halves <- as_factor_in_order(cutree(tree, 2)[clusters$order])
    expect_false(is.unsorted(tapply(scores[clusters$order], halves, mean)))
  }
})

test_that("the sample heatmap has standardised values under annotations", {
  sheet <- data.frame(nutrimouse$samples, row.names = "sample")
  sheet <- cbind(sheet[c("diet", "genotype")], age = sin(1:40))
  fit <- cca_fit(
    name_nutrimouse_views(),
    method = "ridge", penalty = 0.1, samples = sheet
  )
  plot <- autoplot(fit, "sample_heatmap", 1:2, top = 4, colour = names(sheet))
  tiles <- plot$data
  expected <- scale(cbind(lipids, genes))
  expect_equal(tiles$value, expected[cbind(tiles$sample, tiles$variable)])
  loadings <- cor(genes, cca_variates(fit)$genes[, 1:2])
  expect_setequal(
    tiles$variable[tiles$view == "genes"],
    c(apply(loadings, 2, get_largest_names, 4))
  )
  samples <- tiles$sample[1:40]
  for (index in 1:3) {
    expect_equal(
      as.vector(plot[[index + 1]]$data$value), as.vector(sheet[samples, index])
    )
  }
  fills <- lapply(2:3, function(index) {
    get_rendered_layer(plot[[index]], "GeomTile")$fill
  })
  expect_length(unique(unlist(fills)), 5 + 2)
  expect_rendered_text(plot, c(samples, tiles$variable, names(sheet)))
  expect_equal(
    autoplot(fit, "sample_heatmap", 1:2, top = 4, colour = sheet)[[3]]$data,
    plot[[3]]$data
  )
})

test_that("values are prepared as the fit's, and are NA for an absent view", {
  views <- list(a = lipids[-1, ], b = cbind(genes[, 1:9], constant = 1))
  fit <- suppress_ccalab_messages(cca_fit(
    c(views[2:1], list(c = genes[, 10:19])),
    method = method_ridge("spearman"), penalty = 0.1, missing = "impute"
  ))
  values <- cca_values(fit)
  expect_equal(c(values$a[-1, ]), c(scale(apply(views$a, 2, rank))))
  expect_true(all(is.na(values$a[1, ])))
  expect_equal(unname(values$b[, "constant"]), numeric(40))
  expect_equal(
    cca_values(fit, c = colnames(genes)[12:11]), list(c = values$c[, 3:2])
  )
  expect_ccalab_error(cca_values(fit, a = "none"), "columns", "none")
  expect_rendered_text(autoplot(fit, "sample_heatmap"), "40 samples")
})
