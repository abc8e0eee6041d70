#' Plot and tidy an assessment
#'
#' `autoplot()` plots the table that `tidy()` returns for the same `type`.
#'
#' @section Types:
#' * `"intervals"` has the correlations of each pair and edge, or an outcome's
#'   metrics, with their intervals. Its table is the assessment's own.
#'
#' The others show the held-out predictions that an outcome's metrics score.
#' They need a fit with an outcome, and take either `type` of [cca_assess()].
#' With `by`, each table starts with `subgroup`, and each plot has a panel for
#' it.
#'
#' * `"roc"` has the ROC curve of each `class` against the others, with a row
#'   per point: `false_positive_rate`, `true_positive_rate`, and the curve's
#'   `auc`. The assessment's `auc` is the mean over the classes. A class without
#'   samples has no curve, nor has a subgroup of one class. Two classes have the
#'   same area, so the plot shows the second alone.
#' * `"confusion"` has a row for each `observed` and `predicted` class, with the
#'   `count` of samples and its `share` of the observed class. Under repeated
#'   folds a count is the mean over the repeats. The balanced error is 1 minus
#'   the mean share on the diagonal. A class without samples has shares of `NA`.
#' * `"predictions"` has a row for each time that a `sample` was held out, with
#'   its `observed` and `predicted` outcome, and for classes a column
#'   `prob_<class>` of each one's probability. The plot shows predicted against
#'   observed numbers, or the probability given to each sample's own class.
#'
#' @param object,x The result of [cca_assess()].
#' @param type A string: one of the types below.
#' @param ... For `plot()`, arguments of `autoplot()`. Otherwise must be empty.
#' @return `autoplot()` returns a ggplot object, and `plot()` also prints it.
#'   `tidy()` returns a plain data frame, as does subsetting with `[`.
#'   `summary()` returns the assessment itself.
#' @export
#' @examples
#' set.seed(1)
#' tuned <- cca_tune(
#'   nutrimouse[c("lipids", "genes")],
#'   outcome = nutrimouse$samples$diet, method = "ridge", repeats = 1
#' )
#' assessment <- cca_assess(tuned)
#' autoplot(assessment)
#' autoplot(assessment, "roc")
#' autoplot(assessment, "confusion")
#' head(tidy(assessment, "predictions"))
autoplot.cca_assessment <- function(object,
                                    type = c(
                                      "intervals", "roc", "confusion",
                                      "predictions"
                                    ),
                                    ...) {
  object <- upgrade_result(object)
  check_dots_empty(...)
  type <- check_choice(type, assessment_types)
  table <- make_assessment_table(object, type, current_env())
  if (!is.factor(table[["subgroup"]])) {
    table$subgroup <- as_factor_in_order(table[["subgroup"]] %||% "")
  }
  switch(type,
    intervals = plot_assessment_intervals(table, object),
    roc = plot_roc_curves(table, object),
    confusion = plot_confusions(table, object),
    predictions = plot_predictions(table, object)
  )
}

#' @rdname autoplot.cca_assessment
#' @export
plot.cca_assessment <- function(x, ...) {
  print_autoplot(x, ...)
}

plot_assessment_intervals <- function(estimates, assessment) {
  title <- paste0(
    format_assessment_kind(assessment),
    if (nlevels(estimates$subgroup) > 1 && !has_metrics(assessment)) {
      ", or difference"
    }
  )
  plot <- if (has_metrics(assessment)) {
    plot_metric_intervals(estimates, title)
  } else if (is.null(estimates[["from"]])) {
    plot_correlation_intervals(estimates, title)
  } else {
    plot_edge_intervals(estimates, title)
  }
  plot + ggplot2::labs(caption = wrap_text(describe_assessment(assessment)))
}

plot_correlation_intervals <- function(estimates, title) {
  ggplot2::ggplot(estimates, ggplot2::aes(
    factor(.data$pair), .data$correlation,
    ymin = .data$conf_low, ymax = .data$conf_high
  )) +
    ggplot2::geom_hline(yintercept = 0, colour = "grey55") +
    ggplot2::geom_pointrange(colour = point_colour, na.rm = TRUE) +
    ggplot2::facet_wrap(~subgroup, labeller = label_name_facets) +
    ggplot2::labs(x = "Pair", y = title) +
    theme_ccalab()
}

# A forest plot of each edge's correlations by pair.
plot_edge_intervals <- function(estimates, title) {
  estimates <- assign_edge_panels(estimates)
  estimates$excludes_zero <-
    (estimates$conf_low > 0 | estimates$conf_high < 0) %in% TRUE
  has_subgroups <- nlevels(estimates$subgroup) > 1
  is_narrow <- nlevels(estimates$panel) > if (has_subgroups) 1 else 3
  ggplot2::ggplot(estimates, ggplot2::aes(
    .data$correlation, .data$row,
    xmin = .data$conf_low, xmax = .data$conf_high, colour = .data$subgroup,
    shape = .data$excludes_zero, group = -as.integer(.data$subgroup)
  )) +
    ggplot2::geom_vline(xintercept = 0, colour = "grey55") +
    ggplot2::geom_pointrange(
      position = ggplot2::position_dodge(0.6), orientation = "y",
      fill = "white", size = 0.3, na.rm = TRUE
    ) +
    ggplot2::facet_wrap(~panel, ncol = 5) +
    ggplot2::expand_limits(x = 1) +
    ggplot2::scale_x_continuous(
      breaks = seq(-1, 1, if (is_narrow) 1 else 0.5), labels = as.character
    ) +
    ggplot2::scale_shape_manual(
      values = c(19, 21), limits = c(TRUE, FALSE),
      labels = c("Excludes 0", "Includes 0")
    ) +
    make_annotation_scale(list(values = estimates$subgroup)) +
    ggplot2::guides(
      colour = if (has_subgroups) ggplot2::guide_legend(ncol = 3) else "none"
    ) +
    ggplot2::labs(x = title, y = NULL, shape = "Interval") +
    theme_ccalab() +
    ggplot2::theme(legend.box = "vertical", legend.margin = ggplot2::margin())
}

metric_names <- c(
  balanced_error = "Balanced error", auc = "AUC", log_loss = "Log loss",
  r_squared = "R-squared"
)

plot_metric_intervals <- function(estimates, title) {
  is_loss <- estimates$metric %in% c("balanced_error", "log_loss")
  estimates$metric <- as_factor_in_order(sprintf(
    "%s\n(%s is better)",
    metric_names[estimates$metric], ifelse(is_loss, "lower", "higher")
  ))
  ggplot2::ggplot(estimates, ggplot2::aes(
    .data$subgroup, .data$estimate,
    ymin = .data$conf_low, ymax = .data$conf_high
  )) +
    ggplot2::geom_pointrange(colour = point_colour, na.rm = TRUE) +
    ggplot2::facet_wrap(~metric, scales = "free_y") +
    ggplot2::expand_limits(y = c(0, 1)) +
    ggplot2::scale_x_discrete(
      NULL,
      labels = shorten_names,
      guide = if (nlevels(estimates$subgroup) > 1) {
        ggplot2::guide_axis(angle = 45)
      } else {
        ggplot2::guide_none()
      }
    ) +
    ggplot2::labs(y = title) +
    theme_ccalab()
}
