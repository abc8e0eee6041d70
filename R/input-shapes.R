# Recognises tables that are not one row per sample and one column per variable.

# `table` is from open_table().
check_view_shape <- function(table, is_new, call) {
  text_columns <- get_text_columns(table$cells)
  if (length(text_columns) == 0) {
    return()
  }
  check_no_text_row(table, text_columns, call)
  if (!is_new) {
    check_no_taxonomy_column(table, text_columns, call)
    check_not_long(table, text_columns, call)
  }
}

# A title, a second header or a taxonomy makes every column of numbers text.
check_no_text_row <- function(table, text_columns, call) {
  if (length(text_columns) <= max(2, table$column_count / 2)) {
    return()
  }
  names <- text_columns[get_evenly_spaced_indices(length(text_columns), 20)]
  text <- matrix(
    unlist(lapply(table$cells[names], as_trimmed_text)), table$row_count
  )
  is_word <- !is.na(text) & !is_number_like(text)
  rows <- which(rowMeans(is_word) > 0.75)
  if (length(rows) > 0 && sum(rowMeans(is_word) < 0.5) > 3 * length(rows)) {
    abort_ccalab("text", c(
      "Row {rows[1]} of {.arg {table$arg}} is text in a table of numbers, such
       as {.val {shorten_names(rev(text[rows[1], is_word[rows[1], ]])[1])}}.",
      i = "If it is a header below a title, read the file with {.arg skip}.",
      i = "If it is a taxonomy or units, remove it, and pass it in
           {.arg variables}."
    ), call)
  }
}

check_no_taxonomy_column <- function(table, text_columns, call) {
  is_taxonomy <- function(name) {
    grepl("^(taxonomy|(consensus.?)?lineage)$", name, ignore.case = TRUE) &&
      table$column_count > 2 && any(grepl("[;|]|__", table$cells[[name]])) ||
      are_lineages(table$cells[[name]])
  }
  name <- Find(is_taxonomy, utils::tail(text_columns, 20))
  if (!is.null(name)) {
    abort_ccalab("transposed", c(
      "Column {.val {name}} of {.arg {table$arg}} is a taxonomy, so the table
       appears to be transposed, with taxa in rows.",
      i = "Remove that column and transpose the numbers with {.fn t}. The
           taxonomy can go in {.arg variables}."
    ), call)
  }
}

# A long table has two columns whose combinations identify its rows and nearly
# fill a grid, and few columns of numbers.
check_not_long <- function(table, text_columns, call) {
  keys <- union(text_columns, find_id_like_columns(names(table$cells)))
  value_column_count <- table$column_count - length(keys)
  if (!length(keys) %in% 2:10 || !value_column_count %in% 1:2) {
    return()
  }
  for (pair in utils::combn(keys, 2, simplify = FALSE)) {
    if (is_grid(table$cells[pair])) {
      abort_ccalab("table", c(
        "{.arg {table$arg}} appears to be a long table, with a row for each
         combination of {.val {pair}}.",
        i = "Reshape it to a row per sample and a column per variable, with
             {.fn stats::xtabs} or {.fn tidyr::pivot_wider}."
      ), call)
    }
  }
}

# Whether each row has its own combination of two `columns`, among so many rows
# that random labels would have repeated one.
is_grid <- function(columns) {
  row_count <- nrow(columns)
  codes <- lapply(columns, function(column) match(column, column))
  level_counts <- lengths(lapply(codes, unique))
  all(
    level_counts >= 2, level_counts < 0.75 * row_count, max(level_counts) >= 6,
    prod(level_counts) <= row_count * min(20, row_count / 16),
    !anyDuplicated(codes[[1]] + as.double(row_count) * codes[[2]])
  )
}

# Checks the last row of a view from read_view(). A spreadsheet may end with
# several statistics, so it also checks the two before, if they are named like
# one. `used_rows` are the rows in the analysis.
check_no_summary_row <- function(table, used_rows, call) {
  rows <- get_nonempty_rows(table)
  columns <- get_evenly_spaced_indices(ncol(table$values), 12)
  for (index in Filter(function(index) index > 4, length(rows) - 2:0)) {
    name <- table$names[rows[index]]
    has_summary_name <-
      any(grepl("(?i)total|sum|mean|av(era)?g", name, perl = TRUE))
    is_checked <- has_summary_name || index == length(rows)
    statistic <- if (is_checked && rows[index] %in% used_rows) {
      find_summary_statistic(
        table$values[rows[index], columns],
        table$values[rows[seq_len(index - 1)], columns, drop = FALSE],
        has_summary_name
      )
    }
    if (!is.null(statistic)) {
      abort_ccalab("rows", c(
        "Row {format_truncated_list(name %||% rows[index])} of
         {.arg {table$arg}} is the {statistic} of the rows above it, so it is
         not a sample.",
        i = "Remove that row."
      ), call)
    }
  }
}

# "sum" or "mean" if `row` is that of the rows `above`, or else NULL. A row that
# `has_summary_name` may be rounded. Any other must be exact, in three columns
# where that is no coincidence of zeros or of discrete values.
find_summary_statistic <- function(row, above, has_summary_name) {
  means <- colMeans(above, na.rm = TRUE)
  sampled <- above[get_evenly_spaced_indices(nrow(above), 50), , drop = FALSE]
  deviations <- rowMeans(abs(t(sampled) - means), na.rm = TRUE)
  is_varying <- deviations > 1e-12 * abs(means) & !is.na(row)
  tolerances <- deviations * if (has_summary_name) 0.25 else 1e-3
  statistics <- list(sum = colSums(above, na.rm = TRUE), mean = means)
  Find(function(name) {
    is_equal <- is_varying & abs(row - statistics[[name]]) <= tolerances
    if (sum(is_equal, na.rm = TRUE) <= 0.75 * sum(is_varying, na.rm = TRUE)) {
      return(FALSE)
    }
    is_evidence <- abs(row) > tolerances & count_distinct_values(above) > 4
    has_summary_name || sum(is_equal & is_evidence, na.rm = TRUE) >= 3
  }, names(statistics))
}
