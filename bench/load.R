# Loads ccalab and the benchmarks' code, in the main process or a subprocess.

source_benchmarks <- function() {
  library(ccalab)
  paths <- Sys.glob(
    c("data-raw/read.R", "tests/testthat/helper-*oracles.R", "bench/*.R")
  )
  for (path in setdiff(paths, "bench/run.R")) source(path)
}
