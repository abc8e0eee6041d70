# Reads an outcome, which becomes the last view: an indicator column for each
# class, or one column of numbers.
#
# Its layout has the `classes`, or NULL, whether it `is_ordered`, and the
# `sheet_columns` that it was read from, or NULL.

# Adds `outcome` to `aligned` as one column of numbers or class indices, so that
# rows can be dropped before encode_outcome().
add_outcome <- function(aligned, outcome, call) {
  read <- read_outcome_values(outcome, aligned, "outcome", call)
  values <- read$values
  if (!is.numeric(values) || count_distinct_values(cbind(values)) <= 2) {
    values <- as_categories(values)
    inform_if_similar_levels(levels(values), "outcome")
  }
  aligned$outcome <- make_outcome_column(
    values, get_sample_names(aligned), read$title %||% "outcome"
  )
  aligned$view_names <- c(aligned$view_names, "outcome")
  aligned$layouts$outcome <- list(
    classes = levels(values), is_ordered = is.ordered(read$values),
    has_column_names = !is.factor(values),
    sheet_columns = if (is_column_selection(outcome, aligned)) outcome
  )
  aligned
}

# As read_sample_values(), for the types that an outcome can have.
read_outcome_values <- function(outcome, aligned, arg, call) {
  read <- read_sample_values(outcome, aligned, arg, call)
  values <- read$values
  if (!is.numeric(values) && !is.logical(values) && !is_text(values)) {
    abort_argument(values, arg, "classes or numbers", call)
  }
  if (is.numeric(values) && any(is.infinite(values))) {
    abort_ccalab(
      "outcome", "{.arg {arg}} has {sum(is.infinite(values))} infinite
      value{?s}.", call
    )
  }
  if (is_text(values)) read$values <- read_outcome_text(values, arg, call)
  read
}

# What R and spreadsheets write for a missing value.
missing_value_pattern <- "^(NA|NaN|#?N/A|n/a|NULL|[.])$"

read_outcome_text <- function(values, arg, call) {
  text <- as_trimmed_text(values)
  values[grepl(missing_value_pattern, text)] <- NA
  classes <- setdiff(text[!is.na(values)], NA)
  if (is.character(values) && length(classes) > 2 &&
    all(is_number_like(classes)) && any(grepl("[0-9][.,][0-9]", classes))) {
    abort_ccalab("text", c(
      "{.arg {arg}} has numbers as text: {format_truncated_list(classes, 3)}.",
      i = "Convert them to numbers, or with {.fn factor} if they are classes."
    ), call)
  }
  values
}

# Replaces class indices by indicators of the classes that remain in `data`.
encode_outcome <- function(data, call) {
  classes <- data$layouts$outcome$classes
  values <- data$outcome[, 1]
  distinct_count <- count_distinct_values(data$outcome)
  if (distinct_count < 2) {
    abort_ccalab(
      "outcome", "{.arg outcome} must vary, and has {distinct_count} distinct
      value{?s} in {length(values)} sample{?s}.", call
    )
  }
  if (data$settings$within) check_varies_within_groups(values, data, call)
  if (is.null(classes)) {
    return(data)
  }
  values <- factor(classes[values], classes[sort(unique(values))])
  check_class_sizes(values, data, call)
  data$layouts$outcome$classes <- levels(values)
  data$outcome <- make_class_indicators(values, get_sample_names(data))
  data
}

make_outcome_column <- function(values, sample_names, column_name) {
  matrix(as.double(values), dimnames = list(sample_names, column_name))
}

make_class_indicators <- function(classes, sample_names) {
  indicators <- outer(as.integer(classes), seq_len(nlevels(classes)), "==") + 0
  dimnames(indicators) <- list(sample_names, levels(classes))
  indicators
}

check_varies_within_groups <- function(values, data, call) {
  is_known <- !is.na(values)
  distinct <- unique(cbind(data$groups, values)[is_known, , drop = FALSE])
  if (!anyDuplicated(distinct[, 1])) {
    abort_ccalab("outcome", c(
      "{.arg outcome} is constant within each of the {nlevels(data$groups)}
       groups, so {.code within = TRUE} would remove it.",
      i = "Set {.code within = FALSE}."
    ), call)
  }
}

# A class in one unit would be either trained on or held out, but never both.
check_class_sizes <- function(classes, data, call) {
  is_first <- !duplicated(cbind(classes, get_unit_indices(data)))
  counts <- tabulate(classes[is_first], nlevels(classes))
  rare <- levels(classes)[counts < 2]
  if (length(rare) > 0) {
    abort_ccalab("outcome", c(
      "{.arg outcome} has {length(rare)} class{?es} with only one
       {get_unit_noun(data)}: {format_truncated_list(rare)}.",
      i = "A class needs at least 2. Merge rare classes, or remove their
           samples.",
      i = if (length(rare) > nlevels(classes) / 2) {
        "If the outcome is a number that was read as text, convert it."
      }
    ), call)
  }
  rare <- levels(classes)[counts < 5 & counts < max(counts) / 2]
  if (length(rare) > 0) {
    inform_ccalab("outcome", c(
      "{.arg outcome} has {length(rare)} class{?es} with fewer than 5
       {get_unit_noun(data)}s: {format_truncated_list(rare)}.",
      i = "Every class counts equally, so one that cannot be learnt makes all
           probabilities less confident. Consider merging it with another."
    ))
  }
}

# The names of the classes, or NULL for a numeric outcome or none.
get_outcome_classes <- function(data) {
  data$layouts[["outcome"]]$classes
}

# The outcome of `data` as a factor or as numbers.
get_outcome_values <- function(data) {
  decode_outcome(data$outcome, get_outcome_classes(data))
}

# `values` has a column of numbers, or a column of scores for each of `classes`.
decode_outcome <- function(values, classes) {
  if (is.null(classes)) {
    return(stats::setNames(values[, 1], rownames(values)))
  }
  indices <- max.col(values, ties.method = "first")
  stats::setNames(factor(classes[indices], classes), rownames(values))
}

# The number of pairs in which the outcome of `data` can take part.
get_outcome_rank <- function(data) {
  max(1L, ncol(data$outcome) - 1L)
}
