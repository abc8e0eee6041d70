# The functions that the studies share. Studies run from the repository's root,
# on the installed package; see docs/studies.md.

# Each worker process has one core.
options(ccalab.threads = 1)

# Calls `run_scenario` with each row of `design` as a list, on all cores, and
# binds the data frames that it returns. Row i has seed i. Each result is cached
# in bench/results/<name>/, so an interrupted study resumes. Delete that
# directory to recompute every row.
run_study <- function(name, design, run_scenario) {
  cache_directory <- file.path("bench", "results", name)
  dir.create(cache_directory, recursive = TRUE, showWarnings = FALSE)
  paths <- file.path(
    cache_directory, paste0(do.call(paste, c(design, sep = "_")), ".rds")
  )
  run_row <- function(row_index) {
    set.seed(row_index)
    scenario <- design[row_index, , drop = FALSE]
    result <- suppressMessages(run_scenario(as.list(scenario)))
    # The rename is atomic, so an interruption leaves no truncated result.
    temporary_path <- paste0(paths[row_index], ".partial")
    saveRDS(data.frame(scenario, result, row.names = NULL), temporary_path)
    file.rename(temporary_path, paths[row_index])
  }
  # A pseudo-random order balances the load between the cores.
  pending_indices <- which(!file.exists(paths))
  statuses <- parallel::mclapply(
    pending_indices[order(sin(pending_indices))], run_row,
    mc.cores = parallelly::availableCores(constraints = "multicore")
  )
  for (status in statuses) if (!isTRUE(status)) stop(status)
  do.call(rbind, lapply(paths, readRDS))
}

# A row for every combination of the arguments.
make_design <- function(...) {
  expand.grid(..., stringsAsFactors = FALSE, KEEP.OUT.ATTRS = FALSE)
}

# A one-row data frame of the oracle `criteria` for `pair_count` pairs, or for
# all pairs if `fit` has fewer.
compute_oracle_row <- function(fit, model, criteria, pair_count, view = "x") {
  scores <- ccalab::cca_oracle(fit, model, view)
  scores <- scores[scores$pairs == min(pair_count, max(scores$pairs)), ]
  data.frame(as.list(stats::setNames(scores$value, scores$criterion)[criteria]))
}

# The mean of every other column, for each combination of the columns `by`.
average_runs <- function(runs, by) {
  stats::aggregate(runs[setdiff(names(runs), c(by, "run"))], runs[by], mean)
}

# Prints `table`, and saves it for the vignettes, which read columns by name.
save_table <- function(table, name) {
  table[] <- lapply(table, function(column) {
    if (is.double(column)) signif(column, 4) else column
  })
  path <- file.path("vignettes", "results", paste0(name, ".csv"))
  utils::write.csv(table, path, row.names = FALSE)
  print(table, row.names = FALSE)
}
