# Builds ccalab with GCC's sanitizers, on Linux, and fails if they report an
# error.
#
#   Rscript tools/sanitize.R address [call_count]
#     Checks the tests and the fuzzer for invalid memory access and undefined
#     behaviour.
#   Rscript tools/sanitize.R thread
#     Checks the multithreaded tests for data races.
source("tools/setup.R")
arguments <- commandArgs(TRUE)
sanitizer <- match.arg(arguments[1], c("address", "thread"))

flag <- paste0(
  "-fsanitize=", sanitizer, if (sanitizer == "address") ",undefined"
)
makevars <- tempfile()
writeLines(con = makevars, c(
  paste("CXX17FLAGS = -O1 -g1 -D_GLIBCXX_ASSERTIONS", flag),
  paste("LDFLAGS +=", flag)
))
Sys.setenv(R_MAKEVARS_USER = makevars)
install_ccalab(
  tempfile("library"), c("--preclean", "--clean", "--no-test-load")
)

# R is not built with the sanitizer, so its runtime must be preloaded, with
# libstdc++ for exceptions. R's own leaks are ignored. The sanitizer cannot
# observe how TBB and OpenBLAS synchronise, so their threads are disabled.
runtime <- c(address = "libasan.so", thread = "libtsan.so")[[sanitizer]]
paths <- vapply(c(runtime, "libstdc++.so"), function(name) {
  system2("g++", paste0("-print-file-name=", name), stdout = TRUE)
}, "")
variables <- c(
  LD_PRELOAD = paste(paths, collapse = ":"),
  ASAN_OPTIONS = "detect_leaks=0", TSAN_OPTIONS = "halt_on_error=1",
  UBSAN_OPTIONS = "halt_on_error=1:print_stacktrace=1",
  RCPP_PARALLEL_BACKEND = "tinythread", OPENBLAS_NUM_THREADS = 1
)

# Starts R's executable directly, so that its launcher script is not sanitized.
# Returns whether it succeeded.
run_sanitized_r <- function(...) {
  0 == system2("setarch", c(
    "--addr-no-randomize", "env", paste0(names(variables), "=", variables),
    R.home("bin/exec/R"), "--no-echo", ...
  ))
}

run_sanitized_tests <- function(filter = NULL) {
  run_sanitized_r("-e", shQuote(sprintf(
    "source('tools/setup.R');run_tests(%s)", deparse(filter)
  )))
}

passed <- if (sanitizer == "address") {
  run_sanitized_tests() &&
    run_sanitized_r("--file=tools/fuzz.R", "--args", arguments[-1])
} else {
  run_sanitized_tests(
    "invariants|entry-points|graphical|imbalanced|per-pair|bootstrap|walk|outer"
  )
}
quit(status = as.integer(!passed))
