# graphical_lasso() against the fastest peer package that returns a positive
# definite matrix.

# Each returns the precision matrix, with the diagonal unpenalised.
graphical_peers <- list(
  glassoFast = function(s, penalty) {
    glassoFast::glassoFast(s, penalty * (1 - diag(nrow(s))))$wi
  },
  huge = function(s, penalty) {
    # huge adds the penalty to the diagonal. It also calls gc() twice, which is
    # not part of the solver and is disabled here.
    run_huge <- huge::huge.glasso
    environment(run_huge) <- list2env(
      list(gc = function() NULL),
      parent = environment(run_huge)
    )
    run_huge(s - diag(penalty, nrow(s)), penalty, verbose = FALSE)$icov[[1]]
  },
  glasso = function(s, penalty) {
    glasso::glasso(s, penalty, penalize.diagonal = FALSE)$wi
  }
)

# The residual relative to `penalty`, or Inf unless `precision` is positive
# definite.
compute_relative_residual <- function(precision, s, penalty) {
  precision <- as.matrix(precision + t(precision)) / 2
  tryCatch(
    compute_graphical_residual(precision, s, penalty) / penalty,
    error = function(error) Inf
  )
}

# Returns a row with the peer's `name`, its `seconds`, whether it
# `has_timed_out`, and its `residual`, which is Inf without a valid result.
measure_peer <- function(name, s, penalty, timeout) {
  loadNamespace(name)
  run_peer <- function() try(graphical_peers[[name]](s, penalty), silent = TRUE)
  usage <- measure_in_fork(run_peer, timeout)
  has_result <- !usage$has_timed_out && !inherits(usage$value, "try-error")
  residual <- if (has_result) {
    compute_relative_residual(usage$value, s, penalty)
  } else {
    Inf
  }
  data.frame(name, usage[c("seconds", "has_timed_out")], residual)
}

# The time of the fastest valid result in `trials`, or Inf.
get_best_seconds <- function(trials) {
  min(trials$seconds[is.finite(trials$residual)], Inf)
}

# Returns measure_peer()'s rows. A peer times out after 60 seconds, or after
# twice the best time so far.
measure_peers <- function(names, s, penalty) {
  trials <- NULL
  for (name in names) {
    timeout <- min(2 * get_best_seconds(trials) + 0.5, 60)
    trials <- rbind(trials, measure_peer(name, s, penalty, timeout))
  }
  trials
}

# The peers to try at smaller penalties: all but those that took twice the best
# time, if that is over a second.
select_competitive_peers <- function(trials) {
  best_seconds <- get_best_seconds(trials)
  trials$name[best_seconds <= 1 | trials$seconds < 2 * best_seconds]
}

# The row of the fastest valid result, or else one for the peers that timed out.
select_fastest_peer <- function(trials) {
  if (is.finite(get_best_seconds(trials))) {
    valid <- trials[is.finite(trials$residual), ]
    return(valid[which.min(valid$seconds), ])
  }
  timed_out <- trials[trials$has_timed_out, ]
  if (nrow(timed_out) == 0) {
    stop("No peer returned a positive definite matrix.", call. = FALSE)
  }
  replace(timed_out[1, ], "name", toString(timed_out$name))
}

# `peer` is from select_fastest_peer().
compare_graphical_lasso <- function(case, s, penalty, peer) {
  tolerance <- min(1e-3, peer$residual)
  control <- ccalab::cca_control(threads = 1, tolerance = tolerance)
  run_ccalab <- function() ccalab::graphical_lasso(s, penalty, control)
  run_peer <- function() graphical_peers[[peer$name]](s, penalty)
  is_repeated <- peer$seconds <= max_repeated_seconds
  timing <- measure_workloads(c(run_ccalab, if (is_repeated) run_peer))
  precision <- timing$values[[1]]$precision
  residual <- compute_relative_residual(precision, s, penalty)
  make_speedup_row(
    "graphical_lasso()", paste(case, penalty),
    c(timing$seconds, if (!is_repeated) peer$seconds), peer$name,
    min_speedup = 6, is_accurate = residual <= tolerance,
    accuracy = paste0(
      sprintf("residual %.2g", residual),
      if (!peer$has_timed_out) sprintf(", against %.2g", peer$residual)
    ),
    has_timed_out = peer$has_timed_out
  )
}

# The benchmarks of one case, which share the names of the competitive peers.
make_graphical_benchmarks <- function(case, penalties) {
  peer_names <- names(graphical_peers)
  make_benchmarks(paste(case, penalties), function(penalty) {
    s <- compute_joint_correlations(get_case(case))
    trials <- measure_peers(peer_names, s, penalty)
    peer_names <<- select_competitive_peers(trials)
    compare_graphical_lasso(case, s, penalty, select_fastest_peer(trials))
  }, penalties)
}

make_graphical_section <- function() {
  make_section(min_mean_speedup = 20, c(
    make_graphical_benchmarks("nutrimouse", c(0.06, 0.02, 0.008)),
    make_graphical_benchmarks("HMP2", c(0.3, 0.1, 0.03, 0.01)),
    make_graphical_benchmarks("PRISM", c(0.3, 0.1, 0.03, 0.01))
  ))
}
