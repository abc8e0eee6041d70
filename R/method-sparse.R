#' Sparse CCA
#'
#' Each pair maximises
#' \deqn{u^T S_{xy} v - \tau_x \|u\|_1 - \tau_y \|v\|_1}
#' among weights whose variates have unit variance and are uncorrelated with the
#' earlier pairs'. It is also called sCCA.
#'
#' The problem is not convex. The solver, an ADMM whose steps are exact lassos,
#' finds a local optimum from a fixed start. Pairs stay in the order in which
#' they were found, so a later pair can have a higher correlation than an
#' earlier one.
#'
#' @section Penalty:
#' \eqn{\tau} is 0 or more, and the views may have different ones. A larger
#' penalty keeps fewer variables, and one that is too large leaves no pair.
#'
#' @section More views:
#' Each view in turn is fitted to the design-weighted mean of the other views'
#' variates. A view without weights still counts in that mean, so the others'
#' penalties then act as larger ones.
#'
#' @section When to choose it:
#' When you want a short list of variables. Of several highly correlated ones it
#' tends to select one, so use the loadings to find the others. It differs from
#' [method_sparse_pls()], which ignores the correlations within each view.
#'
#' @param nonnegative `TRUE` or `FALSE`: must all weights be 0 or more? Or the
#'   names of the views to constrain. The constraint then fixes each pair's
#'   sign.
#' @inherit method_ridge params return
#' @references `r format_reference("sparse")`
#' @family methods
#' @export
#' @examples
#' views <- nutrimouse[c("lipids", "genes")]
#' cca_fit(views, method = method_sparse(), penalty = 0.08)
method_sparse <- function(correlation = c("pearson", "spearman"),
                          nonnegative = FALSE) {
  correlation <- check_correlation(correlation)
  options <- list(nonnegative = check_nonnegative(nonnegative))
  new_cca_method("sparse", correlation, options)
}

define_sparse_method <- function() {
  make_method_definition(
    title = "sparse CCA",
    make_reference = make_sparse_reference,
    make_default_grid = function(shape) {
      compute_sparse_penalties(shape, 2^seq(-6, 1, by = 0.5))
    },
    make_quick_grid = function(shape) {
      compute_sparse_penalties(shape, c(0.5, 1))
    },
    # Small penalties are slow only if both counts allow a large support.
    count_stalled_steps = function(shape) {
      if (min(shape$row_count, max(shape$variable_counts)) > 150) 2L
    },
    view_options = "nonnegative",
    describe_options = describe_nonnegative,
    resolve_options = resolve_nonnegative,
    migrate_options = function(method, format) {
      list(nonnegative = migrate_nonnegative(method))
    }
  )
}

# The penalties at `multiples` of the noise level, in each view's units.
compute_sparse_penalties <- function(shape, multiples) {
  signif(outer(compute_noise_level(shape) * multiples, shape$sd), 2)
}

make_sparse_reference <- function() {
  utils::bibentry(
    "Misc",
    author = paste(
      "X. Suo and V. Minden and B. Nelson and R. Tibshirani and",
      "M. Saunders"
    ),
    year = 2017, title = "Sparse canonical correlation analysis",
    note = "arXiv:1705.10865"
  )
}
