# Progress bars and estimates of run time.
#
# Work reports its progress by calling `control$report_progress(finished,
# started)`, with the shares of its cost that have finished and started. C++
# does so every 50 ms.

# A run is estimated first after this time, and again whenever its time doubles.
first_estimate_seconds <- 5

# A shorter run gets no message.
min_estimated_seconds <- 60

# Returns `control` with a `report_progress` for `item_count` items, unless an
# enclosing run has set one. `noun` names an item, and `note` is a sentence to
# follow a time estimate, or NULL. The count `is_upper_bound` if items may be
# skipped. A progress bar ends when the frame `env` exits.
track_progress <- function(control, item_count, noun, note = NULL,
                           is_upper_bound = FALSE, env = caller_env()) {
  if (!is.null(control$report_progress)) {
    return(control)
  }
  delayedAssign("title", paste(
    if (is_upper_bound) "Running up to" else "Running",
    format(item_count, big.mark = ",", scientific = FALSE),
    if (item_count == 1) noun else paste0(noun, "s")
  ))
  bar <- make_progress_bar(title, item_count, env)
  revise_estimate <- make_time_estimator()
  control$report_progress <- function(finished, started) {
    estimate <- revise_estimate(finished, started)
    if (!is.null(estimate)) {
      bar$clear()
      inform_estimated_time(title, estimate, note)
    }
    if (control$progress) bar$update(finished)
  }
  control
}

# Returns `control` for a part of its work, whose cost is `cost` out of
# `total_cost`, and which follows parts that cost `earlier_cost`.
restrict_progress <- function(control, earlier_cost, cost, total_cost) {
  report_total <- control$report_progress
  offset <- earlier_cost / total_cost
  share <- cost / total_cost
  control$report_progress <- function(finished, started) {
    report_total(offset + share * finished, offset + share * started)
  }
  control
}

ignore_progress <- function(finished, started) NULL

# Returns the functions `update(finished)` and `clear()`. An update creates the
# bar if it does not exist, so short runs avoid that cost. Its spinner moves
# even while no item finishes, and it stays still if a walk adds planned work.
make_progress_bar <- function(title, item_count, env) {
  force(env)
  bar_id <- NULL
  max_finished <- 0
  list(
    update = function(finished) {
      max_finished <<- min(max(max_finished, finished), 1)
      bar_id <<- bar_id %||% cli::cli_progress_bar(
        title,
        total = item_count, auto_terminate = FALSE, .envir = env,
        format = "{cli::pb_spin} {cli::pb_name}{cli::pb_bar} {cli::pb_percent}"
      )
      cli::cli_progress_update(
        set = max_finished * item_count, id = bar_id, .envir = env
      )
    },
    clear = function() {
      if (!is.null(bar_id)) cli::cli_progress_done(bar_id, result = "clear")
      bar_id <<- NULL
    }
  )
}

# Returns a function of the `finished` and `started` shares of a run that starts
# now. That returns an estimate if there is one to report, and otherwise NULL.
# An estimate has the run's total `seconds`, the `elapsed_seconds`, whether it
# `is_lower_bound`, and whether it `is_revised`: it then differs from the last
# one by more than a factor of 2.
make_time_estimator <- function() {
  start_time <- read_clock()
  due_seconds <- first_estimate_seconds
  reported_seconds <- NULL
  function(finished, started) {
    elapsed_seconds <- read_clock() - start_time
    if (elapsed_seconds < due_seconds || started == 0) {
      return(NULL)
    }
    due_seconds <<- 2 * elapsed_seconds
    # Running tasks count as half complete, or for a lower bound as complete.
    completed <- if (finished == 0) started else (finished + started) / 2
    seconds <- elapsed_seconds / completed
    is_revised <- !is.null(reported_seconds)
    is_informative <- if (is_revised) {
      abs(log2(seconds / reported_seconds)) > 1
    } else {
      seconds > min_estimated_seconds
    }
    if (!is_informative || completed > 0.9) {
      return(NULL)
    }
    reported_seconds <<- seconds
    list(
      seconds = seconds, elapsed_seconds = elapsed_seconds,
      is_lower_bound = finished == 0, is_revised = is_revised
    )
  }
}

inform_estimated_time <- function(title, estimate, note) {
  duration <- format_duration(estimate$seconds)
  inform_ccalab("time", c(
    paste0(
      if (estimate$is_revised) "Revised estimate: ",
      if (estimate$is_revised) tolower(title) else title,
      if (estimate$is_lower_bound) {
        paste0(
          " may take ", duration, " or more: it has no result yet after ",
          format_duration(floor(estimate$elapsed_seconds)), "."
        )
      } else {
        paste0(" will take about ", duration, ".")
      }
    ),
    i = if (!estimate$is_revised) note
  ))
}

# The current time in seconds.
read_clock <- function() {
  as.double(Sys.time())
}

# Returns the `value` of `code` and the elapsed `seconds`, which are positive.
measure_time <- function(code) {
  start_time <- read_clock()
  value <- code
  list(value = value, seconds = max(read_clock() - start_time, 1e-6))
}
