# The class `cca_variable_test`: its constructor and methods.

# - `table` is tidy()'s table without `label`.
# - `used_pairs` has each measured view's pair indices, and `related_names` the
#   views for which cca_test() found a pair.
# - `overview`, `labels` and `provenance` are from make_fit_overview(),
#   get_user_labels() and get_fit_provenance().
new_cca_variable_test <- function(table, level, used_pairs, related_names,
                                  overview, labels, provenance) {
  check_fields(
    "cca_variable_test",
    table = has_columns(table, c(
      "view", "variable", "pair", "cross_loading", "p_value", "p_adjusted",
      "significant"
    )),
    level = is_number(level),
    used_pairs = is_per_view(used_pairs, unique(table$view), is.integer),
    related_names = all(related_names %in% names(used_pairs)),
    overview = is_data_summary(overview$data),
    provenance = is.double(provenance$correlations)
  )
  structure(
    add_label_column(table, labels),
    class = c("cca_variable_test", "data.frame"), level = level,
    used_pairs = used_pairs, related_names = related_names, overview = overview,
    labels = labels, provenance = provenance, format = current_format
  )
}

#' @rdname autoplot.cca_variable_test
#' @export
tidy.cca_variable_test <- function(x, ...) {
  x <- upgrade_result(x)
  check_dots_empty(...)
  as_plain_table(x)
}

#' @export
`[.cca_variable_test` <- function(x, ...) {
  tidy(x)[...]
}

#' @rdname autoplot.cca_variable_test
#' @export
summary.cca_variable_test <- function(object, ...) {
  object <- upgrade_result(object)
  check_dots_empty(...)
  used_pairs <- attr(object, "used_pairs")
  table <- data.frame(
    view = rep(names(used_pairs), lengths(used_pairs)),
    pair = unlist(used_pairs, use.names = FALSE)
  )
  table$significant <- vapply(seq_len(nrow(table)), function(index) {
    is_match <- object$view == table$view[index] &
      object$pair %in% table$pair[index]
    sum(object$significant[is_match])
  }, 0L)
  table
}

#' @export
print.cca_variable_test <- function(x, ...) {
  x <- upgrade_result(x)
  overview <- attr(x, "overview")
  print_lines(
    paste("<cca_variable_test>", format_variable_conclusion(x)),
    paste0("From ", format_fit_heading(overview), "."),
    describe_data(overview$data), describe_variable_test_limits(x)
  )
  if (any(x$significant)) {
    print_table(make_leading_variable_table(x, 5, shorten_labels))
    print_lines(
      "These are the leading variables of each view and pair, and tidy() lists
       all. The rate is controlled in simulations, not by a proof."
    )
  }
  invisible(x)
}

format_variable_conclusion <- function(test) {
  counts <- split(test$significant, as_factor_in_order(test$view))
  paste0(
    "Significant variables at a false discovery rate of ", attr(test, "level"),
    ": ", format_list(paste(
      vapply(counts, sum, 0L), "of", lengths(counts), "in", names(counts)
    )), "."
  )
}

describe_variable_test_limits <- function(test) {
  untested <- names(Filter(rlang::is_empty, attr(test, "used_pairs")))
  is_related <- untested %in% attr(test, "related_names")
  c(
    if (!all(is_related)) {
      names <- format_list(untested[!is_related], "or")
      paste0("cca_test() found no pair for ", names, ".")
    },
    if (any(is_related)) {
      names <- format_list(untested[is_related], "or")
      paste0("No pair of this fit correlates in held-out rows of ", names, ".")
    },
    describe_unit_limit(test)
  )
}

# With G independent units |z| <= sqrt(G), which bounds the p-values. Describes
# that for the views without a discovery in which one variable alone could not
# have been one.
describe_unit_limit <- function(test) {
  data <- attr(test, "overview")$data
  unit_count <- data$group_count
  if (unit_count == 0) unit_count <- data$sample_count
  pair_counts <- lengths(attr(test, "used_pairs"))
  min_adjusted <- 2 * stats::pnorm(-sqrt(unit_count)) * pair_counts *
    data$variable_counts[names(pair_counts)]
  names <- setdiff(
    names(which(min_adjusted > attr(test, "level"))),
    test$view[test$significant]
  )
  if (length(names) > 0) {
    paste0(
      "With ", unit_count, " independent samples, the test can miss even a ",
      "perfectly correlated variable of ", format_list(names, "or"), "."
    )
  }
}

# The significant rows of `test` with the `count` largest cross-loadings of each
# view and pair, with their `variable_label`.
select_significant_variables <- function(test, count) {
  table <- tidy(test)
  table$variable_label <- look_up_labels(
    list_table_variables(table), attr(test, "labels"), table$view,
    table$variable
  )
  table <- table[table$significant, ]
  select_largest_by_pair(table, table$cross_loading, count)
}

# `format_labels` may shorten the variables' labels.
make_leading_variable_table <- function(test, count, format_labels = identity) {
  table <- select_significant_variables(test, count)
  list(
    pair = table$pair, view = format_labels(table$view),
    variable = format_labels(table$variable_label),
    "held-out r" = table$cross_loading,
    "adjusted p" = sprintf("%.2g", table$p_adjusted)
  )
}

# Returns the argument `variable_test` for the views of `data`, or NULL.
check_variable_test <- function(variable_test, data, call) {
  if (is.null(variable_test)) {
    return(NULL)
  }
  variable_test <- check_result_class(
    variable_test, "cca_test_variables", "cca_variable_test",
    call = call
  )
  views <- get_views(data)[get_measured_view_names(data)]
  tested <-
    split(variable_test$variable, as_factor_in_order(variable_test$view))
  sample_count <- attr(variable_test, "overview")$data$sample_count
  if (!identical(tested, lapply(views, colnames)) ||
    sample_count != count_rows(data)) {
    abort_ccalab(
      "argument", "{.arg variable_test} was computed from other views,
      variables or samples than the fit's.", call
    )
  }
  variable_test
}

# Whether each row of `table`, which has a `view` and a `variable`, was tested
# in `variable_test` and is not significant. That may be NULL.
find_faded_rows <- function(table, variable_test) {
  is_faded <- logical(nrow(table))
  for (view_name in unique(variable_test$view)) {
    is_other <- variable_test$view == view_name & !variable_test$significant
    is_faded <- is_faded | table$view == view_name &
      table$variable %in% variable_test$variable[is_other]
  }
  is_faded
}

# The opacity of a faded mark, relative to the others.
faded_opacity <- 0.25

describe_faded_variables <- function(variable_test) {
  if (!is.null(variable_test)) {
    paste0(
      "Faded variables are not significant at a false discovery rate of ",
      attr(variable_test, "level"), "."
    )
  }
}
