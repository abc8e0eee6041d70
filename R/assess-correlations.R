#' Estimate the correlations and errors to report
#'
#' Estimates each pair's correlation, and how well any outcome is predicted, on
#' samples that were not used for fitting or tuning: an independent cohort, or
#' else outer folds with the whole search nested inside them.
#'
#' @section Orthogonalised pairs:
#' In each view, a pair's variate is first regressed on the earlier pairs' in
#' the training rows, and the correlation is that of the residuals. So no signal
#' is reported twice, and a pair in the span of earlier ones has `NA`. A fit
#' registered by sign or permutation keeps each pair's own estimate.
#'
#' A sparse pair measures its signal with some error, and a later pair can
#' reduce that error through other variables. So an interval above 0 shows that
#' a pair adds to the fit, and [cca_test()] counts the distinct pairs.
#'
#' @section Independent cohorts:
#' Overlap with the training samples biases the correlations upward, even for
#' unrelated views, so it is an error if the cohort has:
#'
#' * a training sample's name, or a training label in `groups`, unless you set
#'   `shared_names = "allow"`. Increasing row numbers are not names, and a fit
#'   with `rows = "position"` ignores names.
#' * a row that is far closer to a training row than is plausible by chance,
#'   such as a rounded copy. Equal rows of discrete data do not count, unless
#'   there are so many variables that all training rows are well separated.
#'
#' So `groups` is required if the fit has them: later samples of a training
#' subject can seldom be detected from their values.
#'
#' @section Nested assessment:
#' The outer folds are the tuning's own. Inside each, the other folds choose the
#' method and penalty again, by the same criterion and rule; if fewer than two
#' are left, new ones are sampled. A fit that was not tuned is refitted on 5
#' random folds, repeated three times below 100 independent samples. Held-out
#' variates are pooled, after centring in each fold if all have at least 4
#' independent samples.
#'
#' Outer fits have fewer training rows than the final fit, so the estimate is
#' biased downward. They keep their own order of pairs, since registering them
#' to the final fit would leak information from their held-out rows.
#'
#' @section Intervals:
#' Intervals come from a jackknife over groups, or rows, on Fisher's z scale.
#' That does not assume normality, but needs at least 4 independent samples.
#' Outer folds train on each other's rows, which doubles the variance when the
#' views are unrelated. So nested intervals use twice the jackknife variance,
#' and are conservative for a strong pair.
#'
#' @section An outcome:
#' The outcome is predicted as by [predict()][predict.cca_fit], and the metrics
#' are defined in [cca_criteria]. In a nested assessment the probabilities are
#' calibrated on the inner folds alone, and the metrics are those of all folds'
#' predictions together. The confusion matrix counts each sample once, so under
#' repeated folds it has fractions.
#'
#' The variance of a metric comes from the same jackknife, over at most 200
#' blocks of independent samples. The error and the AUC get Wilson intervals for
#' the sample size that this variance implies, or for the classes' own sizes if
#' that is less. So an error of 0 still has an interval.
#'
#' @section Subgroups:
#' To compare patients with controls, fit one model to both and supply `by`.
#' Separate fits would differ even if only their sample sizes did.
#'
#' @param object A fit, or the result of [cca_tune()], whose [cca_best()] is
#'   assessed. A nested assessment of a fit from [cca_extract()] also assesses
#'   the whole search.
#' @param new_x,new_y Tables of an independent cohort, as for
#'   [predict()][predict.cca_fit]. Omit both for a nested assessment. With more
#'   than two views or an outcome, the cohort may have only some of the views.
#' @param groups The cohort's labels for rows that are not independent, in the
#'   forms of [cca_data()], or `FALSE` if every row is a different, new subject.
#'   Needed if the fit has groups, unless they named a column that the cohort's
#'   sample sheet has too. Nested assessment uses the fit's own groups.
#' @param by A subgroup label for each sample, in the same forms as `groups`:
#'   the cohort's, or in a nested assessment the fit's. `NULL` for none.
#' @param level A number between 0 and 1: the intervals' confidence level.
#' @inheritParams predict.cca_fit
#' @param control The result of [cca_control()]. Under a parallel
#'   [future::plan()], outer folds run on its workers.
#' @param shared_names A string: whether a sample name or a label in `groups`
#'   that the training samples also have is an `"error"`, or to `"allow"` it
#'   because the match is a coincidence.
#' @param type A string: whether to return each pair's `"correlation"`, or the
#'   metrics of the `"outcome"`. The printout of either includes those metrics,
#'   if the outcome was assessed.
#' @param new_outcome The cohort's outcome, in the forms of `outcome` in
#'   [cca_data()]. By default it is the column of the cohort's sample sheet that
#'   the fit's `outcome` named.
#' @return A data frame of class `cca_assessment`, with a row per `pair`: its
#'   `correlation`, an interval from `conf_low` to `conf_high`, and the number
#'   of `samples`. With `by` there are rows for each `subgroup`, and then for
#'   each one's difference from the first, named like `"b - a"`. With more than
#'   two views or an outcome there are rows for each edge, `from` one view `to`
#'   another. With `type = "outcome"` there is a row per `metric` and any
#'   `subgroup`, with its `estimate`, interval and `samples`.
#'   [autoplot()][autoplot.cca_assessment] plots it, and an outcome's ROC
#'   curves, confusion matrix and predictions.
#' @export
#' @examples
#' set.seed(1)
#' views <- nutrimouse[c("lipids", "genes")]
#' samples <- nutrimouse$samples
#' tuned <- cca_tune(views, method = "ridge", repeats = 1, samples = samples)
#' cca_assess(tuned)
#' cca_assess(tuned, by = "genotype")
#'
#' tuned <- cca_tune(
#'   views["genes"],
#'   method = "ridge", repeats = 1, samples = samples, outcome = "diet"
#' )
#' cca_assess(tuned, type = "outcome")
cca_assess <- function(object, new_x = NULL, new_y = NULL,
                       new_covariates = NULL, groups = NULL, by = NULL,
                       level = 0.95, missing = NULL,
                       absent = c("error", "mean"), control = cca_control(),
                       shared_names = c("error", "allow"), new_samples = NULL,
                       scale_shift = c("error", "allow"),
                       type = c("correlation", "outcome"), new_outcome = NULL) {
  call <- current_env()
  check_required(object)
  if (!inherits(object, c("cca_tune", "cca_fit"))) {
    abort_argument(object, "object", "a tuning or a fit", call)
  }
  object <- upgrade_result(object)
  type <- check_choice(type, c("correlation", "outcome"))
  check_has_outcome(object$data, type, new_outcome, call)
  level <- check_open_proportion(level)
  shared_names <- check_choice(shared_names, c("error", "allow"))
  policy <- check_new_data_policy(missing, absent, scale_shift, call)
  check_result_class(control, "cca_control")
  is_nested <- is.null(new_x) && is.null(new_y)
  if (is_nested) {
    check_no_cohort_arguments(list(
      new_covariates = new_covariates, groups = groups,
      new_samples = new_samples, new_outcome = new_outcome
    ), call)
  }
  fit <- if (inherits(object, "cca_tune")) cca_best(object) else object
  held_out <- if (is_nested) {
    compute_nested_variates(fit, by, control, call)
  } else {
    inputs <- list(
      views = list(new_x = new_x, new_y = new_y), samples = new_samples,
      covariates = new_covariates, groups = groups, outcome = new_outcome
    )
    cohort <- read_cohort(fit, inputs, policy, shared_names, call)
    check_cohort_views(cohort, fit$data, type, call)
    compute_cohort_variates(fit, cohort, by, call)
  }
  make_assessment(held_out, type, level, fit)
}

check_has_outcome <- function(data, type, new_outcome, call) {
  if (!has_outcome(data) && (type == "outcome" || !is.null(new_outcome))) {
    abort_ccalab("argument", c(
      "{.code {if (type == 'outcome') 'type = \"outcome\"' else 'new_outcome'}}
       needs a fit with an outcome.",
      i = "Give {.fn cca_tune} or {.fn cca_fit} an {.arg outcome}."
    ), call)
  }
}

check_no_cohort_arguments <- function(arguments, call) {
  names <- names(Filter(Negate(is.null), arguments))
  if (length(names) > 0) {
    abort_ccalab("argument", c(
      "{.arg {names[1]}} is for an independent cohort, which needs both
       {.arg new_x} and {.arg new_y}.",
      i = "Nested assessment uses the fit's own groups and covariates."
    ), call)
  }
}

# `edges` is from list_edges(), and `variates` has the two views' held-out
# variates for each, with NA where a sample lacks a view. `predictions` is NULL
# or from predict_from_variates(). Row i of these belongs to the sample
# `row_indices[i]`, which repeats if the folds do, and to the fold
# `fold_indices[i]`. `subgroups` is NULL or has a label for each row of
# `samples`, and `evaluation` is for new_cca_assessment().
make_held_out_variates <- function(edges, variates, predictions, samples,
                                   row_indices, fold_indices, subgroups,
                                   evaluation) {
  list(
    edges = edges, variates = variates, predictions = predictions,
    outcome = samples[["outcome"]][row_indices, , drop = FALSE],
    sample_labels = label_samples(samples),
    rows = list(
      row_indices = row_indices, fold_indices = fold_indices,
      unit_indices = get_unit_indices(samples)[row_indices],
      subgroups = subgroups[row_indices]
    ),
    evaluation = evaluation
  )
}

# `held_out` is from make_held_out_variates().
make_assessment <- function(held_out, type, level, fit) {
  outcome <- if (!is.null(held_out$predictions)) assess_outcome(held_out, level)
  tables <- if (type == "outcome") {
    outcome
  } else {
    overall <- make_edge_table(held_out, make_overall_table, level, fit$data)
    list(overall = overall, table = if (is.null(held_out$rows$subgroups)) {
      overall
    } else {
      make_edge_table(held_out, make_subgroup_table, level, fit$data)
    })
  }
  new_cca_assessment(
    tables$table, level, held_out$evaluation, tables$overall,
    get_fit_provenance(fit, held_out$evaluation$is_nested),
    outcome = outcome
  )
}

read_subgroups <- function(by, samples, call) {
  if (is.null(by)) {
    return(NULL)
  }
  subgroups <- read_labels(by, samples, "by", call)
  if (max(tabulate(subgroups)) < min_fold_size) {
    abort_ccalab("rows", c(
      "{.arg by} has {nlevels(subgroups)} subgroups, each with fewer than the
       {min_fold_size} rows that an interval needs.",
      i = "Use fewer labels. {.fn cut} makes labels from a numeric variable."
    ), call)
  }
  subgroups
}
