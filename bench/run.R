# Times the installed ccalab against baselines, and prints one table.
#
#   CCALAB_DATA=<directory> Rscript bench/run.R [option ...] [selector ...]
#
# A selector is a section's name, such as `ridge`, or `<section>:<pattern>` for
# the benchmarks whose names match a regular expression, such as
# `release:tune.*PRISM`. The default is every section but `shapes`. Each result
# is printed and saved in bench/results/ as soon as it is measured.
#
#   --list         Print the names of the selected benchmarks, and run nothing.
#   --saved        Print their saved results, and run nothing.
#   --docs         Omit the columns `target` and `met`.
#   --timeout=<n>  The maximum seconds for a slow call of release 0.1.0 (default
#                  300), and for a call in `shapes` (default 30).
#
# It needs Linux. The exit status is 1 unless every target is met. The results
# and the method are in docs/performance.md.

# A BLAS reads its thread count at start-up, so this needs a new process.
if (Sys.getenv("OPENBLAS_NUM_THREADS") != "1") {
  Sys.setenv(OPENBLAS_NUM_THREADS = 1, MKL_NUM_THREADS = 1)
  quit(status = system2(
    file.path(R.home("bin"), "Rscript"),
    shQuote(c("bench/run.R", commandArgs(TRUE)))
  ))
}

source("tools/setup.R")
source("bench/load.R")
source_benchmarks()
install_missing(c(callr = "3.7.0", sapply(peer_packages, function(name) "0")))

arguments <- parse_arguments(commandArgs(TRUE))
options(bench.timeout = arguments$timeout)
sections <- make_sections()
selection <- select_benchmarks(sections, arguments$selectors)
if (arguments$list) {
  writeLines(selection$id)
  quit()
}
rows <- if (arguments$saved) {
  read_selected_rows(selection)
} else {
  run_benchmarks(selection, sections)
}
rows <- print_results(rows, sections, has_targets = !arguments$docs)
quit(status = as.integer(any(rows$met %in% c("NO", "unknown"))))
