# The class `cca_assessment`: its constructor, migration and methods.

# - `table` is tidy()'s table, and `overall` the same without subgroups.
# - `evaluation` is from make_nested_evaluation() or make_cohort_evaluation().
# - `provenance` is from get_fit_provenance().
# - `outcome` is NULL, or from assess_outcome().
# An assessment of format 1 has a `fingerprint` of its data instead of `overall`
# and `provenance`.
new_cca_assessment <- function(table, level, evaluation, overall, provenance,
                               fingerprint = NULL, outcome = NULL) {
  columns <- c(
    if (has_metrics(table)) "estimate" else c("pair", "correlation"),
    "conf_low", "conf_high", "samples"
  )
  is_format_1 <- !is.null(fingerprint)
  check_fields(
    "cca_assessment",
    table = has_columns(table, columns),
    level = is_number(level),
    evaluation = rlang::is_bool(evaluation$is_nested),
    overall = is_format_1 || has_columns(overall, columns),
    provenance = is_format_1 || is.double(provenance$correlations)
  )
  structure(
    table,
    class = c("cca_assessment", "data.frame"), level = level,
    evaluation = evaluation, overall = overall, provenance = provenance,
    fingerprint = fingerprint, outcome = outcome, format = current_format
  )
}

# Whether `assessment`, or its table, has `type = "outcome"`.
has_metrics <- function(assessment) {
  "metric" %in% names(assessment)
}

# `folds` is make_fold_summary()'s result for the outer folds.
make_nested_evaluation <- function(folds, is_tuned) {
  list(is_nested = TRUE, folds = folds, is_tuned = is_tuned)
}

# `group_count` is 0 for a cohort without groups.
make_cohort_evaluation <- function(sample_count, group_count) {
  list(
    is_nested = FALSE, sample_count = sample_count, group_count = group_count
  )
}

is_nested_assessment <- function(assessment) {
  attr(assessment, "evaluation")$is_nested
}

migrate_assessment <- function(assessment, format) {
  provenance <- attr(assessment, "provenance")
  if (!is.null(provenance)) {
    provenance <- rename_fields(provenance, selection = "choice")
  }
  if (!is.null(provenance$selection)) {
    provenance$selection <- rename_fields(
      provenance$selection,
      pair_count = "pairs"
    )
  }
  new_cca_assessment(
    as_plain_table(assessment), attr(assessment, "level"),
    parse_evaluation(attr(assessment, "description")),
    attr(assessment, "overall"), provenance, attr(assessment, "fingerprint")
  )
}

# Recovers an assessment's `evaluation` from the `sentences` of format 1 or 2.
parse_evaluation <- function(sentences) {
  if (grepl("independent cohort", sentences, fixed = TRUE)) {
    make_cohort_evaluation(
      extract_count(sentences, "of (\\d+) samples"),
      extract_count(sentences, "in (\\d+) groups")
    )
  } else {
    make_nested_evaluation(
      parse_fold_summary(sentences),
      is_tuned = grepl("search repeated", sentences, fixed = TRUE)
    )
  }
}

# Drops the class and attributes, without the dispatch that `[` would cause.
as_plain_table <- function(assessment) {
  list2DF(lapply(assessment, identity))
}

#' @rdname autoplot.cca_assessment
#' @export
tidy.cca_assessment <- function(x,
                                type = c(
                                  "intervals", "roc", "confusion", "predictions"
                                ),
                                ...) {
  x <- upgrade_result(x)
  check_dots_empty(...)
  make_assessment_table(x, check_choice(type, assessment_types), current_env())
}

assessment_types <- c("intervals", "roc", "confusion", "predictions")

make_assessment_table <- function(assessment, type, call) {
  if (type == "intervals") {
    return(as_plain_table(assessment))
  }
  predictions <- get_predictions(assessment, type, call)
  switch(type,
    roc = make_roc_table(predictions, call),
    confusion =
      bind_subgroup_tables(predictions, predictions$subgroup, list_confusions),
    predictions = list_predictions(predictions)
  )
}

#' @rdname autoplot.cca_assessment
#' @export
summary.cca_assessment <- function(object, ...) {
  object <- upgrade_result(object)
  check_dots_empty(...)
  object
}

#' @export
`[.cca_assessment` <- function(x, ...) {
  x <- upgrade_result(x)
  tidy(x)[...]
}

#' @export
print.cca_assessment <- function(x, ...) {
  x <- upgrade_result(x)
  sentences <- c("<cca_assessment>", describe_assessment(x))
  print_lines(paste(sentences, collapse = " "))
  print_table(tidy(x))
  outcome <- attr(x, "outcome")
  if (!is.null(outcome) && !has_metrics(x)) {
    print_lines("Prediction of the outcome:")
    print_table(outcome$table)
  }
  if (!is.null(outcome$confusion)) print(round(outcome$confusion, 1))
  invisible(x)
}

format_assessment_kind <- function(assessment) {
  kind <- if (is_nested_assessment(assessment)) "Nested" else "Cohort"
  paste(kind, if (has_metrics(assessment)) "estimate" else "correlation")
}

describe_assessment <- function(assessment, noun = NULL) {
  noun <- noun %||% if (has_metrics(assessment)) "estimates" else "correlations"
  c(
    describe_evaluation(attr(assessment, "evaluation"), noun),
    paste0("The confidence level is ", 100 * attr(assessment, "level"), "%.")
  )
}

# `noun` is a plural for what was estimated.
describe_evaluation <- function(evaluation, noun = "correlations") {
  if (!evaluation$is_nested) {
    return(paste0(
      sub("(.)", "\\U\\1", noun, perl = TRUE), " in an independent cohort of ",
      evaluation$sample_count, " samples",
      if (evaluation$group_count > 0) {
        paste(" in", evaluation$group_count, "groups")
      },
      "."
    ))
  }
  paste0(
    "Nested ", noun, " from ", format_folds(evaluation$folds),
    if (evaluation$is_tuned) {
      ", with the whole search repeated inside each."
    } else {
      ". They are valid only if the penalty was not chosen from these data."
    }
  )
}
