# The thread count of a call.

# Counting cores takes longer than a small fit, so one task skips it.
count_usable_threads <- function(control, task_count) {
  if (task_count == 1 || is_forked_child()) {
    return(1L)
  }
  min(control$threads %||% parallelly::availableCores(), task_count)
}

process_state <- new.env()

.onLoad <- function(libname, pkgname) {
  process_state$pid_at_load <- Sys.getpid()
}

# parallelly's check is always FALSE in RStudio, and the comparison of process
# ids misses a child that loads the package itself.
is_forked_child <- function() {
  Sys.getpid() != process_state$pid_at_load || parallelly::isForkedChild()
}
