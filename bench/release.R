# Whole analyses against release 0.1.0. Each side, "checkout" or "release", runs
# in a new process with the same seed, and is timed on one thread.

make_release_section <- function() {
  tuning_cases <- c("PRISM", "hmp2_wells", "three sparse pairs")
  test_cases <- c("HMP2", "hmp2_wells", "Chin", "biobank")
  assessment_cases <- c("HMP2", "hmp2_wells")
  make_section(c(
    list(install = benchmark_install),
    make_benchmarks(
      paste("tune", tuning_cases), benchmark_release_tuning, tuning_cases,
      min_speedup = c(4, 4, 10), has_timeout = c(FALSE, FALSE, TRUE)
    ),
    list("tune Chin" = benchmark_genome_tuning),
    make_benchmarks(
      paste("test", test_cases), benchmark_release_test, test_cases,
      min_speedup = c(3, 3, 2, 5),
      checkout_count = c(48, 48, 10, 10), release_count = c(48, 48, 6, 2)
    ),
    make_benchmarks(
      paste("assess", assessment_cases), benchmark_release_assessment,
      assessment_cases,
      min_speedup = c(4, 8), has_timeout = c(FALSE, TRUE)
    ),
    list("graphical Chin" = benchmark_release_graphical)
  ))
}

# measure_in_subprocess() with the ccalab of `side`.
measure_side <- function(side, run, arguments, timeout = Inf) {
  library <- if (side == "release") {
    install_release()
    normalizePath(release_library)
  }
  measure_in_subprocess(run, arguments, timeout, library)
}

# Long enough to show `min_speedup` over the measurement `checkout`.
get_release_timeout <- function(checkout, min_speedup, has_timeout = TRUE) {
  if (!has_timeout) {
    return(Inf)
  }
  min(1.05 * min_speedup * checkout$seconds, get_timeout(300))
}

# `checkout` and `release` are measurements. `...` is for make_speedup_row().
make_release_row <- function(work, case, checkout, release, ...) {
  make_speedup_row(
    work, case, c(checkout$seconds, release$seconds), "0.1.0", ...,
    has_timed_out = release$has_timed_out
  )
}

# The assessments reuse these tunings.
measure_default_tuning <- function(side, case, timeout = Inf) {
  get_cached(
    c("tuning", side, case, timeout),
    measure_side(side, tune_case, list(get_case(case), 1), timeout)
  )
}

# The `score` and `std_error` of the best candidate, and the `plan`. cca_best()
# also converts a tuning of the release to the current format.
get_best_record <- function(tuned) {
  suppressMessages(ccalab::cca_best(tuned))$search
}

check_same_folds <- function(plan, other_plan) {
  if (!identical(plan$folds$held_out, other_plan$folds$held_out)) {
    stop("The two tunings have different folds.", call. = FALSE)
  }
}

# get_best_record() for an untimed tuning of the whole grids of `plan`. The
# release's scores cannot replace it, since its sparse PLS deflates differently.
find_full_grid_best <- function(case, plan) {
  grids <- get_grids(plan)
  get_best_record(tune_case(get_case(case), 2, names(grids), grids))
}

# `chosen` and `best` are from get_best_record().
is_near_best <- function(chosen, best) {
  check_same_folds(chosen$plan, best$plan)
  chosen$score >= best$score - best$std_error / 2
}

format_scores <- function(chosen, best, best_name) {
  sprintf(
    "captured %.3f, against %.3f (standard error %.3f) for %s",
    chosen$score, best$score, best$std_error, best_name
  )
}

benchmark_release_tuning <- function(case, min_speedup, has_timeout) {
  checkout <- measure_default_tuning("checkout", case)
  timeout <- get_release_timeout(checkout, min_speedup, has_timeout)
  release <- measure_default_tuning("release", case, timeout)
  chosen <- get_best_record(checkout$value)
  if (!release$has_timed_out) check_same_folds(chosen$plan, release$value$plan)
  best <- find_full_grid_best(case, chosen$plan)
  make_release_row(
    "default cca_tune()", case, checkout, release, min_speedup,
    is_accurate = is_near_best(chosen, best),
    accuracy = format_scores(chosen, best, "the full grid")
  )
}

# The release omits the graphical method here, so the checkout may take 10 times
# as long. The full graphical grid is infeasible, and has no score to compare.
benchmark_genome_tuning <- function() {
  checkout <- measure_default_tuning("checkout", "Chin")
  release <- measure_default_tuning("release", "Chin")
  chosen <- get_best_record(checkout$value)
  best <- get_best_record(release$value)
  has_graphical <- "graphical" %in% checkout$value$candidates$method
  make_release_row(
    "default cca_tune()", "Chin", checkout, release,
    min_speedup = 0.1,
    is_accurate = is_near_best(chosen, best) && has_graphical &&
      chosen$score >= 2,
    accuracy = sprintf(
      "%s; graphical %s; %s added",
      format_scores(chosen, best, "0.1.0, which omits graphical"),
      if (has_graphical) "included" else "OMITTED",
      format_megabytes(checkout$megabytes)
    )
  )
}

# Returns the `seconds` per permutation of the default test, and the tuning's
# `plan`. The difference between tests of 1 + `count` permutations and of 1
# excludes the observed search. The release's default test has the tuning's
# ridge and sparse PLS candidates, so the tuning needs no others.
measure_permutation_time <- function(data, count) {
  tuned <- tune_case(data, 2, c("ridge", "sparse_pls"))
  counts <- c(1 + count, 1)
  timing <- measure_workloads(lapply(counts, function(permutation_count) {
    function() ccalab::cca_test(tuned, permutation_count, control = one_thread)
  }))
  if (timing$values[[1]]$permutations != counts[1]) {
    stop("The test stopped before ", counts[1], " permutations.", call. = FALSE)
  }
  list(seconds = -diff(timing$seconds) / count, plan = tuned$plan)
}

# A test stops early only after 50 permutations, so the counts are below that.
benchmark_release_test <- function(case, min_speedup, checkout_count,
                                   release_count) {
  results <- Map(function(side, count) {
    arguments <- list(get_case(case), count)
    measure_side(side, measure_permutation_time, arguments)$value
  }, c("checkout", "release"), c(checkout_count, release_count))
  check_same_folds(results$checkout$plan, results$release$plan)
  seconds <- vapply(results, `[[`, 0, "seconds")
  if (any(seconds <= 0)) {
    stop("Timing noise exceeds the permutations' time.", call. = FALSE)
  }
  make_speedup_row(
    "default cca_test(), per permutation", case, seconds, "0.1.0", min_speedup
  )
}

assess_tuning <- function(tuned) {
  ccalab::cca_assess(tuned, control = one_thread)
}

benchmark_release_assessment <- function(case, min_speedup, has_timeout) {
  tunings <- lapply(c("checkout", "release"), function(side) {
    measure_default_tuning(side, case)$value
  })
  check_same_folds(tunings[[1]]$plan, tunings[[2]]$plan)
  checkout <- measure_side("checkout", assess_tuning, tunings[1])
  timeout <- get_release_timeout(checkout, min_speedup, has_timeout)
  release <- measure_side("release", assess_tuning, tunings[2], timeout)
  format_correlations <- function(side) {
    toString(sprintf("%.2f", side$value$correlation))
  }
  make_release_row(
    "nested cca_assess()", case, checkout, release, min_speedup,
    accuracy = paste0(
      "held-out correlations ", format_correlations(checkout),
      if (!release$has_timed_out) {
        paste(", against", format_correlations(release))
      }
    )
  )
}

benchmark_release_graphical <- function(min_speedup = 4) {
  checkout <- measure_genome_fit(1)
  release <- measure_side(
    "release", fit_genome, list(get_case("Chin"), 1),
    get_release_timeout(checkout, min_speedup)
  )
  accuracy <- assess_genome_accuracy()
  make_release_row(
    "graphical fit", paste("Chin", genome_penalty), checkout, release,
    min_speedup,
    is_accurate = accuracy$is_accurate, accuracy = accuracy$text
  )
}
