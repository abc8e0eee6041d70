# The type I error rate and the power of cca_test(), at level 0.05.
library(ccalab)
source("bench/studies/study.R")
source("tests/testthat/helper-scenarios.R")

make_scenarios <- function(design = "plain", methods = "ridge+sparse_pls",
                           correlation = "pearson", search = "joint",
                           procedure = "stepdown", candidates = "all") {
  make_design(
    design = design, methods = methods, correlation = correlation,
    search = search, procedure = procedure, candidates = candidates
  )
}
method_names <- names(scenario_grids)
all_methods <- paste(method_names, collapse = "+")

# Tests of the tuning's own candidates.
full_scenarios <- rbind(
  make_scenarios(methods = c(setdiff(method_names, "resistant"), all_methods)),
  make_scenarios(methods = c("sparse", "sparse_pls"), search = "per_pair"),
  make_scenarios(
    c("plain", "heavy_tails"), "resistant", "spearman", c("joint", "per_pair")
  ),
  make_scenarios("skewed_within", all_methods, c("pearson", "spearman")),
  make_scenarios(methods = "ridge", procedure = "per_rank"),
  make_scenarios("plain", "resistant", "spearman", "per_pair", "per_rank")
)

# Tests of the default candidates.
spearman_designs <- setdiff(
  names(scenario_designs),
  c("heavy_tails", "blocks", "batches", "matched_pairs", "paired_within_x")
)
quick_scenarios <- rbind(
  make_scenarios(names(scenario_designs), "ridge", candidates = "quick"),
  make_scenarios(spearman_designs, "ridge", "spearman", candidates = "quick")
)

# Tests of default grids, which every permutation walks anew.
walked_scenarios <- make_scenarios(
  methods = c("graphical", "sparse"), search = "walked"
)

# A batch has 100 runs. The default candidates have 1,000 runs with no true
# pair, and every other scenario has 300.
design <- merge(
  make_design(batch = 1:10, pairs = 0:2),
  rbind(full_scenarios, quick_scenarios, walked_scenarios)
)
design <- subset(design, batch <= 3 | (candidates == "quick" & pairs == 0))

batches <- run_study("calibration", design, function(scenario) {
  significant_counts <- replicate(100, count_significant(
    scenario$design, scenario$pairs,
    strsplit(scenario$methods, "+", fixed = TRUE)[[1]], scenario$correlation,
    scenario$search, scenario$procedure, scenario$candidates
  ))
  false_positive_count <- sum(significant_counts > scenario$pairs)
  data.frame(
    runs = length(significant_counts), false = false_positive_count,
    false_in_300 = (scenario$batch <= 3) * false_positive_count,
    first_found = sum(significant_counts >= 1),
    all_found = sum(significant_counts >= scenario$pairs)
  )
})

count_columns <- c("runs", "false", "false_in_300", "first_found", "all_found")
table <- stats::aggregate(
  batches[count_columns], batches[c("pairs", names(full_scenarios))], sum
)
table[table$pairs == 0, c("first_found", "all_found")] <- NA
save_table(table, "calibration")

stepdown <- table[table$procedure == "stepdown", ]
# The skewed designs check the level. Their outliers reduce the power of any
# test of Pearson correlations, so that power is reported but has no target.
has_power_target <- with(
  stepdown,
  pairs > 0 & !(startsWith(design, "skewed") & correlation == "pearson")
)
stopifnot(
  "Over 28 false positives in 300 runs" = stepdown$false_in_300 <= 28,
  "Over 70 false positives in 1,000 runs" = stepdown$false <= 70,
  "Power below 0.9" =
    with(stepdown[has_power_target, ], first_found >= 0.9 * runs)
)
