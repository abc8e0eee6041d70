# Reads the arguments with a value per sample: `covariates`, `groups`, `strata`,
# `by`, `folds`, `colour`, and augment()'s `data`. Throughout, `aligned` is a
# `cca_data` object or new samples.

# `values` is a table, a vector, or names of columns of the sample sheet.
# Returns open_table()'s result, whose `cells` have the rows of `aligned`. For
# `...`, see match_table().
read_per_sample <- function(values, aligned, arg, call, ...) {
  if (!is_column_selection(values, aligned)) {
    return(match_table(values, aligned, arg, call, ...))
  }
  list(
    cells = select_sheet_columns(values, aligned, arg, call), arg = arg,
    has_column_names = TRUE, is_from_sheet = TRUE
  )
}

# Matches the rows of a table or vector to `aligned`. A column of its sample
# names is kept, and listed in `name_columns`. `layout` is that of the training
# table if this is new data, and `find_names` is for name_rows().
match_table <- function(values, aligned, arg, call, layout = NULL,
                        find_names = guess_sheet_names) {
  source <- aligned$source
  table <- open_per_sample_table(values, aligned, arg, call, layout, find_names)
  table$match <- match_rows(source, table, aligned$settings$rows, call)
  indices <- table$match$indices[source$kept]
  if (anyNA(indices)) {
    abort_absent_samples(source$names[source$kept][is.na(indices)], arg, call)
  }
  if (table$match$key == "position" && aligned$settings$rows != "position") {
    check_not_in_sheet_order(table, indices, aligned, call)
  }
  table$cells <- take_frame_rows(table$cells, indices)
  table
}

open_per_sample_table <- function(values, aligned, arg, call, layout,
                                  find_names) {
  source <- aligned$source
  table <- open_table(values, arg, call, layout)
  if (is.matrix(table$cells)) {
    table$cells <- as.data.frame(table$cells, make.names = FALSE)
  }
  table <- name_rows(table, aligned$settings$id, function(table) {
    find_matching_column(table, source, call) %||% find_names(table, source)
  })
  # Indexing a lookup table, as in `palette[diet]`, gives repeated names.
  is_lookup <- is_vector(values) && anyDuplicated(table$names) > 0 &&
    count_shared_names(table$names, source$names) == 0
  if (is_lookup) table["names"] <- list(NULL)
  table$empty_rows <- find_blank_rows(table)
  table
}

# The rows without any value or sample name. In a single column those are
# missing values instead.
find_blank_rows <- function(table) {
  if (ncol(table$cells) == 1) {
    return(integer())
  }
  rows <- seq_len(table$row_count)
  columns <- Filter(is_vector, as.list(table$cells))
  if (has_sample_names(table)) columns <- c(columns, list(table$names))
  for (column in columns) {
    values <- column[rows]
    rows <- rows[is.na(
      if (is_text(values)) as_trimmed_text(values) else values
    )]
    if (length(rows) == 0) break
  }
  rows
}

take_frame_rows <- function(frame, rows) {
  frame <- frame[rows, , drop = FALSE]
  rownames(frame) <- NULL
  frame
}

abort_absent_samples <- function(names, arg, call) {
  abort_ccalab("rows", c(
    "{.arg {arg}} has no row for {length(names)} sample{?s}:
     {format_truncated_list(names)}.",
    i = "Add the samples to it, or remove them from the views."
  ), call)
}

# Returns the `values` for the rows of `aligned` as a vector, and the `title` of
# their column if it has one. Several columns of the sample sheet are combined.
read_sample_values <- function(values, aligned, arg, call) {
  is_table <- is.data.frame(values) || isS4(values)
  if (!is_table && (!is.atomic(values) || length(values) == 0)) {
    abort_argument(values, arg, "a vector with a value for each sample", call)
  }
  table <- read_per_sample(values, aligned, arg, call)
  columns <- table$cells
  if (ncol(columns) > length(table$name_columns)) {
    columns <- columns[!names(columns) %in% table$name_columns]
  }
  if (isTRUE(table$is_from_sheet) && ncol(columns) > 1) {
    return(list(values = join_labels(columns), title = toString(values)))
  }
  check_single_column(columns, arg, call)
  list(
    values = columns[[1]], title = if (table$has_column_names) names(columns)
  )
}

check_single_column <- function(columns, arg, call) {
  if (ncol(columns) > 1 || !is_vector(columns[[1]])) {
    abort_ccalab("argument", c(
      "{.arg {arg}} must have one column of values, but has
       {format_truncated_list(names(columns))}.",
      i = "Select one. If another holds the sample names, name it in {.arg id}
           when fitting."
    ), call)
  }
}

# As read_sample_values(), but returns a factor, without missing labels.
read_labels <- function(labels, aligned, arg, call) {
  labels <- as_categories(read_sample_values(labels, aligned, arg, call)$values)
  if (anyNA(labels)) {
    source <- aligned$source
    row <- source$kept[which.max(is.na(labels))]
    abort_ccalab("missing", c(
      paste(
        "{.arg {arg}} has {sum(is.na(labels))} missing value{?s}, the first",
        if (has_sample_names(source)) {
          "for sample {.val {source$names[row]}}."
        } else {
          sprintf("for row %d of {.arg {source$arg}}.", row)
        }
      ),
      i = "Every sample needs a label."
    ), call)
  }
  inform_if_similar_levels(levels(labels), arg)
  labels
}
