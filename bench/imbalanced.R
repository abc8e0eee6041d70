# Imbalanced tuning against the same grid and folds in plain R over glmnet
# paths. As for ridge, the baseline computes the weights and one criterion.

# A view's `training` and `held_out` rows, standardised as the training rows.
standardise_baseline_view <- function(values, held_out) {
  training <- scale(values[setdiff(seq_len(nrow(values)), held_out), ])
  centred <- t(values[held_out, , drop = FALSE]) -
    attr(training, "scaled:center")
  list(
    training = training,
    held_out = t(centred / attr(training, "scaled:scale"))
  )
}

# `pair_r` at each of `penalties`, on one training set. `...` is for glmnet.
fit_imbalanced_baseline <- function(held_out, data, penalties, pair_count,
                                    ...) {
  x <- standardise_baseline_view(data$x, held_out)
  y <- standardise_baseline_view(data$y, held_out)
  coefficients <- fit_glmnet_lassos(x$training, y$training, penalties, ...)
  whitening <- compute_whitening_matrix(y$training)
  vapply(seq_along(penalties), function(penalty_index) {
    weights <- compute_imbalanced_oracle(
      x$training, y$training, coefficients[, , penalty_index], pair_count,
      whitening = whitening
    )
    if (length(held_out) == 0 || ncol(weights$x) == 0) {
      return(0)
    }
    sum(diag(cor(x$held_out %*% weights$x, y$held_out %*% weights$y)))
  }, 0)
}

# The mean `pair_r` of each penalty. It also fits on all rows, as ccalab does.
tune_imbalanced_baseline <- function(data, folds, penalties, pair_count = 3,
                                     ...) {
  scores <- sapply(
    c(list(integer()), folds), fit_imbalanced_baseline, data, penalties,
    pair_count, ...
  )
  rowMeans(scores[, -1])
}

benchmark_imbalanced <- function(case) {
  data <- get_case(case)
  plan <- tune_case(data, 2, "imbalanced")$plan
  grids <- get_grids(plan)
  run_baseline <- function(...) {
    tune_imbalanced_baseline(data, plan$folds$held_out, grids$imbalanced$x, ...)
  }
  expected <- run_baseline(thresh = 1e-13, maxit = 1e8)
  timing <- measure_workloads(list(
    function() tune_case(data, 1, "imbalanced", grids), run_baseline
  ))
  error <- max(abs(get_pair_r_scores(timing$values[[1]])$mean - expected))
  baseline_error <- max(abs(timing$values[[2]] - expected))
  make_speedup_row(
    "imbalanced tuning", case, timing$seconds, "R over glmnet",
    is_accurate = error <= baseline_error,
    accuracy = sprintf(
      "scores within %.1g of converged, against %.1g", error, baseline_error
    )
  )
}

make_imbalanced_section <- function() {
  cases <- c("COMBO", "mouse liver", "HMP2, 30 metabolites")
  make_section(
    make_benchmarks(cases, benchmark_imbalanced, cases),
    min_mean_speedup = 25
  )
}
