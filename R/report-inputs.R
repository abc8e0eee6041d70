# Checks the results that a report shows, and gathers them.

# Returns a `report`: a list of the arguments of cca_report(), in which
# `assessments` is a list that may be empty. It also has:
# - `fits`: `fit` and then the other methods' best fits, named by method;
# - `findings`: from list_findings().
make_report <- function(tuned, fit, test, assessment, variable_test, bootstrap,
                        colour, sample_colour, call) {
  fit <- check_report_fit(fit, tuned, call)
  if (!is.null(test)) {
    test <- check_result_class(test, "cca_test", call = call)
    check_test_provenance(test, tuned, call)
    # One view and an outcome are described as two views are, without edges.
    if (length(fit$weights) == 2) test <- get_edge_tests(test)[[1]]
  }
  assessments <- check_report_assessments(assessment, fit, call)
  variable_test <- check_variable_test(variable_test, fit$data, call)
  if (!is.null(variable_test)) {
    check_variable_test_provenance(variable_test, fit, call)
  }
  if (!is.null(bootstrap)) {
    bootstrap <- check_result_class(bootstrap, "cca_bootstrap", call = call)
    check_bootstrap_provenance(bootstrap, fit, call)
  }
  check_report_colours(colour, sample_colour, fit$data, call)
  report <- list(
    tuned = tuned, fit = fit, fits = list_compared_fits(tuned, fit, call),
    test = test, assessments = assessments, variable_test = variable_test,
    bootstrap = bootstrap, colour = colour, sample_colour = sample_colour
  )
  report$findings <- list_findings(report)
  report
}

check_report_fit <- function(fit, tuned, call) {
  if (is.null(fit)) {
    return(choose_fit(tuned, make_selection(tuned), call))
  }
  fit <- check_fit(fit, call = call)
  check_fit_provenance(fit, tuned, call)
  check_pairs_not_mixed(fit, call)
  fit
}

# Returns a list. An assessment of correlations also has the outcome's metrics,
# so one of the same metrics alone is omitted.
check_report_assessments <- function(assessment, fit, call) {
  if (is.null(assessment)) {
    return(list())
  }
  if (!is_result_list(assessment)) assessment <- list(assessment)
  assessments <- lapply(
    unname(unclass(assessment)), check_result_class, "cca_assess",
    "cca_assessment", "assessment", call
  )
  for (assessment in assessments) {
    check_assessment_provenance(assessment, fit, call)
  }
  is_metrics <- vapply(assessments, has_metrics, NA)
  assessments <- assessments[order(is_metrics)]
  metrics <- lapply(assessments, function(assessment) {
    attr(assessment, "outcome")$table
  })
  assessments[!(sort(is_metrics) & duplicated(metrics))]
}

# The plots check these too, but their errors would not name `call`.
check_report_colours <- function(colour, sample_colour, data, call) {
  if (!is.null(colour)) {
    variables <- lapply(get_views(data), colnames)
    annotate_variables(colour, data, variables, is_shown = TRUE, call)
  }
  if (!is.null(sample_colour)) {
    read_sample_values(sample_colour, data, "sample_colour", call)
  }
}

list_compared_fits <- function(tuned, fit, call) {
  label <- get_method_label(fit)
  other_labels <- setdiff(summarise_best_by_method(tuned)$method, label)
  other_fits <- lapply(other_labels, function(label) {
    choose_fit(tuned, make_selection(tuned, label), call)
  })
  stats::setNames(c(list(fit), other_fits), c(label, other_labels))
}

# The name that the method of `fit` has in its tuning.
get_method_label <- function(fit) {
  methods <- fit$search$plan$methods
  names(methods)[Position(function(method) {
    identical(method, fit$method)
  }, methods)]
}
