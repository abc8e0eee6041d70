# The class `cca_model`: its constructor, printout and migration.

model_kinds <- c("pairs", "graph", "regression", "blocks", "bootstrap")

# `kind` is the suffix of the model_*() function, and `settings` has the options
# that the printout names. `weights` and `correlations` are the true pairs.
# R/simulate-population.R describes the other fields.
new_cca_model <- function(kind, settings, variables, weights, correlations,
                          mixing, precision = NULL, coupling = NULL,
                          scale_indices = NULL) {
  check_fields(
    "cca_model",
    kind = rlang::is_string(kind, model_kinds),
    settings = is.list(settings),
    variables = rlang::is_named(variables) &&
      is_per_view(variables, names(variables), is.character),
    correlations = is.double(correlations),
    weights = is_per_view(weights, names(variables), function(values) {
      is.matrix(values) && ncol(values) == length(correlations)
    }) && identical(vapply(weights, nrow, 0L), lengths(variables)),
    mixing = nrow(mixing) == sum(lengths(variables)),
    precision = is.null(precision) ||
      identical(dim(precision), rep(nrow(mixing), 2)),
    coupling = is.null(coupling) ||
      identical(c(nrow(coupling$g), nrow(coupling$h)), dim(mixing)),
    scale_indices = length(scale_indices) %in% c(0, ncol(mixing))
  )
  new_result(
    "cca_model",
    kind = kind, settings = settings, variables = variables, weights = weights,
    correlations = correlations, mixing = mixing, precision = precision,
    coupling = coupling, scale_indices = scale_indices
  )
}

# `population` is from add_true_pairs(), and `...` are the model's settings.
make_model <- function(population, kind, ...) {
  do.call(new_cca_model, c(list(kind = kind, settings = list(...)), population))
}

migrate_model <- function(model, format) {
  load_matrix_methods()
  origin <- parse_model_title(model$title, format)
  new_cca_model(
    origin$kind, origin$settings, model$variables, model$weights,
    model$correlations, model$mixing, model$precision, model$coupling,
    model$scales
  )
}

# Recovers a model's `kind` and `settings` from its `title` in format 1 or 2.
parse_model_title <- function(title, format) {
  prefixes <- c(
    pairs = "sparse pairs, ", graph = "a power-law graph",
    regression = "regression, ", blocks = "linked blocks",
    bootstrap = "a bootstrap of "
  )
  kind <- names(prefixes)[startsWith(title, prefixes)]
  detail <- substring(title, nchar(prefixes[[kind]]) + 1)
  list(kind = kind, settings = switch(kind,
    pairs = list(covariance = sub(" covariance", "", detail)),
    graph = list(),
    regression = list(coefficients = sub(" coefficients", "", detail)),
    blocks = list(heavy_tails = detail == ", with heavy tails"),
    bootstrap = parse_fit_heading(detail, format)
  ))
}

check_model <- function(model, call) {
  load_matrix_methods()
  check_result_class(model, "model_*", "cca_model", call = call)
}

# A saved model's sparse matrices have no methods until Matrix is loaded.
load_matrix_methods <- function() {
  loadNamespace("Matrix")
}

#' @export
print.cca_model <- function(x, ...) {
  x <- upgrade_result(x)
  variable_counts <- lengths(x$variables)
  names(variable_counts) <- shorten_names(names(variable_counts))
  print_lines(
    paste("<cca_model>", format_model_heading(x)),
    paste0(format_variable_counts(variable_counts), ".")
  )
  if (length(x$correlations) == 0) {
    print_lines("The views are independent.")
  } else {
    print_table(c(
      list(pair = seq_along(x$correlations), "true r" = x$correlations),
      make_variable_count_columns(x$weights)
    ))
  }
  invisible(x)
}

format_model_heading <- function(model) {
  settings <- model$settings
  switch(model$kind,
    pairs = paste("sparse pairs,", settings$covariance, "covariance"),
    graph = "a power-law graph",
    regression = paste("regression,", settings$coefficients, "coefficients"),
    blocks = paste0(
      "linked blocks", if (settings$heavy_tails) ", with heavy tails"
    ),
    bootstrap = paste("a bootstrap of", format_fit_heading(settings))
  )
}
