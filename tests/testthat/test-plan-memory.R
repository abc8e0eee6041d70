test_that("a table above the memory limit is an error while still sparse", {
  huge <- Matrix::sparseMatrix(1:3, 1:3, x = 1, dims = c(1e5, 1e5))
  expect_ccalab_error(
    cca_fit(huge, huge, "ridge", 0.1), "memory", "GB.*variables"
  )
  expect_ccalab_error(cca_tune(huge, huge), "memory")
  expect_ccalab_error(cca_composition(huge), "memory")
  expect_ccalab_error(
    predict(cca_fit(lipids, genes, "ridge", 0.1), huge), "memory"
  )
  expect_ccalab_error(graphical_lasso(huge, 0.1), "memory")
})

test_that("the memory error names a method whose workspace is too large", {
  data <- sample_views(1, n = 10, q = 40000)
  expect_ccalab_error(
    fit_views(data, "graphical"), "memory", "GB.*other than graphical"
  )
})

test_that("the memory error names a count that is too large", {
  fit <- cca_fit(lipids, genes, "ridge", 0.1)
  expect_ccalab_error(
    cca_tune(lipids, genes, repeats = 1e9), "memory", "repeats"
  )
  expect_ccalab_error(cca_test(fit, 2e9), "memory", "permutations")
  expect_ccalab_error(cca_bootstrap(fit, 1e8), "memory", "resamples")
  expect_ccalab_error(model_regression(1e6, 1e3), "memory", "variables")
  for (model in list(model_pairs, model_graph, model_blocks)) {
    expect_ccalab_error(model(2e9, 2e9), "memory", "variables")
  }
  wide <- sample_views(1, n = 10, p = 5000, q = 5000)
  expect_ccalab_error(
    cca_tune(wide$x, wide$y, "sparse_pls", cca_keep(1:5000, 1:5000), folds = 2),
    "memory", "cca_keep"
  )
  batch <- data.frame(batch = factor(paste0("b", rep(1:25000, 4))))
  expect_ccalab_error(cca_data(batch, sin(1:1e5)), "memory", "batch")
})

test_that("the limit comes from the control, or else from the option", {
  small <- cca_control(max_memory = 1e4)
  expect_ccalab_error(graphical_lasso(diag(100), 0.1, small), "memory", "10 kB")
  withr::local_options(ccalab.max_memory = 1e4)
  expect_ccalab_error(cca_data(lipids, genes), "memory")
  large <- cca_control(max_memory = Inf)
  expect_silent(cca_fit(lipids, genes, "ridge", 0.1, control = large))
})

test_that("workspace sizes follow each solver's storage thresholds", {
  get_size <- function(name, n, p, q) {
    cpp_compute_method_resources(name, n, c(p, q), FALSE)$workspace_size
  }
  svd_size <- 6 * (20^2 + 50^2)
  expect_equal(get_size("ridge", 50, 20, 3000), svd_size)
  expect_equal(get_size("sparse", 50, 20, 3000), svd_size + 2 * 20 * 3000)
  expect_equal(get_size("graphical", 50, 500, 1500), 6 * 2000^2)
  large_size <- 6 * 2000^2 + 5 * 1000^2
  expect_equal(get_size("graphical", 150, 1000, 2000), large_size + 3 * 3000^2)
  expect_equal(get_size("graphical", 149, 1000, 2000), large_size + 3000^2)
  expect_equal(
    get_size("imbalanced", 50, 3000, 20),
    6 * (20^2 + 50^2) + 1500^2 + 40 * 20 * 50
  )
  for (name in c("sparse_pls", "resistant")) {
    expect_equal(get_size(name, 50, 100, 100), 2 * 100^2)
    expect_equal(get_size(name, 49, 100, 100), 49^2)
  }
})

test_that("one fit has threads only if it is imbalanced or a large graph", {
  list_threaded_methods <- function(counts) {
    Filter(function(name) {
      cpp_compute_method_resources(name, 50, counts, FALSE)$uses_threads
    }, names(method_registry))
  }
  expect_equal(list_threaded_methods(c(1000, 1000)), "imbalanced")
  expect_equal(
    list_threaded_methods(c(1000, 1001)), c("graphical", "imbalanced")
  )
})
