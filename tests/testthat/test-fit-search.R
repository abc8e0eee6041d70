# Intake runs in advance, so that cancellation happens during the C++ search.
hmp2_data <- do.call(cca_data, load_hmp2_views())

# Takes minutes unless it is cancelled.
run_slow_tuning <- function(...) {
  cca_tune(
    hmp2_data,
    method = "graphical", penalty = 1e-4, folds = 100,
    control = cca_control(...)
  )
}

# R also handles a pending time limit or interrupt after C++ returns, so only
# the elapsed time shows that the threads were cancelled.
expect_cancelled <- function(code) {
  expect_lt(system.time(code, gcFirst = FALSE)[["elapsed"]], 20)
}

test_that("a time limit stops the threads, and the next call succeeds", {
  withr::local_seed(1)
  for (thread_count in 1:2) {
    expect_cancelled(expect_error(
      {
        setTimeLimit(elapsed = 0.5, transient = TRUE)
        run_slow_tuning(threads = thread_count)
      },
      "time limit"
    ))
    setTimeLimit()
    expect_s3_class(cca_fit(lipids, genes, "graphical", 0.1), "cca_fit")
  }
})

test_that("an interrupt stops the threads, and reaches R as an interrupt", {
  skip_on_os("windows")
  skip_on_cran()
  withr::local_seed(1)
  system(paste("(sleep 1; kill -INT", Sys.getpid(), ")"), wait = FALSE)
  expect_cancelled(result <- tryCatch(run_slow_tuning(), interrupt = identity))
  expect_s3_class(result, "interrupt")
})

test_that("forked children give the parent's result after it used threads", {
  skip_on_os("windows")
  compute_scores <- function(...) {
    tidy(cca_tune(lipids, genes, "sparse", 0.1, folds = paper_fold))
  }
  expected <- compute_scores()
  expect_identical(
    parallel::mclapply(1:2, compute_scores, mc.cores = 2),
    list(expected, expected)
  )
})
