# Results that released versions saved, and what users can read from them.
# tools/freeze.R writes the fixtures with this code, so it uses only exported
# functions and documented fields.

get_fixture_directory <- function(format) {
  testthat::test_path("fixtures", paste0("format-", format))
}

read_fixture <- function(name, format = 1) {
  readRDS(file.path(get_fixture_directory(format), paste0(name, ".rds")))
}

# `new` has the arguments of predict() that every saved fit accepts.
read_fit_outputs <- function(fit, new) {
  second_view_name <- names(cca_weights(fit))[2]
  table <- tidy(fit)
  list(
    weights = cca_weights(fit), correlations = cca_correlations(fit),
    penalty = unclass(fit$penalty), coefficients = coef(fit),
    variates = cca_variates(fit),
    tidy = table[names(table) != "label"], glance = glance(fit),
    predicted_variates = do.call(predict, c(list(fit), new)),
    predicted_y = do.call(predict, c(list(fit), new, type = second_view_name)),
    precision = if (glance(fit)$method == "graphical") {
      as.matrix(cca_precision(fit))
    }
  )
}

# The columns of tidy() that every version has.
read_tuning_scores <- function(tuned) {
  table <- tidy(tuned)
  table[seq_len(match("std_error", names(table)))]
}

read_model_outputs <- function(model) {
  list(
    weights = model$weights, correlations = model$correlations,
    sample = withr::with_seed(1, cca_simulate(model, 3))
  )
}

# `inputs` has the training `data` and the `new` samples.
read_outputs <- function(result, inputs) {
  fit_weights <- function(...) cca_weights(cca_fit(inputs$data, ...))
  suppressMessages(switch(class(result)[1],
    cca_data = list(
      x = result$x, y = result$y,
      weights = cca_weights(cca_fit(result, method = "ridge", penalty = 0.3))
    ),
    cca_fit = read_fit_outputs(result, inputs$new),
    cca_tune = list(
      tidy = read_tuning_scores(result),
      best = read_fit_outputs(cca_best(result), inputs$new)
    ),
    cca_test = list(tidy = tidy(result), real = result$real),
    cca_list = lapply(result, read_outputs, inputs),
    cca_model = read_model_outputs(result),
    cca_method = fit_weights(method = result, penalty = 0.3),
    cca_keep = fit_weights(method = "sparse_pls", penalty = result, pairs = 1),
    cca_control = fit_weights(penalty = 0.1, control = result),
    cca_fit_summary = ,
    cca_tune_summary = ,
    cca_test_summary = ,
    cca_bootstrap_summary = Filter(is.data.frame, unclass(result)),
    list(tidy = tidy(result))
  ))
}
