# Converts the columns of a data frame to numbers.

# Returns the matrix `values`, and the `levels` of its categorical columns. Each
# is replaced by `encode_factor(column, name, call)`, a matrix with column
# names. The columns in the argument `levels` are categorical, and others may be
# if it `allows_factors`.
encode_columns <- function(table, levels, allows_factors, encode_factor, arg,
                           call) {
  if (is.matrix(table)) {
    check_no_factor_in_matrix(colnames(table), levels, arg, call)
    return(list(values = table, levels = list()))
  }
  columns <- as.list(table)
  names <- colnames(table)
  encoded_names <- as.list(names)
  found_levels <- list()
  needs_conversion <- !vapply(columns, is_bare_numeric_column, NA) |
    names %in% names(levels)
  for (index in which(needs_conversion)) {
    name <- names[index]
    column <- if (name %in% names(levels)) {
      as_known_factor(columns[[index]], levels[[name]], name, arg, call)
    } else {
      read_column(columns[[index]], allows_factors, name, arg, call)
    }
    if (is.factor(column)) {
      found_levels[[name]] <- levels(column)
      if (allows_factors) inform_if_similar_levels(levels(column), arg)
      column <- encode_factor(column, name, call)
      encoded_names[[index]] <- colnames(column)
    }
    columns[[index]] <- column
  }
  encoded_names <- make.unique(as.character(unlist(encoded_names)))
  values <- as.double(unlist(columns, use.names = FALSE))
  dim(values) <- c(nrow(table), length(encoded_names))
  colnames(values) <- encoded_names
  list(values = values, levels = found_levels)
}

# A logical matrix with a column per level of the factor `column`.
make_indicators <- function(column, name, call) {
  check_memory(
    32 * nlevels(column) * length(column), NULL,
    paste("Give column", format_truncated_list(name), "fewer levels"), call
  )
  indicators <- outer(as.integer(column), seq_len(nlevels(column)), "==")
  colnames(indicators) <- paste0(name, "=", levels(column))
  indicators
}

is_bare_numeric_column <- function(column) {
  (is.numeric(column) || is.logical(column)) && is.null(attributes(column))
}

is_text <- function(column) {
  is.character(column) || is.factor(column)
}

# Matches formatted numbers, such as "1,5", "<0.1" and "12 %".
is_number_like <- function(text) {
  pattern <- paste0(
    "^[-+<>=~(\u2212\\p{Sc}\\h]*", "[.,]?\\d[\\d.,'\\h]*(e[-+]?\\d+)?",
    "[%)\\p{Sc}\\h]*$"
  )
  grepl(pattern, text, ignore.case = TRUE, perl = TRUE)
}

# Returns a double vector, or a factor if it `allows_factor`.
read_column <- function(column, allows_factor, name, arg, call) {
  if (is_text(column) && NCOL(column) == 1) {
    return(read_text_column(column, allows_factor, name, arg, call))
  }
  if (inherits(column, c("Date", "POSIXt", "difftime"))) {
    return(as_days(column))
  }
  if (!(is.numeric(column) || is.logical(column)) || NCOL(column) != 1) {
    abort_ccalab("column", c(
      "Column {.val {name}} of {.arg {arg}} is {.obj_type_friendly {column}}.",
      i = "Convert it to a numeric vector or a factor, or remove it."
    ), call)
  }
  # Without bit64's method, as.double() reinterprets the integer's bits.
  if (inherits(column, "integer64")) {
    rlang::check_installed("bit64", call = call)
  }
  as.double(column)
}

# One unit for all classes, since file readers differ in which they return.
as_days <- function(times) {
  if (inherits(times, "difftime")) {
    as.double(times, units = "days")
  } else {
    as.double(times) / if (inherits(times, "POSIXt")) 86400 else 1
  }
}

read_text_column <- function(column, allows_factor, name, arg, call) {
  text <- as_trimmed_text(column)
  numbers <- suppressWarnings(as.double(text))
  is_invalid <- is.na(numbers) & !is.na(text)
  if (!any(is_invalid) && (is.character(column) || all(is.na(text)))) {
    return(numbers)
  }
  if (!allows_factor) abort_not_numeric(column, name, arg, call)
  if (!(is.factor(column) && is_small_level_count(nlevels(column), text))) {
    if (any(is_number_like(text))) abort_not_numeric(column, name, arg, call)
    check_not_sample_names(text, name, arg, call)
  }
  factor(text, get_text_levels(column))
}

# With few levels a column is categorical, even with codes such as 0, 1, "2+".
is_small_level_count <- function(level_count, values) {
  level_count <= min(max_code_count, length(values) / 2)
}

max_code_count <- 12

# The values that occur, in an order that is the same in every locale.
get_text_levels <- function(column) {
  text <- as_trimmed_text(column)
  if (is.factor(column)) {
    setdiff(intersect(as_trimmed_text(levels(column)), text), NA)
  } else {
    sort(unique(text), method = "radix")
  }
}

# Levels such as "Male" and "male" may be one, and the genotypes "AA" and "Aa"
# are not, so they are reported and not merged.
inform_if_similar_levels <- function(levels, arg) {
  keys <- tolower(sub("[.]$", "", levels, perl = TRUE))
  if (anyDuplicated(keys)) {
    inform_ccalab("level", c(
      "{.arg {arg}} has the values
       {format_truncated_list(levels[keys == keys[anyDuplicated(keys)]])}, which
       count as different categories.",
      i = "If they are the same, spell them alike."
    ))
  }
}

abort_not_numeric <- function(column, name, arg, call) {
  text <- as_trimmed_text(column)
  row <- match(TRUE, is.na(suppressWarnings(as.double(text))) & !is.na(text))
  abort_ccalab("text", c(
    if (is.na(row)) {
      c(
        "Column {.val {name}} of {.arg {arg}} has numbers stored as
         {if (is.factor(column)) 'a factor' else 'text'}, with
         {length(get_text_levels(column))} different value{?s}.",
        i = "Convert it with {.code as.numeric(as.character(column))}."
      )
    } else {
      c(
        "Column {.val {name}} of {.arg {arg}} must be numeric, but has the text
         {.val {text[row]}} in row {row}.",
        i = "If it was read from a file, check {.arg dec}, {.arg na.strings} and
             {.arg skip}."
      )
    },
    i = "If it is categorical, use labels that are not numbers."
  ), call)
}

as_known_factor <- function(column, levels, name, arg, call) {
  text <- as_trimmed_text(as_label(column))
  new_levels <- setdiff(text, c(levels, NA))
  if (length(new_levels) > 0) {
    abort_ccalab("level", c(
      "Column {.val {name}} of {.arg {arg}} has {length(new_levels)} level{?s}
       absent from the training data: {format_truncated_list(new_levels)}.",
      i = "The training levels are {format_truncated_list(levels)}.",
      i = if (all(is_number_like(levels))) {
        "To adjust for a covariate as a number, refit with a formula, as in
         {.code covariates = ~ age}."
      }
    ), call)
  }
  factor(text, levels)
}

check_no_factor_in_matrix <- function(column_names, levels, arg, call) {
  factor_names <- intersect(column_names, names(levels))
  if (length(factor_names) > 0) {
    abort_ccalab("column", c(
      "Column {.val {factor_names[1]}} of {.arg {arg}} is numeric, but is a
       factor in the training data.",
      i = "Pass {.arg {arg}} as a data frame."
    ), call)
  }
}
