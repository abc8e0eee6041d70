# Reads the `positions` argument, and joins it to the weights of fits.

# For each view that has positions, a data frame of `variable`, `chromosome`
# without any "chr" prefix, and `position`.
read_positions <- function(positions, view_names, call) {
  tables <- as_per_view_list(positions, view_names, "positions", call)
  tables <- Filter(Negate(is.null), tables)
  if (length(tables) == 0 || !all(vapply(tables, is.data.frame, NA))) {
    abort_argument(
      positions, "positions", "a data frame, or a list of them named by view",
      call
    )
  }
  Map(function(table, view_name) {
    columns <- get_position_columns(table, view_name, call)
    position <- read_column(
      columns$position, FALSE, "position", "positions", call
    )
    chromosome <- sub(
      "^chr(omosome)?[ _]?", "", as_trimmed_text(columns$chromosome),
      ignore.case = TRUE
    )
    position[is.na(chromosome) | !is.finite(position)] <- NA
    data.frame(variable = as_label(columns$variable), chromosome, position)
  }, tables, names(tables))
}

# The same from the `variables` of `fit`.
read_fit_positions <- function(fit, call) {
  tables <- get_position_tables(fit)
  if (length(tables) == 0) {
    abort_ccalab("argument", c(
      "{.arg positions} is required, since the fit's {.arg variables} have no
       columns {.val chromosome} and {.val position}.",
      i = "Pass a data frame, or a list of them named by view."
    ), call)
  }
  read_positions(tables, fit$data$view_names, call)
}

# The tables in the `variables` of `fit` that have positions.
get_position_tables <- function(fit) {
  Filter(function(table) {
    !is.null(table) && !anyNA(find_position_columns(table))
  }, fit$data[["variables"]])
}

# Matches each column by its exact name, or else by a unique prefix. `variable`
# defaults to the first column.
find_position_columns <- function(table) {
  patterns <- c(variable = "^var", chromosome = "^chr", position = "^pos")
  indices <- vapply(names(patterns), function(name) {
    matches <- grep(patterns[[name]], names(table), ignore.case = TRUE)
    match(name, names(table), if (length(matches) == 1) matches else NA)
  }, 0L)
  if (is.na(indices[1]) && !1 %in% indices) indices[1] <- 1L
  indices
}

get_position_columns <- function(table, view_name, call) {
  indices <- find_position_columns(table)
  if (anyNA(indices)) {
    abort_ccalab("annotation", c(
      "{.arg positions} has no {.val {names(which(is.na(indices)))}} column{?s}
       for view {.val {view_name}}.",
      i = "Its columns are {format_truncated_list(names(table))}."
    ), call)
  }
  stats::setNames(as.list(table)[indices], names(indices))
}

# The row of each of `variables` in a `table` from read_positions(), or NA.
match_positions <- function(variables, table, call) {
  match_variables(
    variables, table$variable, paste(table$chromosome, table$position),
    "positions", call
  )
}

# A row for each variable and pair of `fit`, in the views that have `positions`.
locate_weights <- function(fit, fit_name, pair_indices, positions, call) {
  pair_indices <- pair_indices[pair_indices <= count_pairs(fit)]
  do.call(rbind, lapply(names(positions), function(view_name) {
    table <- positions[[view_name]]
    weights <- fit$weights[[view_name]][, pair_indices, drop = FALSE]
    indices <- match_positions(rownames(weights), table, call)[row(weights)]
    list2DF(list(
      fit = rep(fit_name, length(weights)),
      view = rep(factor(view_name, names(positions)), length(weights)),
      variable = rownames(weights)[row(weights)],
      pair = pair_indices[col(weights)], weight = c(weights),
      chromosome = table$chromosome[indices], position = table$position[indices]
    ))
  }))
}

# `weights` are from locate_weights(). NULL if every variable has a position.
format_missing_positions <- function(weights) {
  weights <- weights[is.na(weights$position), ]
  if (nrow(weights) == 0) {
    return(NULL)
  }
  counts <- vapply(split(weights, weights$view, drop = TRUE), function(rows) {
    sprintf(
      "%s of %s (%d with non-zero weight)",
      format_count(length(unique(rows$variable)), "variable"), rows$view[1],
      length(unique(rows$variable[rows$weight != 0]))
    )
  }, "")
  format_list(counts)
}
