#' Plot a bootstrap
#'
#' Shows the largest estimates of each pair and view with their intervals, from
#' [tidy()][tidy.cca_bootstrap]. Beside each is the percentage of resamples that
#' selected the variable, unless the method selects every variable.
#'
#' @param object,x The result of [cca_bootstrap()].
#' @param quantity A string: `"cross_loading"`, `"loading"` or `"weight"`.
#' @param top A whole number: the maximum number of variables to show for a view
#'   and pair. `NULL` selects 10, or fewer with over 3 views.
#' @param ... For `plot()`, arguments of `autoplot()`. Otherwise must be empty.
#' @return A ggplot object. `plot()` also prints it.
#' @export
#' @examples
#' set.seed(1)
#' fit <- cca_fit(nutrimouse[c("lipids", "genes")], penalty = 0.08, pairs = 2)
#' autoplot(cca_bootstrap(fit, times = 100))
autoplot.cca_bootstrap <- function(object, quantity = "cross_loading",
                                   top = NULL, ...) {
  object <- upgrade_result(object)
  check_dots_empty(...)
  quantity <- check_choice(quantity, quantity_names)
  view_names <- list_summary_views(object$data)
  top <- top %||% choose_variable_count(length(view_names))
  top <- check_count(top)
  rows <- select_leading_estimates(object, quantity, top)
  rows$variable_label <- get_estimate_labels(object, rows)
  selected <- object$estimates$selected
  is_sparse <- any(selected > 0 & selected < 1, na.rm = TRUE)
  rows <- assign_panels(rows, "estimate", view_names, unique(rows$pair))
  plot_intervals(rows) +
    make_view_scale("colour", view_names) +
    list(if (is_sparse) make_selection_labels()) +
    ggplot2::labs(
      title = format_fit_title(object),
      x = format_quantity(quantity, length(view_names)),
      caption = wrap_text(describe_intervals(object, quantity, is_sparse))
    )
}

#' @rdname autoplot.cca_bootstrap
#' @export
plot.cca_bootstrap <- function(x, ...) {
  print_autoplot(x, ...)
}

describe_intervals <- function(bootstrap, quantity, is_sparse) {
  c(
    paste0(
      100 * bootstrap$level, "% intervals from ",
      format_count(bootstrap$resample_count, "resample"), "."
    ),
    if (quantity == "cross_loading") {
      "They are not adjusted for selecting the largest estimates."
    } else {
      "They measure stability, and can exclude 0 even for unrelated views."
    },
    if (is_sparse) "On the right: how often each weight was non-zero."
  )
}

plot_intervals <- function(rows) {
  ggplot2::ggplot(rows, ggplot2::aes(.data$estimate, .data$y)) +
    make_variable_panels(rows) +
    ggplot2::geom_linerange(
      ggplot2::aes(
        xmin = .data$conf_low, xmax = .data$conf_high, colour = .data$view
      ),
      show.legend = FALSE, na.rm = TRUE
    ) +
    ggplot2::geom_point(
      ggplot2::aes(colour = .data$view),
      show.legend = FALSE, na.rm = TRUE
    )
}

make_selection_labels <- function() {
  list(
    ggplot2::geom_text(
      ggplot2::aes(Inf, label = sprintf("%.0f%%", 100 * .data$selected)),
      hjust = 1.15, size = 2.5, colour = "grey30"
    ),
    ggplot2::scale_x_continuous(expand = ggplot2::expansion(c(0.04, 0.2)))
  )
}
