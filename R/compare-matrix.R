# What the matrix classes `cca_overlap` and `cca_distance` share. Their fields
# are attributes, so they index and compute like any other matrix.

new_matrix_result <- function(values, class, ...) {
  structure(
    as_plain_matrix(values), ...,
    format = current_format, class = c(class, "matrix", "array")
  )
}

# Drops every attribute except `dim` and `dimnames`.
as_plain_matrix <- function(values) {
  array(values, dim(values), dimnames(values))
}

print_matrix_result <- function(result, description, digits) {
  print_lines(paste0("<", class(result)[1], "> ", description), "")
  print(round(as_plain_matrix(result), digits))
  invisible(result)
}
