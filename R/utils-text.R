# Converts user input to text and to factors.

# Escapes bytes that are invalid in UTF-8, as in "<e9>".
as_valid_utf8 <- function(text) {
  iconv(enc2utf8(text), "UTF-8", "UTF-8", sub = "byte")
}

# Empty strings become NA.
as_trimmed_text <- function(values) {
  values <- as.character(values)
  distinct <- unique(values)
  text <- trimws(as_valid_utf8(distinct), whitespace = "[\\h\\v]")
  replace(text, text %in% "", NA)[match(values, distinct)]
}

# As as.character(), but formats 100000 without an exponent.
as_label <- function(values) {
  is_bare_double <- is.double(values) && !is.object(values)
  # Adding 0 turns the -0 that round() can return into 0.
  text <- if (is_bare_double) {
    sprintf("%.16g", values + 0)
  } else {
    as.character(values)
  }
  replace(text, is.na(values), NA)
}

# A factor whose levels are in the same order in every locale.
as_categories <- function(labels) {
  text <- as_trimmed_text(as_label(labels))
  indices <- order(if (is.character(labels)) text else labels, method = "radix")
  factor(text, unique(text[indices]))
}

# A factor whose levels are in order of first appearance.
as_factor_in_order <- function(labels) {
  factor(labels, unique(labels))
}

# One label per row from a list of `columns`, or NA if any of them is missing.
join_labels <- function(columns) {
  labels <- lapply(unname(as.list(columns)), as_label)
  if (length(labels) == 1) {
    return(labels[[1]])
  }
  labels <- lapply(labels, as_trimmed_text)
  is_missing <- Reduce(`|`, lapply(labels, is.na))
  replace(do.call(paste, c(labels, sep = "_")), is_missing, NA)
}
