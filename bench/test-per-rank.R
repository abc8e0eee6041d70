# Coleman et al.'s test, on their grid and with their stopping rule, against the
# same procedure in vectorised R.

# The ranks of a view's `training` rows, centred and scaled to unit norm, and
# its `held_out` rows interpolated on the same scale.
rank_baseline_view <- function(values, held_out) {
  training <- values[-held_out, , drop = FALSE]
  ranks <- apply(training, 2, rank)
  held_out_ranks <- vapply(seq_len(ncol(values)), function(column) {
    approx(
      training[, column], ranks[, column], values[held_out, column],
      rule = 2, ties = mean
    )$y
  }, numeric(length(held_out)))
  centre <- (nrow(ranks) + 1) / 2
  norms <- sqrt(colSums((ranks - centre)^2))
  list(
    training = sweep(ranks - centre, 2, norms, "/"),
    held_out = sweep(held_out_ranks - centre, 2, norms, "/")
  )
}

# Each pair's maximum mean held-out correlation, with a row for the data and
# then for each permutation of x. y is ranked once per fold.
run_per_rank_baseline <- function(data, plan, grid, permutation_count) {
  folds <- plan$folds$held_out
  ranked_y <- lapply(folds, rank_baseline_view, values = data$y)
  t(vapply(0:permutation_count, function(permutation_index) {
    permuted_x <- data$x
    if (permutation_index > 0) permuted_x <- data$x[sample(nrow(data$x)), ]
    prepared_folds <- Map(function(y, held_out) {
      x <- rank_baseline_view(permuted_x, held_out)
      list(
        state = make_deflation_state(x$training, y$training, "covariance"),
        x = x$held_out, y = y$held_out
      )
    }, ranked_y, folds)
    search <- compute_per_pair_oracle(
      prepared_folds, grid, plan$pair_count,
      tolerance = 0.01, max_iterations = 20
    )
    apply(search$scores, 2, max)
  }, numeric(plan$pair_count)))
}

benchmark_per_rank_test <- function(case, permutation_count = 49) {
  data <- get_case(case)
  grid <- expand.grid(x = 0:5 / 10, y = 0:5 / 10)
  method <- ccalab::method_resistant(deflation = "covariance")
  tuned <- tune_case(data, 2, method, grid, 10, repeats = 1)
  compute_statistics <- function(control) {
    test <- suppressWarnings(ccalab::cca_test(
      tuned, permutation_count,
      procedure = "per_rank", control = control
    ))
    rbind(test$pairs$statistic, test$null[, , "statistic"])
  }
  # At `tolerance = 10`, the iteration stops at a change of 0.01 in the weights.
  published_control <- ccalab::cca_control(
    threads = 1, tolerance = 10, max_iterations = 20
  )
  sorted_grid <- unique(tuned$plan$grids$resistant$penalties)
  timing <- measure_workloads(list(
    function() compute_statistics(published_control),
    function() {
      run_per_rank_baseline(data, tuned$plan, sorted_grid, permutation_count)
    }
  ))
  expected <- measure_workload(function() compute_statistics(two_threads))$value
  errors <- vapply(timing$values, function(x) mean(abs(x - expected)), 0)
  make_speedup_row(
    "resistant per-rank test", case, timing$seconds, "plain R",
    min_speedup = 15, is_accurate = errors[1] <= errors[2],
    accuracy = sprintf(
      "statistics a mean of %.2g from converged ones, against %.2g",
      errors[1], errors[2]
    )
  )
}

make_per_rank_section <- function() {
  case <- "Chin's chromosome 2"
  make_section(make_benchmarks(case, benchmark_per_rank_test, case))
}
