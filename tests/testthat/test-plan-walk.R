expect_walk_follows_rule <- function(walked, max_stalls) {
  whole <- tune_whole_grids(walked)
  pair_count <- walked$plan$pair_count
  steps <- rev(seq_len(nrow(whole$candidates)))
  step_count <- count_walked_steps(
    get_fold_scores(whole, "captured", pair_count)[, steps],
    whole$cells$pair_count[-1, steps], pair_count, max_stalls
  )
  expect_equal(nrow(walked$candidates), step_count)
  expect_equal(nrow(whole$candidates), count_candidates(walked$plan))
  expected <- tidy(whole)
  expect_equal(
    tidy(walked), utils::tail(expected, nrow(tidy(walked))),
    ignore_attr = "row.names"
  )
  step_count < length(steps)
}

test_that("a graphical walk is the start of its whole grid, up to the stall", {
  has_stopped <- vapply(1:9, function(seed) {
    withr::local_seed(seed)
    data <- sample_shared_factors(seed %% 3)
    walked <- tune_quietly(data, method = "graphical", pairs = 2, repeats = 1)
    expect_walk_follows_rule(walked, 2)
  }, NA)
  expect_gt(sum(has_stopped), 4)
})

test_that("larger graphs stop after one stalled step, and sparse after two", {
  withr::local_seed(1)
  data <- sample_shared_factors(2, n = 160, variable_count = 151)
  data$y <- data$y[, 1:50]
  for (method in c("graphical", "sparse")) {
    walked <- tune_quietly(data, method = method, pairs = 2, folds = 3)
    expect_true(expect_walk_follows_rule(walked, 1 + (method == "sparse")))
  }
})

test_that("only the default grids of slow joint searches are walked", {
  withr::local_seed(1)
  small <- cca_data(sample_shared_factors(1))
  large <- cca_data(sample_shared_factors(1, n = 151, variable_count = 151))
  list_walked <- function(data, penalty = NULL, search = "joint") {
    methods <- as_methods(names(method_registry), NULL)
    folds <- sample_default_folds(data, 1, NULL)
    plan <- suppress_ccalab_messages(
      plan_tuning(data, methods, penalty, 2, folds, search, NULL)
    )
    names(which(find_walked_grids(plan)))
  }
  expect_equal(list_walked(small), "graphical")
  expect_equal(list_walked(large), c("graphical", "sparse"))
  expect_equal(list_walked(large, list(graphical = 1:3 / 10)), "sparse")
  expect_equal(list_walked(large, search = "per_pair"), "graphical")
})

test_that("a walk does not depend on threads, or on keeping training sets", {
  folds <- rep(1:10, 4)
  tune <- function(...) {
    tune_quietly(
      lipids, genes, "graphical",
      folds = folds, control = cca_control(...)
    )
  }
  expected <- tune(threads = 1)
  expect_gt(expected$cells$skipped_count, 0)
  expect_identical(tune(threads = 2), expected)

  small <- cca_control(threads = 1, max_memory = 2.5e6)
  plan <- plan_walk_memory(expected$plan, expected$data, 11, 0, small)
  expect_false(plan$grids$graphical$keeps_training_sets)
  expect_identical(tune(threads = 1, max_memory = 2.5e6), expected)
})

test_that("the best fit of a walk equals the fit at its penalty", {
  tuned <- tune_quietly(lipids, genes, "graphical", folds = paper_fold)
  best <- cca_best(tuned)
  expect_same_fit(best, cca_fit(lipids, genes, "graphical", best$penalty))
  expect_length(
    suppress_ccalab_messages(cca_extract(tuned)),
    sum(tuned$cells$pair_count[1, ] > 0)
  )
})

test_that("a walk ends before the first penalty that exceeds the budget", {
  data <- sample_dense_block()
  folds <- list(1:10)
  tuned <- tune_quietly(data, method = "graphical", pairs = 2, folds = folds)
  penalties <- tuned$plan$grids$graphical$penalties[, 1]
  correlations <- abs(cor(data$y[, -1]))
  costs <- vapply(penalties, function(penalty) {
    1800 * (sum(correlations > penalty) + 64 * 1800)
  }, 0)
  expect_equal(tuned$candidates$penalty_x, penalties[costs < 3e9])
  expect_equal(list_walk_stops(tuned)$reason, "over_budget")
  expect_output(print(tuned), "ended at 0.91, since smaller penalties exceed")
  expect_gt(cca_best(tuned, pairs = 1)$search$score, 0.5)
})

test_that("a walk ends after the first graph that is too dense", {
  data <- sample_dense_block(1400, correlation = 0.905)
  folds <- list(1:4)
  tuned <- tune_quietly(data, method = "graphical", pairs = 2, folds = folds)
  link_counts <- vapply(tuned$cells$fits[1, ], function(fit) {
    sum(fit$precision$i != fit$precision$j)
  }, 0L)
  costs <- 1400 * (40 * link_counts + 64 * 1400)
  expect_equal(list_walk_stops(tuned)$reason, "over_budget")
  expect_equal(costs > 3e9, seq_along(costs) == 1)
})

test_that("a grid that is wholly over the budget leaves the other methods", {
  data <- sample_dense_block(correlation = 0.99)
  tuned <- tune_quietly(
    data,
    method = c("graphical", "ridge"), penalty = list(ridge = 0.5), pairs = 1,
    folds = list(1:40)
  )
  expect_equal(unique(tidy(tuned)$method), "ridge")
  expect_output(print(tuned), "exceeds the size budget at every penalty")
  expect_ccalab_error(cca_best(tuned, "graphical"), "no_pairs", "size budget")
  expect_ccalab_error(cca_extract(tuned, "graphical"), "no_pairs", "budget")
  test <- suppressWarnings(cca_test(tuned, 2, candidates = "all"))
  expect_equal(tidy(test)$method, "ridge")
  expect_equal(nrow(suppress_ccalab_messages(cca_assess(tuned))), 1)
})

test_that("a test of all candidates repeats the walk for each permutation", {
  withr::local_seed(1)
  data <- sample_shared_factors(2)
  folds <- rep(1:3, 20)
  tune <- function(y) {
    tune_quietly(data$x, y, "graphical", pairs = 2, folds = folds)
  }
  # The statistic of the penalties that the walk of `tuned` reached.
  compute_statistic <- function(tuned) {
    reached <- tune_quietly(
      tuned$data,
      method = "graphical", penalty = tuned$candidates$penalty_x, pairs = 2,
      folds = folds
    )
    suppressWarnings(cca_test(reached, 1, candidates = "all"))$pairs$statistic
  }
  tuned <- tune(data$y)
  test <- withr::with_seed(2, cca_test(tuned, 19, candidates = "all"))
  expect_equal(test$pairs$statistic, compute_statistic(tuned))

  scheme <- make_permutation_scheme(tuned$data, tuned$plan$folds, NULL, NULL)
  permutations <- withr::with_seed(2, replicate(
    19, sample_permutation(scheme)$rows,
    simplify = FALSE
  ))
  null_tunings <- lapply(permutations, function(rows) tune(data$y[rows, ]))
  expect_equal(
    get_null_values(test$null, 1),
    vapply(null_tunings, function(tuned) compute_statistic(tuned)[1], 0)
  )
  step_counts <- vapply(null_tunings, function(x) nrow(x$candidates), 0L)
  expect_gt(length(unique(step_counts)), 1)
  expect_equal(dim(test$null)[2], 1)
  expect_match(describe_test_search(test), "up to 12 candidates")
})
