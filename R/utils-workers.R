# Runs the chunks of a job, from make_job(), on the workers of a future plan.

has_workers <- function() {
  isNamespaceLoaded("future") && !inherits(future::plan(), "sequential") &&
    !is_forked_child()
}

# At most one chunk per worker exists at a time, so memory does not grow with
# the number of items. Backends that start a worker for each chunk, as batch
# schedulers do, always get chunks of the maximum size.
run_on_workers <- function(job, collector, control, call) {
  worker_count <- min(future::nbrOfWorkers(), job$item_count)
  max_size <- min(ceiling(job$item_count / (4 * worker_count)), 250)
  has_low_latency <- inherits(future::plan(), c("cluster", "multicore"))
  min_size <- if (has_low_latency) 1 else max_size
  chunk_size <- min_size
  sampled_count <- 0
  finished_count <- 0
  futures <- list()
  has_items <- function() {
    sampled_count < job$item_count && !collector$has_max_hits()
  }
  report_progress <- function() {
    control$report_progress(
      finished_count / job$item_count, sampled_count / job$item_count
    )
  }
  rlang::try_fetch(
    while (has_items() || length(futures) > 0) {
      if (has_items() && length(futures) < worker_count) {
        items <- sample_chunk(job, sampled_count, chunk_size)
        sampled_count <- sampled_count + length(items)
        future <- start_chunk(items, job, control, worker_count)
        futures <- c(futures, list(future))
      } else {
        chunk <- wait_for_value(futures[[1]], report_progress)
        finished_count <- finished_count + length(chunk$results)
        report_progress()
        collector$add_results(chunk$results)
        futures <- futures[-1]
        chunk_size <- max(min_size, min(chunk$next_size, max_size))
      }
    },
    FutureError = function(error) abort_future_error(error, job$noun, call)
  )
}

# Returns the value of `future`, and calls `poll()` until it has one.
wait_for_value <- function(future, poll) {
  while (!future::resolved(future)) {
    poll()
    Sys.sleep(0.01)
  }
  future::value(future)
}

# Returns a future of run_chunk()'s result.
start_chunk <- function(items, job, control, worker_count) {
  control$report_progress <- ignore_progress
  task <- make_worker_task(
    items, job[c("run_items", "inputs", "grain_size")], control,
    host_name = Sys.info()[["nodename"]],
    thread_count = max(1L, count_usable_threads(control, Inf) %/% worker_count)
  )
  future::future(
    as.call(list(task)),
    substitute = FALSE, globals = FALSE, seed = NULL
  )
}

# The inputs are serialised in this closure. As globals they would be subject to
# future's size limit, which is fixed when the plan is set.
#
# A worker on the caller's machine, `host_name`, uses `thread_count` threads.
# Other workers count their own cores.
make_worker_task <- function(items, job, control, host_name, thread_count) {
  # An unforced promise would serialise its caller's frame.
  list(items, job, control, host_name, thread_count)
  function() {
    if (Sys.info()[["nodename"]] == host_name) control$threads <- thread_count
    control$threads <- count_usable_threads(control, Inf)
    run_chunk(items, job, control)
  }
}

abort_future_error <- function(error, noun, call) {
  abort_ccalab("worker", c(
    "The {.pkg future} plan failed while running {noun}s.",
    x = "{conditionMessage(error)}",
    i = "If a worker terminated, it may have exceeded a memory or time limit.
         Set the plan again, with fewer workers to save memory, and rerun."
  ), call)
}
