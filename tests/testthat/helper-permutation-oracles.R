# The permutation test in plain R. bench/run.R uses it too.

# One fold's step-down statistics, from its held-out variates `x` and `y`.
compute_stepdown_oracle <- function(x, y, groups = seq_len(nrow(x))) {
  x <- x - rep(colMeans(x), each = nrow(x))
  y <- y - rep(colMeans(y), each = nrow(y))
  cummin(vapply(seq_len(ncol(x)), function(pair_index) {
    residual_x <- x[, pair_index]
    residual_y <- y[, pair_index]
    if (pair_index > 1) {
      earlier_x <- x[, seq_len(pair_index - 1), drop = FALSE]
      earlier_y <- y[, seq_len(pair_index - 1), drop = FALSE]
      cross_products <- crossprod(earlier_x, earlier_y)
      residual_x <- residual_x - earlier_x %*%
        solve(t(cross_products), crossprod(earlier_y, residual_x))
      residual_y <- residual_y - earlier_y %*%
        solve(cross_products, crossprod(earlier_x, residual_y))
    }
    group_sums <- rowsum(residual_x * residual_y, groups)
    sum(group_sums) / sqrt(sum(group_sums^2))
  }, 0))
}

# The step-down statistics of a ridge search over `penalties`. `...` goes to
# compute_preprocessing_oracle().
compute_ridge_statistic_oracle <- function(data, folds, penalties, pair_count,
                                           unit_indices = seq_len(nrow(data$x)),
                                           ...) {
  by_fold <- lapply(folds, function(held_out) {
    training <- seq_len(nrow(data$x))[-held_out]
    x <- compute_preprocessing_oracle(data$x, training, ...)
    y <- compute_preprocessing_oracle(data$y, training, ...)
    vapply(penalties, function(penalty) {
      weights <- compute_ridge_oracle(
        x[training, ], y[training, ], penalty, pair_count
      )
      compute_stepdown_oracle(
        x[held_out, ] %*% weights$x, y[held_out, ] %*% weights$y,
        unit_indices[held_out]
      )
    }, numeric(pair_count))
  })
  apply(matrix(Reduce(`+`, by_fold), pair_count), 1, max) / length(folds)
}
