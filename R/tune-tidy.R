#' A tuning's scores as a data frame
#'
#' @param x The result of [cca_tune()].
#' @param view A string: the name of the view whose instability to give. `NULL`
#'   for the first view.
#' @param ... Must be empty.
#' @return A data frame with a row for each candidate, number of pairs and
#'   criterion: `method`, a `penalty_<view>` for each view, `pairs`,
#'   `criterion`, and the `mean` over folds with its `std_error`. Then each
#'   `selected_<view>` counts the variables that the candidate keeps: those with
#'   a non-zero weight in any of these pairs, when it is fitted to all rows.
#' @seealso [cca_criteria]
#' @export
#' @examples
#' set.seed(1)
#' tuned <- cca_tune(nutrimouse[c("lipids", "genes")], method = "ridge")
#' subset(tidy(tuned), criterion == "captured" & pairs == 3)
tidy.cca_tune <- function(x, view = NULL, ...) {
  x <- upgrade_result(x)
  check_dots_empty(...)
  view <- check_view(view, x$data$view_names)
  kinds <- list_score_kinds(get_all_criteria(x), x$plan$pair_count)
  scores <- Map(summarise_folds, list(x), kinds$criterion, kinds$pairs, view)
  counts <- lapply(
    seq_len(x$plan$pair_count), count_selected_variables,
    tuned = x, candidates = seq_len(nrow(x$candidates))
  )
  columns <- Map(c, scores, counts[kinds$pairs])
  make_criterion_table(
    x$candidates, kinds, do.call(Map, c(interleave_vectors, unname(columns)))
  )
}

interleave_vectors <- function(...) {
  c(rbind(...))
}

# A column `selected_<view>` for each measured view, with the number of
# variables that have a non-zero weight in the first `pair_count` pairs of each
# of `candidates`.
count_selected_variables <- function(tuned, candidates, pair_count) {
  weights <- lapply(
    candidates, get_sparse_cell_weights,
    search = tuned, fold = 0, max_pair_count = pair_count
  )
  view_names <- get_measured_view_names(tuned$data)
  counts <- lapply(view_names, function(view_name) {
    vapply(weights, function(views) length(views[[view_name]]$rows), 0L)
  })
  stats::setNames(counts, paste0("selected_", view_names))
}

# Every combination of a `criterion` and a number of `pairs`.
list_score_kinds <- function(criteria, pair_count) {
  expand.grid(
    criterion = criteria, pairs = seq_len(pair_count),
    stringsAsFactors = FALSE
  )
}

# A row for each candidate and each of the `kinds` of score that applies to it.
# `values` are columns with every kind for every candidate, the kind varying
# fastest.
make_criterion_table <- function(candidates, kinds, values) {
  table <- data.frame(
    lapply(candidates, rep, each = nrow(kinds)),
    pairs = kinds$pairs, criterion = kinds$criterion, values,
    check.names = FALSE
  )
  is_scored <- is.na(table$pair) | table$pair == table$pairs
  `rownames<-`(table[is_scored, names(table) != "pair"], NULL)
}
