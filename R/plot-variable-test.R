#' Read and plot a test of variables
#'
#' The plot shows the held-out cross-loadings of the leading significant
#' variables, in a panel for each pair and view.
#'
#' @param object,x The result of [cca_test_variables()].
#' @param top A whole number: the maximum number of variables to show for a view
#'   and pair.
#' @param ... For `plot()`, arguments of `autoplot()`. Otherwise must be empty.
#' @return `autoplot()` gives a ggplot object, which `plot()` also prints.
#'   `tidy()` gives the test as a plain data frame, and `summary()` the number
#'   of `significant` variables for each `view` and each `pair` that was used.
#' @export
#' @examples
#' set.seed(1)
#' tuned <- cca_tune(nutrimouse[c("lipids", "genes")], method = "ridge")
#' variables <- cca_test_variables(tuned, cca_test(tuned, permutations = 39))
#' summary(variables)
#' autoplot(variables)
autoplot.cca_variable_test <- function(object, top = 10, ...) {
  object <- upgrade_result(object)
  check_dots_empty(...)
  top <- check_count(top)
  bars <- select_significant_variables(object, top)
  bars$is_faded <- logical(nrow(bars))
  pair_indices <- if (nrow(bars) > 0) sort(unique(bars$pair)) else 1L
  view_names <- unique(object$view)
  bars <- assign_panels(bars, "cross_loading", view_names, pair_indices)
  caption <-
    c(format_variable_conclusion(object), describe_variable_test_limits(object))
  plot_variable_bars(bars, "cross_loading", placeholder = "None significant") +
    ggplot2::expand_limits(x = c(-0.25, 0.25)) +
    ggplot2::labs(
      title = format_fit_title(attr(object, "overview")),
      x = "Held-out cross-loading",
      caption = wrap_text(shorten_view_names(caption, view_names))
    )
}

#' @rdname autoplot.cca_variable_test
#' @export
plot.cca_variable_test <- function(x, ...) {
  print_autoplot(x, ...)
}
