# Resolves a method's options against the data, and handles the options that
# several methods share.

# Returns `method` as it runs on `data` and `folds`, with the user's `penalty`.
resolve_method_options <- function(method, penalty, data, folds = NULL,
                                   call = caller_env()) {
  check_supports_views(method, data, call)
  method$options$keep <- inherits(penalty, "cca_keep")
  training_row_count <- count_rows(data) - max(0, lengths(folds$held_out))
  method$options <- get_method_definition(method)$resolve_options(
    method$options, data, training_row_count, call
  )
  method
}

check_supports_views <- function(method, data, call) {
  if (is_multi_view(data) && !get_method_definition(method)$is_multi_view) {
    abort_ccalab("views", c(
      "The {method$name} method takes exactly 2 views and no outcome, and the
       data have {.val {data$view_names}}.",
      i = "The methods that take these are
           {format_methods_with_trait('is_multi_view')}."
    ), call)
  }
}

# Requires `names`, the value of the option `arg`, to be among `view_names`.
check_option_view_names <- function(names, arg, view_names, call) {
  unknown <- setdiff(names, view_names)
  if (length(unknown) > 0) {
    abort_ccalab("argument", c(
      "{.arg {arg}} names {.val {unknown}}, which {?is not a view/are not
       views}.",
      i = "The views are {.val {unname(view_names)}}."
    ), call)
  }
}

# `method` for data with only `view_names`. An option that then names no view
# becomes FALSE.
restrict_view_options <- function(method, view_names) {
  for (option in get_method_definition(method)$view_options) {
    if (!is.character(method$options[[option]])) next
    names <- intersect(method$options[[option]], view_names)
    method$options[[option]] <- if (length(names) > 0) names else FALSE
  }
  method
}

check_correlation <- function(correlation,
                              choices = c("pearson", "spearman"),
                              call = caller_env()) {
  check_choice(correlation, choices, call = call)
}

# The option `keep`.

uses_counts <- function(method) {
  method$options$keep
}

# uses_counts() for each of `labels`, which are names of the list `methods`.
is_tuned_by_counts <- function(methods, labels) {
  vapply(methods, uses_counts, NA)[labels]
}

# The option `nonnegative`: TRUE, FALSE, or the names of some views.

check_nonnegative <- function(nonnegative, call = caller_env()) {
  has_view_names <- is.character(nonnegative) && length(nonnegative) > 0 &&
    !anyNA(nonnegative)
  if (!has_view_names && !rlang::is_bool(nonnegative)) {
    abort_argument(
      nonnegative, "nonnegative", "`TRUE`, `FALSE` or names of views", call
    )
  }
  unique(as.vector(nonnegative))
}

resolve_nonnegative <- function(options, data, training_row_count, call) {
  if (is.character(options$nonnegative)) {
    check_option_view_names(
      options$nonnegative, "nonnegative", get_measured_view_names(data), call
    )
  }
  options
}

has_sign_constraint <- function(method) {
  !isFALSE(method$options$nonnegative %||% FALSE)
}

describe_nonnegative <- function(options) {
  if (is.character(options$nonnegative)) {
    paste("non-negative in", format_list(options$nonnegative))
  } else if (options$nonnegative) {
    "non-negative in all views"
  }
}

# Before format 3, each of the views x and y had a flag.
migrate_nonnegative <- function(method) {
  flags <- c(x = method$options$nonnegative_x, y = method$options$nonnegative_y)
  if (flags[["x"]] == flags[["y"]]) flags[["x"]] else names(which(flags))
}

# The option `deflation`.

check_deflation <- function(deflation, call = caller_env()) {
  check_choice(deflation, c("projection", "covariance"), call = call)
}

describe_deflation <- function(options) {
  if (options$deflation == "covariance") "covariance deflation"
}

# Format 1 had covariance deflation only.
migrate_deflation <- function(method, format) {
  if (format < 2) "covariance" else method$options$deflation
}
