# Reads the outcome of new samples, in the layout of the training outcome.

# Adds `outcome` to the `new` samples of a fit to `data`. `missing` is the
# action for missing values. Without `outcome`, the sample sheet supplies it if
# it has the columns that the training outcome came from.
add_new_outcome <- function(new, outcome, data, missing, call) {
  columns <- data$layouts$outcome$sheet_columns
  if (is.null(outcome) && all(is_sheet_column(columns, new))) outcome <- columns
  if (is.null(outcome)) {
    return(new)
  }
  values <- read_outcome_values(outcome, new, "new_outcome", call)$values
  classes <- get_outcome_classes(data)
  sample_names <- get_sample_names(new)
  if (!is.null(classes)) {
    values <- match_classes(as_categories(values), classes, call)
  } else if (!is.numeric(values)) {
    abort_argument(values, "new_outcome", "numbers, as in the fit", call)
  }
  if (anyNA(values) && missing == "error") {
    is_missing <- is.na(make_outcome_column(values, sample_names, "outcome"))
    abort_missing_values(is_missing, sum(is_missing), "new_outcome", call)
  }
  new$outcome <- if (is.null(classes)) {
    make_outcome_column(values, sample_names, colnames(data$outcome))
  } else {
    make_class_indicators(values, sample_names)
  }
  new$view_names <- c(new$view_names, "outcome")
  if (missing == "drop") subset_samples(new, which(!is.na(values))) else new
}

match_classes <- function(values, classes, call) {
  indices <- match_ignoring_case(levels(values), classes)
  if (anyNA(indices)) {
    abort_ccalab("outcome", c(
      "{.arg new_outcome} has {sum(is.na(indices))} class{?es} that the fit
       lacks: {format_truncated_list(levels(values)[is.na(indices)])}.",
      i = "The fit's classes are {format_truncated_list(classes, 10)}."
    ), call)
  }
  factor(classes[indices[values]], classes)
}
