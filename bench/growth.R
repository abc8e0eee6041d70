# How time and memory grow with each dimension, for ridge and sparse PLS.

# Returns the `data` of a simulated case, and its whole default `grids`, so that
# both sizes fit as many candidates.
sample_growth_case <- function(n, p, q) {
  set.seed(1)
  data <- sample_factor_case(n, p, q)
  list(data = data, grids = find_default_grids(data, c("ridge", "sparse_pls")))
}

tune_growth_case <- function(case, fold_count = 5) {
  tune_case(
    case$data, 1, names(case$grids), case$grids,
    folds = fold_count, repeats = 1
  )
}

# `make_arguments(multiple)` returns the arguments of `run` for that multiple of
# the arithmetic. The target of 15 allows a factor of 1.5 for cache misses.
benchmark_growth <- function(case, run, make_arguments) {
  argument_lists <- lapply(c(10, 1), make_arguments)
  megabytes <- vapply(argument_lists, function(arguments) {
    measure_in_subprocess(run, arguments, returns_value = FALSE)$megabytes
  }, 0)
  workloads <- lapply(argument_lists, make_workload, run = run)
  seconds <- measure_workloads(workloads, total_seconds = 2)$seconds
  ratios <- c(seconds[1] / seconds[2], megabytes[1] / megabytes[2])
  usage <- paste0(
    vapply(seconds, format_seconds, ""), ", ", format_megabytes(megabytes)
  )
  make_result_row(
    "tenfold growth", case,
    ccalab = usage[1], against = paste(usage[2], "(the smaller)"),
    result = sprintf("%.3gx the time, %.2gx the memory", ratios[1], ratios[2]),
    target = "15x", is_met = all(ratios <= 15)
  )
}

growth_argument_makers <- list(
  "5,000 rows" = function(multiple) {
    list(sample_growth_case(5000 * multiple, 60, 40))
  },
  "3,300 columns" = function(multiple) {
    list(sample_growth_case(80, 300 * multiple, 3000 * multiple))
  },
  "5 folds" = function(multiple) {
    list(sample_growth_case(400, 80, 60), 5 * multiple)
  },
  "19 permutations" = function(multiple) {
    list(tune_growth_case(sample_growth_case(400, 80, 60)), 19 * multiple)
  }
)

make_growth_section <- function() {
  cases <- names(growth_argument_makers)
  runs <- c(rep(list(tune_growth_case), 3), test_all_candidates)
  make_section(c(
    make_benchmarks(
      cases, benchmark_growth, cases, runs, growth_argument_makers
    ),
    list("a further penalty" = benchmark_marginal_penalty)
  ))
}

# The marginal time per penalty on 100,000 rows, against the time to score one
# in plain R.
benchmark_marginal_penalty <- function() {
  set.seed(1)
  views <- sample_factor_case(1e5, 200, 200)
  data <- ccalab::cca_data(views$x, views$y)
  held_out <- lapply(data[c("x", "y")], function(values) values[1:20000, ])
  make_penalty_workload <- function(penalty_count) {
    function() {
      ccalab::cca_tune(
        data,
        method = "sparse_pls",
        penalty = seq(0.1, 0.8, length.out = penalty_count),
        folds = list(1:20000), control = one_thread
      )
    }
  }
  weights <- matrix(1, 200, 3)
  score_penalties <- function() {
    for (index in 1:200) cor(held_out$x %*% weights, held_out$y %*% weights)
  }
  times <- measure_workloads(
    list(make_penalty_workload(2), make_penalty_workload(202), score_penalties)
  )$seconds
  make_speedup_row(
    "a further penalty",
    paste("100,000 rows, after", format_seconds(times[1]), "for the first two"),
    c(times[2] - times[1], times[3]) / 200, "scoring alone, in plain R",
    min_speedup = 0.5
  )
}
