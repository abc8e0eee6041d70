#' Cross-validation criteria
#'
#' [cca_tune()] scores every candidate by all of these that apply, for the first
#' \eqn{k} pairs and each \eqn{k}. [cca_best()] can choose by any of them.
#'
#' @section Held-out correlation:
#' Higher is better. Let \eqn{r_j} be pair \eqn{j}'s correlation in a fold's
#' held-out rows, and \eqn{R_1, \dots, R_k} the canonical correlations between
#' the two views' first \eqn{k} held-out variates.
#'
#' * `captured`: the sum of the squared \eqn{r_j}, each keeping its sign, after
#'   each view's variates are made uncorrelated in the training rows. A pair's
#'   sign is then set so that its training correlation is positive.
#' * `pair_r`, `pair_r2`: the sum of \eqn{r_j}, and of their squares.
#' * `subspace_r`, `subspace_r2`: the sum of \eqn{R_j}, and of their squares.
#' * `pair_info`, `subspace_info`: Gaussian mutual information, the sum of
#'   \eqn{-\log(1 - r_j^2) / 2}, and the same of \eqn{R_j}.
#'
#' `captured` is the default. It does not reward a negative correlation or count
#' one signal twice, and it does not inflate in small folds as the subspace sums
#' do. A pair that a fold did not find scores 0, and so does an undefined
#' correlation. The subspace criteria are `NA` unless every fold holds out more
#' than \eqn{2k} rows; with `within = TRUE`, each further group costs one more.
#'
#' With more than two views, each of these is the design-weighted mean over the
#' edges, and an edge is scored in the rows that have both its views. If a fold
#' holds out fewer than 4 of those, the edge scores 0.
#'
#' @section Prediction of an outcome:
#' A fold's held-out rows are predicted as by [predict()][predict.cca_fit], from
#' the first \eqn{k} variates of the measured views.
#'
#' * `log_loss`, the default for classes: minus the mean logarithm of the
#'   probability of the true class, with every class weighted equally. Lower is
#'   better, and guessing among \eqn{K} classes gives \eqn{\log K}.
#' * `balanced_error`: the mean over the classes of the share misclassified.
#' * `auc`: the area under the ROC curve of each class against the others,
#'   averaged over the classes. It is `NA` if a fold has only one class.
#' * `r_squared`, for a number: 1 minus the mean squared error over the
#'   variance.
#'
#' Except for `auc`, the mean over the folds is the score of all their held-out
#' rows together, so a fold may lack a class. One multiplier calibrates the
#' probabilities of all folds. If a fold's training rows lack a class, its
#' probability counts as 1e-15.
#'
#' @section Instability:
#' Lower is better. Two folds' weights are applied to all rows, and compared by
#' \eqn{\sin^2 \Theta}, which is 0 when they agree and 1 for each direction that
#' they do not share. A pair that a fold did not find counts as 1.
#'
#' * `weight_pair`, `variate_pair` and `loading_pair` compare the \eqn{k}-th
#'   weights, variates and loadings.
#' * `weight_subspace`, `variate_subspace` and `loading_subspace` compare the
#'   spans of the first \eqn{k}.
#'
#' A fold's value is its mean against the other folds of the same repeat. With a
#' single validation set, instability is `NA`.
#'
#' @section Standard errors:
#' The standard deviation over all folds, divided by the square root of the
#' number of folds in one repeat: repeats reuse the same samples, so they do not
#' reduce it. Folds share training rows, so it indicates the noise and does not
#' give a confidence interval.
#'
#' @section Per-pair searches:
#' There, a penalty's score for \eqn{k} pairs is that of the fit whose
#' \eqn{k}-th pair has that penalty, and whose earlier pairs have their chosen
#' ones.
#'
#' @name cca_criteria
#' @aliases cca_criteria
NULL

get_all_criteria <- function(tuned) {
  c(colnames(tuned$cells$scores), colnames(tuned$cells$instability[[1]]))
}

# The criteria of held-out correlation, and of prediction of any outcome.
get_held_out_criteria <- function(tuned) {
  colnames(tuned$cells$scores)
}

is_instability <- function(criterion) {
  grepl("^(weight|variate|loading)_", criterion)
}

get_default_criterion <- function(data) {
  if (!has_outcome(data)) {
    return("captured")
  }
  if (is.null(get_outcome_classes(data))) "r_squared" else "log_loss"
}

# The `criterion` argument for `tuned`. NULL selects the default.
check_criterion <- function(criterion, tuned, call = caller_env()) {
  criterion <- criterion %||% get_default_criterion(tuned$data)
  check_choice(criterion, get_all_criteria(tuned), call = call)
}

# Which candidates have a score for `pair_count` pairs. In a per-pair search,
# those are the ones tried for the last of these pairs.
is_scored_for_pairs <- function(tuned, pair_count) {
  is.na(tuned$candidates$pair) | tuned$candidates$pair == pair_count
}

# `criterion` for the first `pair_count` pairs, as a matrix of folds by
# candidates. Instability is that of `view`, a name or an index.
get_fold_scores <- function(tuned, criterion, pair_count, view = 1) {
  cells <- tuned$cells
  scores <- if (criterion %in% get_held_out_criteria(tuned)) {
    cells$scores
  } else {
    cells$instability[[view]]
  }
  scores <- matrix(scores[pair_count, criterion, ], nrow(cells$status))
  scores[cells$status == "degenerate"] <- NA
  scores[-1, , drop = FALSE]
}

# The `mean` and `std_error` over folds of get_fold_scores(), by candidate.
summarise_folds <- function(tuned, criterion, pair_count, view = 1) {
  scores <- get_fold_scores(tuned, criterion, pair_count, view)
  squares <- colSums(centre_columns(scores)^2)
  variance <- squares / if (nrow(scores) > 1) nrow(scores) - 1 else NA
  list(
    mean = colMeans(scores),
    std_error = sqrt(variance / count_folds_per_repeat(tuned$plan$folds))
  )
}

# The held-out correlations of `candidate`, as a matrix of pairs by folds.
get_fold_correlations <- function(tuned, candidate) {
  cumulative_sums <- lapply(seq_len(tuned$plan$pair_count), function(count) {
    get_fold_scores(tuned, "pair_r", count)[, candidate]
  })
  diff(do.call(rbind, c(0, cumulative_sums)))
}

compute_mean_fold_correlations <- function(tuned, candidate) {
  rowMeans(get_fold_correlations(tuned, candidate))
}
