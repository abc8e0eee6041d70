#' The graphical lasso
#'
#' Finds the precision matrix \eqn{\Omega} that minimises
#' \deqn{tr(S \Omega) - \log\det \Omega + \lambda \sum_{i \ne j} |\Omega_{ij}|.}
#' The diagonal is not penalised. This is the solver behind
#' [method_graphical()].
#'
#' It stops when the optimality conditions, recomputed from \eqn{\Omega}
#' and its inverse, hold to `tolerance` times the penalty.
#'
#' @param s A numeric covariance or correlation matrix: symmetric, with a
#'   positive diagonal and no negative eigenvalue. It may be singular, and
#'   may violate those conditions by as much as rounding to 4 decimals does.
#' @param penalty A number above 0: \eqn{\lambda}.
#' @param control The result of [cca_control()].
#' @return A list with the matrix `precision`, its inverse `covariance`, whether
#'   the solver `converged`, its optimality `residual`, and its `iterations`.
#' @references Friedman J, Hastie T, Tibshirani R (2008). Sparse inverse
#'   covariance estimation with the graphical lasso. *Biostatistics* 9, 432-441.
#' @export
#' @examples
#' solution <- graphical_lasso(cor(nutrimouse$lipids), penalty = 0.3)
#' round(solution$precision[1:5, 1:5], 2)
graphical_lasso <- function(s, penalty, control = cca_control()) {
  call <- current_env()
  check_result_class(control, "cca_control")
  penalty <- check_positive(penalty)
  copy_count <- 6
  bytes <- bytes_per_double * copy_count * NROW(s)^2
  check_memory(bytes, control, "Use fewer variables", call)
  s <- as_square_matrix(s, call)
  check_covariance(s, call)
  s <- symmetrise_covariance(s, call)

  threaded <- nrow(s) > cpp_get_large_graph_size()
  control$threads <- count_usable_threads(control, if (threaded) Inf else 1)
  control <- track_progress(control, 1, "fit")
  solution <- cpp_solve_graphical_lasso(
    s, penalty, compute_eigenvalue_tolerance(s, penalty), control
  )
  if (is.null(solution)) {
    abort_ccalab("covariance", c(
      "{.arg s} is indefinite: it has a negative eigenvalue that is too large to
       be rounding error at this {.arg penalty}.",
      i = "Correlations from pairwise complete rows can do that.
           {.fn Matrix::nearPD} finds the nearest valid matrix."
    ), call)
  }
  status <- solution$status
  if (status == "failed") abort_failed(status, call)
  dimnames(solution$precision) <- dimnames(solution$covariance) <- dimnames(s)
  solution$converged <- status == "converged"
  warn_if_unconverged(solution)
  solution[c("precision", "covariance", "converged", "residual", "iterations")]
}

as_square_matrix <- function(s, call) {
  if (is.data.frame(s) || inherits(s, "Matrix")) s <- as.matrix(s)
  if (!is.matrix(s) || !is.numeric(s)) {
    abort_argument(s, "s", "a square numeric matrix", call)
  }
  if (any(dim(s) != max(dim(s), 1))) {
    abort_ccalab(
      "argument", "{.arg s} must be a square numeric matrix, not one with
      {nrow(s)} row{?s} and {ncol(s)} column{?s}.", call
    )
  }
  if (!is.double(s)) storage.mode(s) <- "double"
  s
}

check_covariance <- function(s, call) {
  if (!is.finite(sum(s))) {
    abort_ccalab(
      "covariance", "{.arg s} has a missing or infinite value in
      {format_first_cell(!is.finite(s))}.", call
    )
  }
  index <- match(TRUE, diag(s) <= 0)
  if (!is.na(index)) {
    abort_ccalab("covariance", c(
      "{.arg s} must have a positive diagonal, but entry {index} is
       {s[index, index]}.",
      i = "Remove constant variables."
    ), call)
  }
}

# The error that rounding to 4 decimals, or to 4 digits, can leave between two
# entries of `s`, relative to its smallest variance.
compute_rounding_tolerance <- function(s) {
  variances <- diag(s)
  is_rounded <- all(abs(variances - round(variances, 4)) <= 1e-12 * variances)
  1.001e-4 / if (is_rounded) min(1, variances) else 1
}

# Rounding errors of size e in p x p entries move an eigenvalue by about
# e * sqrt(p). The solver starts from `s` shrunk towards its diagonal by
# `penalty`, which must be enough to make it definite.
compute_eigenvalue_tolerance <- function(s, penalty) {
  min(compute_rounding_tolerance(s) * sqrt(nrow(s)), penalty / max(diag(s)) / 2)
}

symmetrise_covariance <- function(s, call) {
  if (length(cpp_find_asymmetry(s, 1e-12)) == 0) {
    return(s)
  }
  cell <- cpp_find_asymmetry(s, compute_rounding_tolerance(s))
  if (length(cell) > 0) {
    abort_ccalab(
      "covariance", "{.arg s} is not symmetric: entry [{toString(cell)}] is
      {s[cell[1], cell[2]]}, and [{toString(rev(cell))}] is
      {s[cell[2], cell[1]]}.", call
    )
  }
  (s + t(s)) / 2
}
