library(testthat)
library(ccalab)

test_check("ccalab")
