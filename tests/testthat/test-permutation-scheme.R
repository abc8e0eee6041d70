three_folds <- split(1:48, rep(1:3, each = 16))

# Means of 2 or 4 ranks are exact, so the package and the oracle get equal ties.
subject <- rep(1:15, rep(c(2, 2, 4, 4, 4), 3))

# The first permutation of a ridge test, with its null `statistic`.
run_first_permutation <- function(data, correlation = "pearson", ...,
                                  strata = NULL) {
  tuned <- suppress_ccalab_messages(cca_tune(
    data$x, data$y, method_ridge(correlation), 0.3,
    pairs = 1, folds = three_folds, groups = subject, ...
  ))
  scheme <- make_permutation_scheme(tuned$data, tuned$plan$folds, strata, NULL)
  test <- withr::with_seed(3, suppress_ccalab_messages(
    cca_test(tuned, 19, strata = strata, candidates = "all")
  ))
  permutation <- withr::with_seed(3, sample_permutation(scheme))
  expect_setequal(permutation$signs, c(-1, 1))
  expect_equal(permutation$signs, stats::ave(permutation$signs, subject))
  c(permutation, statistic = unname(test$null[1, 1, "statistic"]))
}

compute_group_means <- function(values) {
  compute_mean <- function(column) mean(column, na.rm = TRUE)
  apply(values, 2, function(column) {
    stats::ave(column, subject, FUN = compute_mean)
  })
}

apply_permutation <- function(values, permutation) {
  means <- compute_group_means(values)
  rows <- permutation$rows
  means[rows, ] + permutation$signs * (values - means)[rows, ]
}

test_that("blocks keep their row order, and are permuted within their class", {
  for (seed in 1:20) {
    withr::local_seed(seed)
    unit_indices <- sample(rep(1:20, sample(1:3, 20, replace = TRUE)))
    strata <- factor(sample(2, length(unit_indices), replace = TRUE))
    permutation <- sample_row_permutation(
      make_exchangeable_blocks(unit_indices, strata)
    )
    blocks <- unname(split(seq_along(unit_indices), unit_indices))
    expect_setequal(lapply(blocks, function(rows) permutation[rows]), blocks)
    expect_identical(strata[permutation], strata)
  }
})

test_that("the allowed permutations are sampled uniformly", {
  withr::local_seed(1)
  blocks <- make_exchangeable_blocks(c(1, 1, 2, 2, 3, 3, 4, 5, 6, 6, 6), NULL)
  expect_equal(count_block_permutations(blocks), 12)
  expect_equal(count_movable_blocks(blocks), 5)
  counts <- table(replicate(1200, toString(sample_row_permutation(blocks))))
  expect_length(counts, 12)
  expect_gt(chisq.test(counts)$p.value, 0.01)
})

test_that("105 of HMP2's 106 subjects are exchangeable with another", {
  data <- lapply(load_hmp2_views(), function(view) view[, 1:5])
  fit <- fit_views(data, groups = hmp2$samples$subject)
  withr::local_seed(1)
  expect_match(describe_test_null(cca_test(fit, 19)), "105 of 106")
})

test_that("large strata become covariates, and small ones are centred", {
  data <- sample_views(1, n = 48)
  tuned <- suppress_ccalab_messages(
    cca_tune(data$x, data$y, "ridge", 0.3, folds = three_folds)
  )
  run_stratified_test <- function(strata) {
    withr::local_seed(1)
    suppress_ccalab_messages(
      cca_test(tuned, 19, strata = strata, candidates = "all")
    )
  }

  batch <- rep(1:3, 16)
  test <- run_stratified_test(batch)
  expected <- compute_ridge_statistic_oracle(
    data, three_folds, 0.3, 3,
    covariates = list(batch == 2, batch == 3)
  )
  expect_within(tidy(test)$statistic, expected, 1e-8)
  expect_match(describe_test_null(test), "indicators")

  matched_set <- rep(1:24, 2)
  test <- run_stratified_test(matched_set)
  new_folds <- withr::with_seed(1, suppress_ccalab_messages(cca_tune(
    data$x, data$y, "ridge", 0.3,
    folds = 3, repeats = 1, groups = matched_set
  )))$plan$folds$held_out
  expected <- compute_ridge_statistic_oracle(
    data, new_folds, 0.3, 3, matched_set,
    groups = matched_set
  )
  expect_within(tidy(test)$statistic, expected, 1e-8)
  expect_match(describe_test_null(test), "small")
})

test_that("`strata` has a label for each row of the first view as supplied", {
  data <- sample_views(1, n = 48)
  batch <- rep(1:2, 24)
  run_stratified_test <- function(x, strata) {
    fit <- suppress_ccalab_messages(
      cca_fit(x, data$y, "ridge", 0.3, missing = "drop")
    )
    tidy(withr::with_seed(1, cca_test(fit, 19, strata = strata)))
  }
  expect_identical(
    run_stratified_test(replace(data$x, 1, NA), batch),
    run_stratified_test(data$x[-1, ], batch[-1])
  )
})

test_that("groups' deviations get random signs, after ranking", {
  data <- lapply(sample_views(1, n = 48), exp)
  data$y[c(4, 65)] <- NA
  for (is_within in c(FALSE, TRUE)) {
    for (correlation in c("pearson", "spearman")) {
      permutation <- run_first_permutation(
        data, correlation,
        within = is_within, missing = "impute"
      )
      expect_equal(all(permutation$rows == 1:48), is_within)
      is_ranked <- correlation == "spearman"
      y <- if (is_ranked) apply(data$y, 2, rank, na.last = "keep") else data$y
      permuted <- list(x = data$x, y = apply_permutation(y, permutation))
      expect_within(permutation$statistic, compute_ridge_statistic_oracle(
        permuted, three_folds, 0.3, 1, subject,
        spearman = is_ranked, groups = if (is_within) subject
      ), 1e-7)
    }
  }
})

test_that("the effects of covariates and strata keep their signs", {
  data <- sample_views(1, n = 48)
  is_follow_up <- duplicated(subject)
  data$y <- data$y + 3 * is_follow_up
  expect_null_statistic <- function(permutation, fitted, ...) {
    y <- fitted + apply_permutation(data$y - fitted, permutation)
    expect_within(permutation$statistic, compute_ridge_statistic_oracle(
      list(x = data$x, y = y), three_folds, 0.3, 1, subject,
      covariates = list(is_follow_up), ...
    ), 1e-7)
  }
  fitted <- stats::fitted(stats::lm(data$y ~ is_follow_up))
  expect_null_statistic(
    run_first_permutation(data, covariates = is_follow_up), fitted
  )
  expect_null_statistic(
    run_first_permutation(data, strata = factor(is_follow_up)), fitted
  )
  expect_null_statistic(
    run_first_permutation(data, covariates = is_follow_up, within = TRUE),
    stats::fitted(stats::lm(data$y ~ is_follow_up + factor(subject))) -
      compute_group_means(data$y),
    groups = subject
  )
})

test_that("paired samples give the same p-value in any row order", {
  withr::local_seed(1)
  data <- sample_paired_design(0, effects = c(x = 3, y = 3))
  for (is_within in c(FALSE, TRUE)) {
    for (rows in list(1:60, sample(60))) {
      tuned <- suppress_ccalab_messages(cca_tune(
        data$x[rows, ], data$y[rows, ], "ridge", 0.5,
        pairs = 1, repeats = 1, groups = data$groups[rows], within = is_within
      ))
      expect_equal(tidy(cca_test(tuned, 99))$p_value, 0.01)
    }
  }
})

test_that("too few sign patterns to reach the level cause a warning", {
  withr::local_seed(1)
  fit <- fit_views(sample_views(1), groups = rep(1:5, 8), within = TRUE)
  expect_warning(
    cca_test(fit, 39), "only 16 distinct",
    class = "ccalab_warning_permutations"
  )
})

test_that("a constant null distribution causes a warning", {
  withr::local_seed(1)
  fit <- fit_views(sample_views(1, n = 200), "sparse", penalty = 0.7, pairs = 1)
  expect_warning(
    test <- cca_test(fit, 19), "is constant",
    class = "ccalab_warning_constant_null"
  )
  expect_output(print(test), "is constant")
})
