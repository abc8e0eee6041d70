# The peak memory of tunings and tests.

# R collects garbage only at its own heap threshold, which would dominate the
# peak. So this collects it before each chunk of permutations.
test_with_garbage_collection <- function(tuned, permutation_count) {
  trace(
    "run_chunk", quote(gc(full = FALSE)),
    print = FALSE, where = asNamespace("ccalab")
  )
  ccalab::cca_test(tuned, permutation_count, candidates = "all")
}

benchmark_test_memory <- function(case = "Chin's chromosome 2") {
  tuned <- tune_case(get_case(case), 2, "sparse_pls", c(0.3, 0.6), repeats = 1)
  usages <- lapply(c(999, 9999), function(count) {
    measure_in_subprocess(test_with_garbage_collection, list(tuned, count))
  })
  megabytes <- vapply(usages, `[[`, 0, "megabytes")
  counts <- vapply(usages, function(usage) usage$value$permutations, 0)
  labels <- paste(counts, "permutations")
  make_result_row(
    "peak memory added by a test", paste0(case, ", ", labels[2]),
    against = paste0(format_megabytes(megabytes[1]), " (", labels[1], ")"),
    result = format_megabytes(megabytes[2]), target = "20% more",
    is_met = megabytes[2] <= 1.2 * megabytes[1] && counts[2] == 9999
  )
}

benchmark_tuning_memory <- function(methods) {
  usage <- measure_in_subprocess(
    tune_case, list(get_case("Chin"), 2, methods),
    returns_value = FALSE
  )
  make_result_row(
    "peak memory added by tuning", paste("Chin,", toString(methods)),
    ccalab = format_seconds(usage$seconds),
    result = format_megabytes(usage$megabytes), target = "300 MB",
    is_met = usage$megabytes <= 300
  )
}

make_memory_section <- function() {
  method_sets <- list(
    "ridge", "sparse", "imbalanced", "sparse_pls", "resistant",
    non_graphical_methods
  )
  make_section(c(
    make_benchmarks(
      paste("tune", vapply(method_sets, toString, "")),
      benchmark_tuning_memory, method_sets
    ),
    list(test = benchmark_test_memory)
  ))
}
