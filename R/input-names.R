# Compares sample names, and distinguishes them from row numbers.
# R/input-match.R defines a row set.

# Ignores case, surrounding white space, the choice of punctuation, the "X" that
# make.names() puts before a digit, and leading zeros.
normalise_name <- function(names) {
  keys <- tolower(as_trimmed_text(names))
  keys <- gsub("[^\\p{L}\\p{N}]", ".", keys, perl = TRUE)
  sub("^x?0*(?=\\d)", "", keys, perl = TRUE)
}

# "CD4+" and "CD4-" have the same normalised name, but only a dot, which
# make.names() writes for both, can stand for a plus.
differ_in_sign <- function(names, other_names) {
  has_text <- function(text, pattern) grepl(pattern, text, fixed = TRUE)
  has_text(names, "+") != has_text(other_names, "+") &
    has_text(names, ".") == has_text(other_names, ".")
}

# The number of `names` that are in `other_names`, once normalised. A missing or
# empty name matches nothing.
count_shared_names <- function(names, other_names) {
  is_exact <- !is.na(match(names, other_names, incomparables = c(NA, "")))
  if (all(is_exact)) {
    return(length(names))
  }
  sum(is_exact) + sum(!is.na(match(
    normalise_name(names[!is_exact]), normalise_name(other_names),
    incomparables = NA
  )))
}

# In increasing order of resemblance to row numbers. Small numbers are at most
# ten times the row count.
name_kinds <- c(names = 0L, large_numbers = 1L, small_numbers = 2L)

classify_names <- function(row_set) {
  numbers <- if (!isTRUE(row_set$has_declared_names)) {
    parse_row_numbers(row_set$names)
  }
  if (length(numbers) == 0) {
    name_kinds[["names"]]
  } else if (max(numbers) > 10 * row_set$row_count) {
    name_kinds[["large_numbers"]]
  } else {
    name_kinds[["small_numbers"]]
  }
}

# NULL unless all `names` have the form that subsetting a data frame gives: "7",
# "7.1" for a repeated row, or "NA" for a missing index.
parse_row_numbers <- function(names) {
  names <- as.character(names[!is.na(names)])
  are_numbers <- function(names) {
    all(grepl("^(0|[1-9][0-9]*|NA)([.][0-9]+)?$", names, perl = TRUE))
  }
  if (are_numbers(names[1]) && are_numbers(names)) {
    as.double(names[!startsWith(names, "NA")])
  }
}

are_increasing_numbers <- function(names) {
  !is.unsorted(parse_row_numbers(names))
}

has_small_number_names <- function(row_set) {
  classify_names(row_set) == name_kinds[["small_numbers"]]
}

# FALSE for a row set without names, or with small, increasing row numbers.
has_sample_names <- function(row_set) {
  !is.null(row_set$names) &&
    !(has_small_number_names(row_set) && are_increasing_numbers(row_set$names))
}

# Matches the names that data.frame(), as.data.frame() and readr generate.
is_default_column_name <- function(names) {
  is_default <- grepl("^(X|V|[.]{3})[0-9]+$", names)
  indices <- as.double(sub("^[^0-9]+", "", names[is_default]))
  replace(is_default, is_default, indices <= length(names) + 1)
}
