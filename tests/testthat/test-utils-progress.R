# Replaces ccalab's clock by the function `read_mock_clock`.
local_clock <- function(read_mock_clock, env = parent.frame()) {
  namespace <- asNamespace("ccalab")
  rlang::env_binding_unlock(namespace, "read_clock")
  withr::defer(rlang::env_binding_lock(namespace, "read_clock"), env)
  original <- namespace$read_clock
  namespace$read_clock <- read_mock_clock
  withr::defer(namespace$read_clock <- original, env)
}

# Makes every reading of the clock an hour later than the last.
local_advancing_clock <- function(env = parent.frame()) {
  seconds <- 0
  local_clock(function() seconds <<- seconds + 3600, env)
}

# Replays a run whose progress at `seconds` is `finished` and `started`.
replay_run <- function(seconds, finished, started = finished, ...) {
  now <- 0
  local_clock(function() now)
  control <- track_progress(cca_control(progress = FALSE), 1e5, "fit", ...)
  for (index in seq_along(seconds)) {
    now <- seconds[[index]]
    control$report_progress(finished[[index]], started[[index]])
  }
}

# Returns the first time estimate of `code`, and cancels the rest of it.
catch_estimate <- function(code) {
  tryCatch(code, ccalab_message_time = conditionMessage)
}

# Returns every report of progress from `run(control)`, as a matrix.
record_progress <- function(run) {
  reports <- NULL
  control <- cca_control()
  control$report_progress <- function(finished, started) {
    reports <<- rbind(reports, c(finished = finished, started = started))
  }
  suppress_ccalab_messages(run(control))
  reports
}

test_that("a run of over a minute gets one estimate, after 5 seconds", {
  expect_silent(replay_run(1:4, 1:4 / 1800))
  expect_length(capture_messages(replay_run(1:5, 1:5 / 1800)), 1)
  expect_length(capture_messages(replay_run(1:61, 1:61 / 61)), 1)
  expect_condition_snapshot(replay_run(1:1800, 1:1800 / 1800, note = "A note."))
})

test_that("a run of under a minute gets no estimate", {
  expect_silent(replay_run(1:59, 1:59 / 59))
})

test_that("an estimate is revised if it is wrong by over a factor of 2", {
  expect_length(capture_messages(replay_run(c(5, 10), c(0.01, 0.011))), 1)
  expect_condition_snapshot(replay_run(c(5, 10), c(0.001, 0.01)))
})

test_that("a run that becomes slower gets its estimate then", {
  expect_message(
    replay_run(c(5, 10, 20), c(0.2, 0.2, 0.2)), "100 seconds",
    class = "ccalab_message_time"
  )
})

test_that("a run whose first tasks are still running gets a lower bound", {
  expect_condition_snapshot(replay_run(1:5, rep(0, 5), rep(0.01, 5)))
  # Neither a run that has not started nor a single task can be extrapolated.
  expect_silent(replay_run(c(100, 200), c(0, 0), c(0, 1)))
})

test_that("every kind of long call estimates its time, also without a bar", {
  withr::local_seed(1)
  data <- sample_views(1, n = 48)
  tuned <- suppress_ccalab_messages(cca_tune(data$x, data$y, "ridge", 0.5))
  hmp2_data <- do.call(cca_data, load_hmp2_views())
  local_advancing_clock()
  expect_match(
    catch_estimate(
      cca_tune(hmp2_data, method = "graphical", penalty = 1e-4, folds = 100)
    ),
    "Running 101 fits"
  )
  expect_match(catch_estimate(cca_test(tuned)), "Running 999 permutations")
  expect_match(
    catch_estimate(cca_test(list(a = tuned, b = fit_views(data)))),
    "Running 1,998 permutations"
  )
  expect_match(
    catch_estimate(cca_bootstrap(cca_best(tuned))), "Running 200 resamples"
  )
  expect_match(catch_estimate(cca_assess(tuned)), "Running 15 outer folds")
})

test_that("only a step-down test notes that it can stop early", {
  estimate_test <- function(procedure) {
    now <- 0
    local_clock(function() now)
    control <- track_permutation_progress(
      cca_control(progress = FALSE),
      list(permutation_count = 999L, procedure = procedure)
    )
    now <- 5
    control$report_progress(0.01, 0.01)
  }
  expect_condition_snapshot(estimate_test("stepdown"))
  expect_condition_snapshot(estimate_test("per_rank"))
})

test_that("progress increases to 1 across chunks, lists and outer folds", {
  withr::local_seed(1)
  data <- load_hmp2_views()
  tuned <- suppress_ccalab_messages(cca_tune(
    data$x[, 1:60], data$y[, 1:40], c("sparse", "resistant"), c(0.05, 0.1)
  ))
  tunings <- list(a = tuned, b = fit_views(sample_views(1)))
  runs <- list(
    function(control) {
      cca_test(tuned, 19, candidates = "all", control = control)
    },
    function(control) cca_test(tunings, 49, control = control),
    function(control) cca_bootstrap(cca_best(tuned), control = control),
    function(control) cca_assess(tuned, control = control)
  )
  for (run in runs) {
    reports <- record_progress(run)
    expect_gte(min(diff(reports)), -1e-9)
    expect_gte(min(reports[, "started"] - reports[, "finished"]), -1e-9)
    expect_equal(reports[nrow(reports), ], c(finished = 1, started = 1))
  }
})

test_that("`progress` makes one progress bar, which ends with its caller", {
  count_bars <- function(progress) {
    control <- track_progress(cca_control(progress = progress), 10, "fit")
    control <- track_progress(control, 20, "nested fit")
    control$report_progress(0, 0)
    control$report_progress(0.5, 0.6)
    cli::cli_progress_num()
  }
  expect_equal(suppressMessages(count_bars(TRUE)), 1)
  expect_equal(count_bars(FALSE), 0)
  local_advancing_clock()
  expect_equal(suppressMessages(count_bars(TRUE)), 1)
  expect_equal(cli::cli_progress_num(), 0)
})

test_that("a single large graphical fit reports progress from its sweeps", {
  data <- sample_views(1, n = 30, p = 5, q = 2100)
  reports <- record_progress(function(control) {
    graphical_lasso(cor(data$y), 0.5, control)
  })
  expect_true(any(reports[, "finished"] > 0))
  expect_true(all(reports < 1))
  expect_false(is.unsorted(reports[, "finished"]))
})
