#' Tidy and summarise a bootstrap
#'
#' @param x,object The result of [cca_bootstrap()].
#' @param ... Must be empty.
#' @return `tidy()` returns a data frame with a row for each `view`, `variable`,
#'   `pair` and `quantity`, which is `"cross_loading"`, `"loading"` or
#'   `"weight"`. It has an `estimate`, an interval from `conf_low` to
#'   `conf_high`, and the proportion of replicates in which the variable is
#'   `selected`, that is, has a non-zero weight in the pair. A cross-loading's
#'   estimate is its out-of-bag median, and the others are the fit's own. If
#'   the data's `variables` have labels, `label` follows `variable`.
#'
#'   `summary()` returns a list with a print method, and two data frames.
#'   `counts` has, for each pair and view, the number of `variables`, and in
#'   `clear` the number whose cross-loading's interval excludes 0. `leading` has
#'   the three largest absolute cross-loadings of each pair and view.
#' @export
#' @examples
#' set.seed(1)
#' fit <- cca_fit(nutrimouse[c("lipids", "genes")], penalty = 0.08, pairs = 2)
#' bootstrap <- cca_bootstrap(fit, times = 100)
#' head(tidy(bootstrap))
#' summary(bootstrap)
tidy.cca_bootstrap <- function(x, ...) {
  x <- upgrade_result(x)
  check_dots_empty(...)
  add_label_column(x$estimates, x[["labels"]])
}

#' @rdname tidy.cca_bootstrap
#' @export
summary.cca_bootstrap <- function(object, ...) {
  object <- upgrade_result(object)
  check_dots_empty(...)
  new_cca_bootstrap_summary(
    object, count_nonzero_intervals(object),
    select_leading_estimates(object, "cross_loading", 3)
  )
}

get_estimates <- function(bootstrap, quantity) {
  bootstrap$estimates[bootstrap$estimates$quantity == quantity, ]
}

# The table `counts` of a summary, with the views in their own order.
count_nonzero_intervals <- function(bootstrap) {
  estimates <- get_estimates(bootstrap, "cross_loading")
  excludes_zero <- estimates$conf_low > 0 | estimates$conf_high < 0
  counts <- stats::aggregate(
    data.frame(variables = 1L, clear = excludes_zero %in% TRUE),
    list(view = as_factor_in_order(estimates$view), pair = estimates$pair), sum
  )
  counts$view <- as.character(counts$view)
  counts[c("pair", "view", "variables", "clear")]
}

# The `count` largest absolute estimates of `quantity` in each pair and view.
select_leading_estimates <- function(bootstrap, quantity, count) {
  estimates <- get_estimates(bootstrap, quantity)
  estimates <- add_label_column(estimates, bootstrap[["labels"]])
  select_largest_by_pair(estimates, estimates$estimate, count)
}

# The text that is shown for the variable in each of `rows` of the estimates.
get_estimate_labels <- function(bootstrap, rows) {
  look_up_labels(
    list_table_variables(bootstrap$estimates), bootstrap[["labels"]],
    rows$view, rows$variable
  )
}

#' @export
print.cca_bootstrap <- function(x, ...) {
  x <- upgrade_result(x)
  print_lines(
    paste("<cca_bootstrap>", format_fit_heading(x)), describe_data(x$data),
    paste0(
      "Variables whose ", 100 * x$level, "% interval for the out-of-bag ",
      "cross-loading excludes 0, from ", x$resample_count, " resamples of ",
      if (x$data$group_count > 0) "groups" else "rows", ":"
    )
  )
  print_table(make_bootstrap_count_table(x, shorten_names))
  print_lines(describe_bootstrap_caveats(x))
  invisible(x)
}

# A row per pair and a column per view, whose names `format_names` may shorten.
make_bootstrap_count_table <- function(bootstrap, format_names = identity) {
  counts <- count_nonzero_intervals(bootstrap)
  columns <- split(
    paste(counts$clear, "of", counts$variables), as_factor_in_order(counts$view)
  )
  names(columns) <- format_names(names(columns))
  c(list(pair = unique(counts$pair)), columns)
}

describe_bootstrap_caveats <- function(bootstrap) {
  c(
    paste0(
      "Up to ", 100 * (1 - bootstrap$level), "% of the intervals exclude 0 by ",
      "chance. Intervals for weights and own-view loadings show stability, ",
      "never association."
    ),
    if (bootstrap$incomplete_count > 0) {
      paste(
        format_count(bootstrap$incomplete_count, "resample"),
        "found fewer pairs than the fit."
      )
    },
    describe_unconverged_fits(bootstrap$unconverged_count)
  )
}

#' @export
print.cca_bootstrap_summary <- function(x, ...) {
  x <- upgrade_result(x)
  print(x$bootstrap)
  print_lines("", "The largest out-of-bag cross-loadings:")
  leading <- x$leading
  leading$view <- shorten_names(leading$view, 16)
  labels <- get_estimate_labels(x$bootstrap, leading)
  leading$variable <- shorten_labels(labels, 32)
  print_table(c(
    leading[c("pair", "view", "variable", "estimate")],
    list(
      low = leading$conf_low, high = leading$conf_high,
      selected = leading$selected
    )
  ))
  invisible(x)
}
