# A sparse PLS test against PMA::CCA.permute(). PMA fits each permutation once,
# whereas ccalab fits it on 5 folds.

benchmark_pls_test <- function(case, permutation_count = 25) {
  data <- get_case(case)
  penalties <- seq(0.1, 0.7, length.out = 10)
  pma_penalties <- lapply(data[c("x", "y")], function(view) {
    ncol(view)^(-penalties / 2)
  })
  tuned <- tune_case(data, 2, "sparse_pls", penalties, 1, repeats = 1)
  run_ccalab <- function() test_all_candidates(tuned, permutation_count)
  run_baseline <- function() {
    PMA::CCA.permute(
      data$x, data$y, "standard", "standard", pma_penalties$x, pma_penalties$y,
      nperms = permutation_count, trace = FALSE
    )
  }
  timing <- measure_workloads(list(run_ccalab, run_baseline))
  unconverged_count <- timing$values[[1]]$unconverged_count
  make_speedup_row(
    "sparse PLS test", case, timing$seconds, "PMA",
    is_accurate = unconverged_count == 0,
    accuracy = paste(
      unconverged_count, "fits unconverged; PMA stops after 3 iterations"
    )
  )
}

make_pls_test_section <- function() {
  cases <- c("HMP2", "PRISM", "Chin")
  make_section(
    make_benchmarks(cases, benchmark_pls_test, cases),
    min_mean_speedup = 10
  )
}
