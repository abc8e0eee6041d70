# Checks that a result belongs to a tuning, or to one of its fits.

# Identifies a tuning by its aligned data and its settings. It is computed once
# and then copied to fits, tests and assessments, since rlang's hashes may
# change between versions.
hash_tuning <- function(data, plan) {
  # Flattening removes attributes and ALTREP forms, which would change the hash.
  hash_values <- function(...) rlang::hash(unlist(list(...), use.names = FALSE))
  hash_values(
    lapply(data[get_sample_table_names(data)], hash_values), count_rows(data),
    count_variables(data), data$view_names,
    hash_values(get_unit_indices(data), data$settings[c("within", "scale")]),
    hash_values(plan$grids, plan$folds, plan$pair_count), names(plan$methods),
    lapply(plan$methods, `[`, c("name", "correlation", "options")),
    if (is_multi_view(data)) hash_values(data$design)
  )
}

# A tuning, or a fit's record of one. NULL for a fit that was not tuned.
get_tuning <- function(object) {
  if (inherits(object, "cca_tune")) object else object$search
}

# For each element of the list `hashes`, the index of the first equal one. A
# NULL element equals no other.
match_tunings <- function(hashes) {
  hashes <- vapply(hashes, `%||%`, "", NA_character_, USE.NAMES = FALSE)
  ifelse(is.na(hashes), seq_along(hashes), match(hashes, hashes))
}

# What an assessment records of `fit`. The in-sample correlations distinguish
# the candidates of one tuning. A nested assessment also depends on how one was
# selected.
get_fit_provenance <- function(fit, is_nested) {
  search <- fit$search
  list(
    tuning_hash = search$hash, correlations = unname(fit$correlations),
    methods = if (is_nested) {
      intersect(names(search$plan$methods), search$methods)
    },
    selection = if (is_nested) search[c("criterion", "pair_count", "rule")]
  )
}

check_fit_provenance <- function(fit, tuned, call) {
  if (!identical(fit$search$hash, tuned$hash) || !has_held_out_results(fit)) {
    abort_ccalab("argument", c(
      "{.arg fit} does not match {.arg tuned}: it was fitted to other data, to
       one fold, or outside that tuning.",
      i = "Take it from {.arg tuned} with {.fn cca_best}, or with
           {.fn cca_extract} without {.arg fold}."
    ), call)
  }
}

check_test_provenance <- function(test, tuned, call) {
  if (!identical(test$tuning_hash, tuned$hash)) {
    advice <- c(i = "Run {.fn cca_test} on {.arg tuned}.")
    if (!has_fingerprint_of(test$fingerprint, tuned$data)) {
      abort_ccalab("argument", c(
        "{.arg test} does not match {.arg tuned}: it was computed from other
         data or another tuning.", advice
      ), call)
    }
    warn_unverified_provenance("test", advice)
  }
}

check_assessment_provenance <- function(assessment, fit, call) {
  expected <- get_fit_provenance(fit, is_nested_assessment(assessment))
  if (!identical(attr(assessment, "provenance"), expected)) {
    if (!has_fingerprint_of(attr(assessment, "fingerprint"), fit$data)) {
      abort_other_fit("assessment", "cca_assess", fit, call)
    }
    warn_unverified_provenance(
      "assessment", c(i = "Run {.fn cca_assess} on {.arg fit}.")
    )
  }
}

check_variable_test_provenance <- function(variable_test, fit, call) {
  expected <- get_fit_provenance(fit, is_nested = FALSE)
  if (!identical(attr(variable_test, "provenance"), expected)) {
    abort_other_fit("variable_test", "cca_test_variables", fit, call)
  }
}

# A bootstrap has no hash, but stores its fit's settings and weights.
check_bootstrap_provenance <- function(bootstrap, fit, call) {
  counts <- c("sample_count", "group_count", "variable_counts")
  is_match <- all.equal(check.attributes = FALSE, list(
    get_estimates(bootstrap, "weight")$estimate, bootstrap$data[counts],
    format_fit_heading(bootstrap)
  ), list(
    c(do.call(rbind, fit$weights)), summarise_data(fit$data)[counts],
    format_fit_heading(fit)
  ))
  if (!isTRUE(is_match)) {
    abort_other_fit("bootstrap", "cca_bootstrap", fit, call)
  }
}

# `function_name` computes the argument `arg`.
abort_other_fit <- function(arg, function_name, fit, call) {
  abort_ccalab("argument", c(
    "{.arg {arg}} does not match the reported fit ({format_fit_label(fit)}): it
     was computed from other data, another tuning or another fit.",
    i = "Pass the same fit to {.fn {function_name}} and as {.arg fit}, whose
         default is {.code cca_best(tuned)}."
  ), call)
}

warn_unverified_provenance <- function(arg, advice) {
  warn_ccalab("provenance", c(
    "{.arg {arg}} was saved by ccalab 0.1.0, which recorded only the dimensions
     and sums of the data. Those match {.arg tuned}, but the tuning cannot be
     verified.", advice
  ))
}

# `fingerprint` is NULL unless a result has format 1.
has_fingerprint_of <- function(fingerprint, data) {
  identical(fingerprint, compute_format_1_fingerprint(data))
}

compute_format_1_fingerprint <- function(data) {
  sums <- vapply(data[get_sample_table_names(data)], sum, 0, na.rm = TRUE)
  c(
    count_rows(data), count_variables(data), sums, nlevels(data$groups),
    data$settings$within,
    use.names = FALSE
  )
}
