# Evaluates a formula of covariates on the sample sheet.
#
# Its layout has the sheet's `columns` that it uses, which of those are
# `numeric_columns`, its `terms`, the `levels` of its categorical variables, and
# any `pooled_terms`, whose value in one row depends on the other rows. A term
# of only categorical variables is a factor, with its `factor_levels`.

read_formula_covariates <- function(formula, aligned, call) {
  formula <- check_formula(formula, aligned, call)
  columns <- all.vars(formula)
  if (length(columns) == 0) {
    return(NULL)
  }
  if ("." %in% columns) columns <- union(list_sheet_variables(aligned), columns)
  columns <- setdiff(columns, ".")
  frame <- select_sheet_columns(columns, aligned, "covariates", call)
  # Simplifying expands a dot, and drops the columns that are subtracted from
  # it.
  formula <- stats::formula(
    stats::terms(formula, data = frame, simplify = TRUE)
  )
  terms <- stats::terms(formula)
  columns <- all.vars(terms)
  layout <- list(
    columns = columns, has_column_names = TRUE, terms = terms,
    numeric_columns = find_numeric_columns(frame[columns])
  )
  evaluate_formula(frame[columns], layout, "covariates", call)
}

# The columns of the sheet, except those that name the samples.
list_sheet_variables <- function(aligned) {
  names <- normalise_name(aligned$source$names[aligned$source$kept])
  sheet <- Filter(function(column) {
    !identical(normalise_name(as_label(column)), names)
  }, as.list(aligned$samples))
  setdiff(names(sheet), unlist(aligned$settings$id))
}

# Returns `formula` with the values of its constants, such as a spline's knots,
# and without its environment, which saving a result would otherwise include.
check_formula <- function(formula, aligned, call) {
  if (length(formula) != 2 || any(c("|", "offset") %in% all.names(formula))) {
    abort_ccalab("argument", c(
      "{.arg covariates} must be a one-sided formula of fixed effects, not
       {.code {rlang::expr_text(formula)}}.",
      i = "Write it as in {.code ~ age + site}. Repeated samples are declared
           with {.arg groups}."
    ), call)
  }
  terms <- with_formula_errors(
    stats::terms(formula, allowDotAsName = TRUE), "covariates", call
  )
  # A name is a constant only in a term that also has a column of the sheet.
  name_sets <- lapply(as.list(attr(terms, "variables"))[-1], all.vars)
  has_column <- function(names) any(names %in% names(aligned$samples))
  names <- setdiff(
    unlist(name_sets),
    c(names(aligned$samples), unlist(Filter(Negate(has_column), name_sets)))
  )
  row_count <- aligned$source$row_count
  constants <- Filter(
    function(value) is_vector(value) && length(value) < row_count,
    mget(
      as.character(names), environment(formula),
      ifnotfound = list(NULL), inherits = TRUE
    )
  )
  stats::as.formula(
    do.call(substitute, list(as.call(as.list(formula)), constants)),
    globalenv()
  )
}

# Returns the covariates of `frame` as `values`. For training data, whose
# `layout` has no `levels` yet, it also completes that.
evaluate_formula <- function(frame, layout, arg, call) {
  for (name in intersect(layout$numeric_columns, get_text_columns(frame))) {
    frame[[name]] <- read_column(frame[[name]], FALSE, name, arg, call)
  }
  model <- with_formula_errors(
    stats::model.frame(layout$terms, frame, na.action = stats::na.pass),
    arg, call
  )
  if (is.null(layout$levels)) {
    # These terms also record what was learnt, such as the knots of a spline.
    layout$terms <- stats::terms(model)
    layout$levels <- find_term_levels(model, call)
    layout$pooled_terms <- find_pooled_terms(model, frame)
    check_no_false_term(model, call)
  } else if (length(layout$pooled_terms) > 0) {
    abort_ccalab("covariates", c(
      "The term {.code {layout$pooled_terms[1]}} of the fit's formula depends on
       all samples together, so it would mean something else for new ones.",
      i = "Compute it as a column of {.arg samples}, and refit."
    ), call)
  }
  encode_terms(model, layout, arg, call)
}

find_term_levels <- function(model, call) {
  columns <- as.list(model)[get_text_columns(model)]
  Map(function(column, name) {
    check_not_sample_names(as_trimmed_text(column), name, "covariates", call)
    levels <- get_text_levels(column)
    inform_if_similar_levels(levels, "covariates")
    levels
  }, columns, names(columns))
}

# The terms of `model`, such as `age > median(age)`, that change when a row of
# `frame` is evaluated alone.
find_pooled_terms <- function(model, frame) {
  terms <- as.list(attr(stats::terms(model), "predvars"))[-1]
  rows <- get_evenly_spaced_indices(nrow(frame), 10)
  is_pooled <- function(term, values) {
    is.call(term) && !all(vapply(rows, function(row) {
      alone <- tryCatch(
        suppressWarnings(eval(term, frame[row, , drop = FALSE], globalenv())),
        error = function(error) NA
      )
      together <- if (is.matrix(values)) values[row, ] else values[row]
      anyNA(together) || isTRUE(
        all.equal(as.vector(alone), as.vector(together))
      )
    }, NA))
  }
  names(model)[unlist(Map(is_pooled, terms, model))]
}

# A comparison that no sample satisfies is a misspelt level, or a code where the
# column has labels, and would adjust for nothing.
check_no_false_term <- function(model, call) {
  is_false <- vapply(model, function(values) {
    is.logical(values) && !any(values, na.rm = TRUE)
  }, NA) & grepl("==|%in%", names(model))
  if (any(is_false)) {
    abort_ccalab("covariates", c(
      "The term {.code {names(model)[is_false][1]}} of {.arg covariates} is
       {.code FALSE} for every sample.",
      i = "Compare the column with one of its values, or remove the term."
    ), call)
  }
}

with_formula_errors <- function(code, arg, call) {
  tryCatch(code, error = function(error) {
    abort_ccalab("covariates", c(
      "{.arg {arg}} cannot be computed from the formula.",
      x = "{conditionMessage(error)}",
      i = "Name the package of any function that is not attached, as in
           {.code splines::ns(age, 3)}."
    ), call)
  })
}
