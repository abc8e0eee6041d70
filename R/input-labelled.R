# Decodes the labelled columns that haven reads from SPSS, Stata and SAS files.
# It reads only their attributes, so haven need not be loaded.

# Whether the column `name` of new data is numeric in the training `layout`.
is_numeric_in_layout <- function(name, layout) {
  if (isFALSE(layout$has_column_names)) {
    return(length(layout$levels) == 0)
  }
  name %in% (
    layout$numeric_columns %||% setdiff(layout$columns, names(layout$levels))
  )
}

# Declared missing codes become NA. Returns a factor if every other code has a
# label, unless the column `is_numeric`.
decode_labelled <- function(column, is_numeric) {
  fields <- attributes(column)
  codes <- as.vector(unclass(column))
  is_missing <- codes %in% fields[["na_values"]]
  if (!is.null(fields[["na_range"]])) {
    range <- fields[["na_range"]]
    is_missing <- is_missing | (codes >= range[1] & codes <= range[2])
  }
  codes[which(is_missing)] <- NA
  labels <- fields[["labels"]][!is.na(fields[["labels"]])]
  if (is_numeric || length(labels) == 0 || !all(codes %in% c(labels, NA))) {
    return(codes)
  }
  droplevels(factor(codes, labels, make.unique(names(labels))))
}
