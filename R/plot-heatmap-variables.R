# The variables that a heatmap shows.

# The rows of tidy() for the `top` leading variables of each of `view_names` in
# each of `pair_indices`, with the pairs in order. Variables are ranked by their
# absolute loading, and those with a non-zero weight come first. With
# `variable_test`, only significant ones are ranked, whatever their weight.
select_heatmap_variables <- function(fit, pair_indices, view_names, top,
                                     variable_test) {
  rows <- list_eligible_variables(fit, view_names, variable_test)
  rows <- rows[rows$pair %in% pair_indices, ]
  is_preferred <- is.null(variable_test) & rows$weight != 0
  select_largest_by_pair(rows, abs(rows$loading) + 2 * is_preferred, top)
}

abort_no_significant_variable <- function(view_names, call) {
  abort_ccalab("argument", c(
    "{.arg variable_test} has no significant variable in
     {.or {.val {view_names}}}.",
    i = "Omit it to plot the variables with the largest loadings."
  ), call)
}

# `rows` are from select_heatmap_variables(), with one for each variable.
describe_heatmap_variables <- function(rows, fit, variable_test) {
  counts <- table(as_factor_in_order(rows$view))
  is_sparse <- any(vapply(fit$weights[names(counts)], function(weights) {
    any(weights[, unique(rows$pair)] == 0)
  }, NA))
  paste0(
    "the ", if (!is.null(variable_test)) "significant ",
    "variables with the largest loadings",
    if (is.null(variable_test) && is_sparse) ", selected ones first", ": ",
    format_list(paste(
      counts, "of", count_variables(fit$data)[names(counts)], "in",
      format_view_names(names(counts))
    )), "."
  )
}
