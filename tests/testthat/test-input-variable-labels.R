# Two probes share a label, and one has none.
probes <- data.frame(
  variable = colnames(lipids),
  label = c("SCD1", "SCD1", NA, paste("Fat", 4:21))
)
data <- cca_data(
  list(lipids = lipids[, 1:3], genes = genes[, 1:20]),
  variables = list(lipids = probes)
)
fit <- cca_fit(data, method = "ridge", penalty = 0.1, pairs = 1)
results <- withr::with_seed(1, list(
  fit = fit, bootstrap = cca_bootstrap(fit, 10),
  variable_test = cca_test_variables(fit, cca_test(fit, 19), level = 0.5)
))
shown <- c("SCD1 (C14.0)", "SCD1 (C16.0)", "C18.0")

test_that("tables have `label` after `variable`, only if the data have one", {
  tables <- c(
    lapply(results, tidy),
    list(summary(fit)$leading, summary(results$bootstrap)$leading)
  )
  for (table in tables) {
    expect_equal(names(table)[1:3], c("view", "variable", "label"))
    expect_equal(
      table$label, sub("^C1[46][.]0$", "SCD1", table$variable)
    )
  }
  expect_false("label" %in% names(tidy(cca_fit(lipids, genes, "ridge", 0.1))))
})

test_that("printouts and plots add the name to a label that is repeated", {
  printed <- list(
    summary(fit), summary(results$bootstrap), results$variable_test
  )
  for (result in printed) {
    for (label in shown) expect_output(print(result), label, fixed = TRUE)
  }
  plots <- list(
    autoplot(fit, "weights"), autoplot(results$bootstrap),
    autoplot(results$variable_test)
  )
  for (plot in plots) expect_rendered_text(plot, shown)
})

test_that("a label that is another variable's name is not ambiguous", {
  expect_equal(make_variable_labels(c("a", "b"), c("b", NA)), c("b (a)", "b"))
})

test_that("labels that differ only in the middle stay distinct if shortened", {
  labels <- paste0(strrep("a", 40), c(1, 2, 1), strrep("b", 40))
  shortened <- shorten_labels(labels)
  expect_equal(match(shortened, shortened), c(1, 2, 1))
  expect_lt(max(nchar(shortened)), 40)
})

test_that("the pathways that a composition keeps have their own labels", {
  table <- hmp2$variables$pathways
  expect_equal(table$variable, colnames(hmp2$pathways))
  expect_equal(anyDuplicated(table$label), 0)
  expect_no_match(table$label, "_|  ")
  views <- lapply(hmp2[c("pathways", "metabolites")], cca_composition, 0.9)
  data <- suppress_ccalab_messages(cca_data(views, variables = hmp2$variables))
  kept <- data$variables$pathways
  expect_equal(kept$variable, colnames(views$pathways))
  expect_lt(nrow(kept), nrow(table))
  expect_equal(
    kept$label[kept$variable == "VALSYN_PWY_L_valine_biosyn"],
    "L-valine biosynthesis"
  )
})
