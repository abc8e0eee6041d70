# The coverage of the intervals of cca_bootstrap() and cca_assess(). It reads
# COMBO from the directory in CCALAB_DATA.
library(ccalab)
source("bench/studies/study.R")
source("bench/cases.R")
source("data-raw/read.R")
source("tests/testthat/helper-oracles.R")
source("tests/testthat/helper-scenarios.R")

is_covered <- function(values, intervals) {
  intervals$conf_low <= values & values <= intervals$conf_high
}

# Two well-separated correlations, 0.9 and 0.6, between views of 8 variables.
population <- sample_separated_pairs()
design <- make_design(run = 1:200, n = c(100, 400))
runs <- run_study("bootstrap", design, function(scenario) {
  data <- population$sample_data(scenario$n)
  fit <- cca_fit(data$x, data$y, "ridge", 0, pairs = 2)
  intervals <- tidy(cca_bootstrap(fit))
  intervals$covered <- is_covered(population$compute_truth(fit), intervals)
  stats::aggregate(intervals["covered"], intervals[c("quantity", "pair")], mean)
})
save_table(average_runs(runs, c("quantity", "pair", "n")), "bootstrap-coverage")

# The true value is the final fit's correlation in the population.
design <- make_design(run = 1:300, n = c(60, 200), pairs = 0:1)
runs <- run_study("assessment", design, function(scenario) {
  data <- sample_shared_factors(scenario$pairs, scenario$n)
  tuned <- cca_tune(data$x, data$y, c("ridge", "sparse_pls"), pairs = 1)
  large_sample <- sample_shared_factors(scenario$pairs, 20000)
  variates <- predict(cca_best(tuned), large_sample$x, large_sample$y)
  truth <- if (scenario$pairs == 0) 0 else c(cor(variates$x, variates$y))
  cohort <- sample_shared_factors(scenario$pairs, scenario$n)
  intervals <- rbind(
    tidy(cca_assess(tuned)), tidy(cca_assess(tuned, cohort$x, cohort$y))
  )
  data.frame(
    kind = c("nested", "cohort"), truth, correlation = intervals$correlation,
    covered = is_covered(truth, intervals)
  )
})
save_table(average_runs(runs, c("kind", "n", "pairs")), "assessment-coverage")

# With the rows of y permuted, every true correlation between the views is 0.
combo <- load_imbalanced_cases()$COMBO
runs <- run_study("combo", make_design(run = 1:40), function(scenario) {
  permuted_y <- combo$y[sample(nrow(combo$y)), ]
  tuned <- cca_tune(
    combo$x, permuted_y, c("ridge", "sparse", "sparse_pls"),
    rows = "position"
  )
  fit <- cca_best(tuned)
  intervals <- tidy(cca_bootstrap(fit))
  nested <- cca_assess(fit)[1, ]
  excludes_zero <- !is_covered(0, intervals)
  data.frame(
    excluding_0 = t(tapply(excludes_zero, intervals$quantity, mean)),
    selection = fit$search$correlations[1], nested = nested$correlation,
    nested_excluding_0 = !is_covered(0, nested)
  )
})[-1]
save_table(data.frame(
  measure = names(runs), mean = colMeans(runs),
  std_error = apply(runs, 2, stats::sd) / sqrt(nrow(runs))
), "permuted-combo")
