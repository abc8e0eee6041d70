# Wells et al.: the oracle scores of the default tuning, on two simple models at
# increasing sample sizes, and on a parametric bootstrap of HMP2.
library(ccalab)
source("bench/studies/study.R")
source("tests/testthat/helper-walk.R")

# The oracle scores of each method's selected fit, and of the overall one.
# `best` is the maximum `subspace_r2` over the whole default grids, and
# `unwalked` that of the fit which those select.
score_selected_fits <- function(tuned, model, pair_count) {
  whole <- tune_whole_grids(tuned)
  oracle <- cca_oracle(whole, model)
  oracle <- oracle[
    oracle$criterion == "subspace_r2" & oracle$pairs == pair_count,
  ]
  criteria <- c(
    "subspace_r2", paste0(c("weight", "variate", "loading"), "_subspace")
  )
  methods <- unique(oracle$method)
  do.call(rbind, Map(function(label, eligible_methods) {
    fit <- cca_best(tuned, eligible_methods)
    data.frame(
      method = label, compute_oracle_row(fit, model, criteria, pair_count),
      unwalked = compute_oracle_row(
        cca_best(whole, eligible_methods), model, "subspace_r2", pair_count
      )[[1]],
      best = max(oracle$value[oracle$method %in% eligible_methods]),
      truth = sum(model$correlations[seq_len(pair_count)]^2)
    )
  }, c(methods, "overall"), c(methods, list(methods))))
}

# Averages `runs` by the columns `by`, and saves them as `name`.
save_mean_scores <- function(runs, by, name) {
  table <- average_runs(runs, by)
  table$share_of_best <- table$subspace_r2 / table$best
  save_table(table, name)
  overall <- table[table$method == "overall", ]
  stopifnot(
    "Walking loses over a point of the best score" =
      mean((overall$unwalked - overall$subspace_r2) / overall$best) <= 0.01
  )
}

set.seed(1)
simple_models <- list(
  canonical_pair = model_pairs(30, correlations = 0.9, covariance = "banded"),
  power_law = model_graph(30)
)
design <- make_design(
  run = 1:50, n = 50 * 2^(0:5), model = names(simple_models)
)
runs <- run_study("wells-models", design, function(scenario) {
  model <- simple_models[[scenario$model]]
  pair_count <- min(3, length(model$correlations))
  data <- cca_simulate(model, scenario$n)
  tuned <- cca_tune(data$x, data$y, pairs = pair_count)
  score_selected_fits(tuned, model, pair_count)
})
save_mean_scores(runs, c("method", "n", "model"), "wells-models")

set.seed(1)
x <- cca_composition(hmp2$pathways, prevalence = 0.9)
y <- cca_composition(hmp2$metabolites, prevalence = 1)
hmp2_methods <- c(graphical = "graphical", sparse = "sparse")
hmp2_tuning <- cca_tune(x, y, unname(hmp2_methods), pairs = 5)
bootstrap_models <- lapply(hmp2_methods, function(method) {
  model_bootstrap(cca_best(hmp2_tuning, method))
})
tune_bootstrap_sample <- function(model) {
  data <- cca_simulate(model, nrow(x))
  cca_tune(data$x, data$y, pairs = 5)
}

design <- make_design(run = 1:20, model = names(bootstrap_models))
runs <- run_study("wells-bootstrap", design, function(scenario) {
  model <- bootstrap_models[[scenario$model]]
  score_selected_fits(tune_bootstrap_sample(model), model, 5)
})
save_mean_scores(runs, c("method", "model"), "wells-bootstrap")

# The oracle and the cross-validated criteria along each grid, for one sample.
design <- make_design(model = "graphical")
curves <- run_study("wells-curves", design, function(scenario) {
  model <- bootstrap_models[[scenario$model]]
  tuned <- tune_whole_grids(tune_bootstrap_sample(model))
  merge(tidy(tuned), cca_oracle(tuned, model))
})
is_plotted <- curves$pairs == 5 & curves$criterion %in%
  c("pair_r2", "subspace_r2", "weight_subspace", "variate_subspace")
curves <- with(curves[is_plotted, ], data.frame(
  criterion, method,
  penalty = penalty_x, held_out = mean, std_error, oracle = value
))
save_table(curves[do.call(order, unname(curves)), ], "wells-curves")
