#' Weights, variates, loadings and correlations of a fit
#'
#' Weights define the pairs, variates are the samples' scores, and loadings are
#' the correlations between variables and variates.
#'
#' @section Weights or loadings:
#' To interpret a pair, read the *loadings*. Correlated variables divide their
#' weight arbitrarily, so weights are far less stable. To compare weights
#' between variables use `cca_weights()`, and to compute variates from raw data
#' use `coef()` or [predict()][predict.cca_fit]. What mixOmics calls loadings
#' are weights here.
#'
#' @section Which correlation to report:
#' In-sample correlations are near 1 even for noise when there are many
#' variables. Report those of [cca_assess()], which come from samples that were
#' not used in fitting or tuning. Pairs keep their method's order, which also
#' depends on the penalty, so a later pair can correlate more than an earlier
#' one.
#'
#' @section Held-out results:
#' These need a tuned fit. A sample's variates come from the first fold that
#' held it out, or are `NA` if none did. Correlations are means over all folds.
#' These rows were used to choose the penalty, so use them for plots, and
#' [cca_assess()] for an estimate.
#'
#' A fold's pairs take the fit's signs and keep their own order, since the fit
#' was trained on the fold's rows. Only a fit that [cca_register()] has rotated
#' rotates them too, which inflates their correlations.
#'
#' @param fit,object A fit, from [cca_fit()], [cca_best()] or [cca_extract()].
#' @param held_out `TRUE` or `FALSE`: use the rows that the tuning's folds held
#'   out? See "Held-out results".
#' @param view A string: the name of the view whose variates to correlate with.
#'   `NULL` for the first view.
#' @param orthogonalise `TRUE` or `FALSE`: first make each variate uncorrelated
#'   with the earlier ones? That gives the coordinates in [cca_biplot()].
#' @param edges `TRUE` or `FALSE`: give each edge's correlations, and not their
#'   weighted mean?
#' @param ... Must be empty.
#' @return `cca_correlations()` gives each pair's correlation, as a
#'   design-weighted mean over the edges, or with `edges = TRUE` a data frame of
#'   `pair`, `from`, `to` and `correlation`. An edge has 0 where a view takes no
#'   part in the pair. The others give a list, named by view, of matrices with a
#'   column per pair. An outcome is the view `outcome`.
#'
#' * `cca_weights()`: weights for the standardised variables.
#' * `coef()`: weights in the variables' own units. The centred data times
#'   these, after any adjustment, give the variates. Under Spearman they apply
#'   to ranks, and a message says so.
#' * `cca_variates()`: the training samples' scores, with unit variance, or `NA`
#'   where a sample lacks the view.
#' * `cca_loadings()`: each view's variables against the variates of `view`.
#'   They are correlations of the prepared data, so ranked or adjusted if the
#'   fit is. A constant variable has loading 0.
#' @export
#' @examples
#' fit <- cca_fit(nutrimouse[c("lipids", "genes")], penalty = 0.08)
#' cca_correlations(fit)
#' head(cca_weights(fit)$lipids)
#' head(cca_loadings(fit)$genes)
cca_weights <- function(fit) {
  check_fit(fit)$weights
}

#' @rdname cca_weights
#' @export
coef.cca_fit <- function(object, ...) {
  object <- upgrade_result(object)
  call <- current_env()
  check_dots_empty(...)
  if (object$method$correlation == "spearman") {
    inform_ccalab("ranks", "These weights apply to the variables' ranks.")
  }
  lapply(get_view_names(object$data), function(view_name) {
    scales <- object$preprocessing[[view_name]]$variables$scales
    weights <- object$weights[[view_name]] / replace(scales, scales == 0, 1)
    overflowed <- rownames(weights)[!is.finite(rowSums(weights))]
    if (length(overflowed) > 0) {
      abort_ccalab("scale", c(
        "Column {.val {overflowed[1]}} of {.arg {view_name}} is so small that
         its weight overflows.",
        i = "Change its units, or use {.fn cca_weights}."
      ), call)
    }
    weights
  })
}

#' @rdname cca_weights
#' @export
cca_variates <- function(fit, held_out = FALSE) {
  fit <- check_fit(fit)
  if (check_flag(held_out)) {
    return(compute_held_out_variates(fit, current_env()))
  }
  lapply(get_view_names(fit$data), compute_training_variates, fit = fit)
}

#' @rdname cca_weights
#' @export
cca_loadings <- function(fit, view = NULL, orthogonalise = FALSE) {
  fit <- check_fit(fit)
  view <- check_view(view, fit$data$view_names)
  orthogonalise <- check_flag(orthogonalise)
  variates <- compute_training_variates(fit, view)
  if (orthogonalise) variates <- orthogonalise_columns(variates)
  lapply(
    get_view_names(fit$data), correlate_view,
    fit = fit, variates = variates
  )
}

#' @rdname cca_weights
#' @export
cca_correlations <- function(fit, edges = FALSE, held_out = FALSE) {
  fit <- check_fit(fit)
  edges <- check_flag(edges)
  if (!check_flag(held_out) && !edges) {
    return(fit$correlations)
  }
  correlations <- if (held_out) {
    compute_held_out_correlations(fit, current_env())
  } else {
    compute_edge_correlations(fit)
  }
  if (edges) {
    return(list_edge_correlations(fit, correlations))
  }
  replace(
    fit$correlations, TRUE, compute_mean_edge_correlations(fit, correlations)
  )
}

compute_training_variates <- function(fit, view_name) {
  variables <- get_weighted_variables(fit, view_name)
  columns <- get_column_indices(variables, fit, view_name)
  stream <- make_training_stream(fit, view_name, columns)
  variates <- compute_stream_variates(stream, fit, view_name)$training
  rownames(variates) <- get_sample_names(fit$data)[fit$rows]
  variates
}

# The correlations of a view's variables with `variates` of unit variance, in
# the training rows that have both. Those of a constant variable are 0.
correlate_view <- function(fit, view_name, variates) {
  is_present <- find_present_rows(fit$data, view_name)[fit$rows]
  if (all(is_present) && !anyNA(variates)) {
    return(correlate_complete_view(fit, view_name, variates))
  }
  is_shared <- !is.na(variates) & is_present
  keys <- apply(is_shared, 2, rlang::hash)
  groups <- unname(split(seq_along(keys), keys))
  correlations <- lapply(groups, function(columns) {
    rows <- is_shared[, columns[1]]
    if (sum(rows) < 2) {
      return(0 * fit$weights[[view_name]][, rep(1, length(columns))])
    }
    fit$rows <- fit$rows[rows]
    shared <- standardise_columns(variates[rows, columns, drop = FALSE])
    correlate_complete_view(fit, view_name, shared)
  })
  correlations <- do.call(cbind, correlations)
  correlations <- take_columns(correlations, order(unlist(groups)))
  `colnames<-`(correlations, colnames(variates))
}

correlate_complete_view <- function(fit, view_name, variates) {
  correlations <- cpp_compute_inner_products(
    make_training_stream(fit, view_name), variates / (nrow(variates) - 1)
  )
  dimnames(correlations) <-
    list(colnames(fit$data[[view_name]]), colnames(variates))
  correlations
}
