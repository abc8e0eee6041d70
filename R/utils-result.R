# What the constructors of all result classes share. A result holds numbers and
# settings only: printouts and reports make their sentences from those.

# A result that is a list of fields.
new_result <- function(class, ...) {
  structure(list(..., format = current_format), class = class)
}

# Each argument in `...` is named after a field of `class`, and is TRUE if that
# field is valid.
check_fields <- function(class, ...) {
  is_valid <- vapply(list(...), isTRUE, NA)
  if (!all(is_valid)) {
    abort_ccalab("result", c(
      "A {.cls {class}} object has an invalid
       {.field {names(is_valid)[!is_valid][1]}} field.",
      i = "If the object was edited, compute it again. Otherwise this is a bug;
           please report it."
    ), NULL)
  }
}

is_count <- function(value, min_value = 0) {
  length(value) == 1 && are_counts(value, min_value)
}

has_columns <- function(table, names) {
  is.data.frame(table) && all(names %in% names(table))
}

# Whether `values` has exactly one element per view, each passing `predicate`.
is_per_view <- function(values, view_names, predicate = function(value) TRUE) {
  identical(names(values), unname(view_names)) &&
    all(vapply(values, predicate, NA))
}
