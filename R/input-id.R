# Reads the argument `id`, and checks that no identifier is read as a variable.

# Returns a list by view of the columns that together name its samples, or NULL.
# `contents` is a list by view from open_view(). Each column must be in a view,
# or in one of `other_tables`.
check_id <- function(id, contents, call, other_tables = list()) {
  if (is.null(id)) {
    return(NULL)
  }
  column_sets <- lapply(contents, function(content) {
    c(colnames(content$table), unlist(lapply(content$sheets, names)))
  })
  ids <- if (is_compound_id(id, column_sets)) {
    lapply(contents, function(content) id)
  } else {
    as_per_view_strings(id, names(contents), "id", call)
  }
  other_tables <- Filter(function(table) length(dim(table)) == 2, other_tables)
  other_sets <- lapply(other_tables, colnames)
  has_columns <- function(columns, id) all(id %in% columns)
  is_in_own_view <- unlist(Map(has_columns, column_sets, ids))
  for (columns in setdiff(ids, ids[is_in_own_view])) {
    if (!any(vapply(other_sets, has_columns, NA, columns))) {
      abort_ccalab(
        "id", "{.arg id} has {.val {columns}}, which {?is not a column/are not
        all columns} of {.or {.arg {c(names(contents), names(other_sets))}}}.",
        call
      )
    }
  }
  ids
}

# Several strings are one per view if they are named, or if there is one for
# each view and some view has only part of them.
is_compound_id <- function(id, column_sets) {
  is_vector_of_columns <- is.character(id) && length(id) > 1 && !anyNA(id)
  is_named_by_view <- any(names(id) %in% c(names(column_sets), "x", "y"))
  if (any(!is_vector_of_columns, is_named_by_view)) {
    return(FALSE)
  }
  counts <- vapply(column_sets, function(columns) sum(id %in% columns), 0L)
  !anyDuplicated(id) &&
    (length(id) != length(column_sets) || all(counts %in% c(0, length(id))))
}

abort_id_column <- function(name, arg, problem, advice, call,
                            env = caller_env()) {
  abort_ccalab("id", c(
    paste("Column {.val {name}} of {.arg {arg}}", problem),
    i = "Set {.code id = \"{name}\"} to use it as the sample names. If
         {.arg id} is another name already, give the column that name.",
    i = advice
  ), call, rlang::env(env, name = name, arg = arg))
}

# Detects an identifier by its column's name. One that is not a whole number,
# such as 10317.001, is detected only among the first columns.
check_no_id_column <- function(values, arg, call) {
  first_row <- values[1, ]
  is_candidate <- is.na(first_row) | first_row == trunc(first_row) |
    seq_along(first_row) <= 10
  for (name in find_id_like_columns(colnames(values), is_candidate)) {
    column <- stats::na.omit(values[, name])
    # A column that matches `id_pattern` may have duplicates, as subject numbers
    # do. One with a generated name is an identifier only if it has none.
    allows_duplicates <- grepl(id_pattern, name, perl = TRUE)
    min_distinct_count <- if (allows_duplicates) 3 else max(3, length(column))
    is_whole <- all(column == trunc(column))
    is_id <- length(unique(column)) >= min_distinct_count &&
      (is_whole || allows_duplicates && !anyDuplicated(column))
    if (is_id) {
      abort_id_column(
        name, arg, "appears to hold sample numbers.",
        "Otherwise remove it, or rename it if it is a variable.", call
      )
    }
  }
}

check_not_sample_names <- function(text, name, arg, call) {
  text <- text[!is.na(text)]
  if (length(unique(text)) <= max(2, 0.75 * length(text))) {
    return()
  }
  if (are_dates(text)) {
    abort_ccalab("text", c(
      "Column {.val {name}} of {.arg {arg}} has dates as text, such as
       {.val {text[1]}}.",
      i = "Convert it with {.fn as.Date} to use it as a number, or remove it."
    ), call)
  }
  abort_ccalab("id", c(
    "Column {.val {name}} of {.arg {arg}} is text with {length(unique(text))}
     different values in {length(text)} rows, which are too many for categories,
     and are not the samples' names.",
    x = if (anyDuplicated(text)) {
      "It has {.val {text[anyDuplicated(text)]}} more than once."
    },
    i = if (all(is_number_like(text))) {
      "If it holds numbers, convert it with {.fn as.numeric}."
    },
    i = "Remove it, or select it with {.code id = \"{name}\"}."
  ), call)
}

# Detects an identifier by its values: distinct whole numbers, in a table
# without sample names, that another table has in a column or as its names.
# `tables` are from open_table() or read_view().
check_no_shared_key <- function(tables, call) {
  is_unnamed <- vapply(tables, function(table) {
    is.null(table$names) || has_small_number_names(table)
  }, NA)
  if (!any(is_unnamed)) {
    return()
  }
  keys <- lapply(tables, find_key_columns)
  for (index in which(is_unnamed & lengths(keys) > 0)) {
    for (other_index in seq_along(tables)[-index]) {
      other <- tables[[other_index]]
      other_keys <- c(keys[[other_index]], get_name_keys(other, keys[[index]]))
      name <- find_shared_key(keys[[index]], other_keys)
      if (!is.null(name)) {
        abort_id_column(
          name, tables[[index]]$arg,
          "has distinct whole numbers that {.arg {other$arg}} also has, so it
           appears to identify the samples.",
          "If it is a variable, set {.code rows = \"position\"}.", call
        )
      }
    }
  }
}

# A list of the sample names of `table` as numbers. Row numbers are left out if
# they equal one of `keys`, since matching by either gives the same rows.
get_name_keys <- function(table, keys) {
  numbers <- suppressWarnings(as.double(normalise_name(table$names)))
  is_redundant <- !has_sample_names(table) &&
    any(vapply(keys, identical, NA, numbers))
  if (!is_redundant) list(numbers)
}

# A named list of the columns of distinct whole numbers. Counts can have many
# such columns, so those in the middle of a wide table are not searched.
find_key_columns <- function(table, margin_size = 25) {
  if (!table$has_column_names) {
    return(list())
  }
  cells <- table$values %||% table$cells
  indices <- seq_len(ncol(cells))
  indices <- indices[pmin(indices, rev(indices)) <= margin_size]
  if (is.matrix(cells)) {
    first_row <- cells[1, indices]
    indices <- indices[is.na(first_row) | first_row == trunc(first_row)]
  }
  columns <- lapply(indices, function(index) cells[, index])
  names(columns) <- colnames(cells)[indices]
  columns <- Filter(Negate(is_text), Filter(is_vector, columns))
  columns <- lapply(columns, function(column) as.double(column[!is.na(column)]))
  columns <- Filter(function(column) {
    rlang::is_integerish(column) && !anyDuplicated(column)
  }, columns)
  # Columns of ranks all have the same values, and so the same sum.
  sums <- vapply(columns, sum, 0)
  counts <- tabulate(match(sums, sums))[match(sums, sums)]
  columns[counts == 1 | counts == 2 & ncol(cells) > 2]
}

# The name of the first of `keys` that shares most of its values with one of
# `other_keys`. If their names differ, the converse must hold too.
find_shared_key <- function(keys, other_keys) {
  other_names <- tolower(rlang::names2(other_keys))
  Find(function(name) {
    key <- keys[[name]]
    sizes <- ifelse(
      other_names == tolower(name),
      pmin(lengths(other_keys), length(key)),
      pmax(lengths(other_keys), length(key))
    )
    counts <- vapply(other_keys, function(other) sum(key %in% other), 0L)
    any(counts >= pmax(min_key_size, sizes / 2))
  }, names(keys))
}
