# Variates of rows that a fit was not trained on.

# Each sample's variates from the first fold that held it out and found the
# pair, or NA if there is no such fold.
compute_held_out_variates <- function(fit, call) {
  check_held_out_results(fit, call)
  targets <- cca_variates(fit)
  result <- lapply(targets, `*`, NA)
  for (fold in rev(seq_along(fit$search$folds))) {
    rows <- fit$search$plan$folds$held_out[[fold]]
    matched <- match_fold_variates(fit, fold, targets)
    for (view_name in names(result)) {
      result[[view_name]][rows, matched$is_found] <-
        matched$variates[[view_name]][, matched$is_found]
    }
  }
  result
}

check_held_out_results <- function(fit, call) {
  if (!has_held_out_results(fit)) {
    abort_ccalab("argument", c(
      "{.code held_out = TRUE} needs a fit to all rows whose penalty was
       tuned.",
      i = "Take it from {.fn cca_best}, or use {.fn predict} on new samples."
    ), call)
  }
}

# As compute_edge_correlations(), as a mean over the folds' held-out rows.
compute_held_out_correlations <- function(fit, call,
                                          edges = list_edges(fit$data)) {
  check_held_out_results(fit, call)
  targets <- cca_variates(fit)
  by_fold <- lapply(seq_along(fit$search$folds), function(fold) {
    variates <- match_fold_variates(fit, fold, targets)$variates
    compute_edge_correlations(fit, variates, edges)
  })
  Reduce(`+`, by_fold) / length(by_fold)
}

# Returns each view's `variates` for the rows that `fold` holds out, matched to
# the fit's own, `targets`. A pair is zero unless it `is_found` there.
match_fold_variates <- function(fit, fold, targets) {
  rows <- fit$search$plan$folds$held_out[[fold]]
  variates <- compute_split_variates(
    fit$search$folds[[fold]], fit$data, fit$method, make_split(rows, fit$rows)
  )
  mixing <- compute_fold_mixing(
    stack_matching_variates(lapply(variates, `[[`, "training"), fit$data),
    stack_matching_variates(lapply(targets, take_rows, -rows), fit$data), fit
  )
  list(
    variates = lapply(variates, function(split) {
      training <- take_rows(split$training, find_complete_rows(split$training))
      split$held_out %*% scale_to_unit_variance(mixing, training %*% mixing)
    }),
    is_found = colSums(mixing != 0) > 0
  )
}

# The rows by which two fits' pairs are matched, from `variates` by view of
# `data`. With two views those are the first's. Otherwise any view may take no
# part in a pair, so all are stacked.
stack_matching_variates <- function(variates, data) {
  if (is_multi_view(data)) do.call(rbind, unname(variates)) else variates[[1]]
}

# The matrix that maps a fold's `variates` to the fit's, `target`. A pair that
# the fold did not find has a column of zeros.
#
# The fit was trained on the fold's held-out rows. Reordering the fold's pairs
# to match it would favour those that correlate in these rows, so only signs are
# matched.
compute_fold_mixing <- function(variates, target, fit) {
  if (has_mixed_pairs(fit) && ncol(variates) > 0) {
    return(regress_on(variates, target))
  }
  is_same_pair <- outer(seq_len(ncol(variates)), get_method_order(fit), "==")
  if (has_fixed_signs(fit)) {
    return(is_same_pair + 0)
  }
  is_same_pair * get_signs(correlate_columns(variates, target))
}

# For each view in `weights`, the variates of the `training` and `held_out` rows
# of `split`. `weights` is from get_sparse_cell_weights().
compute_split_variates <- function(weights, data, method, split) {
  Map(function(view_name, weights) {
    stream <- make_split_stream(
      data, view_name, split, method$correlation, weights$rows
    )
    multiply_stream(stream, weights$values)
  }, rlang::set_names(names(weights)), weights)
}
