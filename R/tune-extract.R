#' Take stored fits from a tuning
#'
#' A penalty that you pick from a tuning was chosen from its data. So each fit
#' records the tuning, and [cca_test()] and a nested [cca_assess()] repeat the
#' whole search, as they do for `cca_best(tuned)`. For a penalty that was fixed
#' in advance, use [cca_fit()].
#'
#' @inheritParams cca_best
#' @param method A character vector: the methods to take. `NULL` for all.
#' @param penalty The penalties to take, from those that were tuned: a numeric
#'   vector, one named by view, a data frame with a column per view, or the
#'   result of [cca_keep()]. `NULL` for all. In a per-pair search it is the last
#'   pair's penalty, and the earlier pairs have their chosen ones.
#' @param fold Whole numbers: take these folds' fits. Folds are numbered through
#'   all repeats, or in the order of their labels. `NULL` takes the fits on all
#'   rows.
#' @return A [cca_list()] of fits, named like `"ridge 0.1"` or
#'   `"ridge 0.1 fold 2"`. Those that found no pair are left out, with a
#'   message. A fold's fit describes that fold's training rows.
#' @export
#' @examples
#' set.seed(1)
#' views <- nutrimouse[c("lipids", "genes")]
#' tuned <- cca_tune(views, method = "ridge", penalty = c(0.01, 0.1, 0.5))
#' sapply(cca_extract(tuned), cca_correlations)
#' names(cca_extract(tuned, penalty = 0.1, fold = 1:2))
cca_extract <- function(tuned, method = NULL, penalty = NULL, fold = NULL) {
  call <- current_env()
  tuned <- check_result_class(tuned, "cca_tune")
  fold_count <- length(tuned$plan$folds$held_out)
  if (!is.null(fold) && !are_counts(fold, max_value = fold_count)) {
    expected <- paste("whole numbers from 1 to", fold_count)
    abort_argument(fold, "fold", expected, call)
  }
  candidates <- which(
    tuned$candidates$method %in% check_method_labels(method, tuned, call) &
      is_scored_for_pairs(tuned, tuned$plan$pair_count)
  )
  if (!is.null(penalty)) {
    candidates <- match_penalties(tuned, candidates, penalty, call)
  }
  selection <- make_selection(tuned)
  best <- find_best_candidate(tuned, selection)
  extract_fits(tuned, candidates, fold, function(candidate, fold) {
    make_search_record(
      tuned, selection, if (fold == 0) candidate,
      is_best = fold == 0 && candidate %in% best
    )
  })
}

# A `cca_list` of the fits of `candidates` in `folds`, or on all rows if that is
# NULL. `make_record(candidate, fold)` gives each fit's search record.
extract_fits <- function(tuned, candidates, folds = NULL,
                         make_record = function(candidate, fold) NULL) {
  cells <- expand.grid(fold = folds %||% 0, candidate = candidates)
  labels <- format_candidate_labels(tuned, cells$candidate)
  if (!is.null(folds)) labels <- paste(labels, "fold", cells$fold)
  has_pair <- tuned$cells$pair_count[cbind(cells$fold + 1, cells$candidate)] > 0
  if (!all(has_pair)) {
    inform_ccalab(
      "pairs",
      "No pair was found at {format_truncated_list(labels[!has_pair])}."
    )
  }
  get_preprocessing <- make_preprocessing_cache(tuned)
  fits <- Map(function(candidate, fold) {
    label <- tuned$candidates$method[candidate]
    make_cell_fit(
      tuned, candidate, fold,
      record = make_record(candidate, fold),
      preprocessing = if (fold > 0) get_preprocessing(label, fold)
    )
  }, cells$candidate[has_pair], cells$fold[has_pair])
  new_cca_list(fits, labels[has_pair])
}

# Penalties are compared as printed, so that users can copy printed values.
match_penalties <- function(tuned, candidates, penalty, call) {
  has_counts <- inherits(penalty, "cca_keep")
  penalties <- if (has_counts) {
    as_count_matrix(penalty, tuned$data, is_crossed = TRUE, call)
  } else {
    as_penalty_matrix(penalty, get_measured_view_names(tuned$data), call)
  }
  requested <- format_penalty(penalties, has_counts)
  available <- format_candidate_penalties(tuned, candidates)
  if (!all(requested %in% available)) {
    abort_ccalab("penalty", c(
      "The tuning has no {.arg penalty} of {setdiff(requested, available)[1]}.",
      i = "It has
           {format_truncated_list(format_candidate_labels(tuned, candidates),
           15)}.",
      i = "{.fn cca_fit} fits any other."
    ), call)
  }
  candidates[available %in% requested]
}
