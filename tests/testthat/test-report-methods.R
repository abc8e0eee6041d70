skip_if_not_installed("htmltools")

views <- nutrimouse[c("lipids", "genes")]
samples <- nutrimouse$samples

tune_quickly <- function(...) {
  suppress_ccalab_messages(cca_tune(..., pairs = 2, repeats = 1))
}

get_methods_text <- function(...) {
  get_tag_text(render_methods_section(build_report(...)))
}

test_that("the methods section has the settings and sources of each step", {
  withr::local_seed(1)
  tuned <- tune_quickly(
    views,
    method = "ridge", penalty = c(0.1, 0.9), samples = samples,
    outcome = "genotype", design = 0.3
  )
  test <- cca_test(tuned, 19, level = 0.2, candidates = "all")
  fit <- cca_best(tuned, criterion = "balanced_error", rule = "one_se")
  text <- get_methods_text(
    tuned, test, cca_assess(fit, level = 0.9), fit,
    cca_test_variables(fit, test, 0.05), cca_bootstrap(fit, 7, 0.8)
  )
  expect_contains_text(text, c(
    "40 samples", "lipids (21 variables)", "wt (n = 20)",
    "0.3 for lipids\u2013genes", "2 settings from 0.1 to 0.9",
    "5-fold cross-validation, stratified", "balanced error rate of linear",
    "within one standard error", "level 0.2 with 19 permutations per edge",
    "over 3 edges", "Confidence intervals (90%)", "discovery rate of 0.05",
    "replacement 7 times", "Percentile intervals (80%)"
  ))
  citations <- regmatches(text, gregexpr("\\([^()]+ \\d{4}\\)", text))[[1]]
  references <- regmatches(text, gregexpr("\\(\\d{4}\\)", text))[[1]]
  expect_setequal(sub(".* ", "(", citations), references)
  expect_contains_text(text, c(
    "Tenenhaus M (2011)", "Holm S (1979)", "Hochberg Y (1995)",
    "Wilson EB (1927)"
  ))
  expect_no_match(text, "NULL|NA\\b|character\\(|cca_|Suo|Witten")
})

test_that("the methods section describes structured weights and given folds", {
  variables <- list(
    lipids = data.frame(variable = colnames(views$lipids), set = 1:3),
    genes = data.frame(
      variable = colnames(views$genes), chromosome = 1, position = 1:120
    )
  )
  method <- method_sparse_pls(
    structure = c(lipids = "group", genes = "fused"), smoothing = 3
  )
  tuned <- tune_quickly(
    views,
    method = method, penalty = 0.4, variables = variables, folds = list(1:12)
  )
  expect_contains_text(get_methods_text(tuned), c(
    "weights of genes were smoothed", "(Tibshirani et al. 2005) of 3 times",
    "variables of lipids were selected in predefined sets", "Lin Y (2006)",
    "The penalty was 0.4.", "1 given set of 12 held-out samples"
  ))
})

test_that("every criterion has its own description", {
  withr::local_seed(1)
  tune_outcome <- function(outcome) {
    tune_quickly(views, method = "ridge", penalty = 0.5, outcome = outcome)
  }
  for (tuned in lapply(list(samples$diet, sin(1:40)), tune_outcome)) {
    phrases <- vapply(get_all_criteria(tuned), describe_score, "", tuned$data)
    expect_equal(anyDuplicated(phrases), 0)
  }
})
