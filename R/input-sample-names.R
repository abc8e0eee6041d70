# Finds the columns that hold a table's sample names. `table` is from
# open_table().

# Sets the `name_columns` of `table`, and its `names` if there are any. They are
# the first of the column sets in `ids` that it has, or else the result of
# `find_names(table)`.
name_rows <- function(table, ids, find_names) {
  if (!table$has_column_names) {
    return(table)
  }
  columns <- find_id_columns(table$column_names, ids) %||% find_names(table)
  if (length(columns) > 0) {
    table$name_columns <- columns
    table$names <- join_labels(lapply(columns, function(name) {
      table$cells[, name]
    }))
    table$has_declared_names <- !any(columns %in% index_column_names) ||
      all(columns %in% unlist(ids))
  }
  table
}

# The columns are spelt as in `column_names`, which may differ in case.
find_id_columns <- function(column_names, ids) {
  for (id in Filter(length, ids)) {
    indices <- match_ignoring_case(id, column_names)
    if (!anyNA(indices)) {
      return(column_names[indices])
    }
  }
}

get_text_columns <- function(cells) {
  if (is.data.frame(cells)) names(Filter(is_text, as.list(cells)))
}

# Row numbers do not take precedence over a column of names.
has_text_row_names <- function(table) {
  !is.null(table$names) && classify_names(table) == name_kinds[["names"]]
}

# `layout` is NULL for a training table.
guess_view_names <- function(table, layout = NULL) {
  cells <- table$cells
  variable_names <- layout$columns
  text_columns <- setdiff(get_text_columns(cells), variable_names)
  if (has_text_row_names(table) || is.matrix(cells) && !is.null(table$names)) {
    equals_row_names <- function(name) {
      identical(paste(cells[[name]]), table$names)
    }
    return(Find(equals_row_names, text_columns))
  }
  if (is.null(variable_names)) {
    return(find_column(cells, text_columns, is_name_column))
  }
  # In a few new rows any text column may be unique, so the column must also be
  # the first, or have an identifier's name or that of the training table's key.
  id_columns <- setdiff(find_id_like_columns(colnames(cells)), variable_names)
  candidates <- intersect(text_columns, c(colnames(cells)[1], id_columns))
  find_id_columns(colnames(cells), list(layout$name_columns)) %||%
    find_column(cells, candidates, is_name_column) %||%
    find_column(cells, id_columns, is_key_column) %||%
    if (nrow(cells) >= min_key_size) {
      find_column(cells, text_columns, is_name_column)
    }
}

# With fewer rows, any column may have distinct values.
min_key_size <- 8

# The first of `names` whose column of `cells` satisfies `predicate`, or NULL.
find_column <- function(cells, names, predicate) {
  Find(function(name) predicate(cells[, name]), names)
}

is_key_column <- function(column) {
  text <- if (is_vector(column)) stats::na.omit(as_trimmed_text(column))
  length(text) > 0 && !anyDuplicated(text)
}

is_name_column <- function(column) {
  is_key_column(column) &&
    mean(is_number_like(stats::na.omit(as_trimmed_text(column)))) < 0.5
}

# The text column of `table` that has the most sample names of `source`, or NULL
# if there is none. Returns no column if the row names have as many.
find_matching_column <- function(table, source, call) {
  columns <- get_text_columns(table$cells)
  if (length(columns) == 0 || !has_sample_names(source)) {
    return(NULL)
  }
  names <- unique(source$names[source$kept])
  count_matches <- function(values) {
    values <- unique(as.character(values))
    if (length(values) > length(names) / 2) {
      count_shared_names(names, values)
    } else {
      0L
    }
  }
  counts <- vapply(table$cells[columns], count_matches, 0L)
  # A few values of any column may equal sample names by coincidence.
  if (max(counts) <= length(names) / 2) {
    return(NULL)
  }
  if (has_text_row_names(table) && count_matches(table$names) >= max(counts)) {
    return(c(guess_view_names(table), character()))
  }
  columns <- columns[counts == max(counts)]
  keys <- lapply(table$cells[columns], normalise_name)
  if (length(unique(keys)) > 1) {
    abort_ccalab("id", c(
      "Columns {format_truncated_list(columns)} of {.arg {table$arg}} all hold
       the sample names of {.arg {source$arg}}, in different orders.",
      i = "Select one with {.arg id}."
    ), call)
  }
  columns[1]
}

# For a table about the samples that has no column with the names in `source`: a
# column that appears to name other samples, so that the mismatch is an error.
# `excluded_names` are columns that are known to be variables.
guess_sheet_names <- function(table, source, excluded_names = NULL) {
  cells <- table$cells
  if (has_text_row_names(table) || ncol(cells) == 1) {
    return(NULL)
  }
  columns <- setdiff(names(cells), excluded_names)
  id_columns <- grep(id_pattern, columns, perl = TRUE, value = TRUE)
  has_names <- function(column) is_name_column(column) && !are_dates(column)
  text_columns <- intersect(
    get_text_columns(cells),
    if (nrow(cells) < min_key_size) columns[1] else columns
  )
  find_column(cells, id_columns, is_key_column) %||%
    find_column(cells, text_columns, has_names)
}

# Matches text such as "2020-01-31", "31/1/20", "31-Jan-2020" and "Jan 31,
# 2020".
are_dates <- function(column) {
  month <- paste0("(", paste(month.abb, collapse = "|"), ")[a-z]*")
  forms <- c(
    "\\d{1,4}([-/.])\\d\\d?\\2\\d{1,4}",
    paste0("\\d\\d?\\W?", month, "\\W*\\d{2,4}"),
    paste0(month, " \\d\\d?,? \\d{4}")
  )
  pattern <- paste0("^(", paste(forms, collapse = "|"), ")(\\W|T|$)")
  text <- stats::na.omit(as_trimmed_text(column))
  all(grepl(pattern, text, ignore.case = TRUE, perl = TRUE))
}

# Matches the usual names of identifier columns.
id_pattern <- paste0(
  "[a-z](ID|Id)$|(?i)^(x\\.|\\W)*((.*[._ ])?id|[iefr]id|ptid|seqn|barcode|",
  "(sample|subject|patient|participant|individual|specimen|animal|donor|row)",
  "s?[._ #]*(ids?|names?|no|nr|num|number)?)$"
)

# The names that file readers give to a column of row names.
index_column_names <- c(
  "X", "X.1", "...1", "V1", "Unnamed: 0", "Unnamed..0", "index", "Index"
)

find_id_like_columns <- function(names, is_candidate = TRUE) {
  index_names <- setdiff(index_column_names, if ("V2" %in% names) "V1")
  names <- names[is_candidate]
  names[names %in% index_names | grepl(id_pattern, names, perl = TRUE)]
}
