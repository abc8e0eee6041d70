#' The variables' values as a fit prepared them
#'
#' The training samples' values, imputed, ranked or adjusted if the fit's are,
#' and then standardised to mean 0 and variance 1.
#'
#' @param fit A fit, from [cca_fit()], [cca_best()] or [cca_extract()].
#' @param ... Character vectors, named by view: the variables to take. Without
#'   any, all variables of all views.
#' @return A list, named by view, of matrices of samples by variables. A
#'   constant variable is 0, and a sample that lacks the view is `NA`.
#' @seealso [autoplot()][autoplot.cca_fit] plots these as `"sample_heatmap"`.
#' @export
#' @examples
#' fit <- cca_fit(nutrimouse[c("lipids", "genes")], penalty = 0.08)
#' head(cca_values(fit, genes = c("CYP3A11", "PMDCI"))$genes)
cca_values <- function(fit, ...) {
  call <- current_env()
  fit <- check_fit(fit)
  variables <- match_view_arguments(
    rlang::list2(...), fit$data$view_names, "cca_values", call
  )
  if (any(lengths(variables) > 0)) {
    variables <- Filter(Negate(is.null), variables)
  }
  view_names <- names(variables)
  compute_standardised_values(fit, Map(
    check_variables, variables, fit$weights[view_names], view_names, list(call)
  ))
}

# `variables` is a list of names, named by view.
compute_standardised_values <- function(fit, variables) {
  Map(function(names, view_name) {
    prepared <- prepare_view(fit, view_name, names)
    is_present <- find_present_rows(fit$data, view_name)[fit$rows]
    values <- matrix(0, sum(is_present), length(names))
    values[, prepared$kept] <-
      standardise_columns(take_rows(prepared$training, which(is_present)))
    `dimnames<-`(
      expand_rows(values, is_present),
      list(get_sample_names(fit$data)[fit$rows], names)
    )
  }, variables, names(variables))
}

# The proportion of a view's variance that each variate explains beyond the
# earlier ones, for each matrix in `variate_sets` in turn.
compute_explained_variance <- function(fit, view_name, variate_sets) {
  bases <- do.call(cbind, lapply(variate_sets, orthogonalise_columns))
  scales <- fit$preprocessing[[view_name]]$variables$scales
  unname(colSums(correlate_view(fit, view_name, bases)^2)) / sum(scales > 0)
}
