# The fuzzer's targets for more than two views and for an outcome.

# A `cca_data` object of up to four views of `n` rows.
sample_fuzz_multi_data <- function(n) {
  outcome <- sample_element(list(
    NULL, rnorm(n), sample_fuzz_column(cbind(rnorm(n))),
    sample(rep_len(letters[seq_len(sample(2:3, 1))], n))
  ))
  view_count <- sample(if (is.null(outcome)) 3:4 else 1:4, 1)
  views <- c(sample_fuzz_views(n), sample_fuzz_views(n))[seq_len(view_count)]
  names(views) <- letters[seq_len(view_count)]
  arguments <- list(outcome = outcome, scale = !sample_flag(0.2))
  if (sample_flag(0.3)) {
    for (j in sample.int(view_count, 2, replace = TRUE)) {
      views[[j]][sample.int(n, sample.int(n %/% 2, 1)), ] <- NA
    }
    if (!is.null(outcome)) arguments$outcome[sample.int(n, 1)] <- NA
    arguments$missing <- "impute"
  }
  if (sample_flag(0.3)) {
    design <- matrix(sample(c(0, 0, 1e-6, 1), view_count^2, TRUE), view_count)
    arguments$design <- design + t(design)
  }
  if (sample_flag(0.15)) arguments$covariates <- sample_fuzz_column(cbind(1:n))
  if (sample_flag(0.15)) {
    arguments$groups <- sample.int(n %/% 2 + 1, n, replace = TRUE)
    arguments$within <- sample_flag(0.5)
  }
  do.call(cca_data, c(list(views), arguments))
}

# Calls `estimate`, which is cca_fit() or cca_tune(), with `...` and
# `penalty_count` penalties.
sample_fuzz_multi_result <- function(estimate, penalty_count, ...) {
  data <- sample_fuzz_multi_data(sample(8:20, 1))
  method <- sample_fuzz_method("a")
  if (method$name == "imbalanced") method <- "sparse"
  estimate(
    data,
    method = method, penalty = sample_fuzz_numbers(penalty_count),
    pairs = sample_element(list(NULL, 1, 3, 4)), ...
  )
}

read_checked_multi_fit <- function(fit) {
  data <- fit$data
  view_names <- ccalab:::get_measured_view_names(data)
  predict_training <- function(type, view_names) {
    predict(
      fit, unclass(data)[view_names],
      new_covariates = if (ncol(data$covariates) > 0) data$covariates,
      new_groups = data$groups, type = type, scale_shift = "allow"
    )
  }
  variates <- cca_variates(fit)
  sds <- apply(do.call(cbind, variates), 2, sd, na.rm = TRUE)
  differences <- unlist(predict_training("variates", view_names)) -
    unlist(variates[view_names])
  edge_means <- ccalab:::compute_mean_edge_correlations(fit)
  stopifnot(
    sds == 0 | abs(sds - 1) < 1e-6, max(abs(differences), na.rm = TRUE) < 1e-6,
    abs(edge_means - cca_correlations(fit)) < 1e-6
  )
  types <- c(
    if (length(view_names) > 1) "a", if (ccalab:::has_outcome(data)) "outcome",
    if (!is.null(ccalab:::get_outcome_classes(data))) "prob"
  )
  list(
    tidy(fit), coef(fit), capture.output(print(summary(fit))),
    get_estimated_numbers(lapply(types, predict_training, view_names))
  )
}

multi_view_fuzz_targets <- list(
  fit = function() read_checked_multi_fit(sample_fuzz_multi_result(cca_fit, 1)),
  tune = function() {
    tuned <- sample_fuzz_multi_result(
      cca_tune, 2,
      folds = 2, repeats = 1,
      search = sample_element(list(NULL, NULL, "per_view", "per_pair"))
    )
    fit <- cca_best(tuned)
    list(
      capture.output(print(tuned)), get_estimated_numbers(tidy(tuned)),
      read_checked_multi_fit(fit),
      get_estimated_numbers(cca_variates(fit, held_out = TRUE)),
      if (sample_flag(0.3)) capture.output(print(cca_assess(tuned)))
    )
  },
  test = function() {
    test <- cca_test(sample_fuzz_multi_result(cca_fit, 1), 19)
    # The joint table has NA for the penalty of a view off the edge.
    list(
      lapply(ccalab:::get_edge_tests(test), tidy),
      capture.output(print(tidy(test)))
    )
  },
  bootstrap = function() {
    bootstrap <- cca_bootstrap(sample_fuzz_multi_result(cca_fit, 1), 10)
    get_estimated_numbers(tidy(bootstrap))
  },
  assess = function() {
    capture.output(print(cca_assess(sample_fuzz_multi_result(cca_fit, 1))))
  }
)

run_multi_view_fuzz_target <- function(...) {
  sample_element(multi_view_fuzz_targets, c(10, 5, 1, 1, 2))()
}
