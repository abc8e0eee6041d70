# The time and peak memory of the functions that users call, with default
# arguments, on cases that no solver was tuned on. These have no targets: they
# locate slow calls. Each call runs once, in a new process, on all cores,
# and its time includes any packages that it loads.

shape_cases <- c(
  "cll", "liver_toxicity", "plates", "square", "cells", "methylation"
)

# The number of permutations or resamples.
shape_item_count <- 10

# Each function's arguments are named after inputs: see get_shape_input().
shape_calls <- list(
  "cca_data()" = function(case) {
    ccalab::cca_data(case$x, case$y, case$covariates)
  },
  "cca_fit()" = function(data) ccalab::cca_fit(data),
  "cca_tune()" = function(data) ccalab::cca_tune(data),
  "cca_best()" = function(tuned) ccalab::cca_best(tuned),
  "cca_extract()" = function(tuned) ccalab::cca_extract(tuned),
  "summary(tuned)" = function(tuned) print(summary(tuned)),
  "tidy(tuned)" = function(tuned) ccalab::tidy(tuned),
  "autoplot(tuned)" = function(tuned) render_plot(ccalab::autoplot(tuned)),
  "cca_test()" = function(tuned) ccalab::cca_test(tuned, shape_item_count),
  "cca_assess()" = function(tuned) ccalab::cca_assess(tuned),
  "cca_bootstrap()" = function(fit) {
    ccalab::cca_bootstrap(fit, shape_item_count)
  },
  "predict(), one row" = function(fit, row) {
    predict(fit, row$x, row$y, row$covariates)
  },
  "summary(fit)" = function(fit) print(summary(fit)),
  "tidy(fit)" = function(fit) ccalab::tidy(fit),
  "augment()" = function(fit) ccalab::augment(fit),
  "cca_loadings()" = function(fit) ccalab::cca_loadings(fit),
  "cca_biplot()" = function(fit) render_plot(ccalab::cca_biplot(fit)),
  "cca_report()" = function(tuned) {
    ccalab::cca_report(tuned, tempfile(fileext = ".html"))
  }
)

shape_item_nouns <- c(
  "cca_test()" = "permutation", "cca_bootstrap()" = "resample"
)

# The calls whose values are the inputs of later ones.
shape_sources <- c(
  data = "cca_data()", tuned = "cca_tune()", fit = "cca_best()"
)

# The input `name` for the case `shape`, or NULL if its source gave no value.
get_shape_input <- function(name, shape) {
  if (name == "case") {
    return(get_case(shape))
  }
  if (name == "row") {
    return(lapply(get_case(shape), function(table) table[1, , drop = FALSE]))
  }
  value <- measure_shape_call(shape, shape_sources[[name]])$value
  if (is.null(value) && name == "tuned") get_fallback_tuning(shape) else value
}

tune_ridge <- function(data) {
  ccalab::cca_tune(data, method = "ridge")
}

# Replaces a default tuning that did not finish, so that later calls can run.
get_fallback_tuning <- function(shape) {
  get_cached(c("shape", shape, "ridge"), measure_with_inputs(
    shape, tune_ridge, 4 * get_timeout(30),
    returns_value = TRUE
  ))$value
}

measure_shape_call <- function(shape, call_name) {
  get_cached(c("shape", shape, call_name), measure_with_inputs(
    shape, shape_calls[[call_name]], get_timeout(30),
    returns_value = call_name %in% shape_sources
  ))
}

# Returns measure_in_subprocess()'s result, or the `failure` that prevented it.
measure_with_inputs <- function(shape, run, timeout, returns_value) {
  inputs <- Map(get_shape_input, names(formals(run)), shape)
  absent <- names(Filter(is.null, inputs))
  if (length(absent) > 0) {
    return(list(failure = sprintf("skipped: no `%s`", absent[1])))
  }
  tryCatch(
    measure_in_subprocess(run, inputs, timeout, returns_value = returns_value),
    error = function(error) list(failure = format_error(error))
  )
}

format_shape_usage <- function(usage, call_name) {
  if (!is.null(usage$failure)) {
    return(usage$failure)
  }
  if (usage$has_timed_out) {
    return(paste("timed out after", format_seconds(usage$seconds)))
  }
  toString(c(
    format_seconds(usage$seconds),
    if (call_name %in% names(shape_item_nouns)) {
      item_seconds <- usage$seconds / shape_item_count
      paste(format_seconds(item_seconds), "per", shape_item_nouns[[call_name]])
    },
    format_megabytes(usage$megabytes)
  ))
}

# Names the case, its size, and any replacement of the tuning in `call_name`.
format_shape_case <- function(shape, call_name) {
  data <- get_case(shape)
  input_names <- names(formals(shape_calls[[call_name]]))
  uses_ridge <- any(c("tuned", "fit") %in% input_names) &&
    is.null(measure_shape_call(shape, "cca_tune()")$value)
  sprintf(
    "%s, %d x (%d, %d)%s", shape, nrow(data$x), ncol(data$x), ncol(data$y),
    if (uses_ridge) ", ridge only" else ""
  )
}

benchmark_shape_call <- function(shape, call_name) {
  make_result_row(
    call_name, format_shape_case(shape, call_name),
    result = format_shape_usage(measure_shape_call(shape, call_name), call_name)
  )
}

make_shapes_section <- function() {
  shapes <- rep(shape_cases, each = length(shape_calls))
  call_names <- rep(names(shape_calls), length(shape_cases))
  make_section(make_benchmarks(
    paste(shapes, call_names), benchmark_shape_call, shapes, call_names
  ))
}
