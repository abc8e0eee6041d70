#' Select a number of variables
#'
#' A `penalty` for [method_sparse_pls()] and [method_resistant()] that gives
#' each pair an exact number of non-zero weights. Every iteration keeps the
#' largest entries, and thresholds them at the next smaller one. Ties go to the
#' earlier column, and a constant variable is never kept. With very small counts
#' the iteration can lack a fixed point. Such a fit still has its counts, and
#' warns that it did not converge.
#'
#' Wherever a result shows such a penalty, as in a `penalty_<view>` column, it
#' is the count.
#'
#' @param x,y Whole numbers: how many variables of the first and the second view
#'   to keep. `NULL` keeps all. Given vectors, [cca_tune()] tries every
#'   combination, and [cca_fit()] takes one count per pair.
#' @param ... The same by view name, as in `cca_keep(lipids = 5, genes = 20)`. A
#'   view that is not named keeps all.
#' @return A `cca_keep` object.
#' @export
#' @examples
#' views <- nutrimouse[c("lipids", "genes")]
#' cca_fit(views, method = "sparse_pls", penalty = cca_keep(genes = 20))
#' set.seed(1)
#' cca_tune(
#'   views,
#'   method = "sparse_pls",
#'   penalty = cca_keep(lipids = c(2, 5, 10), genes = c(5, 20, 80))
#' )
cca_keep <- function(x = NULL, y = NULL, ...) {
  counts <- c(list(x = x, y = y), rlang::list2(...))
  if (length(counts) > 2) counts <- Filter(Negate(is.null), counts)
  for (index in which(!vapply(counts, is.null, NA))) {
    name <- names(counts)[index]
    if (name == "") {
      abort_argument(counts[[index]], "...", "named by view", current_env())
    }
    if (!are_counts(counts[[index]])) {
      abort_argument(
        counts[[index]], name, "whole numbers of at least 1", current_env()
      )
    }
  }
  new_cca_keep(counts)
}

new_cca_keep <- function(counts) {
  check_fields("cca_keep", names = all(nzchar(rlang::names2(counts))))
  structure(counts, class = "cca_keep")
}

#' @export
print.cca_keep <- function(x, ...) {
  counts <- vapply(x, function(count) toString(count %||% "all"), "")
  print_lines(paste(
    "<cca_keep>", paste0(names(x), ": ", counts, collapse = "; ")
  ))
  invisible(x)
}

# The counts in `keep` as a penalty matrix: every combination if `is_crossed`,
# and otherwise one row per element.
as_count_matrix <- function(keep, data, is_crossed, call) {
  view_names <- unname(get_measured_view_names(data))
  counts <- Map(
    resolve_counts,
    match_view_arguments(unclass(keep), view_names, "cca_keep", call),
    count_variables(data)[view_names], view_names, list(call)
  )
  if (is_crossed) {
    check_memory(
      bytes_per_double * doubles_per_cell * prod(lengths(counts)), NULL,
      "Give `cca_keep()` fewer counts", call
    )
    return(bind_penalty_columns(expand.grid(counts)))
  }
  pair_count <- max(lengths(counts))
  if (!all(lengths(counts) %in% c(1, pair_count))) {
    abort_ccalab("penalty", c(
      "{.fn cca_keep} has {unname(lengths(counts))} counts for
       {.val {names(counts)}}.",
      i = "For a fit, give each view one count for all pairs, or one for each
           pair."
    ), call)
  }
  bind_penalty_columns(lapply(counts, rep_len, pair_count))
}

resolve_counts <- function(counts, variable_count, view_name, call) {
  if (any(counts > variable_count)) {
    abort_ccalab(
      "penalty", "{.fn cca_keep} asks for {max(counts)} variables, and
      {.arg {view_name}} has {variable_count}.", call
    )
  }
  counts %||% variable_count
}
