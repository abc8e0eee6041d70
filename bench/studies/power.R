# The power of the default cca_test() for a weak pair at level 0.05, and that of
# a test of only ridge and sparse PLS on their default grids.
library(ccalab)
source("bench/studies/study.R")
source("tests/testthat/helper-scenarios.R")

sample_condition_effect <- function(within) {
  c(sample_paired_design(0, effects = c(x = 1, y = 1)), within = within)
}
samplers <- list(
  blocks_10_weak = function() sample_hidden_pair(100, 10, 0.55, 0.6),
  blocks_3_strong = function() sample_hidden_pair(100, 3, 0.9, 0.6),
  blocks_50_rows = function() sample_hidden_pair(50, 10, 0.8, 0.6),
  independent_3_strong = function() sample_hidden_pair(100, 3, 0.9, 0),
  independent_80_weak = function() sample_hidden_pair(100, 80, 0.17, 0),
  paired_within = function() sample_condition_effect(TRUE),
  paired = function() sample_condition_effect(FALSE)
)

design <- make_design(scenario = names(samplers), run = 1:100)
runs <- run_study("power", design, function(scenario) {
  tuned <- do.call(cca_tune, c(
    samplers[[scenario$scenario]](),
    list(method = c("ridge", "sparse_pls"), pairs = 1)
  ))
  data.frame(
    default = cca_test(tuned, 39)$real,
    ridge_and_pls = cca_test(tuned, 39, candidates = "all")$real
  )
})

table <- average_runs(runs, "scenario")
save_table(table, "power")
# Without `within`, the paired design has low power in every row order, so it
# has no target.
power <- stats::setNames(table$default, table$scenario)
stopifnot(
  "Power below 0.8" = power[names(power) != "paired"] >= 0.8,
  "Power below 0.9" = power[["paired_within"]] >= 0.9
)
