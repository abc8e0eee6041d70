#' @export
print.cca_tune <- function(x, ...) {
  x <- upgrade_result(x)
  print_lines(describe_tuning(make_tuning_overview(x)))
  print_best_candidates(summarise_best_by_method(x))
  print_lines(
    paste0(
      "The score is ", score_descriptions[[get_default_criterion(x$data)]],
      ". Instability is 0 when all folds give the same variates of ",
      x$data$view_names[[1]], "."
    ),
    describe_selection_bias(has_outcome(x$data))
  )
  invisible(x)
}

score_descriptions <- c(
  captured = "`captured`, the sum of the pairs' squared held-out correlations",
  log_loss = "`log_loss`, the class-balanced log loss; lower is better",
  r_squared = "`r_squared`, the share of the outcome's variance predicted"
)

describe_selection_bias <- function(has_outcome) {
  paste(
    "These held-out values also chose the penalty, so they are selection",
    "scores, which",
    if (has_outcome) {
      "beat chance even for an unrelated outcome."
    } else {
      "are above zero even for unrelated views."
    },
    "See cca_test() and cca_assess()."
  )
}

#' Summarise a tuning
#'
#' Compares the best candidate of each method.
#'
#' @param object The result of [cca_tune()].
#' @param criterion A string: which of the [cca_criteria] picks each method's
#'   best candidate. `NULL` is as in [cca_best()].
#' @param ... Must be empty.
#' @return A list with a print method, and three data frames.
#'
#' * `best` has a row per method, the best first: its `penalty` as text and as a
#'   `penalty_<view>` for each view (`NA` if each pair has its own), its
#'   `captured` score with a `std_error`, and the `instability` of the first
#'   view's variates (`variate_subspace`; see [cca_criteria]). With an outcome
#'   it also has `log_loss` and `balanced_error`, or `r_squared`, and the order
#'   and `std_error` are those of the first of these. Each `selected_<view>`
#'   counts the variables that it keeps, as in [tidy()][tidy.cca_tune].
#' * `pairs` has, for those candidates, each pair's `in_sample` and mean
#'   `held_out` correlation.
#' * `folds` has their held-out `correlation` for each `pair` in each `fold`.
#' @export
#' @examples
#' set.seed(1)
#' summary(cca_tune(nutrimouse[c("lipids", "genes")], method = "ridge"))
summary.cca_tune <- function(object, criterion = NULL, ...) {
  object <- upgrade_result(object)
  check_dots_empty(...)
  best <- summarise_best_by_method(object, check_criterion(criterion, object))
  pair_indices <- seq_len(object$plan$pair_count)
  collect_by_pair <- function(get_values) {
    c(vapply(best$candidate, get_values, as.double(pair_indices)))
  }
  pairs <- data.frame(
    method = rep(best$method, each = length(pair_indices)),
    pair = rep(pair_indices, nrow(best)),
    in_sample = collect_by_pair(function(candidate) {
      unname(make_cell_fit(object, candidate)$correlations[pair_indices])
    }),
    held_out = collect_by_pair(function(candidate) {
      compute_mean_fold_correlations(object, candidate)
    })
  )
  folds <- data.frame(
    expand.grid(
      pair = pair_indices, fold = seq_along(object$plan$folds$held_out),
      method = best$method, stringsAsFactors = FALSE
    )[c("method", "fold", "pair")],
    correlation = as.double(unlist(
      lapply(best$candidate, get_fold_correlations, tuned = object)
    ))
  )
  new_cca_tune_summary(
    make_tuning_overview(object), best[names(best) != "candidate"], pairs, folds
  )
}

new_cca_tune_summary <- function(overview, best, pairs, folds) {
  check_fields(
    "cca_tune_summary",
    overview = is_count(overview$candidate_count, 1) &&
      is_data_summary(overview$data),
    best = has_columns(best, c("method", "penalty", "captured")),
    pairs = has_columns(pairs, c("method", "pair", "in_sample", "held_out")),
    folds = has_columns(folds, c("method", "fold", "pair", "correlation"))
  )
  new_result(
    "cca_tune_summary",
    overview = overview, best = best, pairs = pairs, folds = folds
  )
}

migrate_tuning_summary <- function(summary, format) {
  sentences <- summary$description
  overview <- list(
    candidate_count = extract_count(sentences[1], "(\\d+) candidate"),
    pair_count = extract_count(sentences[1], "(\\d+) pair"),
    folds = parse_fold_summary(sentences[1]),
    data = parse_data_summary(sentences),
    unconverged_count = extract_count(sentences, "^(\\d+) fits? did NOT")
  )
  new_cca_tune_summary(overview, summary$best, summary$pairs, summary$folds)
}

#' @export
print.cca_tune_summary <- function(x, ...) {
  x <- upgrade_result(x)
  print_lines(describe_tuning(x$overview))
  print_best_candidates(x$best)
  print_table(stats::setNames(
    x$pairs, c("method", "pair", "in-sample r", "held-out r")
  ))
  print_lines(describe_selection_bias(!is.null(x$overview$data$outcome)))
  invisible(x)
}

# A row for each method's best candidate by `criterion`, from the best score by
# the default criterion to the worst.
summarise_best_by_method <- function(tuned, criterion = NULL) {
  default <- get_default_criterion(tuned$data)
  criterion <- criterion %||% default
  pair_count <- tuned$plan$pair_count
  best <- as.integer(unlist(lapply(names(tuned$plan$methods), function(label) {
    find_best_candidate(tuned, make_selection(tuned, label, criterion))
  })))
  shown <- c("captured", default, if (default == "log_loss") "balanced_error")
  scores <- lapply(
    rlang::set_names(unique(shown)), summarise_folds,
    tuned = tuned, pair_count = pair_count
  )
  instability <- summarise_folds(tuned, "variate_subspace", pair_count)
  direction <- if (is_criterion_maximised[[default]]) -1 else 1
  best <- best[order(direction * scores[[default]]$mean[best])]
  candidates <- tuned$candidates[best, ]
  is_per_pair <- candidates$pair > 1 & !is.na(candidates$pair)
  penalties <- get_penalty_matrix(candidates)
  penalties[is_per_pair, ] <- NA
  data.frame(
    candidate = best,
    method = candidates$method,
    penalty = ifelse(
      is_per_pair, "per pair", format_candidate_penalties(tuned, best)
    ),
    as_penalty_columns(penalties),
    lapply(scores, function(score) score$mean[best]),
    std_error = scores[[default]]$std_error[best],
    instability = instability$mean[best],
    count_selected_variables(tuned, best, pair_count),
    row.names = NULL, check.names = FALSE
  )
}

print_best_candidates <- function(best) {
  if (nrow(best) == 0) {
    return(print_lines("No candidate has both a pair and a score."))
  }
  print_table(make_best_table(best))
  counts <- make_selected_count_columns(best)
  if (length(counts) > 0) {
    print_lines("Variables that those candidates keep, in all pairs together:")
    print_table(c(list(method = best$method), counts))
  }
}

# A column of `best` per view. A summary of format 1 or 2 has none.
make_selected_count_columns <- function(best) {
  counts <- as.list(best)[startsWith(names(best), "selected_")]
  view_names <- sub("selected_", "", names(counts))
  stats::setNames(counts, format_view_names(view_names))
}

make_best_table <- function(best) {
  Filter(Negate(is.null), list(
    method = best$method,
    "best penalty" = best$penalty,
    "held-out score" = best$log_loss %||% best$r_squared %||% best$captured,
    "std. error" = best$std_error,
    "balanced error" = best$balanced_error,
    instability = best$instability
  ))
}

make_tuning_overview <- function(tuned) {
  overview <- list(
    candidate_count = nrow(tuned$candidates),
    pair_count = tuned$plan$pair_count,
    folds = make_fold_summary(tuned$plan$folds),
    data = summarise_data(tuned$data),
    unconverged_count = count_unconverged_fits(tuned)
  )
  overview$walk_stops <- list_walk_stops(tuned)
  overview
}

describe_tuning <- function(overview) {
  c(
    paste0(
      "<cca_tune> ", format_count(overview$candidate_count, "candidate"),
      " with ", format_count(overview$pair_count, "pair"), ", on ",
      format_folds(overview$folds)
    ),
    describe_data(overview$data),
    describe_walk_stops(overview$walk_stops),
    describe_unconverged_fits(overview$unconverged_count)
  )
}
