# Converts the tables that users pass to a common form, and a view to a numeric
# matrix.

# Returns a row set (see R/input-match.R) that also has:
# * `cells`: a double matrix or a base data frame, with unique column names;
# * whether it `has_column_names` from the user, and its `repeated_names`.
#
# For new data, `layout` is that of the training table.
open_table <- function(table, arg, call, layout = NULL) {
  if (is_single_row(table, layout)) table <- t(table)
  table <- as_base_table(table)
  has_column_names <- !is_vector(table) && !is.null(colnames(table))
  names <- get_row_names(table)
  cells <- as_matrix_or_frame(table, arg, call)
  repeated_names <- find_repeated_names(colnames(cells))
  cells <- repair_column_names(cells, if (has_column_names) "..." else arg)
  list(
    cells = simplify_columns(cells, layout), arg = arg,
    row_count = nrow(cells), names = names, has_declared_names = FALSE,
    has_automatic_names = is.data.frame(table) && is.null(names),
    empty_rows = integer(), column_count = ncol(cells),
    column_names = if (has_column_names) colnames(cells),
    has_column_names = has_column_names, repeated_names = repeated_names
  )
}

# `content` is from open_view(), and `id` has the view's columns of sample
# names. Returns encode_table()'s result, with every row of the table, and its
# `sheets`: data frames about those rows.
read_view <- function(content, id, layout, arg, call) {
  table <- open_table(content$table, arg, call, layout)
  table$has_declared_names <- isTRUE(content$has_declared_names)
  check_view_shape(table, is_new = !is.null(layout), call)
  table <- name_rows(table, list(id), function(table) {
    guess_view_names(table, layout)
  })
  id_columns <- find_id_columns(table$column_names, list(id))
  id_sheet <- if (!is.null(id_columns)) {
    stats::setNames(as.data.frame(table$cells[, id_columns, drop = FALSE]), id)
  }
  table <- encode_table(table, layout, call)
  table$sheets <- c(content$sheets, list(id_sheet)[!is.null(id_sheet)])
  table$empty_rows <- find_empty_rows(table)
  table$layout$name_columns <- table$name_columns
  table$layout$choice <- content$choice
  table$layout$composition <- content$composition[c("transform", "prevalence")]
  check_same_transform(table, layout, call)
  table
}

# Replaces the `cells` of `table` by:
# * `values`: a double matrix of its variables;
# * `layout`: the names of their `columns` before encoding, the `levels` of
#   those that are categorical, `has_column_names` and `repeated_names`.
#
# New data are read with the training table's `layout`, which selects columns.
# In training data, the columns in `levels` are categorical, as may be others.
# `encode_factor` is for encode_columns().
encode_table <- function(table, layout, call, levels = layout$levels,
                         encode_factor = make_indicators) {
  arg <- table$arg
  cells <- select_columns(table, layout, call)
  encoded <- encode_columns(
    cells, levels, is.null(layout), encode_factor, arg, call
  )
  values <- set_row_names(encoded$values, table$names)
  if (is.null(layout)) {
    if (table$has_column_names) check_no_id_column(values, arg, call)
    values <- drop_empty_columns(values, arg, call)
  }
  check_not_infinite(values, arg, call)
  table$cells <- NULL
  table$values <- values
  table$column_count <- ncol(cells)
  if (table$has_column_names) table$column_names <- colnames(cells)
  table$layout <- list(
    columns = colnames(cells), levels = encoded$levels,
    has_column_names = table$has_column_names
  )
  table$layout$repeated_names <- table$repeated_names
  table
}

# Whether `table` is one new sample, as a vector named after the variables.
is_single_row <- function(table, layout) {
  is_vector(table) && length(layout$columns) > 1 &&
    any(names(table) %in% layout$columns)
}

# Converts the S4 tables of Matrix, Bioconductor and phyloseq.
as_base_table <- function(table) {
  if (!isS4(table)) {
    table
  } else if (inherits(table, "DataFrame")) {
    as.data.frame(table, optional = TRUE)
  } else if (inherits(table, c("Matrix", "DelayedMatrix"))) {
    as.matrix(table)
  } else if (inherits(table, "sample_data")) {
    methods::as(table, "data.frame")
  } else if (inherits(table, "taxonomyTable")) {
    methods::as(table, "matrix")
  } else {
    table
  }
}

# NULL for a data frame with automatic row names.
get_row_names <- function(table) {
  if (is_vector(table)) {
    names(table)
  } else if (!is.data.frame(table) || .row_names_info(table) > 0) {
    rownames(table)
  }
}

as_matrix_or_frame <- function(table, arg, call) {
  if (is_vector(table)) {
    if (is.array(table)) table <- as.vector(table)
    table <- list2DF(stats::setNames(list(unname(table)), arg))
  }
  if (!is.data.frame(table) && !is.matrix(table)) {
    abort_argument(table, arg, "a matrix, a data frame or a vector", call)
  }
  if (min(dim(table)) == 0) {
    abort_ccalab(
      "table", "{.arg {arg}} is empty: it has {nrow(table)} row{?s} and
      {ncol(table)} column{?s}.", call
    )
  }
  if (is.data.frame(table)) {
    return(as.data.frame(table))
  }
  if (is.numeric(table) || is.logical(table)) {
    if (!is.double(table)) storage.mode(table) <- "double"
    return(unclass(table))
  }
  as.data.frame(unclass(table))
}

# Converts the columns of a data frame that hold a vector in another form.
simplify_columns <- function(table, layout) {
  if (!is.data.frame(table)) {
    return(table)
  }
  has_attributes <- lengths(lapply(table, attributes)) > 0
  for (index in which(has_attributes)) {
    column <- table[[index]]
    if (inherits(column, "haven_labelled")) {
      is_numeric <- is_numeric_in_layout(names(table)[index], layout)
      table[[index]] <- decode_labelled(column, is_numeric)
    } else if (inherits(column, "POSIXlt")) {
      table[[index]] <- as.POSIXct(column)
    } else if (is.matrix(column) && ncol(column) == 1) {
      table[[index]] <- as.vector(column)
    }
  }
  table
}

# The assignment may copy `values`, so it is skipped if it changes nothing.
set_row_names <- function(values, names) {
  if (!identical(rownames(values), names)) rownames(values) <- names
  values
}

# NULL if there are none.
find_repeated_names <- function(names) {
  repeated <- setdiff(names[duplicated(names)], c(NA, ""))
  if (length(repeated) > 0) as_valid_utf8(repeated)
}

repair_column_names <- function(table, prefix) {
  names <- make_column_names(colnames(table), ncol(table), prefix)
  if (!identical(names, colnames(table))) colnames(table) <- names
  table
}

# Makes the `names` unique. An unnamed column gets `prefix` and its index.
make_column_names <- function(names, column_count, prefix) {
  names <- as_valid_utf8(names %||% rep("", column_count))
  unnamed_indices <- which(is.na(names) | names == "")
  names[unnamed_indices] <- paste0(prefix, unnamed_indices)
  make.unique(names)
}

drop_empty_columns <- function(values, arg, call) {
  is_empty <- if (anyNA(values)) colSums(!is.na(values)) == 0 else FALSE
  if (ncol(values) == 0 || all(is_empty)) {
    abort_ccalab("table", c(
      "{.arg {arg}} has no column of values.",
      i = "If it was read from a file, check the field separator."
    ), call)
  }
  if (!any(is_empty)) {
    return(values)
  }
  inform_ccalab(
    "empty", "Dropped {sum(is_empty)} empty column{?s} of {.arg {arg}}:
    {format_truncated_list(colnames(values)[is_empty])}."
  )
  values[, !is_empty, drop = FALSE]
}

# In a view of one column, a row without a value is a sample with a missing
# value, unless its sample name is empty too.
find_empty_rows <- function(table) {
  if (!anyNA(table$values)) {
    return(integer())
  }
  is_empty <- rowSums(!is.na(table$values)) == 0
  if (table$column_count == 1) {
    is_empty <- is_empty & is.na(as_trimmed_text(table$names %||% "row"))
  }
  unname(which(is_empty))
}

check_not_infinite <- function(values, arg, call) {
  if (is.finite(sum(values, na.rm = TRUE)) || !any(is.infinite(values))) {
    return()
  }
  abort_ccalab("infinite", c(
    "{.arg {arg}} has {sum(is.infinite(values))} infinite value{?s}, the first
     in {format_first_cell(is.infinite(values))}.",
    i = "If they are logs of 0, use {.fn cca_composition}, which replaces zeros
         before it takes logs."
  ), call)
}
