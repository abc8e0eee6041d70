#' A fit as data frames
#'
#' @param x A fit, from [cca_fit()], [cca_best()] or [cca_extract()].
#' @param ... Must be empty.
#' @return A data frame.
#'
#' * `tidy()` has a row per variable and pair: `view`, `variable`, `pair`,
#'   `weight`, `loading` against its own view's variate, and `cross_loading`
#'   against the other's, or the design-weighted sum of the others'. If the
#'   data's `variables` have labels, `label` follows `variable`, and is the name
#'   of a variable that has none.
#' * `glance()` has one row: `method`, `correlation`, the first pair's
#'   `penalty_<view>` for each view, `pairs`, `samples`, the counts
#'   `selected_<view>` of variables with a non-zero weight, the first pair's
#'   `in_sample_correlation`, the `selection_score` if the penalty was tuned,
#'   and `converged`.
#' @seealso [augment()][augment.cca_fit] for a row per sample.
#' @export
#' @examples
#' fit <- cca_fit(nutrimouse[c("lipids", "genes")], penalty = 0.08)
#' head(subset(tidy(fit), weight != 0))
#' glance(fit)
tidy.cca_fit <- function(x, ...) {
  x <- upgrade_result(x)
  check_dots_empty(...)
  pair_indices <- seq_len(count_pairs(x))
  variates <- cca_variates(x)
  tables <- lapply(x$data$view_names, function(view_name) {
    weights <- x$weights[[view_name]]
    others <- combine_other_variates(variates, view_name, x$data)
    correlations <-
      correlate_view(x, view_name, cbind(variates[[view_name]], others))
    data.frame(
      view = view_name,
      variable = rep(rownames(weights), length(pair_indices)),
      pair = rep(pair_indices, each = nrow(weights)),
      weight = c(weights),
      loading = c(correlations[, pair_indices]),
      cross_loading = c(correlations[, -pair_indices])
    )
  })
  add_label_column(do.call(rbind, tables), get_user_labels(x$data))
}

#' @rdname tidy.cca_fit
#' @export
glance.cca_fit <- function(x, ...) {
  x <- upgrade_result(x)
  check_dots_empty(...)
  view_names <- get_measured_view_names(x$data)
  selected_counts <- lapply(view_names, function(view_name) {
    length(get_weighted_variables(x, view_name))
  })
  data.frame(
    method = x$method$name,
    correlation = x$method$correlation,
    as_penalty_columns(get_pair_penalties(x)[1, , drop = FALSE]),
    pairs = count_pairs(x),
    samples = length(x$rows),
    stats::setNames(selected_counts, paste0("selected_", view_names)),
    in_sample_correlation = x$correlations[[1]],
    selection_score = x$search$score %||% NA_real_,
    converged = x$converged,
    check.names = FALSE
  )
}

# The rows of tidy() for the pairs that each of `view_names` takes part in. With
# `variable_test`, tested variables that are not significant are left out.
list_eligible_variables <- function(fit, view_names, variable_test = NULL) {
  rows <- tidy(fit)
  cells <- cbind(rows$pair, match(rows$view, fit$data$view_names))
  rows[
    rows$view %in% view_names & find_participation(fit)[cells] &
      !find_faded_rows(rows, variable_test),
  ]
}

# The `count` rows of each pair and view with the largest absolute `values`.
# Views keep their order in `table`.
select_largest_by_pair <- function(table, values, count) {
  if (nrow(table) == 0) {
    return(table)
  }
  view_indices <- match(table$view, unique(table$view))
  keys <- table$pair * max(view_indices) + view_indices
  order <- order(keys, -abs(values))
  ranks <- sequence(rle(keys[order])$lengths)
  data.frame(table[order[ranks <= count], ], row.names = NULL)
}
