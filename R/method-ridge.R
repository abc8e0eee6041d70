#' Ridge CCA
#'
#' CCA with each view's covariance matrix \eqn{S} replaced by
#' \eqn{(1 - c) S + c I}. It is also called rCCA or nugget CCA.
#'
#' @section Penalty:
#' \eqn{c} runs from 0, which is [stats::cancor()], to 1, which is partial least
#' squares. The views may have different penalties. A nugget \eqn{\mu} added to
#' \eqn{S}, as in `CCA::rcc()`, is \eqn{c = \mu / (1 + \mu)}. A penalty of 0 is
#' an error where the number of variables guarantees correlations of 1.
#'
#' @section More views:
#' Each view is whitened at its penalty, and scaled to a largest singular value
#' of 1. The pairs are the leading eigenvectors of the matrix whose blocks are
#' the views' cross-covariances, times their weights in the design.
#'
#' @section When to choose it:
#' When many variables may each carry a small part of the signal. It is the
#' fastest method, and scales to any number of variables. Every variable gets a
#' weight, so interpret the result through its loadings.
#'
#' @param correlation A string: `"pearson"`, or `"spearman"` to work on each
#'   variable's ranks, which is robust to outliers and skew.
#' @return A `cca_method` object, for [cca_fit()] and [cca_tune()].
#' @references `r format_reference("ridge")`
#' @family methods
#' @export
#' @examples
#' views <- nutrimouse[c("lipids", "genes")]
#' cca_fit(views, method = method_ridge(), penalty = 0.1)
method_ridge <- function(correlation = c("pearson", "spearman")) {
  correlation <- check_correlation(correlation)
  new_cca_method("ridge", correlation)
}

define_ridge_method <- function() {
  make_method_definition(
    title = "ridge CCA",
    make_reference = make_ridge_reference,
    make_default_grid = function(shape) {
      rbind(compute_ridge_penalties(shape, 10^seq(-3, 2, by = 0.5)), 1)
    },
    make_quick_grid = function(shape) {
      compute_ridge_penalties(shape, c(0.1, 1, 10))
    },
    max_penalty = 1
  )
}

# The penalties whose nuggets are `multiples` of the mean non-zero eigenvalue of
# the covariance. A nugget has an effect once it nears that eigenvalue, which
# grows with a view's variable count.
compute_ridge_penalties <- function(shape, multiples) {
  eigenvalues <- pmax(1, shape$variable_counts / (shape$row_count - 1))
  geometric_mean <- prod(eigenvalues)^(1 / length(eigenvalues))
  nuggets <- outer(multiples, geometric_mean * shape$sd^2)
  ifelse(
    nuggets < 1,
    signif(nuggets / (1 + nuggets), 2), 1 - signif(1 / (1 + nuggets), 2)
  )
}

make_ridge_reference <- function() {
  utils::bibentry(
    "Article",
    author = "H. D. Vinod", year = 1976,
    title = "Canonical ridge and econometrics of joint production",
    journal = "Journal of Econometrics", volume = 4, pages = "147--166"
  )
}
