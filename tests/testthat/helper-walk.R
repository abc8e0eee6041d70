# Data and a plain-R stopping rule for the tests of walked grids.

tune_quietly <- function(...) suppress_ccalab_messages(ccalab::cca_tune(...))

# Repeats the tuning `walked` on its folds, with every default penalty.
tune_whole_grids <- function(walked) {
  plan <- walked$plan
  suppressMessages(ccalab::cca_tune(
    walked$data,
    method = plan$methods, pairs = plan$pair_count, folds = plan$folds$held_out,
    penalty = lapply(plan$grids, function(grid) as.data.frame(grid$penalties))
  ))
}

# The number of steps that a walk takes over `scores` and `pair_counts`, which
# are matrices of folds by candidates, the largest penalty first.
count_walked_steps <- function(scores, pair_counts, pair_count, max_stalls) {
  means <- colMeans(scores)
  is_clear <- means > 2 * apply(scores, 2, stats::sd) / sqrt(nrow(scores))
  first_full <- min(which(colSums(pair_counts < pair_count) == 0), Inf)
  is_stalled <- seq_along(means) > first_full &
    means <= 1.01 * cummax(c(0, means))[seq_along(means)]
  run_lengths <- sequence(rle(is_stalled)$lengths) * is_stalled
  limits <- vapply(seq_along(means), function(step) {
    best <- which.max(means[seq_len(step)])
    max_stalls + if (means[best] > 0 && is_clear[best]) 0 else 2
  }, 0)
  match(TRUE, run_lengths >= limits, length(means))
}

# Views with one link of correlation 0.94, and `block_size` further variables of
# y that are all correlated at very nearly `correlation`. Below that penalty
# they form one dense block.
sample_dense_block <- function(block_size = 1800, correlation = 0.865) {
  withr::local_seed(1)
  sample_unit_residuals <- function(column_count, target) {
    noise <- matrix(stats::rnorm(200 * column_count), 200)
    scale(qr.resid(qr(cbind(1, target)), noise))
  }
  mix_columns <- function(target, column_count, weight) {
    weight * target +
      sqrt(1 - weight^2) * unname(sample_unit_residuals(column_count, target))
  }
  x <- scale(matrix(stats::rnorm(200 * 3), 200))
  list(x = x[, 1:2], y = cbind(
    mix_columns(x[, 1], 1, 0.94),
    mix_columns(x[, 3], block_size, sqrt(correlation))
  ))
}
