test_that("a C++ logic error is an internal error, never a failed fit", {
  # A penalty per pair makes C++ cast ridge CCA to a sequential method.
  fit <- fit_views(sample_views(1), "ridge", pairs = 2)
  fit$penalty <- data.frame(x = c(0.1, 0.2), y = c(0.1, 0.2))
  expect_ccalab_error(
    run_search(fit$data, plan_refit(fit), cca_control(), NULL),
    "internal", "bug"
  )
  expect_ccalab_error(cca_test(fit, 19), "internal")
  expect_ccalab_error(cca_bootstrap(fit, 5), "internal")
  expect_ccalab_error(cca_assess(fit), "internal")
})

test_that("numerical and allocation failures each report their cause", {
  expect_ccalab_error(
    cca_fit(lipids, genes, "graphical", 1e-30), "failed", "numerical precision"
  )
  expect_ccalab_error(
    abort_cpp_failure("out_of_memory", ""), "failed", "allocation"
  )
})

test_that("every thread of a job has one OpenMP thread", {
  skip_if(cpp_get_openmp_thread_counts(0, 1)$outside == 1, "OpenMP is serial")
  for (thread_count in 1:2) {
    counts <- cpp_get_openmp_thread_counts(1e4, thread_count)
    expect_equal(counts$inside, rep(1, 1e4))
  }
})

test_that("many consecutive short jobs can each start threads", {
  totals <- replicate(500, sum(cpp_get_openmp_thread_counts(4, 2)$inside))
  expect_equal(totals, rep(4, 500))
})

test_that("a forked child uses one thread without parallelly's detection", {
  skip_on_os("windows")
  output <- run_in_new_process(
    "control <- list(threads = 2)",
    "count_threads <- function() ccalab:::count_usable_threads(control, 9)",
    "job <- parallel::mcparallel(count_threads())",
    "cat(count_threads(), parallel::mccollect(job)[[1]])",
    variables = c(R_PARALLELLY_FORK_ENABLE = "false", RSTUDIO = "1")
  )
  expect_equal(output, "2 1")
})
