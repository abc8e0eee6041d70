# False pairs between unrelated communities whose samples share their sequencing
# depths, with and without the default adjustment, and the power that remains.
library(ccalab)
source("bench/studies/study.R")
source("tests/testthat/helper-scenarios.R")

# Arguments of sample_communities().
scenarios <- list(
  equal_depths = list(n = 60),
  few_samples = list(n = 40, depth_sd = 0.3),
  shallow = list(n = 150, mean_log_depth = 6),
  many_samples = list(n = 1500),
  shared_gradient = list(n = 60, effect = 0.6)
)
run_counts <- c(1000, 1000, 300, 100, 100)

design <- data.frame(
  scenario = rep(names(scenarios), run_counts / 10),
  run = sequence(run_counts / 10)
)
runs <- run_study("depth", design, function(scenario) {
  arguments <- c(list(seed = NULL), scenarios[[scenario$scenario]])
  has_pair <- function(...) {
    views <- lapply(do.call(sample_communities, arguments), cca_composition)
    # The test searches its own candidates, whatever the tuning's are.
    tuned <- cca_tune(views, NULL, "ridge", 0.5, 1, repeats = 1, ...)
    cca_test(tuned, 19)$real > 0
  }
  data.frame(
    adjusted = mean(replicate(10, has_pair())),
    unadjusted = as.double(has_pair(depth = FALSE))
  )
})

table <- average_runs(runs, "scenario")
save_table(table, "depth")
is_null <- table$scenario != "shared_gradient"
# The upper limits are 70 in 1,000 runs, 28 in 300 and 11 in 100.
limits <- c("1000" = 0.07, "300" = 28 / 300, "100" = 0.11)
limits <- limits[paste(run_counts[match(table$scenario, names(scenarios))])]
stopifnot(
  "Too many false pairs" = (table$adjusted <= limits + 1e-9)[is_null],
  "Power below 0.8" = table$adjusted[!is_null] >= 0.8
)
