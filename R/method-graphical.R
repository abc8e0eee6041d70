#' Graphical CCA
#'
#' Estimates a sparse precision matrix \eqn{\Omega} of all views together with
#' the graphical lasso, which minimises
#' \deqn{tr(S \Omega) - \log\det \Omega + \lambda \sum_{i \ne j} |\Omega_{ij}|,}
#' and then computes the CCA of \eqn{\Omega^{-1}}. It is also called gCCA.
#'
#' @section Penalty:
#' \eqn{\lambda} is above 0, and is one number for all views. A fit has no pair
#' once \eqn{\lambda} reaches the largest correlation between the views. Smaller
#' penalties take longer.
#'
#' @section More views, and an outcome:
#' With \eqn{W = \Omega^{-1}} and the weights \eqn{c} of the `design`, the pairs
#' come from the leading eigenvectors of the matrix with blocks
#' \eqn{c_{jl} W_{jj}^{-1/2} W_{jl} W_{ll}^{-1/2}}. The design does not affect
#' \eqn{\Omega}. Only a variable with a link to another view has a weight.
#'
#' An outcome is whitened, and its own block of \eqn{\Omega} is not penalised.
#' Its links are penalised along the principal axes of its covariance with the
#' views, so the order of its classes does not matter.
#'
#' @section When to choose it:
#' When most variables are probably related only through others, as in a
#' metabolic network. [cca_precision()] then shows the direct links. Its time
#' and memory grow faster than the square of the number of variables, so
#' [cca_tune()] ends its default grid where a fit would exceed a size budget.
#'
#' @section Whole genomes:
#' With few samples, a fit of \eqn{d} variables takes up to \eqn{8 d^2} bytes,
#' which is 4 GB for 22,000, and \eqn{40 p^2} more if the smaller of two
#' views has \eqn{p}. With more views it takes up to \eqn{16 d^2} in all. Above
#' 2,000 variables, [cca_fit()] at a given penalty uses all the threads. A
#' tuning runs only as many fits at once as `max_memory` allows.
#' Start from a large penalty, such as 0.8, that leaves each variable few links.
#'
#' @inherit method_ridge params return
#' @references `r format_reference("graphical")`
#' @family methods
#' @export
#' @examples
#' views <- nutrimouse[c("lipids", "genes")]
#' cca_fit(views, method = method_graphical(), penalty = 0.05)
method_graphical <- function(correlation = c("pearson", "spearman")) {
  correlation <- check_correlation(correlation)
  new_cca_method("graphical", correlation)
}

define_graphical_method <- function() {
  make_method_definition(
    title = "graphical CCA",
    make_reference = make_graphical_reference,
    make_default_grid = make_graphical_grid,
    allows_zero_penalty = FALSE,
    has_penalty_per_view = FALSE,
    # The fits of a small graph are cheap, and its score is noisier.
    count_stalled_steps = function(shape) {
      if (sum(shape$variable_counts) > 200) 1L else 2L
    }
  )
}

# Where variables correspond one to one, as a gene's copy number and expression
# do, the best penalty is close to 1. So each step doubles the penalty's odds.
# The budget confines a large graph to large penalties, so above 0.5 it also
# gets the half steps.
make_graphical_grid <- function(shape) {
  min_penalty <- min(compute_noise_level(shape) / 16, 0.01)
  log_odds <- seq(stats::qlogis(min_penalty), stats::qlogis(0.96), by = log(2))
  if (sum(shape$variable_counts) > 2000) {
    half_steps <- log_odds - log(2) / 2
    log_odds <- c(log_odds, half_steps[half_steps > 0])
  }
  penalties <- stats::plogis(log_odds) * compute_covariance_unit(shape)
  repeat_for_views(signif(penalties, 2), shape)
}

make_graphical_reference <- function() {
  utils::bibentry(
    "Misc",
    author = "L. Wells and K. Thurimella and S. Bacallado", year = 2024,
    title = paste(
      "Regularised canonical correlation analysis: graphical lasso, biplots",
      "and beyond"
    ),
    note = "arXiv:2403.02979"
  )
}
