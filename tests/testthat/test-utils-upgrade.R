test_that("results of every released format give their expected outputs", {
  for (format in seq_len(current_format)) {
    results <- read_fixture("results", format)
    expected <- read_fixture("expected", format)
    inputs <- read_fixture("inputs", format)
    expect_named(results, names(expected))
    for (name in names(results)) {
      expect_equal(
        read_outputs(results[[name]], inputs), expected[[name]],
        tolerance = 1e-6, label = paste("format", format, name)
      )
    }
  }
})

test_that("a format 1 result keeps its covariance deflation", {
  results <- read_fixture("results")
  for (fit in results[c("fit_sparse_pls", "fit_resistant", "fit_best")]) {
    expect_output(print(fit), "covariance deflation")
    again <- cca_fit(
      fit$data,
      method = fit$method, penalty = fit$penalty, pairs = 2
    )
    expect_equal(cca_weights(again), cca_weights(fit), tolerance = 1e-5)
  }
  tuned <- upgrade_result(results$tune)
  expect_equal(tuned$plan$methods$resistant$options$deflation, "covariance")
  expect_identical(upgrade_result(tuned), tuned)
})

test_that("a list's elements are migrated, however they got into it", {
  results <- read_fixture("results")
  tests <- results$list_tests["a"]
  tests$b <- results$test
  expect_output(print(tests), "not adjusted")
})

# Calls of every S3 method that a result's class has.
list_method_calls <- function(result, inputs) {
  registered <- getNamespaceInfo("ccalab", "S3methods")
  generics <- registered[registered[, 2] == class(result)[1], 1]
  lapply(stats::setNames(nm = unlist(generics)), function(generic) {
    arguments <- switch(generic, predict = inputs$new, "[" = list(1))
    function(result) do.call(generic, c(list(result), arguments))
  })
}

test_that("every method reads format 1, and refuses a later format", {
  withr::local_pdf(NULL)
  inputs <- read_fixture("inputs")
  for (result in read_fixture("results")) {
    if (inherits(result, c("cca_keep", "cca_control"))) next
    later <- set_format(result, current_format + 1L)
    for (call_method in list_method_calls(result, inputs)) {
      expect_no_error(
        capture.output(suppress_ccalab_messages(call_method(result)))
      )
      expect_ccalab_error(call_method(later), "format", "newer ccalab")
    }
  }
})

test_that("every function reads format 1, and refuses a later format", {
  withr::local_seed(1)
  results <- read_fixture("results")
  fit <- results$fit_best
  calls <- list(
    data = list(
      function(data) cca_fit(data, penalty = 0.1),
      function(data) cca_tune(data, method = "ridge", folds = 3)
    ),
    method = list(function(method) cca_fit(lipids, genes, method, 0.1)),
    fit_graphical = list(cca_precision, cca_links),
    fit_best = list(
      cca_weights, cca_variates, cca_loadings, cca_correlations, cca_assess,
      cca_cross_correlations, cca_biplot, cca_list, model_bootstrap,
      function(fit) cca_bootstrap(fit, 5), function(fit) cca_test(fit, 19),
      function(fit) cca_test(list(fit), 19),
      function(other) cca_register(other, fit),
      function(other) cca_register(fit, other),
      function(other) cca_overlap(other, fit),
      function(other) cca_distance(list(fit, other)),
      function(fit) cca_oracle(fit, results$model_bootstrap)
    ),
    tune = list(
      cca_best, cca_extract, cca_assess, cca_distance,
      function(tuned) cca_test(tuned, 19)
    ),
    model_bootstrap = list(
      function(model) cca_simulate(model, 3),
      function(model) cca_oracle(fit, model)
    )
  )
  for (name in names(calls)) {
    for (call_function in calls[[name]]) {
      expect_no_error(suppress_ccalab_messages(call_function(results[[name]])))
      expect_ccalab_error(
        call_function(set_format(results[[name]], 99L)), "format"
      )
    }
  }
})

test_that("a report takes a format 1 test only if its sums match", {
  skip_if_not_installed("htmltools")
  results <- read_fixture("results")
  file <- withr::local_tempfile(fileext = ".html")
  write_report <- function(tuned, ...) cca_report(tuned, file, ...)
  expect_warning(
    write_report(results$tune, results$test, cca_assess(results$tune)),
    class = "ccalab_warning_provenance"
  )
  expect_match(readLines(file), "19 permutations", all = FALSE)
  results$tune$data$y <- 2 * results$tune$data$y
  expect_ccalab_error(
    write_report(results$tune, results$test), "argument", "other data"
  )
  expect_ccalab_error(
    write_report(results$tune, assessment = results$assessment_nested),
    "argument"
  )
  expect_ccalab_error(write_report(set_format(results$tune, 99L)), "format")
})

test_that("saved models and sparse tables work in a new R process", {
  file <- withr::local_tempfile()
  sparse <- Matrix::Matrix(lipids, sparse = TRUE)
  saveRDS(list(model_pairs(10, 10), sparse), file)
  read_saved <- sprintf("saved <- readRDS(%s)", deparse(file))
  expect_equal(
    run_in_new_process(read_saved, "cat(dim(cca_simulate(saved[[1]], 5)$x))"),
    "5 10"
  )
  expect_equal(
    run_in_new_process(
      read_saved, "cat(dim(cca_data(saved[[2]], nutrimouse$genes)$x))"
    ),
    "40 21"
  )
})
