# Ridge tuning against the same grid and folds in plain R, from thin SVDs. The
# baseline computes the weights and one criterion, whereas ccalab also checks
# its input, orients the pairs, and computes every criterion.

# The thin SVD of a view's training rows, with columns centred and scaled to
# unit norm, and its `held_out` rows on the same scale, transposed.
decompose_baseline_view <- function(values, held_out) {
  training <- t(values[setdiff(seq_len(nrow(values)), held_out), ])
  centres <- rowMeans(training)
  training <- training - centres
  norms <- sqrt(rowSums(training^2))
  svd <- La.svd(training / norms)
  is_kept <- svd$d > 1e-7 * svd$d[1]
  list(
    left = t(svd$vt[is_kept, ]), values = svd$d[is_kept],
    right = svd$u[, is_kept],
    held_out = (t(values[held_out, , drop = FALSE]) - centres) / norms
  )
}

# The cross-correlation of two decomposed views, in their singular bases.
compute_reduced_cross <- function(x, y) {
  crossprod(x$left, y$left) * outer(x$values, y$values)
}

# The diagonal that whitens a decomposed `view` under a ridge `penalty`.
compute_ridge_scales <- function(view, penalty) {
  1 / sqrt((1 - penalty) * view$values^2 + penalty)
}

# The weights and `pair_r` at each of `penalties`, on one training set.
fit_ridge_baseline <- function(held_out, data, penalties, pair_count) {
  x <- decompose_baseline_view(data$x, held_out)
  y <- decompose_baseline_view(data$y, held_out)
  cross <- compute_reduced_cross(x, y)
  lapply(penalties, function(penalty) {
    x_scales <- compute_ridge_scales(x, penalty)
    y_scales <- compute_ridge_scales(y, penalty)
    svd <- svd(cross * outer(x_scales, y_scales), pair_count, pair_count)
    u <- x$right %*% (x_scales * svd$u)
    v <- y$right %*% (y_scales * svd$v)
    correlations <- if (length(held_out) > 0) {
      diag(cor(crossprod(x$held_out, u), crossprod(y$held_out, v)))
    }
    list(u = u, v = v, pair_r = sum(correlations))
  })
}

# The mean `pair_r` of each penalty. It also fits on all rows, as ccalab does.
tune_ridge_baseline <- function(data, folds, penalties, pair_count = 3) {
  fits <- lapply(
    c(list(integer()), folds), fit_ridge_baseline, data, penalties, pair_count
  )
  rowMeans(sapply(fits[-1], vapply, `[[`, 0, "pair_r"))
}

benchmark_ridge <- function(case) {
  data <- get_case(case)
  plan <- tune_case(data, 2, "ridge")$plan
  grids <- get_grids(plan)
  timing <- measure_workloads(list(
    function() tune_case(data, 1, "ridge", grids),
    function() tune_ridge_baseline(data, plan$folds$held_out, grids$ridge$x)
  ))
  scores <- get_pair_r_scores(timing$values[[1]])
  difference <- max(abs(timing$values[[2]] - scores$mean))
  rbind(
    make_speedup_row(
      "ridge tuning", case, timing$seconds, "plain R",
      min_speedup = 2, is_accurate = difference < 1e-8,
      accuracy = sprintf("scores agree to %.1g", difference)
    ),
    benchmark_estim_regul(case, data, grids$ridge$x, timing$seconds[1])
  )
}

# CCA::estim.regul() has only leave-one-out folds and crosses its grids, so it
# is called once per penalty c. Its parameter is the nugget c / (1 - c).
benchmark_estim_regul <- function(case, data, penalties, ccalab_seconds) {
  loadNamespace("CCA")
  nuggets <- (penalties / (1 - penalties))[penalties < 1]
  peer <- measure_in_fork(timeout = max(5, 60 * ccalab_seconds), function() {
    utils::capture.output(for (nugget in nuggets) {
      CCA::estim.regul(scale(data$x), scale(data$y), nugget, nugget, FALSE)
    })
  })
  make_speedup_row(
    "ridge tuning", case, c(ccalab_seconds, peer$seconds), "CCA::estim.regul()",
    min_speedup = 50, has_timed_out = peer$has_timed_out
  )
}

make_ridge_section <- function() {
  cases <- c("nutrimouse", "HMP2", "PRISM", "Chin")
  make_section(make_benchmarks(cases, benchmark_ridge, cases))
}
