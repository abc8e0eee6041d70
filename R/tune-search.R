#' Compare methods and penalties by cross-validation
#'
#' Fits every method at every penalty, on every fold's training rows and on all
#' rows, and scores the folds' fits on their held-out rows. Each fold imputes,
#' ranks, adjusts and scales from its own training rows alone. [set.seed()]
#' fixes the folds, and so the result.
#'
#' The best score is a *selection score*. It is the largest of many noisy ones,
#' so it is above zero even for unrelated views. [cca_test()] gives p-values,
#' and [cca_assess()] the estimates to report.
#'
#' @section Searches:
#' * `"joint"` uses each candidate for all pairs.
#' * `"per_pair"` chooses the first pair's penalty by its mean held-out
#'   correlation, fixes it, and continues with the next pair. Held-out rows then
#'   help to choose the earlier pairs' penalties, though never their weights at
#'   those penalties. It applies to the sparse, sparse PLS and resistant
#'   methods, and any others are searched jointly.
#' * `"per_view"` runs the whole grid. It then tries all penalties of each view
#'   in turn, with the other views at their best so far by the default criterion
#'   of [cca_best()].
#'
#' @section Default grids:
#' The smallest penalties of the graphical and sparse methods cost the most, and
#' seldom score best. So their default grids are *walked* from the largest
#' penalty down, and the printout and the trajectory say where a walk ended. A
#' grid given as `penalty` is always searched in full.
#'
#' * A walk ends when the mean held-out `captured` has not risen by 1% for one
#'   step of a graphical grid (two with at most 200 variables), or two steps of
#'   a sparse grid. Steps count once every fold has found all `pairs`, and two
#'   more are allowed while the best score is within two standard errors of 0.
#' * A graphical walk also ends before a penalty at which a fit would exceed the
#'   *size budget*: about \eqn{3 \times 10^9} operations per sweep, estimated
#'   from the number of covariances above that penalty, and from the links of
#'   the previous fit. Views with at most 500 variables in all never reach it.
#' * A sparse grid is walked only in a joint search, with over 150 samples and
#'   over 150 variables in a view. On smaller data all its fits are cheap.
#'
#' The rule depends only on the data and the folds. It is part of the search, so
#' a nested [cca_assess()] and `cca_test(candidates = "all")` repeat it.
#'
#' @inheritParams cca_fit
#' @param method A character vector of method names, a method object such as
#'   [method_ridge()], or a list of these, whose names label the results. A
#'   default method is left out, with a message, if its cheapest fit
#'   exceeds `max_memory` or the size budget. With an outcome the default has no
#'   graphical method, which takes many times as long as the others together.
#' @param penalty A numeric vector of candidates, a data frame of candidates
#'   with a column per view, the result of [cca_keep()], or a list of these
#'   named by method. `NULL`, or leaving a method out of the list, takes a grid
#'   suited to the size of the data, which may end early: see below.
#' @param pairs A whole number: how many pairs to fit and score. `NULL` is as in
#'   [cca_fit()].
#' @param folds A whole number of random folds, a fold label for each sample (in
#'   the forms of `groups` in [cca_data()]), or a list of held-out row sets
#'   (indices, names or logical vectors), such as one validation set. A fold
#'   needs at least 4 rows, and may not split a group. The default is lowered,
#'   with a message, if the samples cannot fill 5 folds. Random folds are
#'   stratified by any outcome.
#' @param repeats A whole number: how many times to sample a count of `folds`.
#'   `NULL` is 3 below 100 independent samples, where one repeat is noisy, and
#'   otherwise 1.
#' @param search A string: one of the searches below. `NULL` is `"per_pair"` for
#'   the resistant method, and otherwise `"joint"`.
#' @return A `cca_tune` object. See the scores with [tidy()][tidy.cca_tune] and
#'   [autoplot()][autoplot.cca_tune], and take fits with [cca_best()] and
#'   [cca_extract()].
#' @seealso [cca_criteria] for what is scored.
#' @export
#' @examples
#' set.seed(1)
#' tuned <- cca_tune(
#'   nutrimouse[c("lipids", "genes")],
#'   method = c("ridge", "sparse"), repeats = 1
#' )
#' tuned
#' cca_best(tuned)
cca_tune <- function(x, y,
                     method = c("ridge", "graphical", "sparse", "sparse_pls"),
                     penalty = NULL, pairs = NULL, folds = 5, repeats = NULL,
                     search = NULL, ..., control = cca_control()) {
  call <- current_env()
  check_no_extra_y(x, y, call)
  check_result_class(control, "cca_control")
  if (!is.null(pairs)) pairs <- check_count(pairs)
  methods <- as_methods(method, call)
  is_optional <- missing(method) & !names(methods) %in% names(penalty)
  has_default_grid <- vapply(
    split_penalty_by_method(penalty, methods, call), is.null, NA
  )
  budget <- make_memory_budget(
    control, methods[!is_optional], has_default_grid[!is_optional]
  )
  data <- as_data(x, y, ..., budget = budget, call = call)
  if (has_outcome(data)) {
    is_kept <- !is_optional | names(methods) != "graphical"
    methods <- methods[is_kept]
    is_optional <- is_optional[is_kept]
  }
  pair_count <- resolve_pair_count(pairs, data)
  # A default grid has about ten penalties.
  min_candidate_count <- length(methods) * if (is.null(penalty)) 10 else 1
  folds <- as_folds(
    if (!missing(folds)) folds, repeats, data, control, call,
    min_candidate_count
  )
  plan <- plan_tuning(data, methods, penalty, pair_count, folds, search, call)
  plan <- drop_unaffordable_methods(plan, is_optional, data, control)
  tuned <- run_tuning(data, plan, control, call)
  if (plan$pair_count < pair_count) {
    inform_ccalab(
      "pairs", "{.arg pairs} is {pair_count}, and the views have too few
      variables or samples for more than {plan$pair_count} pair{?s}."
    )
  }
  tuned
}

run_tuning <- function(data, plan, control, call) {
  search <- run_refined_search(data, plan, control, call)
  check_has_candidates(search, names(plan$methods), call)
  settings <- list(
    tolerance = control$tolerance,
    version = unname(getNamespaceVersion("ccalab")),
    r_version = format(getRversion())
  )
  tuned <- new_cca_tune(
    plan, search$candidates, search$cells, data, settings,
    hash_tuning(data, plan)
  )
  check_constant_columns(tuned, call)
  warn_about_cell_statuses(tuned)
  for (label in names(plan$methods)) inform_if_at_grid_boundary(tuned, label)
  tuned
}
