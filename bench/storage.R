# Saves the latest result rows of each benchmark on each platform.

results_path <- "bench/results/benchmarks.rds"

read_saved_rows <- function() {
  if (file.exists(results_path)) readRDS(results_path)
}

# `rows` are those of one benchmark. Renaming is atomic, so an interrupt cannot
# corrupt the file.
save_rows <- function(rows) {
  saved <- read_saved_rows()
  is_replaced <- saved$id == rows$id[1] & saved$platform == rows$platform[1]
  dir.create(dirname(results_path), showWarnings = FALSE)
  temporary_path <- tempfile(tmpdir = dirname(results_path))
  saveRDS(rbind(saved[!is_replaced, ], rows), temporary_path)
  file.rename(temporary_path, results_path)
}

# The saved rows of the benchmarks in `selection`, in its order.
read_selected_rows <- function(selection) {
  saved <- read_saved_rows()
  indices <- match(saved$id, selection$id)
  if (all(is.na(indices))) {
    stop("No selected benchmark is in ", results_path, ".", call. = FALSE)
  }
  saved[order(indices, na.last = NA), ]
}
