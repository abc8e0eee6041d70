# A test of ridge and sparse PLS against the same procedure in vectorised R.
# Like ccalab, the baseline decomposes the unpermuted view once per fold, and
# fits one pair.

# The unit vector nearest to `z` with a squared L1 norm of at most `bound`. One
# sort gives the exact soft threshold.
project_by_sorting <- function(z, penalty) {
  if (penalty == 1) {
    return(select_largest_entry(z))
  }
  bound <- length(z)^(1 - penalty)
  magnitudes <- sort.int(abs(z), decreasing = TRUE, method = "quick")
  counts <- seq_along(z)
  sums <- cumsum(magnitudes)
  square_sums <- cumsum(magnitudes^2)
  # At `thresholds[k]`, k entries are non-zero.
  thresholds <- c(magnitudes[-1], 0)
  excess <- (sums - counts * thresholds)^2 -
    bound * (square_sums - 2 * thresholds * sums + counts * thresholds^2)
  k <- match(TRUE, excess > 0 & counts > bound)
  if (is.na(k)) {
    return(normalise_vector(z))
  }
  dispersion <- max(k * square_sums[k] - sums[k]^2, 0)
  threshold <- (sums[k] - sqrt(bound * dispersion / (k - bound))) / k
  # Duplicate columns can tie for the maximum, and all give the same variate.
  if (threshold >= magnitudes[1]) {
    return(select_largest_entry(z))
  }
  normalise_vector(soft_threshold(z, threshold))
}

select_largest_entry <- function(z) {
  sign(z) * (seq_along(z) == which.max(abs(z)))
}

# The leading singular vectors of `cross`. `x` is not normalised.
compute_leading_pair <- function(cross) {
  right <- eigen(crossprod(cross), symmetric = TRUE)$vectors[, 1]
  list(x = cross %*% right, y = right)
}

# Each candidate's statistic in one fold. `x` and `y` are from
# decompose_baseline_view(), and `groups` are those of the held-out rows.
score_baseline_fold <- function(x, y, grids, groups) {
  cross <- compute_reduced_cross(x, y)
  ridge_pairs <- lapply(grids$ridge$penalties[, 1], function(penalty) {
    x_scales <- compute_ridge_scales(x, penalty)
    y_scales <- compute_ridge_scales(y, penalty)
    pair <- compute_leading_pair(cross * outer(x_scales, y_scales))
    list(
      x = x$right %*% (x_scales * pair$x), y = y$right %*% (y_scales * pair$y)
    )
  })
  cross <- x$right %*% tcrossprod(cross, y$right)
  start <- compute_leading_pair(cross)$y
  pls_pairs <- lapply(grids$sparse_pls$penalties[, 1], function(penalty) {
    compute_power_oracle(
      cross, start, project_by_sorting, c(penalty, penalty), 1e-6
    )
  })
  vapply(c(ridge_pairs, pls_pairs), function(pair) {
    compute_stepdown_oracle(
      crossprod(x$held_out, pair$x), crossprod(y$held_out, pair$y), groups
    )
  }, 0)
}

# The first pair's statistic on the data and then on each permutation of y. A
# permutation exchanges groups of equal size, and multiplies each group's
# deviations from its mean by a random sign.
run_stepdown_baseline <- function(data, plan, permutation_count) {
  folds <- plan$folds$held_out
  group_indices <- match(data$groups, unique(data$groups))
  group_rows <- unname(split(seq_along(group_indices), group_indices))
  size_classes <- match(lengths(group_rows), unique(lengths(group_rows)))
  target_rows <- unlist(group_rows[order(size_classes)])
  decomposed_x <- lapply(folds, decompose_baseline_view, values = data$x)
  means <- rowsum(data$y, group_indices) / tabulate(group_indices)
  means <- means[group_indices, ]
  deviations <- data$y - means
  vapply(0:permutation_count, function(permutation_index) {
    y <- data$y
    if (permutation_index > 0) {
      shuffled <- sample(length(group_rows))
      signs <- sample(c(-1, 1), length(group_rows), replace = TRUE)
      shuffled <- shuffled[order(size_classes[shuffled])]
      source_rows <- unlist(group_rows[shuffled])
      y[target_rows, ] <- means[source_rows, ] +
        signs[group_indices[target_rows]] * deviations[source_rows, ]
    }
    max(rowMeans(mapply(function(x, held_out) {
      score_baseline_fold(
        x, decompose_baseline_view(y, held_out), plan$grids,
        data$groups[held_out]
      )
    }, decomposed_x, folds)))
  }, 0)
}

benchmark_stepdown_test <- function(permutation_count = 19) {
  data <- get_case("HMP2")
  grids <- find_default_grids(data, c("ridge", "sparse_pls"))
  tuned <- tune_case(data, 2, names(grids), grids)
  timing <- measure_workloads(list(
    function() test_all_candidates(tuned, permutation_count),
    function() run_stepdown_baseline(data, tuned$plan, permutation_count)
  ))
  test <- timing$values[[1]]
  statistics <- c(test$pairs$statistic[1], test$null[, 1, "statistic"])
  difference <- max(abs(statistics - timing$values[[2]]))
  make_speedup_row(
    "ridge and sparse PLS test",
    paste("HMP2,", permutation_count, "permutations"), timing$seconds,
    "plain R",
    min_speedup = 4, is_accurate = difference < 1e-4,
    accuracy = sprintf("statistics agree to %.1g", difference)
  )
}

benchmark_default_test <- function() {
  tuned <- tune_case(get_case("HMP2"), 2, c("ridge", "sparse_pls"))
  usage <- measure_workload(function() {
    ccalab::cca_test(tuned, control = two_threads)
  })
  make_result_row(
    "default test on two threads",
    paste("HMP2,", usage$value$permutations, "permutations"),
    result = format_seconds(usage$seconds), target = "60 s",
    is_met = usage$seconds < 60
  )
}

make_default_test_section <- function() {
  make_section(list(
    "plain R" = benchmark_stepdown_test, "two threads" = benchmark_default_test
  ))
}
