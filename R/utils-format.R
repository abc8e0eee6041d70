# Formats values for printouts and messages.

print_lines <- function(...) {
  writeLines(strwrap(c(...), width = min(getOption("width"), 80), exdent = 2))
}

# `columns` is a named list. Doubles get three decimals, and NULL is dropped.
format_columns <- function(columns) {
  list2DF(lapply(Filter(Negate(is.null), columns), function(column) {
    if (is.double(column)) sprintf("%.3f", column) else column
  }))
}

print_table <- function(columns) {
  cat("\n")
  print(format_columns(columns), row.names = FALSE)
  cat("\n")
}

format_count <- function(count, noun) {
  as.character(cli::pluralize("{count} {noun}{cli::qty(count)}{?s}"))
}

# Joins `values` as in "a, b and c".
format_list <- function(values, conjunction = "and") {
  last <- paste0(" ", conjunction, " ")
  as.character(cli::ansi_collapse(values, last = last))
}

# The first `max_count` values, and the number of others out of `total_count`.
format_truncated_list <- function(values, max_count = 5, conjunction = "and",
                                  quote = "\"", total_count = length(values)) {
  shown <- as.character(utils::head(values, max_count))
  if (nzchar(quote)) shown <- encodeString(shown, quote = quote)
  omitted_count <- total_count - length(shown)
  format_list(
    c(shown, if (omitted_count > 0) paste(omitted_count, "more")), conjunction
  )
}

# Removes the middle of long names, which often differ only in a suffix.
shorten_names <- function(names, max_width = 32) {
  names <- gsub("[[:cntrl:]]", " ", names)
  widths <- nchar(names)
  suffix_width <- max_width %/% 4
  ifelse(widths > max_width, paste0(
    substr(names, 1, max_width - suffix_width - 3), "...",
    substring(names, widths - suffix_width + 1)
  ), names)
}

format_size <- function(bytes) {
  format(structure(bytes, class = "object_size"), "auto", standard = "SI")
}

format_duration <- function(seconds) {
  sizes <- c(second = 1, minute = 60, hour = 3600, day = 86400)
  size <- sizes[max(1, findInterval(seconds, 2 * sizes))]
  format_count(ceiling(seconds / size), names(size))
}

capitalise_first_letter <- function(text) {
  paste0(toupper(substr(text, 1, 1)), substring(text, 2))
}

# The column and row of the first TRUE in the logical matrix `flags`.
format_first_cell <- function(flags) {
  cell <- arrayInd(which.max(flags), dim(flags))
  format_label <- function(margin) {
    names <- dimnames(flags)[[margin]]
    index <- cell[margin]
    if (is.null(names)) index else format_truncated_list(names[index])
  }
  paste0("column ", format_label(2), ", row ", format_label(1))
}
