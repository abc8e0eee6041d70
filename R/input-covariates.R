# Reads `covariates`: a table, a vector, a formula, or names of columns of the
# sample sheet.

# Adds the matrix `covariates` and their `covariate_layout` to `aligned`. For
# new samples, `data` is the training data.
add_covariates <- function(aligned, covariates, data, arg, call) {
  table <- if (!is.null(data)) {
    read_new_covariates(covariates, aligned, data, arg, call)
  } else if (rlang::is_formula(covariates)) {
    read_formula_covariates(covariates, aligned, call)
  } else if (!is.null(covariates)) {
    read_table_covariates(covariates, aligned, arg, call)
  }
  aligned$covariates <- table$values %||%
    matrix(0, length(aligned$source$kept), 0)
  aligned["covariate_layout"] <- list(table$layout)
  aligned
}

read_table_covariates <- function(covariates, aligned, arg, call) {
  # A column of names that matches no sample would be dropped in silence, unless
  # it is compared with other names or the user ignores names.
  find_names <- function(table, source) {
    if (has_sample_names(source) || aligned$settings$rows == "position") {
      guess_sheet_names(table, source, find_numeric_columns(table$cells))
    }
  }
  table <- read_covariate_cells(
    covariates, aligned, arg, call, NULL, find_names
  )
  columns <- as.list(table$cells)[!names(table$cells) %in% table$name_columns]
  levels <- Map(function(column, name) {
    find_covariate_levels(column, aligned$groups, name, arg, call)
  }, columns, names(columns))
  table <- encode_table(
    table, NULL, call, Filter(length, levels), make_level_indices
  )
  if (length(table$layout$levels) > 0) {
    table$layout$factor_levels <- table$layout$levels
  }
  table
}

# read_per_sample()'s result, with the names of the rows of `aligned`.
read_covariate_cells <- function(covariates, aligned, ...) {
  table <- read_per_sample(covariates, aligned, ...)
  table["names"] <- list(aligned$source$names[aligned$source$kept])
  table
}

find_numeric_columns <- function(frame) {
  names(Filter(Negate(is_text), as.list(frame)))
}

# The levels of a categorical covariate, or NULL for a number.
find_covariate_levels <- function(column, groups, name, arg, call) {
  if (!is_vector(column)) {
    return(NULL)
  }
  if (!is_text(column)) {
    return(find_code_levels(column, groups))
  }
  levels <- get_text_levels(column)
  text <- as_trimmed_text(column)
  if (!is_small_level_count(length(levels), column)) {
    has_measurements <- any(is_number_like(levels)) &&
      !all(grepl("^[0-9]+$", levels)) && !are_dates(levels)
    if (has_measurements) abort_not_numeric(column, name, arg, call)
    check_not_sample_names(text, name, arg, call)
  }
  levels
}

# A few whole numbers that each occur in several independent samples are codes,
# such as sites. For two codes, categories and a number are the same adjustment.
find_code_levels <- function(column, groups) {
  codes <- if (is.numeric(column) && !is.object(column)) sort(unique(column))
  if (!length(codes) %in% 3:max_code_count ||
    !rlang::is_integerish(codes, finite = TRUE)) {
    return(NULL)
  }
  is_independent <- !is.na(column)
  if (!is.null(groups)) {
    is_independent <- is_independent & !duplicated(paste(groups, column))
  }
  if (sum(is_independent) >= 3 * length(codes)) as_label(codes)
}

# Returns the `values` of the covariates of `data`, apart from sequencing
# depths.
read_new_covariates <- function(covariates, aligned, data, arg, call) {
  layout <- data$covariate_layout
  names <- colnames(data$covariates)
  if (is.matrix(covariates) && length(names) > 0 &&
    all(names %in% colnames(covariates))) {
    # These are encoded already, as in a `cca_data` object.
    layout <- list(columns = names, has_column_names = TRUE)
  } else {
    covariates <- check_new_covariates(covariates, aligned, layout, arg, call)
    names <- setdiff(names, get_depth_names(data))
  }
  if (is.null(covariates)) {
    return(NULL)
  }
  table <- read_covariate_cells(
    covariates, aligned, arg, call, layout,
    function(table, source) guess_sheet_names(table, source, layout$columns)
  )
  if (!is.null(layout$terms)) {
    frame <- select_columns(table, layout, call)
    check_covariates_present(layout$columns, names(frame), arg, call)
    return(evaluate_formula(frame, layout, arg, call))
  }
  values <- encode_table(
    table, layout, call,
    encode_factor = make_level_indices
  )$values
  check_covariates_present(names, colnames(values), arg, call)
  check_level_indices(values, data, arg, call)
  list(values = values[, names, drop = FALSE])
}

# Without `covariates`, returns the names of the fit's if the sheet has them.
check_new_covariates <- function(covariates, aligned, layout, arg, call) {
  if (is.null(layout) && !is.null(covariates)) {
    abort_ccalab(
      "argument", "{.arg {arg}} must be {.code NULL}, since the fit has no
      covariates.", call
    )
  }
  if (is.null(layout) || !is.null(covariates)) {
    return(covariates)
  }
  if (!any(is_sheet_column(layout$columns, aligned))) {
    abort_ccalab("argument", c(
      "{.arg {arg}} is required, since the fit is adjusted for
       {format_truncated_list(layout$columns)}.",
      i = if (layout$has_column_names) {
        "A sample sheet of the new samples can supply them instead."
      }
    ), call)
  }
  layout$columns
}

check_covariates_present <- function(expected_names, names, arg, call) {
  absent_names <- setdiff(expected_names, names)
  if (length(absent_names) > 0) {
    abort_ccalab(
      "columns", "{length(absent_names)} covariate{?s} of the fit {?is/are}
      absent from {.arg {arg}}: {format_truncated_list(absent_names)}.", call
    )
  }
}
