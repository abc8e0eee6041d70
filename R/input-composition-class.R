# The class `cca_composition`: a matrix that keeps what cca_composition() learnt
# when it is subsetted.
#
# Its attribute "composition" has the `zeros` that replace each column's, the
# `transform` and the `prevalence`. It may have the fields of open_view() that
# describe the counts, the `repeated_names` of their columns, and whether the
# matrix `is_transposed`.

new_cca_composition <- function(values, composition) {
  check_fields(
    "cca_composition",
    values = is.matrix(values), zeros = rlang::is_named(composition$zeros)
  )
  structure(
    values,
    composition = composition, class = c("cca_composition", "matrix", "array")
  )
}

# S4 methods for matrices, such as Matrix's and phyloseq's, then accept one.
methods::setOldClass(c("cca_composition", "matrix"))

strip_composition <- function(values) {
  attr(values, "composition") <- NULL
  unclass(values)
}

#' @export
`[.cca_composition` <- function(x, i, j, ..., drop = TRUE) {
  values <- NextMethod()
  composition <- attr(x, "composition")
  if (!is.matrix(values) || is.null(composition)) {
    return(values)
  }
  margin <- if (isTRUE(composition$is_transposed)) 2 else 1
  rows <- stats::setNames(seq_len(dim(x)[margin]), dimnames(x)[[margin]])
  if (margin == 1 && !missing(i)) rows <- rows[i]
  if (margin == 2 && !missing(j)) rows <- rows[j]
  composition$depth <- composition$depth[rows]
  composition$sheets <- lapply(composition$sheets, take_frame_rows, rows)
  new_cca_composition(values, composition)
}

#' @export
t.cca_composition <- function(x) {
  values <- NextMethod()
  composition <- attr(x, "composition")
  composition$is_transposed <- if (!isTRUE(composition$is_transposed)) TRUE
  attr(values, "composition") <- composition
  values
}

#' @export
print.cca_composition <- function(x, ...) {
  print(strip_composition(x), ...)
  invisible(x)
}

# See open_view(). Any other `table` is returned as it is.
open_composition <- function(table, arg, call) {
  composition <- attr(table, "composition")
  if (is.null(composition) || !is.matrix(table)) {
    return(list(table = table))
  }
  if (isTRUE(composition$is_transposed)) {
    abort_ccalab("transposed", c(
      "{.arg {arg}} is a transposed result of {.fn cca_composition}, so its
       proportions are not those within each row.",
      i = "Transpose the counts instead, so that samples are rows, and then call
           {.fn cca_composition}."
    ), call)
  }
  list(
    table = strip_composition(table), composition = composition,
    depth = composition$depth, sheets = composition$sheets,
    variables = composition$variables,
    has_declared_names = composition$has_declared_names
  )
}

# Checks a new view, from read_view(), against the `layout` of one that came
# from cca_composition(). Converting a composition drops its attribute, but
# every transformed row has a negative value, so a full row of values without
# one is untransformed.
check_same_transform <- function(table, layout, call) {
  expected <- layout$composition$transform
  actual <- table$layout$composition$transform
  if (is.null(expected) || identical(actual, expected)) {
    return()
  }
  is_untransformed <- sum(!is.na(table$values)) >= length(layout$columns) &&
    !any(table$values < 0, na.rm = TRUE)
  if (is_untransformed || !is.null(actual)) {
    abort_ccalab("transform", c(
      "{.arg {table$arg}} does not have the {.val {expected}} transform of
       {.fn cca_composition}, which the training data have.",
      i = "Pass the new counts to {.fn cca_composition}, with the training table
           as {.arg reference}."
    ), call)
  }
}
