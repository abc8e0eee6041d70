#' Tidy and summarise a test
#'
#' @param x,object The result of [cca_test()].
#' @param ... Must be empty.
#' @return `tidy()` returns a data frame with a row per `pair`: its `statistic`
#'   and `p_value`, and `p_adjusted` if it was tested in a list. The other
#'   columns describe the candidate that attains the statistic: its `method`, a
#'   `penalty_<view>` for each view, and its mean held-out `correlation`. That
#'   correlation is biased upward by the selection; [cca_assess()] estimates one
#'   to report.
#'
#'   `summary()` returns a list with a print method. Its data frame `null` has a
#'   row for each `pair` and `measure`, which is the `"statistic"`, or that
#'   candidate's `"held_out"` or `"in_sample"` correlation. It has the
#'   `observed` value, the null distribution's `median`, and its quantiles `low`
#'   at `level` and `high` at `1 - level`.
#'
#'   With over two views or an outcome, both data frames have rows for each
#'   tested edge, and start with its views `from` and `to`. `p_adjusted` is then
#'   adjusted across the edges, and a view off the edge has the penalty `NA`.
#' @export
#' @examples
#' set.seed(1)
#' views <- nutrimouse[c("lipids", "genes")]
#' fit <- cca_fit(views, method = "ridge", penalty = 0.1)
#' test <- cca_test(fit, permutations = 99)
#' tidy(test)
#' summary(test)$null
tidy.cca_test <- function(x, ...) {
  x <- upgrade_result(x)
  check_dots_empty(...)
  bind_edge_tables(x, function(test) {
    pairs <- test$pairs[names(test$pairs) != "in_sample"]
    widen_penalty_columns(pairs, names(x$data$variable_counts))
  })
}

#' @rdname tidy.cca_test
#' @export
summary.cca_test <- function(object, ...) {
  object <- upgrade_result(object)
  check_dots_empty(...)
  new_cca_test_summary(object, bind_edge_tables(object, summarise_null))
}

summarise_null <- function(test) {
  # The column of `pairs` that has each measure's observed values.
  columns <- c(
    statistic = "statistic", held_out = "correlation", in_sample = "in_sample"
  )
  null <- expand.grid(
    pair = test$pairs$pair, measure = names(columns),
    stringsAsFactors = FALSE, KEEP.OUT.ATTRS = FALSE
  )
  null$observed <- unlist(test$pairs[columns], use.names = FALSE)
  quantiles <- mapply(function(pair_index, measure) {
    values <- get_null_values(test$null, pair_index, measure)
    stats::quantile(values, c(test$level, 0.5, 1 - test$level), type = 6)
  }, null$pair, null$measure)
  null[c("low", "median", "high")] <- t(quantiles)
  null
}

#' @export
print.cca_test <- function(x, ...) {
  x <- upgrade_result(x)
  print_lines(
    paste("<cca_test>", format_test_conclusion(x)), describe_data(x$data),
    describe_test_null(x), describe_test_search(x)
  )
  print_table(make_test_table(x))
  print_lines(describe_test_columns(x), describe_test_caveats(x))
  invisible(x)
}

make_test_table <- function(test) {
  pairs <- test$pairs
  list(
    pair = pairs$pair, statistic = pairs$statistic,
    "p-value" = format_p_values(pairs$p_value),
    adjusted = if (!is.null(test$test_count)) format_p_values(pairs$p_adjusted),
    method = pairs$method,
    penalty = format_penalty(
      get_penalty_matrix(pairs), is_tuned_by_counts(test$methods, pairs$method)
    ),
    "held-out r" = pairs$correlation
  )
}

#' @export
print.cca_test_summary <- function(x, ...) {
  x <- upgrade_result(x)
  print(x$test)
  if (is_multi_view_test(x$test)) {
    for (edge_name in names(x$test$tests)) {
      print_lines("", paste0("The pairs on ", edge_name, ":"))
      print_table(make_test_table(x$test$tests[[edge_name]]))
    }
  }
  print_lines("", "Observed values, and quantiles of the null distribution:")
  print_table(x$null)
  invisible(x)
}
