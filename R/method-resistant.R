#' Resistant sparse CCA
#'
#' With \eqn{C} the rank correlations between the views, each pair repeats
#' \deqn{u \leftarrow unit(soft(unit(C v), \lambda_x / 2))}
#' and the same for \eqn{v} until both converge. \eqn{unit} scales to length 1,
#' and \eqn{soft} shrinks each entry towards 0 by the threshold. \eqn{C} is then
#' deflated. With `deflation = "covariance"` this is RMSCCA.
#'
#' A pair starts from the column means of \eqn{C}, or from its leading singular
#' vectors where the means are zero before or after thresholding. By default
#' [cca_tune()] chooses a penalty for each pair sequentially.
#'
#' @inheritSection method_sparse_pls Deflation
#' @inheritSection method_sparse_pls Structured weights
#' @inheritSection method_sparse_pls More views
#' @section Penalty:
#' \eqn{\lambda} is 0 or more, and the views may have different ones. The
#' entries of a unit vector are about \eqn{1 / \sqrt{p}}, so a wider view needs
#' a smaller penalty, and one that is too large leaves no pair. To select a
#' number of variables, use [cca_keep()].
#'
#' @section When to choose it:
#' When the data have outliers or heavy tails. Like [method_sparse_pls()], it
#' ignores the correlations within each view.
#'
#' @param correlation A string: `"spearman"` to work on each variable's ranks,
#'   or `"pearson"` to work on its values.
#' @inherit method_sparse_pls params return
#' @references `r format_reference("resistant")`
#' @family methods
#' @export
#' @examples
#' cca_fit(pollack, method = method_resistant(), penalty = 0.2)
method_resistant <- function(correlation = c("spearman", "pearson"),
                             deflation = c("projection", "covariance"),
                             structure = NULL, smoothing = 2) {
  correlation <- check_correlation(correlation, c("spearman", "pearson"))
  options <- list(deflation = check_deflation(deflation))
  options <- c(options, make_structure_options(structure, smoothing))
  new_cca_method("resistant", correlation, options)
}

define_resistant_method <- function() {
  make_method_definition(
    title = "resistant CCA",
    make_reference = make_resistant_reference,
    make_default_grid = make_resistant_grid,
    default_search = "per_pair",
    view_options = structure_kinds,
    describe_options = function(options) {
      c(describe_deflation(options), describe_structure(options))
    },
    resolve_options = resolve_structure,
    migrate_options = function(method, format) {
      list(deflation = migrate_deflation(method, format))
    }
  )
}

# With p variables, the threshold z / sqrt(z^2 + p) is about z times a typical
# entry of a unit vector, and stays below the maximum entry of 1.
make_resistant_grid <- function(shape) {
  z <- c(0, 0.5, seq(1, 2.5, by = 0.25), 3, 3.5, 4, 5, 6)
  signif(2 * z / sqrt(outer(z^2, shape$variable_counts, "+")), 2)
}

make_resistant_reference <- function() {
  utils::bibentry(
    "Misc",
    author = "J. Coleman and J. Replogle and G. Chandler and J. Hardin",
    year = 2014, title = "Resistant multiple sparse canonical correlation",
    note = "arXiv:1410.3355"
  )
}
