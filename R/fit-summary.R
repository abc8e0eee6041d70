#' @export
print.cca_fit <- function(x, ...) {
  x <- upgrade_result(x)
  print_lines(describe_fit(make_fit_overview(x)))
  print_table(make_pair_table(x))
  print_lines(
    if (nrow(list_edges(x$data)) > 1) {
      "Correlations are weighted means over the edges; for each edge's, see
       cca_correlations(edges = TRUE)."
    },
    "In-sample correlations can be near 1 even for noise; do not report them.",
    if (has_held_out_results(x)) describe_selection_bias(has_outcome(x$data)),
    if (is_registered(x)) {
      "Pairs are registered to another fit."
    } else if (is.unsorted(-x$correlations)) {
      "Pairs are in the method's own order, which also depends on the penalty."
    }
  )
  invisible(x)
}

make_pair_table <- function(fit) {
  penalties <- format_fit_penalties(fit)
  c(
    list(
      pair = seq_len(count_pairs(fit)),
      penalty = if (length(unique(penalties)) > 1 && !has_mixed_pairs(fit)) {
        penalties[get_method_order(fit)]
      },
      "in-sample r" = fit$correlations,
      "held-out r" = fit$search$correlations
    ),
    make_variable_count_columns(fit$weights[get_measured_view_names(fit$data)])
  )
}

# For each view, a table column with each pair's number of non-zero `weights`.
make_variable_count_columns <- function(weights) {
  counts <- lapply(weights, function(values) as.integer(colSums(values != 0)))
  stats::setNames(counts, paste(names(weights), "variables"))
}

#' Summarise a fit
#'
#' Gives the share of each view's variance that the pairs explain, and each
#' pair's leading variables. All values are in-sample.
#'
#' @param object A fit, from [cca_fit()], [cca_best()] or [cca_extract()].
#' @param ... Must be empty.
#' @return A list with a print method, and two data frames.
#'
#' * `pairs` has each pair's in-sample `correlation`, and the share of each
#'   view's standardised variance that it adds to the earlier pairs', so that
#'   nothing is counted twice. With views `x` and `y`, `x_by_x` is the share of
#'   `x` that `x`'s variate explains, `x_by_y` the share that `y`'s does, and
#'   likewise for `y`. With more views, `x_by_others` is the share that the
#'   design-weighted sum of the others' variates explains.
#' * `leading` has the rows of [tidy()][tidy.cca_fit] with the three largest
#'   absolute loadings in each view and pair.
#' @export
#' @examples
#' summary(cca_fit(nutrimouse[c("lipids", "genes")], penalty = 0.08))
summary.cca_fit <- function(object, ...) {
  object <- upgrade_result(object)
  check_dots_empty(...)
  variates <- cca_variates(object)
  view_names <- unname(get_measured_view_names(object$data))
  shares <- lapply(view_names, function(view_name) {
    other_names <- setdiff(names(variates), view_name)
    if (length(other_names) > 1) other_names <- "others"
    by_names <- c(view_name, other_names)
    others <- combine_other_variates(variates, view_name, object$data)
    means <- compute_explained_variance(
      object, view_name, list(variates[[view_name]], others)
    )
    columns <- split(means, gl(length(by_names), count_pairs(object)))
    stats::setNames(columns, paste0(view_name, "_by_", by_names))
  })
  pairs <- list2DF(c(
    list(
      pair = seq_len(count_pairs(object)),
      correlation = unname(object$correlations)
    ),
    unlist(shares, recursive = FALSE)
  ))
  variables <- tidy(object)
  leading <- select_largest_by_pair(variables, variables$loading, 3)
  new_cca_fit_summary(
    make_fit_overview(object), pairs, leading,
    get_variable_labels(object$data, leading$view, leading$variable)
  )
}

# `labels` has the printed text of each variable in `leading`, or is NULL.
new_cca_fit_summary <- function(overview, pairs, leading, labels = NULL) {
  check_fields(
    "cca_fit_summary",
    overview = inherits(overview$method, "cca_method") &&
      is_data_summary(overview$data),
    pairs = has_columns(pairs, c("pair", "correlation")),
    leading = has_columns(leading, c("pair", "view", "variable", "loading")),
    labels = is.null(labels) || length(labels) == nrow(leading)
  )
  new_result(
    "cca_fit_summary",
    overview = overview, pairs = pairs, leading = leading, labels = labels
  )
}

migrate_fit_summary <- function(summary, format) {
  new_cca_fit_summary(
    parse_fit_overview(summary$description, format), summary$pairs,
    summary$leading
  )
}

#' @export
print.cca_fit_summary <- function(x, ...) {
  x <- upgrade_result(x)
  print_lines(
    describe_fit(x$overview), "",
    "In-sample correlation, and the share of each view's variance that each pair
     adds, through the view's own variate and through the other view's:"
  )
  print_table(make_variance_table(
    x$pairs, names(x$overview$data$variable_counts)
  ))
  print_lines("Variables with the largest loadings:")
  leading <- x$leading[c("pair", "view", "variable", "loading", "weight")]
  leading$view <- shorten_names(leading$view, 16)
  leading$variable <- shorten_labels(x[["labels"]] %||% leading$variable, 40)
  print_table(leading)
  invisible(x)
}

# A row per pair and view. After its first two columns, `pairs` has each view's
# share of variance through its own variate and then through the other view's.
make_variance_table <- function(pairs, view_names) {
  shares <- matrix(t(pairs[-(1:2)]), nrow = 2)
  list(
    pair = rep(pairs$pair, each = length(view_names)),
    "in-sample r" = rep(pairs$correlation, each = length(view_names)),
    view = rep(shorten_names(view_names, 24), nrow(pairs)),
    "variance explained: own" = shares[1, ], other = shares[2, ]
  )
}
