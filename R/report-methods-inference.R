# The methods section's sentences on tests, assessments and the bootstrap.

describe_test_procedure <- function(test) {
  edge_tests <- get_edge_tests(test)
  c(
    paste0(
      "The number of pairs",
      if (is_multi_view_test(test)) " that the two views of each edge share",
      " was tested at level ", test$level, " with ",
      format_permutation_count(test), "."
    ),
    describe_test_null(test, "The null hypothesis was that"),
    if (test$data$covariate_count > 0) {
      paste0(
        "Residuals were taken from a regression on the covariates ",
        cite_reference("residuals"), "."
      )
    },
    describe_test_statistic(test),
    describe_test_candidates(edge_tests),
    if (any(vapply(edge_tests, `[[`, NA, "stopped_early"))) {
      paste0(
        "Permutation stopped early once ", get_max_hits(test$procedure),
        " permuted statistics had reached that of the first pair ",
        cite_reference("early_stop"), "."
      )
    },
    if (isTRUE(test$test_count > 1)) {
      paste0(
        "The family-wise error rate over ", test$test_count,
        if (test$test_count == length(edge_tests)) " edges" else " tests",
        " was controlled by Holm's method ", cite_reference("holm"), "."
      )
    },
    if (is_multi_view_test(test)) describe_omissions(test$edges)
  )
}

describe_test_statistic <- function(test) {
  if (test$procedure == "per_rank") {
    paste0(
      "Each pair's mean held-out correlation was compared with that of the same
       pair under permutation ", cite_reference("resistant"),
      ", which controls the error rate for the first pair only."
    )
  } else {
    "The statistic for k pairs was the smallest of their studentised held-out
     covariances, each adjusted for the earlier pairs. In a step-down procedure,
     it was compared with the permutation distribution for one pair."
  }
}

# `tests` are two-view tests, which search the same methods.
describe_test_candidates <- function(tests) {
  searches <- lapply(tests, `[[`, "search")
  counts <- vapply(searches, function(search) search$candidate_count + 0, 0)
  methods <- vapply(tests[[1]]$methods, function(method) {
    paste0(
      format_method_name(method),
      if (method$correlation == "spearman") " on ranks", " ",
      cite_reference(method$name)
    )
  }, "")
  folds <- vapply(lapply(searches, `[[`, "folds"), format_cross_validation, "")
  paste0(
    "For the observed data and for every permutation, the statistic was computed
     by ", format_list(unique(folds), "or"),
    if (max(counts) > 1) " and maximised over " else " for ",
    if (min(counts) < max(counts)) paste(min(counts), "to "),
    format_candidate_count(searches[[which.max(counts)]]), " of ",
    format_list(unique(methods)),
    if (max(counts) > 1) ", so the p-values account for model selection", "."
  )
}

# Sentences that hold for several `assessments` are given once.
describe_assessment_procedures <- function(assessments, fit) {
  unique(unlist(c(
    lapply(assessments, describe_assessment_aim),
    lapply(assessments, describe_assessment_details, fit)
  )))
}

describe_assessment_aim <- function(assessment) {
  has_correlations <- !has_metrics(assessment)
  subject <- format_list(c(
    if (has_correlations) "correlations",
    if (!is.null(attr(assessment, "outcome"))) {
      "the accuracy of predicting the outcome"
    }
  ))
  paste(
    capitalise_first_letter(subject), if (has_correlations) "were" else "was",
    "estimated", describe_assessed_samples(assessment)
  )
}

describe_assessment_details <- function(assessment, fit) {
  has_predictions <- !is.null(attr(assessment, "outcome"))
  c(
    if (assesses_other_fit(assessment, fit)) {
      "The nested estimates describe selection by the best score, and not the
       analyst's choice."
    },
    if (!is.null(get_overall_correlations(assessment))) {
      "Each variate was first adjusted for the view's earlier variates, by a
       regression fitted to the training samples."
    },
    if (has_predictions) describe_outcome_metrics(fit$data),
    describe_assessment_intervals(assessment, fit$data),
    if ("subgroup" %in% names(assessment)) {
      "The estimates were also computed within subgroups of the samples, from
       the model of all subgroups together."
    }
  )
}

describe_assessed_samples <- function(assessment) {
  evaluation <- attr(assessment, "evaluation")
  if (evaluation$is_nested) {
    return(paste0(
      "in a nested procedure, with ", format_cross_validation(evaluation$folds),
      " as its outer loop. Preprocessing and model selection were repeated
       within each outer training set, and the results for the held-out samples
       were pooled."
    ))
  }
  paste0(
    "by applying the reported model to an independent cohort of ",
    evaluation$sample_count, " samples",
    if (evaluation$group_count > 0) {
      paste(" from", evaluation$group_count, "groups")
    }, "."
  )
}

describe_outcome_metrics <- function(data) {
  if (is.null(get_outcome_classes(data))) {
    "Accuracy was measured by the R-squared of least squares regression on the
     variates."
  } else {
    "Classes were predicted by linear discriminant analysis on the variates.
     Accuracy was measured by the balanced error rate (the mean of the classes'
     error rates), the mean one-versus-rest area under the ROC curve (AUC) and
     the class-balanced log loss."
  }
}

describe_assessment_intervals <- function(assessment, data) {
  evaluation <- attr(assessment, "evaluation")
  has_groups <- (evaluation$group_count %||% nlevels(data$groups)) > 0
  c(
    paste0(
      "Confidence intervals (", format_percentage(attr(assessment, "level")),
      ") were based on a jackknife over ",
      if (has_groups) "groups" else "samples",
      if (!has_metrics(assessment)) ", on Fisher's z scale for correlations",
      "."
    ),
    if (isTRUE(evaluation$folds$fold_count > 1)) {
      "For the nested estimates, the jackknife variance was doubled, to allow
       for the overlap of the training sets."
    },
    if (!is.null(attr(assessment, "outcome")$confusion)) {
      paste(
        "The error rate and the AUC had score intervals",
        cite_reference("wilson"), "at the sample size that their jackknife
         variance implied, limited by the sizes of the classes."
      )
    }
  )
}

# As in "the other view's held-out variate".
format_other_variates <- function(data, adjective) {
  if (length(data$view_names) > 2) {
    paste("the weighted sum of the other views'", adjective, "variates")
  } else {
    paste("the other view's", adjective, "variate")
  }
}

describe_variable_procedure <- function(variable_test, data) {
  c(
    paste0(
      "Each variable was tested for association with ",
      format_other_variates(data, "held-out"), ", by its studentised covariance
       over ", if (is.null(data$groups)) "samples" else "groups",
      ", which was referred to a standard normal distribution."
    ),
    "Only views with a significant pair in the permutation test were tested, on
     the pairs for which the same statistic of the view's own variate exceeded
     2.33. A variable's p-value was its smallest two-sided p-value over those
     pairs, multiplied by their number.",
    paste0(
      "Within each view, p-values were adjusted for a false discovery rate of ",
      attr(variable_test, "level"), " ", cite_reference("false_discovery"), "."
    )
  )
}

describe_bootstrap_procedure <- function(bootstrap, data) {
  c(
    paste0(
      "In a bootstrap, the ", if (is.null(data$groups)) "samples" else "groups",
      " were resampled with replacement ", bootstrap$resample_count, " times.
       The model was refitted to each resample at the selected penalty, and its
       pairs were reordered and their signs changed to match the reported ones."
    ),
    if (bootstrap$incomplete_count > 0) {
      paste(
        "A pair was absent from",
        paste0(format_count(bootstrap$incomplete_count, "refit"), ","),
        "where its values were set to 0."
      )
    },
    paste0(
      "Percentile intervals (", format_percentage(bootstrap$level), ") were
       computed for each variable's weight, its correlation with its own view's
       variate, and its correlation with ",
      format_other_variates(data, "out-of-bag"),
      ". They were not adjusted for multiple comparisons."
    )
  )
}
