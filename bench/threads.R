# The speed-up from a second thread.

# `seconds` and `values` are those of two threads and then of one.
make_two_threads_row <- function(work, case, seconds, values,
                                 min_speedup = 1.8) {
  is_identical <- identical(values[[1]], values[[2]])
  make_speedup_row(
    paste(work, "on two threads"), case, seconds, "one thread", min_speedup,
    is_accurate = is_identical,
    accuracy = if (is_identical) "identical" else "DIFFERENT"
  )
}

# `run` is a function of a control object.
benchmark_two_threads <- function(work, case, run) {
  timing <- measure_workloads(
    list(function() run(two_threads), function() run(one_thread)),
    total_seconds = 6
  )
  make_two_threads_row(work, case, timing$seconds, timing$values)
}

# `methods` is NULL for the default.
benchmark_tuning_threads <- function(case, methods) {
  data <- get_case(case)
  if (is.null(methods)) {
    benchmark_two_threads("default tuning", case, function(control) {
      tune_case(data, control$threads)
    })
  } else {
    label <- toString(c(case, methods))
    benchmark_two_threads("tuning", label, function(control) {
      tune_case(data, control$threads, methods)
    })
  }
}

benchmark_test_threads <- function() {
  tuned <- tune_case(get_case("HMP2"), 2, non_graphical_methods)
  benchmark_two_threads(
    "default test", "HMP2, 99 permutations",
    function(control) ccalab::cca_test(tuned, 99, control = control)
  )
}

benchmark_bootstrap_threads <- function() {
  fit <- ccalab::cca_best(tune_case(get_case("HMP2"), 2, "sparse"))
  benchmark_two_threads("bootstrap", "HMP2, sparse", function(control) {
    ccalab::cca_bootstrap(fit, control = control)
  })
}

make_threads_section <- function() {
  methods <- list(
    nutrimouse = NULL, HMP2 = NULL, PRISM = NULL, Chin = non_graphical_methods
  )
  cases <- names(methods)
  make_section(c(
    make_benchmarks(
      paste("tune", cases), benchmark_tuning_threads, cases, methods
    ),
    list(test = benchmark_test_threads, bootstrap = benchmark_bootstrap_threads)
  ))
}
