#' The precision matrix of a graphical fit
#'
#' A zero means that two variables are uncorrelated given all the others.
#' [cca_links()] lists the non-zero entries between views.
#'
#' @param fit A fit by [method_graphical()].
#' @return A sparse symmetric `Matrix` over the prepared variables of each view
#'   in order. If the views share a variable name, all names start with their
#'   view's, as in `x:`. A constant variable's row and column are zero. A fold's
#'   fit does not store its matrix, so that one is recomputed, with the default
#'   [cca_control()].
#'
#'   An outcome's variables are last. The indicators of its classes sum to 1, so
#'   the matrix is then singular: it is a generalised inverse of the fitted
#'   covariance.
#' @export
#' @examples
#' views <- nutrimouse[c("lipids", "genes")]
#' fit <- cca_fit(views, method = "graphical", penalty = 0.3)
#' cca_precision(fit)[1:5, 1:5]
cca_precision <- function(fit) {
  fit <- check_fit(fit)
  entries <- get_precision_entries(fit, current_env())
  names <- unlist(lapply(fit$weights, rownames), use.names = FALSE)
  if (anyDuplicated(names)) {
    view_names <- rep(fit$data$view_names, count_variables(fit$data))
    names <- paste0(view_names, ":", names)
  }
  Matrix::sparseMatrix(
    entries$i, entries$j,
    x = entries$x, symmetric = TRUE,
    dims = rep(length(names), 2), dimnames = list(names, names)
  )
}

# One triangle's entries `x`, at rows `i` and columns `j`.
get_precision_entries <- function(fit, call) {
  if (!has_precision_matrix(fit$method)) {
    abort_ccalab(
      "argument", "{.arg fit} has the method {.val {fit$method$name}}, which
      estimates no precision matrix. Use
      {format_methods_with_trait('estimates_precision')}.", call
    )
  }
  fit$precision %||% run_search(
    fit$data, plan_fit(fit$data, fit$method, get_fit_penalties(fit), 1L),
    cca_control(), call, make_search_scope(fit$rows)
  )$cells$fits[[1]]$precision
}
