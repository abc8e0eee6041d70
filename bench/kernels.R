# The baseline kernels, which Windows and Arm run, against this CPU's best ones.

instruction_sets <- c("baseline", "AVX2", "AVX-512")

# Selects the best supported instruction set up to `name`, and returns its name.
limit_instruction_set <- function(name) {
  limit <- match(name, instruction_sets) - 1L
  instruction_sets[ccalab:::cpp_limit_instruction_set(limit) + 1]
}

use_native_kernels <- function() {
  limit_instruction_set(instruction_sets[length(instruction_sets)])
}

make_lasso_workload <- function(data, penalty) {
  s <- compute_joint_correlations(data)
  function() ccalab::graphical_lasso(s, penalty, one_thread)
}

make_fit_workload <- function(data, ...) {
  make_workload(fit_case, list(data, 1, ...))
}

make_tuning_workload <- function(data, ...) {
  make_workload(tune_case, list(data, 1, ...))
}

make_test_workload <- function(data, permutation_count) {
  tuned <- tune_case(data, 2, "ridge")
  function() ccalab::cca_test(tuned, permutation_count, control = one_thread)
}

# Returns a list of the benchmark of the workload `make_run(data, ...)`.
make_kernel_benchmark <- function(work, case, make_run, ...) {
  benchmark <- function() {
    benchmark_kernels(work, case, make_run(get_case(case), ...))
  }
  stats::setNames(list(benchmark), paste0(work, ", ", case))
}

benchmark_kernels <- function(work, case, workload) {
  force(workload)
  run_on_baseline_kernels <- function() {
    limit_instruction_set("baseline")
    on.exit(use_native_kernels())
    workload()
  }
  seconds <- measure_workloads(list(run_on_baseline_kernels, workload))$seconds
  make_result_row(
    paste("baseline kernels:", work), case,
    ccalab = format_seconds(seconds[1]),
    against = sprintf(
      "%s (%s)", format_seconds(seconds[2]), use_native_kernels()
    ),
    result = paste(format_ratio(seconds[1] / seconds[2]), "the time")
  )
}

make_kernels_section <- function() {
  make_section(c(
    make_kernel_benchmark(
      "graphical_lasso() at 0.03", "HMP2", make_lasso_workload, 0.03
    ),
    make_kernel_benchmark(
      "graphical_lasso() at 0.1", "PRISM", make_lasso_workload, 0.1
    ),
    make_kernel_benchmark(
      "graphical fit at 0.8", "Chin", make_fit_workload, "graphical", 0.8
    ),
    make_kernel_benchmark(
      "sparse fit at 0.03", "PRISM", make_fit_workload, "sparse", 0.03
    ),
    make_kernel_benchmark(
      "sparse PLS fit at 0.2", "Chin", make_fit_workload, "sparse_pls", 0.2
    ),
    make_kernel_benchmark(
      "ridge tuning", "HMP2", make_tuning_workload, "ridge"
    ),
    make_kernel_benchmark(
      "imbalanced tuning", "COMBO", make_tuning_workload, "imbalanced"
    ),
    make_kernel_benchmark("default tuning", "HMP2", make_tuning_workload),
    make_kernel_benchmark(
      "default test of 49 permutations", "HMP2", make_test_workload, 49
    )
  ))
}
