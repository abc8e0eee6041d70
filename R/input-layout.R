# Selects a table's columns of variables, and matches the columns of new data to
# the `layout` of the training table.

# The `cells` of `table`, from open_table(), without its columns of sample names
# or any column that `layout` does not have.
select_columns <- function(table, layout, call) {
  cells <- table$cells
  arg <- table$arg
  if (table$has_column_names && isTRUE(layout$has_column_names)) {
    if (identical(colnames(cells), layout$columns)) {
      return(cells)
    }
    cells <- match_column_spelling(cells, layout$columns, arg)
    check_known_columns(colnames(cells), table$names, layout, arg, call)
    check_repeated_columns(
      colnames(cells), table$repeated_names, layout, arg, call
    )
    return(keep_columns(cells, colnames(cells) %in% layout$columns))
  }
  cells <- keep_columns(cells, !colnames(cells) %in% table$name_columns)
  if (is.null(layout)) {
    return(cells)
  }
  if (ncol(cells) != length(layout$columns)) {
    abort_ccalab("columns", c(
      "{.arg {arg}} has {ncol(cells)} column{?s}, but the training table has
       {length(layout$columns)}.",
      i = "Columns are matched by position unless both tables name them."
    ), call)
  }
  colnames(cells) <- layout$columns
  cells
}

# make.unique() tells columns of one name apart by their order alone. So they
# match only if both tables have all of them, and their columns in one order.
# `column_names` are unique, and `repeated_names` were repeated before that.
check_repeated_columns <- function(column_names, repeated_names, layout, arg,
                                   call) {
  names <- intersect(c(layout$repeated_names, repeated_names), layout$columns)
  if (length(names) == 0) {
    return()
  }
  get_copies <- function(columns) {
    columns[columns %in% names | sub("[.][0-9]+$", "", columns) %in% names]
  }
  indices <- match(column_names, layout$columns)
  if (is.unsorted(indices, na.rm = TRUE) ||
    !identical(get_copies(column_names), get_copies(layout$columns))) {
    abort_ccalab("columns", c(
      "The column name {.val {names[1]}} is repeated, and the columns of
       {.arg {arg}} are not those of the training table in the same order.",
      i = "Give the columns unique names and refit, or restore their order."
    ), call)
  }
}

# Subsetting copies `table`, so it is skipped if every column is kept.
keep_columns <- function(table, is_kept) {
  if (all(is_kept)) table else table[, is_kept, drop = FALSE]
}

# Renames the columns that match one of `expected_names` uniquely but for case,
# white space or make.names(), which file readers apply to headers.
match_column_spelling <- function(table, expected_names, arg) {
  fold_case <- function(names) tolower(as_trimmed_text(names))
  key_functions <- list(
    list(actual = fold_case, expected = fold_case),
    list(actual = make.names, expected = identity),
    list(actual = identity, expected = make.names)
  )
  names <- colnames(table)
  for (make_key in key_functions) {
    absent_names <- setdiff(expected_names, names)
    if (length(absent_names) == 0) break
    extra_indices <- which(!names %in% expected_names)
    matches <- match_unique(
      make_key$actual(names[extra_indices]), make_key$expected(absent_names)
    )
    is_matched <- !is.na(matches)
    names[extra_indices[is_matched]] <- absent_names[matches[is_matched]]
  }
  renamed_indices <- which(names != colnames(table))
  if (length(renamed_indices) > 0) {
    inform_ccalab(
      "columns", "Matched {length(renamed_indices)} column name{?s} of
      {.arg {arg}} approximately, such as
      {.val {colnames(table)[renamed_indices[1]]}} with
      {.val {names[renamed_indices[1]]}}."
    )
    colnames(table) <- names
  }
  table
}

# As match() for unique names, without its hash table if they are in order.
match_names <- function(names, targets) {
  if (identical(names, targets)) seq_along(names) else match(names, targets)
}

# As match(), but a value that is duplicated in either vector has no match.
match_unique <- function(values, targets) {
  duplicates <- c(values[duplicated(values)], targets[duplicated(targets)])
  match(values, targets, incomparables = c(duplicates, NA))
}

# As match(), but without an exact match, one that is unique ignoring case.
match_ignoring_case <- function(names, targets) {
  indices <- match(names, targets)
  if (anyNA(indices)) {
    is_absent <- is.na(indices)
    indices[is_absent] <- match_unique(
      tolower(names), tolower(targets)
    )[is_absent]
  }
  indices
}

check_known_columns <- function(column_names, sample_names, layout, arg, call) {
  if (any(column_names %in% layout$columns)) {
    return()
  }
  variable_rows <- intersect(sample_names, layout$columns)
  if (length(variable_rows) > 0) {
    abort_ccalab("transposed", c(
      "{.arg {arg}} appears to be transposed: its row names include the
       variables {format_truncated_list(variable_rows)}.",
      i = "Samples must be rows. Transpose a matrix with {.fn t}."
    ), call)
  }
  abort_ccalab("columns", c(
    "{.arg {arg}} has none of the fit's columns:
     {format_truncated_list(layout$columns, 3)}.",
    i = "It has {format_truncated_list(shorten_names(column_names), 3)}. If it
         was read from a file, check the field separator and the header row."
  ), call)
}
