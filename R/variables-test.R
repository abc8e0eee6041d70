#' Test which variables carry a pair
#'
#' Finds the variables that are related to the other views, at a false discovery
#' rate. It correlates each variable with the other views' held-out variates,
#' from the folds that the tuning has already fitted.
#'
#' @section Procedure:
#' A variable's null hypothesis is that it is unrelated to the other views. Its
#' target in a pair is the other view's held-out variate, or the design-weighted
#' sum of several. Both are centred in each fold. With \eqn{w_g} the sum of
#' their products over a group, or a row, the statistic is
#' \eqn{z = \sum w_g / \sqrt{\sum w_g^2}}, averaged over any repeats of the
#' folds.
#'
#' 1. If `test` finds no pair for a view, none of its variables is significant.
#' 2. A pair is used for a view if its own variate has \eqn{z > 2.33}.
#' 3. A variable's p-value is its least two-sided normal p-value over the pairs
#'    used, times their number.
#' 4. Each view's p-values are adjusted by Benjamini and Hochberg's method.
#'
#' The rate is controlled in simulations, not by a proof: see
#' `vignette("simulations")`. A variable can be significant without a weight,
#' since a sparse fit selects only some of a set of correlated variables. With
#' \eqn{G} independent samples \eqn{|z| \le \sqrt{G}}, so about a dozen can be
#' too few for any discovery.
#'
#' Each fold's pairs keep their own order. If pairs of similar strength change
#' order between folds, the test loses power, and a variable's `pair` can differ
#' from the one in which it has its largest loading.
#'
#' @param object A fit, or the result of [cca_tune()], whose [cca_best()] is
#'   tested. A fit that was not tuned is refitted on 5 random folds, which is
#'   valid only if its penalty was not chosen from these data.
#' @param test The result of [cca_test()] on `object`. `NULL` runs it.
#' @param level A number between 0 and 1: the false discovery rate in each view.
#' @param control The result of [cca_control()].
#' @return A data frame of class `cca_variable_test`, with a row for each
#'   variable of each measured view: `view`, `variable`, the `pair` that gives
#'   its p-value, its held-out `cross_loading` in that pair, `p_value`,
#'   `p_adjusted` and `significant`. In a view without a pair to use, `pair` and
#'   `cross_loading` are `NA`, and the p-values are 1. If the data's
#'   `variables` have labels, `label` follows `variable`.
#'
#'   [autoplot()][autoplot.cca_variable_test] plots it. [cca_biplot()], the
#'   [plots of a fit][autoplot.cca_fit] and [cca_report()] take it as
#'   `variable_test`.
#' @export
#' @examples
#' set.seed(1)
#' tuned <- cca_tune(nutrimouse[c("lipids", "genes")], method = "ridge")
#' cca_test_variables(tuned, cca_test(tuned, permutations = 39))
cca_test_variables <- function(object, test = NULL, level = 0.1,
                               control = cca_control()) {
  call <- current_env()
  check_required(object)
  if (!inherits(object, c("cca_tune", "cca_fit"))) {
    abort_argument(object, "object", "a tuning or a fit", call)
  }
  object <- upgrade_result(object)
  level <- check_open_proportion(level)
  check_result_class(control, "cca_control")
  fit <- if (inherits(object, "cca_tune")) cca_best(object) else object
  check_fit_on_all_rows(fit, call)
  if (is.null(test)) {
    test <- cca_test(fit, control = control)
  } else {
    test <- check_result_class(test, "cca_test")
    check_test_matches_fit(test, fit, call)
  }
  view_names <- get_measured_view_names(fit$data)
  related_names <- intersect(view_names, list_related_views(test, fit$data))
  statistics <- compute_variable_statistics(
    add_missing_folds(fit, control, call), related_names
  )
  tables <- lapply(unname(view_names), function(view_name) {
    make_variable_rows(statistics[[view_name]], view_name, fit$data, level)
  })
  new_cca_variable_test(
    do.call(rbind, tables), level,
    used_pairs = lapply(view_names, function(view_name) {
      as.integer(statistics[[view_name]]$pair_indices)
    }),
    related_names = related_names, overview = make_fit_overview(fit),
    labels = get_user_labels(fit$data),
    provenance = get_fit_provenance(fit, is_nested = FALSE)
  )
}

check_fit_on_all_rows <- function(fit, call) {
  if (length(fit$rows) < count_rows(fit$data)) {
    abort_ccalab("argument", c(
      "{.arg object} is the fit of one fold, which has no held-out variates.",
      i = "Use the tuning, or {.fn cca_best}."
    ), call)
  }
}

# A test of an untuned fit records no hash, so only its data can be compared.
check_test_matches_fit <- function(test, fit, call) {
  fields <- c("sample_count", "variable_counts")
  if (!identical(test$tuning_hash, fit$search$hash) ||
    !identical(test$data[fields], summarise_data(fit$data)[fields])) {
    abort_ccalab("argument", c(
      "{.arg test} does not match {.arg object}: it was computed from other
       data or another tuning.",
      i = "Run {.fn cca_test} on {.arg object}, or omit {.arg test}."
    ), call)
  }
}

# The views of `data` that have an edge with a significant pair in `test`.
list_related_views <- function(test, data) {
  edges <- list_edges(data)[which(test$real > 0), ]
  c(edges$from, edges$to)
}

# Gives an untuned `fit` the fields of a search that held-out variates need.
add_missing_folds <- function(fit, control, call) {
  if (has_held_out_results(fit)) {
    return(fit)
  }
  plan <- get_search_inputs(fit, call, repeats = NULL)$plan
  search <- run_search(fit$data, plan, control, call)
  warn_unconverged_fits(
    count_unconverged_fits(search), "The test includes all folds."
  )
  folds <- get_search_folds(search, nrow(search$candidates), plan$pair_count)
  fit$search <- list(plan = plan, folds = folds$weights)
  fit
}

# `statistics` is NULL, or a view's from compute_variable_statistics().
make_variable_rows <- function(statistics, view_name, data, level) {
  table <- data.frame(
    view = view_name, variable = colnames(data[[view_name]]),
    pair = NA_integer_, cross_loading = NA_real_, p_value = 1
  )
  pair_indices <- statistics$pair_indices
  if (length(pair_indices) > 0) {
    z <- abs(statistics$z[, pair_indices, drop = FALSE])
    table$pair <- pair_indices[max.col(z, ties.method = "first")]
    cells <- cbind(seq_len(nrow(table)), table$pair)
    table$cross_loading <- statistics$correlations[cells]
    p_values <- 2 * stats::pnorm(-abs(statistics$z[cells]))
    table$p_value <- pmin(1, p_values * length(pair_indices))
  }
  table$p_adjusted <- stats::p.adjust(table$p_value, "BH")
  table$significant <- table$p_adjusted <= level
  table
}
