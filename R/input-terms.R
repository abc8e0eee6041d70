# Converts the model frame of a formula of covariates to numbers.

# Returns the matrix `values`, and `layout` with its `factor_levels`. A term of
# only categorical variables is a column of level indices, and other terms have
# their columns of the model matrix.
encode_terms <- function(model, layout, arg, call) {
  for (name in names(model)) {
    model[[name]] <- encode_variable(
      model[[name]], layout$levels[[name]], name, arg, call
    )
  }
  labels <- label_factor_terms(model, layout$terms)
  layout$factor_levels <- layout$factor_levels %||%
    lapply(labels, get_text_levels)
  level_indices <- Map(function(labels, levels, name) {
    make_level_indices(as_known_factor(labels, levels, name, arg, call), name)
  }, labels, layout$factor_levels, names(labels))
  values <- evaluate_numeric_terms(
    model, drop_terms(layout$terms, names(labels)), arg, call
  )
  values <- do.call(cbind, c(list(values), unname(level_indices)))
  list(values = values, layout = layout)
}

# A variable with one level has no contrasts, and becomes a constant.
encode_variable <- function(values, levels, name, arg, call) {
  if (!is.null(levels)) {
    values <- as_known_factor(values, levels, name, arg, call)
    return(if (length(levels) > 1) values else as.double(values))
  }
  if (is.matrix(values)) values else read_column(values, FALSE, name, arg, call)
}

# For each of the `terms` whose variables in `model` are all factors, their
# combination in each row, as a factor.
label_factor_terms <- function(model, terms) {
  labels <- rlang::set_names(attr(terms, "term.labels"))
  variables <- lapply(labels, function(label) {
    as.list(model)[attr(terms, "factors")[, label] > 0]
  })
  are_factors <- function(columns) all(vapply(columns, is.factor, NA))
  lapply(Filter(are_factors, variables), Reduce, f = combine_factors)
}

# As interaction(), which would first list every possible combination.
combine_factors <- function(a, b) {
  keys <- (as.double(a) - 1) * nlevels(b) + as.integer(b)
  distinct_keys <- sort(unique(keys))
  rows <- match(distinct_keys, keys)
  labels <- make.unique(paste(a[rows], b[rows], sep = ":"))
  factor(match(keys, distinct_keys), seq_along(labels), labels)
}

# Unlike drop.terms(), this keeps the variables, and the other terms' contrasts.
drop_terms <- function(terms, labels) {
  if (length(labels) == 0) {
    return(terms)
  }
  is_kept <- !attr(terms, "term.labels") %in% labels
  structure(
    terms,
    factors = attr(terms, "factors")[, is_kept, drop = FALSE],
    term.labels = attr(terms, "term.labels")[is_kept],
    order = attr(terms, "order")[is_kept]
  )
}

# The model matrix, without an intercept.
evaluate_numeric_terms <- function(model, terms, arg, call) {
  if (length(attr(terms, "term.labels")) == 0) {
    return(matrix(0, nrow(model), 0))
  }
  factor_names <- names(Filter(is.factor, model))
  contrasts <- lapply(rlang::set_names(factor_names), \(name) "contr.treatment")
  values <- with_formula_errors(
    stats::model.matrix(terms, model, if (length(contrasts)) contrasts),
    arg, call
  )
  values <- values[, attr(values, "assign") > 0, drop = FALSE]
  check_not_infinite(values, arg, call)
  values
}
