# Builds what has changed since the last run, and runs the tests.
#
#   Rscript tools/test.R [filter]
#
# `filter` is a regular expression for the names of test files, such as
# "method-ridge|fit-".
source("tools/setup.R")
# These build without any system library. Tests of the other suggested packages
# are skipped unless those are installed.
install_missing(get_requirements("Suggests")[c(
  "testthat", "withr", "htmltools", "base64enc", "future", "glasso", "glmnet",
  "PMA"
)])
install_incrementally()
run_tests(if (length(commandArgs(TRUE)) > 0) commandArgs(TRUE)[1])
