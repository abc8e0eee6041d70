test_that("a test stops at the first pair's 50th hit", {
  withr::local_seed(2)
  fit <- fit_views(sample_shared_factors(0, 48))
  test <- cca_test(fit)
  null <- test$null[, 1, "statistic"]
  last_hit_indices <- vapply(tidy(test)$statistic, function(statistic) {
    which(null >= statistic)[50]
  }, 0L)
  expect_equal(test$permutations, last_hit_indices[1])
  expect_lt(test$permutations, 500)
  expect_equal(tidy(test)$p_value, 50 / last_hit_indices)
  expect_output(print(test), "stopped\\s+early")
  expect_equal(cca_test(fit, 499, procedure = "per_rank")$permutations, 499)
})

test_that("a significant first pair uses every permutation", {
  withr::local_seed(1)
  test <- cca_test(fit_views(sample_shared_factors(1, 60)), 299)
  is_hit <- test$null[, 1, "statistic"] >= tidy(test)$statistic[3]
  expect_equal(test$permutations, 299)
  expect_equal(tidy(test)$p_value[c(1, 3)], c(1 / 300, 50 / which(is_hit)[50]))
})

test_that("sequential p-values are uniform under the null", {
  withr::local_seed(1)
  p_values <- replicate(4000, compute_p_value(runif(199) < runif(1), 50))
  levels <- c(0.01, 0.05, 0.25, 0.5, 0.8)
  expect_within(stats::ecdf(p_values)(levels), levels, 0.025)
})

test_that("with one pair per test, the adjustment equals Holm's", {
  p_values <- c(0.04, 0.001, 0.3, 0.02)
  expect_equal(
    unlist(adjust_p_values(as.list(p_values), 4)), p.adjust(p_values)
  )
  expect_equal(
    unlist(adjust_p_values(list(0.01, 0.02), 5)), p.adjust(1:2 / 100, n = 5)
  )
})

test_that("a test stays in the multiplicity count until its last pair", {
  expect_equal(
    adjust_p_values(list(c(0.01, 0.5), c(0.03, 0.04)), 2),
    list(c(0.02, 0.5), c(0.06, 0.08))
  )
})
