# The labels of variables: the `label` column of `variables`, as tables store it
# and as plots and printouts show it.

# A list by view of the `label` column of `data$variables`, or NULL.
get_user_labels <- function(data) {
  labels <- lapply(data[["variables"]], function(table) {
    if (!is.null(table[["label"]])) as_trimmed_text(table[["label"]])
  })
  if (any(lengths(labels) > 0)) labels
}

# `table` with a column `label` after `variable`: the user's label, or else the
# name. It has every variable of its views, and each first occurs in its view's
# order. `label_sets` is from get_user_labels(), and NULL adds no column.
add_label_column <- function(table, label_sets) {
  if (is.null(label_sets)) {
    return(table)
  }
  labels <- look_up_labels(
    list_table_variables(table), label_sets, table$view, table$variable,
    fill_missing_labels
  )
  list2DF(append(table, list(label = labels), match("variable", names(table))))
}

# A list by view of the distinct variables in `table`.
list_table_variables <- function(table) {
  lapply(split(table$variable, table$view), unique)
}

# `labels` is NULL, or has a string or NA for each of `names`.
fill_missing_labels <- function(names, labels) {
  indices <- which(!is.na(labels))
  replace(names, indices, labels[indices])
}

# The text that is shown for each of `names`, which are all of a view's
# variables. A label that is not unique is followed by the variable's name.
make_variable_labels <- function(names, labels) {
  text <- fill_missing_labels(shorten_lineages(names), labels)
  is_ambiguous <- text %in% text[duplicated(text)] & text != names
  text[is_ambiguous] <- paste0(text, " (", names, ")")[is_ambiguous]
  text
}

# The text that is shown for `variables`, each in one of `view_names`.
# `...` goes to look_up_labels().
get_variable_labels <- function(data, view_names, variables, ...) {
  look_up_labels(
    lapply(get_views(data), colnames), get_user_labels(data), view_names,
    variables, ...
  )
}

# `name_sets` and `label_sets` are lists by view of arguments of `make_labels`.
look_up_labels <- function(name_sets, label_sets, view_names, variables,
                           make_labels = make_variable_labels) {
  view_names <- rep_len(as.character(view_names), length(variables))
  for (view_name in unique(view_names)) {
    names <- name_sets[[view_name]]
    labels <- make_labels(names, label_sets[[view_name]])
    is_in_view <- view_names == view_name
    variables[is_in_view] <- labels[match(variables[is_in_view], names)]
  }
  variables
}

# As shorten_names(), but distinct `labels` stay distinct: those that would be
# equal are numbered.
shorten_labels <- function(labels, max_width = 32) {
  distinct <- unique(labels)
  shortened <- as.character(shorten_names(distinct, max_width))
  make.unique(shortened, " #")[match(labels, distinct)]
}
