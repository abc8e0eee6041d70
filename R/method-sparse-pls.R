#' Sparse partial least squares
#'
#' Each pair maximises the covariance \eqn{u^T C v} among weights of unit length
#' with \eqn{\|u\|_1 \le s_x} and \eqn{\|v\|_1 \le s_y}. \eqn{C} starts as
#' \eqn{S_{xy}}, and is deflated after each pair. It is also called sPLS, or
#' penalised matrix decomposition.
#'
#' With `deflation = "covariance"` this is the method of `PMA::CCA()`. Its first
#' pair is that of mixOmics's `spls()`, whose loadings are weights here. The
#' problem is not convex. A pair starts from the leading singular vectors of
#' \eqn{C}, or under covariance deflation, pair \eqn{k} from the \eqn{k}-th of
#' \eqn{S_{xy}}.
#'
#' @section Deflation:
#' With `"projection"`, \eqn{C} is the covariance between the residuals of each
#' view's regression on its earlier variates, so each pair adds new signal.
#' The weights still apply to the original variables. They stay sparse, and
#' different pairs' variates may be moderately correlated.
#'
#' With `"covariance"`, as published, \eqn{C} loses \eqn{(u^T C v) u v^T} after
#' each pair. That removes only part of a sparse pair's signal, so a later pair
#' can repeat an earlier one through other variables.
#'
#' @section Penalty:
#' \eqn{t} runs from 0, which keeps every variable, to 1, which keeps one, and
#' the views may have different ones. With \eqn{p} variables that vary, the
#' bound is \eqn{s = p^{(1 - t) / 2}}, so PMA's `penaltyx` is \eqn{p^{-t / 2}},
#' and any below \eqn{p^{-1 / 2}} is \eqn{t = 1}. To select a number of
#' variables, as mixOmics's `keepX` does, use [cca_keep()]. Ties between
#' identical variables go to the earlier column.
#'
#' @section Structured weights:
#' Each step maps a view's covariances \eqn{a} with the other views' variates to
#' its weights. `structure` changes that map, from the view's table in the
#' argument `variables` of [cca_data()].
#'
#' * `"fused"` gives regions of the genome. Within each `chromosome`, in order
#'   of `position`, \eqn{a} is first denoised by total variation, at a penalty
#'   of `smoothing` times its standard error. A run of equal weights is kept
#'   whole, even if it then exceeds the bound or the count of [cca_keep()].
#' * `"group"` selects each `set`, such as a pathway, as a whole. The bound is
#'   on \eqn{\sum_g \sqrt{p_g} \|u_g\|_2}, for sets of \eqn{p_g} variables, and
#'   [cca_keep()] counts sets. The leading set is always kept whole.
#'
#' A variable without a position is not smoothed, and one without a set is its
#' own set.
#'
#' @section More views:
#' Each view is scaled to a largest singular value of 1, and is updated in turn
#' from its design-weighted covariances with the others. A pair starts from the
#' leading eigenvector of the deflated block matrix. An outcome's earlier
#' variates are projected out under either deflation.
#'
#' @section When to choose it:
#' When samples are very few, or when you want whole groups of correlated
#' variables. It ignores the correlations within each view. That makes it
#' stable, but it does not converge to the canonical pairs as the sample size
#' grows.
#'
#' @param deflation A string, `"projection"` or `"covariance"`: how earlier
#'   pairs are removed before the next is found.
#' @param structure `NULL` for none, the string `"fused"` or `"group"` for all
#'   views, or a vector of these named by view, as in `c(dna = "fused")`.
#' @param smoothing A number of 0 or more. A larger one gives fused weights
#'   longer runs.
#' @inherit method_sparse params return
#' @references `r format_reference("sparse_pls")`
#' @family methods
#' @export
#' @examples
#' views <- nutrimouse[c("lipids", "genes")]
#' cca_fit(views, method = method_sparse_pls(), penalty = 0.5)
#'
#' cca_fit(
#'   mouse_liver[c("markers", "transcripts")],
#'   method = method_sparse_pls(structure = c(markers = "fused")),
#'   penalty = 0.5, variables = list(markers = mouse_liver$positions)
#' )
method_sparse_pls <- function(correlation = c("pearson", "spearman"),
                              nonnegative = FALSE,
                              deflation = c("projection", "covariance"),
                              structure = NULL, smoothing = 2) {
  correlation <- check_correlation(correlation)
  options <- list(
    nonnegative = check_nonnegative(nonnegative),
    deflation = check_deflation(deflation)
  )
  options <- c(options, make_structure_options(structure, smoothing))
  new_cca_method("sparse_pls", correlation, options)
}

define_sparse_pls_method <- function() {
  make_method_definition(
    title = "sparse PLS",
    make_reference = make_sparse_pls_reference,
    make_default_grid = function(shape) repeat_for_views(0:10 / 10, shape),
    make_quick_grid = function(shape) repeat_for_views(c(0.3, 0.7), shape),
    max_penalty = 1,
    view_options = c("nonnegative", structure_kinds),
    describe_options = function(options) {
      c(
        describe_deflation(options), describe_nonnegative(options),
        describe_structure(options)
      )
    },
    resolve_options = function(options, ...) {
      resolve_structure(resolve_nonnegative(options, ...), ...)
    },
    migrate_options = function(method, format) {
      list(
        nonnegative = migrate_nonnegative(method),
        deflation = migrate_deflation(method, format)
      )
    }
  )
}

make_sparse_pls_reference <- function() {
  utils::bibentry(
    "Article",
    author = "D. M. Witten and R. Tibshirani and T. Hastie", year = 2009,
    title = paste(
      "A penalized matrix decomposition, with applications to sparse principal",
      "components and canonical correlation analysis"
    ),
    journal = "Biostatistics", volume = 10, pages = "515--534"
  )
}
