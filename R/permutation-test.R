#' Test how many pairs are significant
#'
#' Scores each pair on held-out rows, and compares that score with the results
#' of the same search after one view's rows are permuted. Every permutation
#' repeats the search, so the p-values allow for the choice of method and
#' penalty.
#'
#' @section The step-down procedure:
#' In each fold, the earlier pairs' variates are partialled out of a pair's two
#' held-out variates. The products of the residuals are summed within groups,
#' and the total is divided by the square root of the sum of their squares. The
#' statistic for \eqn{k} pairs is the minimum of these ratios over the first
#' \eqn{k}, averaged over folds and maximised over candidates. Every pair is
#' compared with the null distribution of the first, so p-values never decrease
#' from one pair to the next.
#'
#' @section Early stop:
#' The step-down procedure stops once 50 null values are at least as large as
#' the first pair's statistic, which for unrelated views takes about 100
#' permutations. A pair whose 50th such value came at permutation \eqn{m} has
#' the p-value \eqn{50 / m} (Besag and Clifford 1991). This p-value is valid,
#' and small p-values still use every permutation.
#'
#' @section Candidates:
#' `"quick"` searches a fixed set of ridge, sparse and sparse PLS candidates,
#' scaled to the size of the data, on the tuning's folds and with each type of
#' correlation that the tuning uses. Together they detect sparse and dense
#' signal, also in the presence of blocks of correlated variables. If the views
#' have over a million cross-correlations, only the first repeat of the folds is
#' used. `"all"` repeats the tuning's own search, and walks its default grids
#' anew for every permutation.
#'
#' In both cases the test counts the pairs in the data. They need not be the
#' first pairs of the chosen fit: [cca_assess()] gives an interval for each of
#' those.
#'
#' @section The per-rank procedure:
#' Coleman et al. compare each pair's mean held-out correlation with the same
#' pair's under permutation, at `level = 0.1`. That is valid for the first pair
#' only: a regularised pair leaves residual signal, which the next pair
#' captures. Use it only to reproduce their analysis. It always searches the
#' tuning's own candidates, and never stops early.
#'
#' @section What is permuted:
#' The rows of the view with fewer variables, or of the second view if they have
#' equally many. The folds remain aligned with the other view.
#'
#' * With `groups`, each group's deviations from its own mean are multiplied by
#'   one random sign. The rows are then permuted in blocks of one group, among
#'   blocks of equal size.
#' * With `within = TRUE` only the signs are sampled, so level 0.05 needs at
#'   least 6 groups. A condition or trend that affects both views is a pair,
#'   unless it is a covariate.
#' * With `strata`, rows and groups are permuted only within their stratum. A
#'   group that spans strata is exchangeable with groups that span them in the
#'   same order. Stratum indicators are added to the covariates. Small strata,
#'   such as matched pairs, are instead centred on their own means, and new
#'   folds are sampled that divide no stratum. Strata are small if they average
#'   under 10 independent samples and none has over a tenth of the rows.
#' * With `covariates`, only the residuals are permuted (Freedman and Lane
#'   1983), and all preprocessing is repeated.
#'
#' Permuting rows or groups is exact. Permuting residuals is approximate, and so
#' is flipping signs unless either view's deviations are symmetric. Both
#' maintained their level in simulations with skewed values.
#'
#' @section More views, or an outcome:
#' Each edge of the `design` gets this test, on the samples that have both of
#' its views, and `p_adjusted` controls the family-wise error rate over all
#' edges and pairs. So a view has a significant pair only if one of its own
#' edges does. An edge ignores the other views: two views that both follow a
#' third share a pair. With \eqn{m} edges, the smallest attainable adjusted
#' p-value is `m / (permutations + 1)`.
#'
#' * `candidates = "all"` searches the tuning's penalties for the edge's views.
#'   After `search = "per_view"` it searches the shared grid, without the
#'   refinements, which the observed data chose.
#' * An edge to the outcome has at most as many pairs as the outcome's rank.
#' * With an outcome, every edge gets new random folds, because folds that are
#'   stratified by it are not independent of the permuted rows. So does an edge
#'   whose shared samples leave a fold with under 4 rows.
#' * An edge whose shared samples cannot fill 2 folds is not tested, with a
#'   warning, and does not count in the adjustment.
#'
#' @section Lists:
#' Each element is tested with its own permutations. `p_adjusted` then controls
#' the family-wise error rate over all pairs in the list at `level`, by Holm's
#' method. A list element stays in Holm's multiplicity count until all its pairs
#' are significant. Fits from one tuning share one test, which counts once. With
#' over two views or an outcome, each edge counts as an element.
#'
#' @section Long runs:
#' [set.seed()] fixes the result, for any number of threads or workers. An
#' interrupted run returns a valid result from the completed work, with a
#' warning. Under a parallel [future::plan()] the work runs on its workers,
#' which need ccalab installed; see `threads` in [cca_control()].
#'
#' @param object The result of [cca_tune()], a fit, or a list of these, such as
#'   a [cca_list()]. For a tuned fit, or one from [cca_extract()], its whole
#'   tuning is tested. Any other fit is a search of one candidate on 5 random
#'   folds, which is valid only if its penalty was not chosen from these data.
#' @param permutations A whole number: the maximum number of permutations. The
#'   smallest attainable p-value is `1 / (permutations + 1)`.
#' @param level A number between 0 and 1: the significance level.
#' @param strata A label for each sample, such as its batch or matched pair, in
#'   the forms of `groups` in [cca_data()]. Rows are permuted only within a
#'   label. `NULL` for none.
#' @param candidates A string, `"quick"` or `"all"`: what to search for a tuning
#'   or a tuned fit.
#' @param procedure A string: `"stepdown"` or `"per_rank"`.
#' @param control The result of [cca_control()].
#' @return A `cca_test` object, or for a list a [cca_list()] of them. Its
#'   element `real` is the number of significant pairs, and `permutations` the
#'   number of permutations that were run. With over two views or an outcome,
#'   both have a value per edge, which is `NA` if it was not tested. See also
#'   [tidy()][tidy.cca_test], [autoplot()][autoplot.cca_test] and
#'   [cca_test_variables()].
#' @references `r format_reference("resistant")`
#'
#'   `r format_reference("residuals")`
#'
#'   `r format_reference("early_stop")`
#' @export
#' @examples
#' set.seed(1)
#' views <- nutrimouse[c("lipids", "genes")]
#' tuned <- cca_tune(views, method = "ridge", repeats = 1)
#' cca_test(tuned, permutations = 99)
#'
#' # The association that remains within each genotype.
#' cca_test(tuned, permutations = 99, strata = nutrimouse$samples$genotype)
#'
#' # Which of three views are related.
#' model <- model_pairs(c(a = 20, b = 20, c = 20), views = c("a", "b"))
#' tuned <- cca_tune(cca_simulate(model, 100), method = "ridge", pairs = 2)
#' cca_test(tuned, permutations = 199)
cca_test <- function(object, permutations = 999, level = 0.05, strata = NULL,
                     candidates = c("quick", "all"),
                     procedure = c("stepdown", "per_rank"),
                     control = cca_control()) {
  call <- current_env()
  check_required(object)
  settings <- list(
    permutation_count = check_count(permutations),
    level = check_open_proportion(level),
    candidates = check_choice(candidates, c("quick", "all")),
    procedure = check_choice(procedure, c("stepdown", "per_rank"))
  )
  check_result_class(control, "cca_control")
  classes <- c("cca_tune", "cca_fit")
  object <- upgrade_result(object)
  if (inherits(object, classes)) {
    return(run_object_test(object, strata, settings, control, call))
  }
  if (!is_result_list(object)) {
    abort_argument(object, "object", "a tuning, a fit or a list of them", call)
  }
  objects <- as_result_list(object, classes, "tunings or fits", call)
  run_list_test(objects, strata, settings, control, call)
}

# The test of one tuning or fit. That of two views is not adjusted.
run_object_test <- function(object, strata, settings, control, call) {
  request <- make_test_request(object, strata, settings, call)
  warn_if_level_unattainable(request$setups, settings, length(request$setups))
  if (is.null(request$edges)) {
    return(run_test(request$setups[[1]], settings, control, call))
  }
  run_adjusted_tests(list(request), settings, control, call)[[1]]
}

# Validates and plans the test of `object` without fitting anything, so that an
# invalid edge or list element fails before the first test runs. Returns the
# `setups` of its two-view tests. With over two views or an outcome it also has
# the `edges` of make_edge_setups(), and a `data_summary`.
make_test_request <- function(object, strata, settings, call) {
  search <- get_search_inputs(object, call)
  if (!is.null(strata)) {
    strata <- read_labels(strata, search$data, "strata", call)
  }
  if (!is_multi_view(search$data)) {
    return(list(setups = list(make_test_setup(search, strata, settings, call))))
  }
  request <- make_edge_setups(search, strata, settings, call)
  c(request, list(data_summary = summarise_data(search$data)))
}

# `search` is from get_search_inputs(), for two views.
make_test_setup <- function(search, strata, settings, call) {
  data <- search$data
  is_quick <- search$is_tuned && settings$candidates == "quick" &&
    settings$procedure == "stepdown"
  plan <- if (is_quick) plan_quick_search(search$plan, data) else search$plan
  scheme <- make_permutation_scheme(data, plan$folds, strata, call)
  plan$folds <- scheme$folds
  warn_if_single_group_folds(scheme)
  list(
    scheme = scheme, plan = plan, is_tuned = search$is_tuned,
    is_quick = is_quick,
    data_summary = summarise_data(data), tuning_hash = search$hash
  )
}

run_test <- function(setup, settings, control, call) {
  results <- run_observed_and_null(setup, settings, control, call)
  observed <- results$observed
  test <- make_test(observed, results$null, setup, settings)
  if (observed$has_pairs && has_constant_null(test)) warn_constant_null(test)
  warn_unconverged_fits(
    test$unconverged_count,
    "The data and the permutations use the same stopping rule, so the p-values
     remain valid."
  )
  test
}

# `observed` is from run_permutations(), and `null` from sample_null().
make_test <- function(observed, null, setup, settings) {
  statistics <- observed$statistics
  pair_indices <- seq_len(nrow(statistics))
  max_hits <- get_max_hits(settings$procedure)
  hits_by_pair <- lapply(pair_indices, function(pair_index) {
    is_as_extreme(
      get_null_values(null$statistics, pair_index),
      statistics[pair_index, "statistic"]
    )
  })
  p_values <- vapply(hits_by_pair, compute_p_value, 0, max_hits)
  candidates <- list_candidates(setup$plan)[observed$candidate_indices, ]
  new_cca_test(
    pairs = data.frame(
      pair = pair_indices, statistic = statistics[, "statistic"],
      p_value = p_values, candidates[names(candidates) != "pair"],
      correlation = statistics[, "held_out"],
      in_sample = statistics[, "in_sample"],
      row.names = NULL, check.names = FALSE
    ),
    real = count_significant_pairs(p_values, settings$level),
    null = null$statistics, level = settings$level,
    stopped_early = sum(hits_by_pair[[1]]) >= max_hits,
    procedure = settings$procedure, methods = setup$plan$methods,
    data = setup$data_summary, scheme = summarise_scheme(setup$scheme),
    search = summarise_test_search(setup),
    unconverged_count = observed$unconverged_count + null$unconverged_count,
    tuning_hash = setup$tuning_hash
  )
}

warn_constant_null <- function(test) {
  warn_ccalab("constant_null", c(
    "The null distribution is constant: all {test$permutations} permutations
     gave the statistic {signif(get_null_values(test$null, 1)[1], 3)}.",
    i = "Either the permutations that {.arg groups} and {.arg strata} allow
         leave the data unchanged, or the penalty leaves no pair in permuted
         data."
  ))
}
