# Runs the tests' fuzzer on the installed ccalab. Fails if any case ends in
# neither a checked result nor a ccalab condition, or if over 1% are undecided.
#
#   Rscript tools/fuzz.R [case count] [first seed]
library(ccalab)
for (file in Sys.glob("tests/testthat/helper-*.R")) source(file)

arguments <- as.integer(commandArgs(TRUE))
seeds <- seq(c(arguments[-1], 1)[1], length.out = c(arguments, 20000)[1])
statuses <- vapply(seeds, run_fuzz_case, "")
is_failed <- !statuses %in% valid_fuzz_statuses
is_undecided <- statuses == "undecided"
reports <- sprintf("run_fuzz_case(%d): %s", seeds, statuses)
writeLines(c(reports[is_undecided], reports[is_failed]))
print(table(replace(statuses, is_failed, "failed")))
quit(status = as.integer(any(is_failed) || mean(is_undecided) > 0.01))
