#' A named list of results
#'
#' Holds several results under names, such as one tuning per chromosome.
#' [cca_test()] tests them all, and adjusts its p-values across the list.
#'
#' @param ... Results of ccalab's functions, or one list of them. An unnamed
#'   result is named by its index. In `summary()` and `tidy()`, arguments for
#'   each element's method.
#' @param x,object The result of `cca_list()`.
#' @return A named list of class `cca_list`. `tidy()` binds its elements' tidy
#'   data frames, with a first column `name`, and `summary()` lists their
#'   summaries. [autoplot()][autoplot.cca_list] plots them together.
#' @export
#' @examples
#' views <- nutrimouse[c("lipids", "genes")]
#' fits <- cca_list(
#'   ridge = cca_fit(views, method = "ridge", penalty = 0.1),
#'   sparse = cca_fit(views, method = "sparse", penalty = 0.08)
#' )
#' fits
#' head(tidy(fits))
cca_list <- function(...) {
  results <- rlang::list2(...)
  if (length(results) == 1 && is_result_list(results[[1]])) {
    results <- results[[1]]
  }
  as_result_list(
    results, result_classes, "results of ccalab", current_env(), "..."
  )
}

# The classes that a `cca_list` can hold.
result_classes <- paste0("cca_", c(
  "fit", "tune", "test", "bootstrap", "assessment", "overlap", "distance"
))

new_cca_list <- function(results, names) {
  check_fields(
    "cca_list",
    results = is.list(results) &&
      all(vapply(results, inherits, NA, result_classes)),
    names = rlang::is_character(names, length(results)) && !anyNA(names)
  )
  structure(results, names = names, class = "cca_list", format = current_format)
}

# upgrade_result() has already migrated the elements.
migrate_list <- function(results, format) {
  new_cca_list(unclass(results), rlang::names2(results))
}

is_result_list <- function(value) {
  rlang::is_bare_list(value) || inherits(value, "cca_list")
}

has_only_class <- function(results, class) {
  length(results) > 0 && all(vapply(results, inherits, NA, class))
}

# Converts the user's list of `results` to a `cca_list`. Each element must have
# one of `classes`, and `expected` completes the sentence "`arg` must hold".
as_result_list <- function(results, classes, expected, call,
                           arg = caller_arg(results)) {
  if (length(results) == 0) {
    abort_ccalab(
      "argument", "{.arg {arg}} must hold {expected}, but is empty.", call
    )
  }
  names <- rlang::names2(results)
  names[names == ""] <- which(names == "")
  if (anyDuplicated(names)) {
    abort_ccalab("argument", c(
      "{.arg {arg}} has the name {.val {names[anyDuplicated(names)]}} twice.",
      i = "Give each element a unique name."
    ), call)
  }
  index <- Position(function(result) !inherits(result, classes), results)
  if (!is.na(index)) {
    abort_ccalab(
      "argument", "{.arg {arg}} must hold {expected}, but element
      {.val {names[index]}} is {.obj_type_friendly {results[[index]]}}.", call
    )
  }
  new_cca_list(lapply(results, upgrade_result, call), names)
}

# Evaluates `code`, and adds the list element's `name` to any ccalab error.
with_element_context <- function(code, name, call) {
  rlang::try_fetch(code, ccalab_error = function(error) {
    cli::cli_abort(
      "In element {.val {name}} of the list:",
      class = grep("^ccalab", class(error), value = TRUE), parent = error,
      call = call
    )
  })
}

#' @export
`[.cca_list` <- function(x, i) {
  results <- unclass(upgrade_result(x))[i]
  if (anyNA(names(results))) {
    abort_ccalab("argument", c(
      "Index {.arg i} selects an absent element:
       {.val {if (is.character(i)) setdiff(i, names(x)) else i}}.",
      i = if (length(x) > 0) "The list has only
           {format_truncated_list(names(x))}."
    ), current_env())
  }
  new_cca_list(results, rlang::names2(results))
}

#' @export
print.cca_list <- function(x, ...) {
  x <- upgrade_result(x)
  print_lines(paste("<cca_list>", format_count(length(x), "result")))
  if (has_only_class(x, "cca_test")) {
    print_tests(x)
  } else if (has_only_class(x, "cca_overlap")) {
    lapply(x, print)
  } else if (length(x) > 0) {
    print_table(list(
      name = shorten_names(names(x)),
      result = vapply(x, function(result) class(result)[1], "")
    ))
  }
  invisible(x)
}

#' @rdname cca_list
#' @export
summary.cca_list <- function(object, ...) {
  object <- upgrade_result(object)
  lapply(object, summary, ...)
}

#' @rdname cca_list
#' @export
tidy.cca_list <- function(x, ...) {
  x <- upgrade_result(x)
  tables <- lapply(x, tidy, ...)
  check_same_columns(tables, current_env())
  data.frame(
    name = rep(names(x), vapply(tables, nrow, 0L)),
    do.call(rbind, unname(tables)),
    check.names = FALSE
  )
}

check_same_columns <- function(tables, call) {
  if (length(tables) == 0) {
    abort_ccalab("argument", "{.arg x} must hold results, but is empty.", call)
  }
  distinct <- names(tables)[!duplicated(lapply(tables, names))]
  if (length(distinct) > 1) {
    abort_ccalab("argument", c(
      "Elements {.val {distinct[1:2]}} of {.arg x} have different columns, so
       their rows cannot be bound.",
      i = "Call {.fn tidy} on each element."
    ), call)
  }
}
