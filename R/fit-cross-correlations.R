#' Correlations between two views' variables
#'
#' Correlates each variable of one view with each of another, as the fit
#' prepared them: ranked or adjusted if the fit is. It uses the samples that
#' have both views. The correlations are in-sample, and have no p-values.
#'
#' @param fit A fit, from [cca_fit()], [cca_best()] or [cca_extract()].
#' @param x,y Character vectors: which variables of the first and the second
#'   view to take. `NULL` for all.
#' @param ... The same by view name.
#' @param views The names of the two views, of which one may be `"outcome"`.
#'   `NULL` takes those named in `...`, or else the fit's first.
#' @return A matrix with the first view's variables in rows, and 0 for a
#'   constant one.
#' @seealso [autoplot()][autoplot.cca_fit] plots them as `"heatmap"`.
#'   [cca_links()] lists the links that a fit finds.
#' @export
#' @examples
#' fit <- cca_fit(nutrimouse[c("lipids", "genes")], penalty = 0.08)
#' cca_cross_correlations(fit, genes = c("CYP3A11", "PMDCI"))
cca_cross_correlations <- function(fit, x = NULL, y = NULL, ..., views = NULL) {
  call <- current_env()
  fit <- check_fit(fit)
  arguments <- c(list(x = x, y = y), rlang::list2(...))
  views <- check_view_pair(views, arguments, fit$data$view_names, call)
  variables <- match_view_arguments(
    arguments, views, "cca_cross_correlations", call
  )
  compute_cross_correlations(fit, Map(
    check_variables, variables, fit$weights[views], views, list(call)
  ), call)
}

# The default is the views that have `arguments`, and then the first others.
check_view_pair <- function(views, arguments, view_names, call) {
  if (is.null(views)) {
    has_argument <- view_names %in% names(Filter(Negate(is.null), arguments))
    return(view_names[sort(order(!has_argument)[1:2])])
  }
  if (!is.character(views) || length(views) != 2 ||
        length(intersect(views, view_names)) != 2) {
    expected <- cli::format_inline("two of {.val {unname(view_names)}}")
    abort_argument(views, "views", expected, call)
  }
  unname(views)
}

# `variables` is a list of names for two views, named by view.
compute_cross_correlations <- function(fit, variables, call) {
  bytes <- 2 * bytes_per_double * prod(lengths(variables))
  check_memory(bytes, NULL, "Name fewer variables", call)
  prepared <- Map(prepare_view, list(fit), names(variables), variables)
  correlations <- array(0, unname(lengths(variables)), unname(variables))
  correlations[prepared[[1]]$kept, prepared[[2]]$kept] <-
    correlate_columns(prepared[[1]]$training, prepared[[2]]$training)
  correlations
}

check_variables <- function(names, weights, view_name, call) {
  if (is.null(names)) {
    return(rownames(weights))
  }
  if (!is.character(names) || length(names) == 0) {
    abort_argument(names, view_name, "the names of variables", call)
  }
  unknown <- setdiff(names, rownames(weights))
  if (length(unknown) > 0) {
    abort_ccalab(
      "columns", "The fit's {.arg {view_name}} has no variable
      {format_truncated_list(unknown)}.", call
    )
  }
  unique(names)
}
