#' A population with sparse canonical pairs
#'
#' Gaussian views `x` and `y` with
#' \eqn{\Sigma_{xy} = \Sigma_{xx} U diag(\rho) V^T \Sigma_{yy}}, whose canonical
#' pairs are exactly \eqn{U}, \eqn{V} and \eqn{\rho}. Pair 1 has random weights
#' on the first `nonzero` variables of each view, pair 2 on the next, and so on.
#' Where variables correlate, a later pair also has weight on the earlier pairs'
#' variables, which keeps its variate uncorrelated with theirs.
#'
#' @section More than two views:
#' With sizes named by view in `p`, each pair has a variate in each of its
#' `views`, and every two of those have the pair's correlation. A view has
#' `nonzero` variables only for the pairs that it takes part in, and has zero
#' weights in the others. A view in no pair is independent noise.
#'
#' @param p,q Whole numbers: the numbers of variables in `x` and `y`. For any
#'   number of views, name their sizes in `p` and omit `q`, as in
#'   `p = c(mrna = 50, mirna = 30, protein = 20)`.
#' @param correlations Numbers between 0 and 1, one per pair, in decreasing
#'   order. `numeric()` gives independent views.
#' @param nonzero A whole number: the number of variables with a random weight,
#'   per pair and view.
#' @param covariance A string: the covariance within each view. `"identity"`,
#'   `"toeplitz"` for `decay`\eqn{^{|i - j|}}, or `"banded"` for the inverse of
#'   a matrix with 1 on its diagonal, and 0.5 and 0.4 on the next two.
#' @param decay A number between 0 and 1: the Toeplitz correlation of adjacent
#'   variables.
#' @param views The names of the views that take part in every pair, or a list
#'   with those of each pair. `NULL` for all views.
#' @return A `cca_model` object, for [cca_simulate()] and [cca_oracle()]. Its
#'   elements `weights` and `correlations` are the true pairs, with variates of
#'   unit variance. With over two views, a pair's correlation is the mean among
#'   the views that take part in it. No model stores its full covariance matrix,
#'   so it can have tens of thousands of variables. [set.seed()] fixes a model's
#'   random parameters.
#' @family populations
#' @export
#' @examples
#' set.seed(1)
#' model_pairs(correlations = c(0.9, 0.6), covariance = "toeplitz")
#'
#' # Two related views, and one of noise.
#' model_pairs(
#'   c(mrna = 50, mirna = 30, protein = 20),
#'   views = c("mrna", "mirna")
#' )
model_pairs <- function(p = 30, q = p, correlations = 0.9, nonzero = 5,
                        covariance = c("identity", "toeplitz", "banded"),
                        decay = 0.8, views = NULL) {
  call <- current_env()
  counts <- read_variable_counts(p, q, !missing(q), call)
  check_correlations(correlations, call)
  pair_count <- length(correlations)
  nonzero <- check_count(nonzero)
  check_model_size(counts, pair_count)
  memberships <- read_pair_views(views, names(counts), pair_count, call)
  size_args <- if (length(p) == 1) {
    c("p", "q")
  } else {
    paste0("p[\"", names(counts), "\"]")
  }
  check_nonzero_count(counts, memberships, nonzero, size_args, call)
  covariance <- check_choice(covariance, c("identity", "toeplitz", "banded"))
  decay <- check_open_proportion(decay)

  precisions <- lapply(counts, make_view_precision, covariance, decay)
  weights <- Map(sample_sparse_weights, counts, memberships, nonzero)
  population <- make_population(
    make_variable_names(counts),
    precision = Matrix::bdiag(precisions)
  )
  population <- if (pair_count == 0) {
    add_true_pairs(population, weights)
  } else {
    couple_views(population, weights, function(weights) {
      lapply(correlations, matrix, length(counts), length(counts))
    })
  }
  make_model(population, "pairs", covariance = covariance)
}

check_correlations <- function(correlations, call) {
  is_valid <- is.numeric(correlations) && !anyNA(correlations) &&
    all(correlations > 0 & correlations < 1) && !is.unsorted(-correlations)
  if (!is_valid) {
    expected <- "numbers between 0 and 1, in decreasing order"
    abort_argument(correlations, "correlations", expected, call)
  }
}

# Each pair needs its own `nonzero_count` variables in each of its views.
# `memberships` is from read_pair_views(), and `args` names each view's size.
check_nonzero_count <- function(variable_counts, memberships, nonzero_count,
                                args, call) {
  pair_counts <- vapply(memberships, sum, 0L)
  min_counts <- pair_counts * as.double(nonzero_count)
  index <- which.max(min_counts - variable_counts)
  if (min_counts[[index]] > variable_counts[[index]]) {
    abort_ccalab(
      "argument", "{.arg {args[[index]]}} must be at least {min_counts[[index]]}
      for {pair_counts[[index]]} pair{?s} with
      {.code nonzero = {nonzero_count}}, not {variable_counts[[index]]}.", call
    )
  }
}

# The k-th pair that the view `is_member` of has random weights on the k-th run
# of `nonzero_count` variables.
sample_sparse_weights <- function(variable_count, is_member, nonzero_count) {
  pair_indices <- rep(which(is_member), each = nonzero_count)
  replace(
    matrix(0, variable_count, length(is_member)),
    cbind(seq_along(pair_indices), pair_indices),
    sample_signed_entries(length(pair_indices))
  )
}

# Each `covariance` has a banded inverse.
make_view_precision <- function(variable_count, covariance, decay) {
  indices <- seq_len(variable_count)
  bands <- switch(covariance,
    identity = list(1),
    banded = list(1, 0.5, 0.4),
    toeplitz = {
      neighbour_counts <- (indices > 1) + (indices < variable_count)
      diagonal <- 1 + (neighbour_counts - 1) * decay^2
      lapply(list(diagonal, -decay), `/`, 1 - decay^2)
    }
  )
  bands <- lapply(utils::head(bands, variable_count), rep_len, variable_count)
  Matrix::bandSparse(
    variable_count,
    k = seq_along(bands) - 1, diagonals = bands, symmetric = TRUE
  )
}
