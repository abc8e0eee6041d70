# Measures workloads in other processes, which a timeout can end. Each result
# says whether the workload `has_timed_out`. If so it has no `value`, and its
# `seconds` are the timeout.

make_timeout_result <- function(timeout) {
  list(seconds = timeout, has_timed_out = TRUE)
}

# measure_workload() in a forked process, which has this one's packages loaded.
measure_in_fork <- function(workload, timeout) {
  job <- parallel::mcparallel(measure_workload(workload))
  results <- parallel::mccollect(job, wait = FALSE, timeout = timeout)
  if (is.null(results)) {
    tools::pskill(job$pid, tools::SIGKILL)
    suppressWarnings(parallel::mccollect(job))
    return(make_timeout_result(timeout))
  }
  if (inherits(results[[1]], "try-error")) stop(attr(results[[1]], "condition"))
  c(results[[1]], has_timed_out = FALSE)
}

# measure_peak_memory() of `run` with `arguments` in a new process, where it
# cannot reuse memory that was freed earlier. `library` precedes the library
# paths. Start-up and the transfer of values do not count towards `timeout`.
measure_in_subprocess <- function(run, arguments, timeout = Inf,
                                  library = NULL, returns_value = TRUE) {
  session <- start_subprocess(library)
  on.exit(session$close(grace = 100))
  session$run(function(run, arguments) {
    assign("workload", make_workload(run, arguments), globalenv())
    NULL
  }, list(run, arguments))
  session$call(function() {
    assign("usage", measure_peak_memory(get("workload")), globalenv())
    get("usage")[c("seconds", "megabytes")]
  })
  # Garbage collection precedes the workload, and must not shorten its timeout.
  usage <- await_result(session, timeout + 2)
  if (is.null(usage)) {
    return(make_timeout_result(timeout))
  }
  value <- if (returns_value) session$run(function() get("usage")$value)
  c(usage, list(value = value, has_timed_out = FALSE))
}

start_subprocess <- function(library) {
  session <- callr::r_session$new(
    callr::r_session_options(libpath = c(library, .libPaths())),
    wait_timeout = 60000
  )
  session$run(function() {
    source("bench/load.R")
    source_benchmarks()
  })
  session
}

# The result of the running call of `session`, or NULL after `timeout` seconds.
# An error is signalled again with its original class.
await_result <- function(session, timeout) {
  milliseconds <- if (is.finite(timeout)) ceiling(1000 * timeout) else -1
  if (session$poll_process(milliseconds) == "timeout") {
    return(NULL)
  }
  reply <- session$read()
  if (!is.null(reply$error$parent)) stop(reply$error$parent)
  if (reply$code != 200) stop(reply$message, call. = FALSE)
  reply$result
}
