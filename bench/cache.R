# Values that several benchmarks of a run share.

value_cache <- new.env()

# Evaluates `value` only the first time that the strings in `key` are requested.
get_cached <- function(key, value) {
  name <- paste(key, collapse = "/")
  if (!name %in% names(value_cache)) value_cache[[name]] <- value
  value_cache[[name]]
}
