#' Take the best fit of a tuning
#'
#' Returns the stored fit on all rows of the candidate that scores best. Nothing
#' is refitted. Ties go to the larger penalty.
#'
#' A per-pair search has already fixed each pair's penalty. So `criterion` only
#' compares its fit with other methods', and `rule` does not change it.
#'
#' @param tuned The result of [cca_tune()].
#' @param method A character vector: the methods to choose among. `NULL` for
#'   all.
#' @param criterion A string: one of the [cca_criteria]. Instability is that of
#'   the first view. `NULL` is `"captured"`, or with an outcome `"log_loss"` for
#'   classes and `"r_squared"` for a number.
#' @param pairs A whole number: score, and return, this many pairs. `NULL` for
#'   all that were tuned.
#' @param rule A string. `"best"` takes the best mean score. `"one_se"` takes
#'   the best method's largest penalty that scores within one standard error of
#'   it.
#' @return A `cca_fit` object, as from [cca_fit()], that also records how it was
#'   chosen.
#' @export
#' @examples
#' set.seed(1)
#' tuned <- cca_tune(nutrimouse[c("lipids", "genes")], method = "ridge")
#' cca_best(tuned)
#' cca_best(tuned, pairs = 2, rule = "one_se")
cca_best <- function(tuned, method = NULL, criterion = NULL, pairs = NULL,
                     rule = c("best", "one_se")) {
  call <- current_env()
  tuned <- check_result_class(tuned, "cca_tune")
  max_pair_count <- tuned$plan$pair_count
  selection <- make_selection(
    tuned, check_method_labels(method, tuned, call),
    check_criterion(criterion, tuned),
    check_count(pairs %||% max_pair_count, 1, max_pair_count, "pairs"),
    check_choice(rule, c("best", "one_se"))
  )
  fit <- choose_fit(tuned, selection, call)
  warn_if_unconverged(fit)
  inform_if_fewer_pairs(fit, selection$pair_count)
  fit
}

# How a candidate is chosen. The defaults are those of cca_best().
make_selection <- function(tuned, methods = names(tuned$plan$methods),
                           criterion = get_default_criterion(tuned$data),
                           pair_count = tuned$plan$pair_count, rule = "best") {
  list(
    methods = unname(methods), criterion = criterion, pair_count = pair_count,
    rule = rule
  )
}

check_method_labels <- function(method, tuned, call) {
  labels <- names(tuned$plan$methods)
  if (is.null(method)) {
    return(labels)
  }
  if (!is.character(method) || length(method) == 0) {
    check_choice(method, labels, call = call)
  }
  method <- vapply(
    method, check_choice, "", labels,
    arg = "method", call = call
  )
  check_has_candidates(tuned, method, call)
  method
}

# The index of the candidate that `selection` chooses, or NULL if none has both
# a score and a pair. Candidates are sorted by penalty, so the largest index
# among ties has the largest penalty.
find_best_candidate <- function(tuned, selection) {
  methods <- tuned$candidates$method
  scores <- summarise_folds(tuned, selection$criterion, selection$pair_count)
  objective <- scores$mean
  if (!is_criterion_maximised[[selection$criterion]]) objective <- -objective
  pair_indices <- tuned$candidates$pair
  is_chosen <- pair_indices == selection$pair_count &
    seq_along(pair_indices) %in% tuned$cells$chosen
  may_have_pair <- tuned$cells$pair_count[1, ] > 0 |
    tuned$cells$status[1, ] == "skipped"
  is_eligible <- methods %in% selection$methods & may_have_pair &
    (is.na(pair_indices) | is_chosen)
  objective[!is_eligible] <- NA
  if (all(is.na(objective))) {
    return(NULL)
  }
  tolerance <- 1e-10
  best <- which.max(objective >= max(objective, na.rm = TRUE) - tolerance)
  margin <- if (selection$rule == "one_se") scores$std_error[best] else 0
  is_within_margin <- objective >= objective[best] - margin - tolerance
  max(which(is_within_margin & methods == methods[best]))
}

choose_fit <- function(tuned, selection, call) {
  if (selection$rule == "one_se" && length(tuned$plan$folds$held_out) == 1) {
    abort_ccalab(
      "argument", "{.code rule = \"one_se\"} needs more than one fold, and
      {.arg tuned} has one.", call
    )
  }
  best <- find_best_candidate(tuned, selection)
  if (is.null(best)) abort_no_candidate(tuned, selection, call)
  record <- make_search_record(tuned, selection, best)
  make_cell_fit(tuned, best, 0, selection$pair_count, record)
}

# What a test or an assessment needs to repeat the choice of a fit: the plan and
# the fields of `selection`. `is_best` says whether that choice gives this
# fit. The fit of `candidate` on all rows also gets its held-out results.
make_search_record <- function(tuned, selection, candidate = NULL,
                               is_best = TRUE) {
  c(
    list(plan = tuned$plan, hash = tuned$hash), selection,
    list(is_best = is_best),
    if (!is.null(candidate)) make_held_out_results(tuned, selection, candidate)
  )
}

# The scores of `candidate`, and its weights in each fold.
make_held_out_results <- function(tuned, selection, candidate) {
  pair_count <- selection$pair_count
  scores <- summarise_folds(tuned, selection$criterion, pair_count)
  list(
    score = scores$mean[candidate], std_error = scores$std_error[candidate],
    correlations = utils::head(
      compute_mean_fold_correlations(tuned, candidate),
      min(pair_count, tuned$cells$pair_count[1, candidate])
    ),
    folds = get_search_folds(tuned, candidate, pair_count)$weights
  )
}

has_held_out_results <- function(fit) {
  !is.null(fit$search$folds)
}

abort_no_candidate <- function(tuned, selection, call) {
  is_selected <- tuned$candidates$method %in% selection$methods
  if (any(tuned$cells$pair_count[1, is_selected] > 0)) {
    abort_ccalab("criterion", c(
      "No candidate has a score for {.arg criterion}
       {.val {selection$criterion}}.",
      i = "The folds are too few or too small for it; see
           {.topic ccalab::cca_criteria}."
    ), call)
  }
  abort_ccalab("no_pairs", c(
    "No candidate of {.arg method} {.val {selection$methods}} found a pair.",
    i = "Tune again with another {.arg penalty}."
  ), call)
}
