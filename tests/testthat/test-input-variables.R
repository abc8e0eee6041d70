fats <- data.frame(
  variable = colnames(lipids), label = paste("Fat", 1:21),
  family = rep(c("a", "b", "c"), 7), chromosome = rep(1:3, each = 7),
  position = 1:21
)
views <- list(lipids = lipids, genes = genes)
fit <- cca_fit(
  views,
  method = "graphical", penalty = 0.3, variables = list(lipids = fats[21:1, ])
)

# Every axis label and point label of `plot`.
get_plot_labels <- function(plot) {
  built <- ggplot2::ggplot_build(plot)
  unlist(c(
    lapply(built$layout$panel_params, function(panel) {
      c(panel$x$get_labels(), panel$y$get_labels())
    }),
    lapply(built$data, `[[`, "label")
  ))
}

test_that("variables are matched by a column or by row names, in any order", {
  tables <- list(
    fats[21:1, ], rbind(fats, fats, transform(fats[1, ], variable = "other")),
    with_row_names(fats[-1], fats$variable), fats[c(2:5, 1)],
    stats::setNames(
      fats, c("lipid", "Label", "family", "CHROMOSOME", "position")
    )
  )
  for (table in tables) {
    for (variables in list(table, list(lipids = table))) {
      data <- cca_data(views, variables = variables)
      expect_equal(data$variables, list(lipids = fats, genes = NULL))
    }
  }
  data <- cca_data(views, variables = fats[-2, ])
  expect_equal(data$variables$lipids$label, replace(fats$label, 2, NA))
})

test_that("a table without a match, or with conflicting rows, is an error", {
  expect_ccalab_error(
    cca_data(views, variables = list(genes = fats)), "annotation",
    "genes.*X36b4"
  )
  expect_ccalab_error(
    cca_data(views, variables = rbind(fats, transform(fats, position = 0))),
    "annotation", "C14.0"
  )
  expect_ccalab_error(cca_data(views, variables = list(fat = fats)), "argument")
})

test_that("plots show labels, and names where there is no label", {
  withr::local_seed(1)
  plots <- list(
    autoplot(fit, "weights"), autoplot(fit, "heatmap")[[5]],
    autoplot(fit, "network"), cca_biplot(fit), autoplot(cca_bootstrap(fit, 5))
  )
  for (plot in plots) {
    labels <- get_plot_labels(plot)
    expect_true(any(labels %in% fats$label))
    expect_false(any(labels %in% fats$variable))
  }
  bars <- plots[[1]]$data
  expect_equal(
    bars$variable_label,
    ifelse(
      bars$view == "lipids", fats$label[match(bars$variable, fats$variable)],
      bars$variable
    )
  )
})

test_that("colours and positions come from the fit's variables", {
  expect_equal(
    cca_biplot(fit, colour = "family")$data,
    cca_biplot(fit, colour = list(lipids = fats[c("variable", "family")]))$data
  )
  expect_equal(
    autoplot(fit, "genome")$data,
    autoplot(fit, "genome", positions = list(lipids = fats))$data
  )
  expect_ccalab_error(
    cca_biplot(fit, colour = "set"), "annotation", "set.*family"
  )
})

test_that("plots show the part of a lineage that tells it apart", {
  lineages <- paste0("k__Bacteria; p__Firmicutes; c__Clostridia; ", c(
    "f__Lachnospiraceae; g__Blautia", "f__Lachnospiraceae; g__uncultured",
    "f__Ruminococcaceae; g__uncultured", "f__Veillonellaceae; g__"
  ))
  expected <- c(
    "g__Blautia", "f__Lachnospiraceae g__uncultured",
    "f__Ruminococcaceae g__uncultured", "f__Veillonellaceae"
  )
  spellings <- list(lineages, gsub("; ", "|", lineages), make.names(lineages))
  for (names in spellings) {
    x <- `colnames<-`(lipids[, 1:5], c(names, "TP53|7157"))
    plot <- autoplot(cca_fit(x, genes, "ridge", 0.3, 1), "weights")
    expect_true(all(c(expected, "TP53|7157") %in% get_plot_labels(plot)))
  }
})
