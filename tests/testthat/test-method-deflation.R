test_that("by default a later pair does not repeat an earlier one", {
  for (name in c("sparse_pls", "resistant")) {
    compute_max_overlap <- function(...) {
      fit <- cca_fit(lipids, genes, make_method(name, ...), cca_keep(8, 20))
      max(abs(cor(cca_variates(fit)$x) - diag(3)))
    }
    expect_gt(compute_max_overlap(deflation = "covariance"), 0.5)
    expect_lt(compute_max_overlap(), 0.4)
  }
})

test_that("a pair that overlaps the first with opposite signs is scored", {
  withr::local_seed(1)
  sample_overlapping_views <- function(n) {
    factors <- sample_white_noise(n, 2)
    lapply(c(x = 0.8, y = -0.8), function(overlap) {
      loadings <- cbind(c(1, 0), c(overlap, 0.6))[, rep(1:2, c(10, 5))]
      factors %*% loadings + 0.3 * sample_white_noise(n, 15)
    })
  }
  data <- sample_overlapping_views(200)
  cohort <- sample_overlapping_views(200)
  for (search in c("joint", "per_pair")) {
    tuned <- cca_tune(
      data$x, data$y, "sparse_pls", cca_keep(5, 5),
      pairs = 2, search = search
    )
    expect_gt(min(cca_correlations(cca_best(tuned))), 0)
    expect_gt(summary(tuned)$best$captured, 1.6)
    expect_gt(min(cca_assess(tuned)$correlation), 0.8)
    expect_gt(min(cca_assess(tuned, cohort$x, cohort$y)$correlation), 0.8)
    test <- suppress_ccalab_messages(cca_test(tuned, 19, candidates = "all"))
    expect_equal(test$real, 2)
  }
})

test_that("projection ends the pairs at the rank of the cross-covariance", {
  data <- sample_views(1)
  data$y <- data$y[, 1:2] %*% rbind(1:6, c(2, -1, 3, 0, 1, -2))
  for (name in c("sparse_pls", "resistant")) {
    method <- make_method(name, "pearson")
    expect_message(
      fit_views(data, method, penalty = 0.3, pairs = 5), "Found 2 of the 5"
    )
  }
})

test_that("a method prints a deflation other than the default", {
  expect_output(
    print(method_resistant(deflation = "covariance")), "covariance deflation"
  )
  expect_ccalab_error(
    method_sparse_pls(deflation = "none"), "argument", "deflation"
  )
})
