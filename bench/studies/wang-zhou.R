# Wang and Zhou: the error of the first pair's weights against the noise
# variance, with 500 training samples and 500 validation samples.
library(ccalab)
source("bench/studies/study.R")

methods <- list(
  imbalanced = method_imbalanced(),
  imbalanced_published = method_imbalanced(form = "published"),
  ridge = method_ridge(), sparse_pls = method_sparse_pls(),
  sparse = method_sparse()
)
design <- make_design(
  run = 1:50, noise = c(0.3, 1, 2, 3), coefficients = c("tridiagonal", "dense"),
  shape = c("100x5", "100x10", "500x3", "1000x3")
)

# The squared distance between two unit vectors, from their squared sine.
compute_squared_error <- function(fit, model, view) {
  squared_sine <- compute_oracle_row(fit, model, "weight_pair", 1, view)[[1]]
  2 - 2 * sqrt(1 - squared_sine)
}

runs <- run_study("wang-zhou", design, function(scenario) {
  shape <- as.integer(strsplit(scenario$shape, "x")[[1]])
  model <- model_regression(
    shape[1], shape[2], scenario$noise, scenario$coefficients
  )
  data <- cca_simulate(model, 1000)
  tuned <- cca_tune(data$x, data$y, methods, pairs = 1, folds = list(501:1000))
  do.call(rbind, lapply(names(methods), function(method) {
    # The fit to the training rows only. cca_best() returns that to all rows.
    penalty <- cca_best(tuned, method)$penalty
    fit <- cca_extract(tuned, method, penalty, fold = 1)[[1]]
    data.frame(
      method,
      error_x = compute_squared_error(fit, model, "x"),
      error_y = compute_squared_error(fit, model, "y")
    )
  }))
})

table <- average_runs(runs, c("method", "noise", "coefficients", "shape"))
table[c("error_x", "error_y")] <- sqrt(table[c("error_x", "error_y")])
save_table(table, "wang-zhou")
