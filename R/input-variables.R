# Reads `variables`, and looks up annotations of variables by name.

# Returns a list by view of data frames with a row for each of the view's
# columns, or NULL for a view without one. The user's `variables` take
# precedence over the columns that `contents` bring from their containers.
read_variables <- function(variables, contents, aligned, call) {
  is_shared <- !rlang::is_bare_list(variables)
  variables <- as_per_view_list(
    variables, aligned$view_names, "variables", call
  )
  view_names <- get_view_names(aligned)
  supplied <- lapply(view_names, function(view_name) {
    names <- colnames(aligned[[view_name]])
    arg <- if (is_shared) "variables" else paste0("variables$", view_name)
    own <- match_variable_table(variables[[view_name]], names, arg, call)
    if (!is_shared && !is.null(variables[[view_name]]) && is.null(own)) {
      abort_no_matching_variable(arg, names, call)
    }
    own
  })
  if (!is.null(variables[[1]]) && all(lengths(supplied) == 0)) {
    names <- unlist(lapply(get_views(aligned), colnames))
    abort_no_matching_variable("variables", names, call)
  }
  tables <- lapply(view_names, function(view_name) {
    inherited <- match_variable_table(
      contents[[view_name]]$variables, colnames(aligned[[view_name]]),
      view_name, call
    )
    columns <- c(supplied[[view_name]], inherited)
    if (length(columns) > 0) list2DF(columns[!duplicated(names(columns))])
  })
  if (any(lengths(tables) > 0)) tables
}

# A list of `variable`, which is `names`, and the other columns of `table` in
# that order. NULL if it has none of them.
match_variable_table <- function(table, names, arg, call) {
  if (is.null(table)) {
    return(NULL)
  }
  if (length(dim(table)) != 2) {
    abort_argument(table, arg, "a data frame with a row per variable", call)
  }
  table <- open_table(table, arg, call)
  columns <- Filter(is_vector, as.list(as.data.frame(table$cells)))
  is_standard <- tolower(names(columns)) %in% standard_variable_columns &
    !duplicated(tolower(names(columns)))
  names(columns)[is_standard] <- tolower(names(columns)[is_standard])
  keys <- if ("variable" %in% names(columns)) {
    columns["variable"]
  } else {
    c(
      columns[seq_along(columns) == 1], list(table$names),
      Filter(is_text, columns)
    )
  }
  counts <- vapply(keys, function(key) {
    sum(make.names(names) %in% make.names(as_trimmed_text(as_label(key))))
  }, 0L)
  if (max(counts) == 0) {
    return(NULL)
  }
  index <- which.max(counts)
  columns <- columns[names(columns) != names(keys)[index]]
  key <- as_label(keys[[index]])
  rows <- match_variables(names, key, list2DF(columns, length(key)), arg, call)
  c(list(variable = names), lapply(columns, `[`, rows))
}

standard_variable_columns <- c(
  "variable", "label", "set", "chromosome", "position"
)

# The indices of `variables` in the user's `names`. Either may have passed
# through make.names() when it was read from a file. A name may be duplicated
# only with equal `values`.
match_variables <- function(variables, names, values, arg, call) {
  names <- as_trimmed_text(names)
  indices <- match(variables, names)
  if (anyNA(indices)) {
    is_unavailable <- is.na(names) | seq_along(names) %in% indices
    syntactic <- replace(make.names(names), is_unavailable, NA)
    is_unmatched <- is.na(indices)
    indices[is_unmatched] <-
      match(make.names(variables[is_unmatched]), syntactic)
  }
  if (anyDuplicated(names)) {
    distinct <- names[!duplicated(data.frame(names, values, row.names = NULL))]
    matched <- names[indices[!is.na(indices)]]
    conflicting <- intersect(distinct[duplicated(distinct)], matched)
    if (length(conflicting) > 0) {
      abort_ccalab("annotation", c(
        "{.arg {arg}} has conflicting values for
         {format_truncated_list(conflicting)}.",
        i = "Supply one value per variable."
      ), call)
    }
  }
  indices
}

abort_no_matching_variable <- function(arg, variables, call) {
  abort_ccalab("annotation", c(
    "{.arg {arg}} has a value for none of the variables.",
    i = "Their names are {format_truncated_list(variables, 3)}."
  ), call)
}
