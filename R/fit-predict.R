#' Apply a fit to new samples
#'
#' New rows are imputed, ranked, adjusted and scaled with the parameters learnt
#' from the training rows, so each row's result does not depend on the others.
#' The exception is a fit with `within = TRUE`, where each new group is centred
#' on its own rows, and groups of one row are left out.
#'
#' @section Predicting an outcome:
#' The outcome is predicted from the variates of whichever views a sample has. A
#' number is predicted by least squares. Classes are predicted by linear
#' discriminant analysis, with 0.01 added to the pooled variances of the
#' variates. Covariates are removed from the views, and do not enter the
#' prediction themselves. If training samples lack views, the model uses those
#' that have all of the new sample's. Where that leaves no sample of some class,
#' or under three per parameter, the views with the fewest samples are left out.
#'
#' Classes have equal priors, so a rare class is recognised as often as a common
#' one, and the probabilities are those for a population with equally many of
#' each. For other priors, multiply each column by its prior and rescale the
#' rows to sum to 1.
#'
#' Training variates separate the classes better than new ones will. So the
#' discriminant scores are multiplied by the number, from \eqn{e^{-8}} to
#' \eqn{e}, that gives the least held-out log loss for that set of views. The
#' held-out scores come from the tuning's folds, or for an untuned fit from 5
#' fixed stratified folds.
#'
#' @param object A fit, from [cca_fit()], [cca_best()] or [cca_extract()].
#' @param new_x,new_y The new samples, in any form that [cca_data()] takes: a
#'   named list of any of the fit's views, or a `MultiAssayExperiment`, as
#'   `new_x`; or tables of the first and the second view, of which either may be
#'   omitted. Columns are matched by name, ignoring case and R's name repair,
#'   and extra columns are ignored. Rows are matched with the fit's `rows` and
#'   `id`, and follow the first of the fit's views that is given.
#' @param new_covariates The new samples' covariates: a table, a vector, or
#'   names of columns of their sample sheet. If the fit has covariates, the
#'   default is the columns of that sheet with their names.
#' @param type A string. `"variates"` gives the new samples' variates. A view's
#'   name predicts that view from the variates of the others that are given, by
#'   least squares. That is refused if it needs more memory than the option
#'   `ccalab.max_memory`: see [cca_control()]. `"outcome"` predicts a fit's
#'   outcome, and `"prob"` the probabilities of its classes.
#' @param new_groups The new samples' group labels, in the forms of `groups` in
#'   [cca_data()]. Needed if the fit has `within = TRUE`, unless its `groups`
#'   named a column that the new sample sheet has too.
#' @param missing A string: what to do with missing values, as in [cca_data()].
#'   `NULL` uses the fit's setting.
#' @param absent A string. If a column with a non-zero weight is absent from
#'   the new data, that is an `"error"`, or `"mean"` treats all its values as
#'   missing and reports the weight lost.
#' @param new_samples A data frame: the sample sheet of the new samples, which
#'   may have other samples too. By default it comes from their container.
#' @param scale_shift A string: whether a view or covariate far outside the
#'   training scale is an `"error"`, as for other units or no logs, or to
#'   `"allow"` it. That means a typical value over 10 standard deviations from
#'   the training mean or, from 10 rows, a typical interquartile range over 5
#'   times or under an eighth of the training data's.
#' @param ... Must be empty.
#' @return For `"variates"`, a list with a matrix of samples by pairs for each
#'   view given. For a view, a matrix of samples by variables, in that view's
#'   own units. With `within = TRUE` it is for a group at the training mean. For
#'   `"outcome"`, a factor or numbers, and for `"prob"` a matrix of samples by
#'   classes.
#' @export
#' @examples
#' views <- tcga_breast$train[c("mrna", "mirna", "protein")]
#' cohort <- tcga_breast$test[c("mrna", "mirna")]
#' fit <- cca_fit(views, method = "ridge", penalty = 0.5)
#' variates <- predict(fit, cohort)
#' diag(cor(variates$mrna, variates$mirna))
#'
#' # The view that the cohort lacks.
#' predict(fit, cohort, type = "protein")[1:3, 1:4]
#'
#' subtype <- tcga_breast$train$samples$subtype
#' fit <- cca_fit(views, method = "ridge", penalty = 0.5, outcome = subtype)
#' head(predict(fit, cohort["mirna"], type = "prob"))
predict.cca_fit <- function(object, new_x = NULL, new_y = NULL,
                            new_covariates = NULL,
                            type = "variates", new_groups = NULL,
                            missing = NULL, absent = c("error", "mean"),
                            new_samples = NULL,
                            scale_shift = c("error", "allow"), ...) {
  object <- upgrade_result(object)
  call <- current_env()
  check_dots_empty(...)
  view_names <- unname(get_measured_view_names(object$data))
  type <- check_choice(type, c(
    "variates", object$data$view_names,
    if (!is.null(get_outcome_classes(object$data))) "prob"
  ))
  # Of two views, the other is required. Otherwise any that are given serve.
  predictor_names <- if (type %in% view_names && length(view_names) == 2) {
    setdiff(view_names, type)
  }
  new <- read_prediction_samples(
    object, new_x, new_y, new_covariates, new_groups, missing, absent,
    new_samples, scale_shift,
    view_names = predictor_names, call = call
  )
  variates <- lapply(get_view_names(new), predict_variates, object, new)
  if (type == "variates") {
    return(variates)
  }
  if (type %in% view_names) {
    return(predict_view(object, type, variates, new, call))
  }
  predict_outcome(object, variates, type, call)
}

# The new samples that the arguments of predict() describe. For `view_names`,
# see read_new_samples().
read_prediction_samples <- function(fit, new_x = NULL, new_y = NULL,
                                    new_covariates = NULL, new_groups = NULL,
                                    missing = NULL, absent = "error",
                                    new_samples = NULL, scale_shift = "error",
                                    view_names = NULL, call) {
  policy <- check_new_data_policy(missing, absent, scale_shift, call)
  inputs <- list(
    views = list(new_x = new_x, new_y = new_y), samples = new_samples,
    covariates = new_covariates,
    groups = if (fit$data$settings$within) new_groups else FALSE
  )
  args <- list(
    samples = "new_samples", covariates = "new_covariates",
    groups = "new_groups"
  )
  read_new_samples(fit, inputs, view_names, args, policy, call)
}

# The same from a function's `...`, or NULL if no argument is given.
read_optional_samples <- function(fit, ..., call) {
  own_names <- c("fit", "view_names", "call")
  allowed <- setdiff(names(formals(read_prediction_samples)), own_names)
  check_dots_names(..., allowed = allowed, call = call)
  if (!all(vapply(list(...), is.null, NA))) {
    read_prediction_samples(fit, ..., call = call)
  }
}

predict_variates <- function(view_name, fit, new) {
  columns <- get_column_indices(colnames(new[[view_name]]), fit, view_name)
  stream <- make_new_stream(fit, view_name, new, columns)
  variates <- compute_stream_variates(stream, fit, view_name)$held_out
  rownames(variates) <- rownames(new[[view_name]])
  variates
}
