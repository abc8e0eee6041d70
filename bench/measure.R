# Measures time and memory. A workload is a function without arguments.

one_thread <- ccalab::cca_control(threads = 1)
two_threads <- ccalab::cca_control(threads = 2)

# A workload that takes longer is timed once.
max_repeated_seconds <- 5

# The workload that calls `run` with the list `arguments`.
make_workload <- function(run, arguments) {
  force(run)
  # Passing `...` keeps large arguments out of the call that R records.
  do.call(function(...) function() run(...), arguments, quote = TRUE)
}

# Returns the `value` and `seconds` of `workload`. Every call uses the same
# random numbers.
measure_workload <- function(workload) {
  set.seed(1)
  start_time <- Sys.time()
  value <- suppressMessages(workload())
  seconds <- as.double(Sys.time() - start_time, units = "secs")
  list(value = value, seconds = seconds)
}

# Returns the `values` and median `seconds` of `workloads`, which are
# interleaved in at least 3 rounds, for about `total_seconds`.
measure_workloads <- function(workloads, total_seconds = 4) {
  first_round <- lapply(unname(workloads), measure_workload)
  seconds <- vapply(first_round, `[[`, 0, "seconds")
  is_repeated <- seconds <= max_repeated_seconds
  if (any(is_repeated)) {
    round_count <- min(max(total_seconds %/% sum(seconds[is_repeated]), 3), 51)
    later_rounds <- replicate(round_count - 1, vapply(
      workloads[is_repeated], function(run) measure_workload(run)$seconds, 0
    ))
    rounds <- matrix(c(seconds[is_repeated], later_rounds), ncol = round_count)
    seconds[is_repeated] <- apply(rounds, 1, stats::median)
  }
  list(values = lapply(first_round, `[[`, "value"), seconds = seconds)
}

# As measure_workload(), and also the `megabytes` that `workload` adds to the
# peak resident memory.
measure_peak_memory <- function(workload) {
  gc()
  initial_megabytes <- read_resident_megabytes("VmRSS")
  usage <- measure_workload(workload)
  c(usage, megabytes = read_resident_megabytes("VmHWM") - initial_megabytes)
}

# `field` is "VmRSS" for this process's current size, or "VmHWM" for its peak.
read_resident_megabytes <- function(field) {
  line <- grep(paste0("^", field), readLines("/proc/self/status"), value = TRUE)
  as.double(gsub("\\D", "", line)) * 1024 / 1e6
}
