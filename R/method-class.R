# The `cca_method` class: an estimator's name, its kind of correlation and its
# options. Everything else about it is in its definition.

# `options` is a named list, which the method's C++ class reads and validates.
# Every method also has the option `keep`: whether its penalties are counts.
new_cca_method <- function(name, correlation, options = list(), keep = FALSE) {
  check_fields(
    "cca_method",
    name = rlang::is_string(name, names(method_registry)),
    correlation = rlang::is_string(correlation, c("pearson", "spearman")),
    options = is.list(options) && rlang::is_bool(keep) &&
      (length(options) == 0 || rlang::is_named(options))
  )
  new_result(
    "cca_method",
    name = name, correlation = correlation, options = c(options, keep = keep)
  )
}

# Before format 3, a method also stored its penalty range, and had its options
# in another form.
migrate_method <- function(method, format) {
  new_cca_method(
    method$name, method$correlation,
    get_method_definition(method)$migrate_options(method, format),
    method$options$keep
  )
}

# Each method with its default options, so that a fit by name validates none.
delayedAssign("default_methods", lapply(method_registry, function(definition) {
  definition$constructor()
}))

# The `method` argument of cca_fit(), as a `cca_method`.
as_method <- function(method, call) {
  if (inherits(method, "cca_method")) {
    return(upgrade_result(method, call))
  }
  if (!rlang::is_string(method, names(method_registry))) {
    abort_argument(method, "method", paste(
      "a `method_*()` object or one of",
      format_truncated_list(names(method_registry), Inf, "or")
    ), call)
  }
  default_methods[[method]]
}

# The `method` argument of cca_tune(), as a list named by distinct labels: the
# user's names, or else the methods' own.
as_methods <- function(method, call) {
  if (inherits(method, "cca_method") || length(method) == 0 ||
    !is.vector(method)) {
    method <- list(method)
  }
  methods <- lapply(method, as_method, call = call)
  labels <- rlang::names2(methods)
  labels[labels == ""] <- vapply(methods[labels == ""], `[[`, "", "name")
  if (anyDuplicated(labels)) {
    abort_ccalab("argument", c(
      "{.arg method} has more than one element called
       {.val {labels[anyDuplicated(labels)]}}.",
      i = "Pass a list in which each method has a distinct name."
    ), call)
  }
  stats::setNames(methods, labels)
}

describe_method <- function(method) {
  definition <- get_method_definition(method)
  details <- definition$describe_options(method$options)
  paste0(
    definition$title, if (method$correlation == "spearman") " on ranks",
    if (length(details) > 0) paste0(" (", toString(details), ")")
  )
}

#' @export
print.cca_method <- function(x, ...) {
  x <- upgrade_result(x)
  print_lines(paste0(
    "<cca_method> ", describe_method(x), "; its penalty is ",
    describe_penalty_range(x)
  ))
  invisible(x)
}
