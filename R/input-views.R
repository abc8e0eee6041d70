# Converts the arguments `x` and `y` to a named list of views, and distributes
# other arguments over the views.

# A data frame is a list too, but it has a class.
is_view_list <- function(value) {
  rlang::is_bare_list(value) && length(dim(value)) < 2
}

# With an outcome, one view is enough.
as_view_list <- function(x, y, experiment, has_outcome, call) {
  check_required(x, call = call)
  check_no_extra_y(x, y, call)
  if (is_view_list(x)) {
    return(name_view_list(x, has_outcome, call))
  }
  if (missing(y) && is_multi_assay(x)) {
    is_one_view <- has_outcome && length(experiment %||% names(x)) == 1
    view_names <- if (is_one_view) {
      names(experiment) %||% "x"
    } else {
      get_experiment_view_names(experiment, call)
    }
    return(stats::setNames(rep(list(x), length(view_names)), view_names))
  }
  if (has_outcome && (missing(y) || is.null(y))) {
    return(list(x = x))
  }
  check_required(y, call = call)
  list(x = x, y = y)
}

# If `x` holds all the views, a second unnamed argument is matched to `y`.
check_no_extra_y <- function(x, y, call) {
  if (missing(x) || missing(y) || is.null(y)) {
    return()
  }
  if (!is_view_list(x) && !inherits(x, "cca_data")) {
    return()
  }
  abort_ccalab("argument", c(
    "{.arg y} must be omitted when {.arg x} is a list of views or comes from
     {.fn cca_data}, but it is {.obj_type_friendly {y}}.",
    i = if (rlang::is_string(y)) {
      "To select a method, write {.code method = \"{y}\"}."
    } else {
      "Put every view in {.arg x}, and pass the other arguments by name, as in
       {.code method =}."
    }
  ), call)
}

name_view_list <- function(tables, has_outcome, call) {
  if (length(tables) + has_outcome < 2) {
    abort_ccalab("views", c(
      "{.arg x} must have at least 2 views, or 1 with an {.arg outcome}, not
       {length(tables)}.",
      i = "Pass a named list of tables, such as
           {.code list(lipids = a, genes = b)}."
    ), call)
  }
  if (is.null(names(tables)) && length(tables) <= 2) {
    names(tables) <- c("x", "y")[seq_along(tables)]
  }
  check_view_names(rlang::names2(tables), "x", call)
  tables
}

check_view_names <- function(view_names, arg, call) {
  unnamed_indices <- which(view_names %in% c("", NA))
  if (length(unnamed_indices) > 0) {
    abort_ccalab("views", c(
      "Element {unnamed_indices[1]} of {.arg {arg}} has no name.",
      i = "Name every view."
    ), call)
  }
  if (anyDuplicated(view_names)) {
    abort_ccalab("views", c(
      "{.arg {arg}} has more than one view named
       {.val {view_names[anyDuplicated(view_names)]}}.",
      i = "Give each view a unique name."
    ), call)
  }
  reserved <- view_names[view_names %in% list_reserved_view_names()]
  if (length(reserved) > 0) {
    abort_ccalab("views", c(
      "{.arg {arg}} has a view named {.val {reserved[1]}}, which is a reserved
       name.",
      i = "Rename the view. {.code ?cca_data} lists the reserved names."
    ), call)
  }
}

# A view's name is also an element of a `cca_data` object and of new samples, a
# `type` of predict(), and a column of cca_links().
list_reserved_view_names <- function() {
  c(
    data_field_names, "format", "depths", "unselected", "outcome", "variates",
    "prob", "partial_correlation", "fitted_correlation"
  )
}

# Returns a list by view from `values`: one string, or one per view, by index or
# by view name. Names that cannot refer to views are ignored. NULL stays NULL.
as_per_view_strings <- function(values, view_names, arg, call) {
  if (is.null(values)) {
    return(NULL)
  }
  view_count <- length(view_names)
  if (!is.character(values) || anyNA(values) ||
    !length(values) %in% c(1, view_count)) {
    expected <- paste0(
      "a string",
      if (view_count > 1) paste(", or one for each of the", view_count, "views")
    )
    abort_argument(values, arg, expected, call)
  }
  if (length(values) > 1 && any(names(values) %in% c(view_names, "x", "y"))) {
    if (!setequal(names(values), view_names)) {
      abort_ccalab(
        "argument", "The names of {.arg {arg}} must be {.val {view_names}}, not
        {.val {names(values)}}.", call
      )
    }
    values <- values[view_names]
  }
  stats::setNames(as.list(rep_len(values, view_count)), view_names)
}

# A list with an element for each of `view_names`, NULL where `value` has none.
# A `value` that is not a bare list applies to every view.
as_per_view_list <- function(value, view_names, arg, call) {
  view_names <- rlang::set_names(unname(view_names))
  if (!rlang::is_bare_list(value)) {
    return(lapply(view_names, function(view_name) value))
  }
  names <- rlang::names2(value)
  is_valid <- all(names %in% view_names) && !anyDuplicated(names)
  if (length(value) == 0 || !is_valid) {
    actual <- if (length(value) == 0) "is empty" else "has {.val {names}}"
    abort_ccalab("argument", c(
      paste0(
        "A list given as {.arg {arg}} must have elements named by view, each ",
        "at most once, but it ", actual, "."
      ),
      i = "The views are {.val {unname(view_names)}}."
    ), call)
  }
  lapply(view_names, function(view_name) value[[view_name]])
}
