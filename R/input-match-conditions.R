# The errors and messages of match_rows(), whose file defines the row sets
# `source` and `input`.

position_advice <- "If the rows are in the same order, set
  {.code rows = \"position\"} when fitting, or remove the names from
  {.arg {input$arg}}."

abort_no_shared_name <- function(source, input, call) {
  abort_ccalab("rows", c(
    "{.arg {source$arg}} and {.arg {input$arg}} share no sample name: their
     first are {.val {get_first_name(source)}} and
     {.val {get_first_name(input)}}.",
    i = "Give each sample the same name in both, or select the column of names
         with {.arg id}.",
    i = position_advice,
    i = describe_equal_columns(source, input)
  ), call)
}

get_first_name <- function(row_set) {
  row_set$names[which.min(is.na(row_set$names))]
}

abort_row_numbers <- function(source, input, call) {
  abort_ccalab("rows", c(
    "The row names of {.arg {source$arg}} and {.arg {input$arg}} are numbers
     that differ, and may be row numbers left by sorting or subsetting.",
    i = "If equal numbers are the same sample, set {.code rows = \"name\"} when
         fitting.",
    i = position_advice
  ), call)
}

abort_row_counts <- function(source, input, row_counts, call) {
  abort_ccalab("rows", c(
    "{.arg {source$arg}} has {row_counts[1]} row{?s} and {.arg {input$arg}} has
     {row_counts[2]}, and they are not matched by name.",
    i = "Give both the same sample names, or the same rows in the same order.",
    i = describe_equal_columns(source, input)
  ), call)
}

abort_empty_rows_differ <- function(source, input, call) {
  abort_ccalab("rows", c(
    "{.arg {source$arg}} and {.arg {input$arg}} have empty rows at different
     indices, and are not matched by name.",
    i = "Give both the same sample names, or remove the empty rows."
  ), call)
}

describe_equal_columns <- function(source, input) {
  names <- source$column_names
  if (length(names) > 1 && setequal(names, input$column_names) &&
    !all(is_default_column_name(names))) {
    "Their column names are equal. If those are samples, transpose both."
  }
}

# `is_transposed(table, other)` is has_sample_columns() or
# has_transposed_shape().
check_not_transposed <- function(source, input, is_transposed, call) {
  for (tables in list(list(input, source), list(source, input))) {
    table <- tables[[1]]
    other <- tables[[2]]
    if (is_transposed(table, other)) {
      abort_ccalab("transposed", c(
        "{.arg {table$arg}} appears to be transposed: its {table$column_count}
         column{?s} match{?es/} the rows of {.arg {other$arg}}.",
        i = "Samples must be rows. Transpose a matrix with {.fn t}."
      ), call)
    }
  }
}

# Default column names, such as X1 and X2, would match row numbers.
has_sample_columns <- function(table, other) {
  names <- table$column_names
  size_ratio <- length(names) / length(other$names)
  length(names) > 1 && size_ratio > 0.1 && size_ratio < 2 &&
    !all(is_default_column_name(names)) &&
    count_shared_names(names, other$names) > length(names) / 2
}

has_transposed_shape <- function(table, other) {
  isTRUE(table$column_count == other$row_count) && other$row_count > 1
}

check_rows_named <- function(names, arg, call) {
  unnamed_count <- sum(is.na(as_trimmed_text(names)))
  if (unnamed_count > 0) {
    abort_ccalab("rows", c(
      "{.arg {arg}} has {unnamed_count} row{?s} without a name, so rows cannot
       be matched by name.",
      i = "Name every sample, or set {.code rows = \"position\"}."
    ), call)
  }
}

check_names_unique <- function(names, arg, call) {
  if (anyDuplicated(names)) {
    abort_ccalab("rows", c(
      "{.arg {arg}} has more than one row named
       {.val {names[anyDuplicated(names)]}}, so rows cannot be matched by
       name.",
      i = "Give each sample a unique name, as with
           {.code id = c(\"subject\", \"visit\")}, or set
           {.code rows = \"position\"}."
    ), call)
  }
}

# Requires that no two different `names`, which are from `row_set`, have the
# same normalised form as one of `other_names`.
check_unambiguous_keys <- function(names, other_names, row_set, call) {
  names <- unique(names[!is.na(names)])
  keys <- normalise_name(names)
  keys_in_conflict <- intersect(
    keys[duplicated(keys, incomparables = NA)], normalise_name(other_names)
  )
  if (length(keys_in_conflict) > 0) {
    abort_ccalab("rows", c(
      "Rows {format_truncated_list(names[keys %in% keys_in_conflict[1]])} of
       {.arg {row_set$arg}} approximately match the same sample.",
      i = "Spell each sample's name identically in every table."
    ), call)
  }
}

inform_approximate_names <- function(names, matched_names, source, input) {
  indices <- which(names != matched_names)
  if (length(indices) > 0) {
    inform_ccalab(
      "rows", "Matched {length(indices)} sample name{?s} of
      {.arg {source$arg}} and {.arg {input$arg}} approximately, such as
      {.val {names[indices[1]]}} with {.val {matched_names[indices[1]]}}."
    )
  }
}

# For two row sets that `rule` would have matched by name if both had names.
inform_matched_by_position <- function(source, input, rule) {
  is_named <- vapply(list(source, input), has_sample_names, NA)
  # Of two that have names, one has only large, increasing row numbers.
  if (all(is_named)) {
    is_named[2] <- classify_names(input) < classify_names(source)
  }
  if (rule != "position" && any(is_named)) {
    inform_ccalab("rows", c(
      "Matched the rows of {.arg {source$arg}} and {.arg {input$arg}} by
       position, since {.arg {if (is_named[2]) source$arg else input$arg}} has
       no sample names.",
      i = "Set {.code rows = \"position\"} to suppress this message."
    ))
  }
}
