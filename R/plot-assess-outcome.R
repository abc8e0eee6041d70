# Plots of an outcome's held-out predictions. Each takes a table from
# make_assessment_table(), with a factor `subgroup`, and its `assessment`.

plot_roc_curves <- function(points, assessment) {
  is_binary <- nlevels(points$class) == 2
  if (is_binary) points <- points[as.integer(points$class) == 2, ]
  classes <- levels(points$class)
  shown <- intersect(classes, points$class)
  labels <- format_class_names(classes)[match(shown, classes)]
  has_subgroups <- nlevels(points$subgroup) > 1
  if (!has_subgroups) {
    areas <- points$auc[match(shown, points$class)]
    labels <- sprintf("%s (%.3f)", labels, areas)
  }
  ggplot2::ggplot(points, ggplot2::aes(
    .data$false_positive_rate, .data$true_positive_rate, colour = .data$class
  )) +
    ggplot2::geom_abline(colour = "grey65", linetype = "dashed") +
    ggplot2::geom_path(linewidth = 0.7, alpha = 0.85) +
    ggplot2::labs(colour = if (has_subgroups) "Class" else "Class (AUC)") +
    ggplot2::scale_colour_manual(
      values = stats::setNames(make_category_colours(length(classes)), classes),
      breaks = shown, labels = labels
    ) +
    make_rate_axis(ggplot2::scale_x_continuous, "False positive rate") +
    make_rate_axis(ggplot2::scale_y_continuous, "True positive rate") +
    ggplot2::coord_fixed() +
    make_outcome_layers(
      assessment, "auc",
      if (!is_binary) "Each class is compared with all the others."
    )
}

make_rate_axis <- function(make_scale, title) {
  set_scale_title(
    title, make_scale(limits = 0:1, breaks = 0:2 / 2, labels = as.character)
  )
}

plot_confusions <- function(cells, assessment) {
  labels <- format_class_names(levels(cells$observed))
  names(labels) <- levels(cells$observed)
  column_count <- ggplot2::wrap_dims(nlevels(cells$subgroup))[2]
  cell_count <- length(labels) * column_count
  is_wide <- max(nchar(labels) + 1) * cell_count > 45
  ggplot2::ggplot(cells, ggplot2::aes(.data$predicted, .data$observed)) +
    ggplot2::geom_tile(ggplot2::aes(fill = .data$share), colour = "grey90") +
    ggplot2::geom_text(
      ggplot2::aes(
        label = as.character(round(.data$count, 1)),
        colour = I(ifelse(.data$share > 0.55, "white", "grey10"))
      ),
      cells[cells$count > 0, ],
      size = min(3.8, 40 / cell_count)
    ) +
    make_fill_scale("Share of the\nobserved class", 0:1, is_vertical = TRUE) +
    ggplot2::labs(x = "Predicted class", y = "Observed class") +
    ggplot2::scale_x_discrete(
      labels = labels, expand = c(0, 0),
      guide = ggplot2::guide_axis(angle = if (is_wide) 45 else 0)
    ) +
    ggplot2::scale_y_discrete(limits = rev, labels = labels, expand = c(0, 0)) +
    ggplot2::coord_fixed() +
    make_outcome_layers(assessment, "balanced_error", c(
      "Each sample counts once.",
      if (anyNA(cells$share)) "A grey row is a class without samples."
    )) +
    ggplot2::theme(
      axis.text = ggplot2::element_text(size = min(8.8, 210 / cell_count))
    )
}

plot_predictions <- function(predictions, assessment) {
  if (has_classes(predictions)) {
    return(plot_class_probabilities(predictions, assessment))
  }
  limits <- range(predictions$observed, predictions$predicted)
  ggplot2::ggplot(predictions, ggplot2::aes(.data$observed, .data$predicted)) +
    ggplot2::geom_abline(colour = "grey65", linetype = "dashed") +
    ggplot2::geom_point(colour = point_colour, alpha = 0.6) +
    ggplot2::coord_fixed(xlim = limits, ylim = limits) +
    ggplot2::labs(x = "Observed outcome", y = "Held-out prediction") +
    make_outcome_layers(assessment, "r_squared", describe_repeats(assessment))
}

plot_class_probabilities <- function(predictions, assessment) {
  classes <- levels(predictions$observed)
  predictions$probability <- as.matrix(predictions[paste0("prob_", classes)])[
    cbind(seq_len(nrow(predictions)), predictions$observed)
  ]
  predictions$y <- as.integer(predictions$observed) +
    compute_strip_offsets(seq_len(nrow(predictions)))
  ggplot2::ggplot(predictions, ggplot2::aes(
    .data$probability, .data$y, colour = .data$predicted == .data$observed
  )) +
    ggplot2::geom_vline(
      xintercept = 1 / length(classes), colour = "grey65", linetype = "dashed"
    ) +
    ggplot2::geom_point(alpha = 0.7) +
    make_rate_axis(
      ggplot2::scale_x_continuous, "Held-out probability of the observed class"
    ) +
    ggplot2::labs(y = "Observed class", colour = "Prediction") +
    ggplot2::scale_y_reverse(
      breaks = seq_along(classes), labels = format_class_names(classes),
      limits = c(length(classes) + 0.3, 0.7)
    ) +
    ggplot2::scale_colour_manual(
      values = c(point_colour, highlight_colour), limits = c(TRUE, FALSE),
      labels = c("Correct", "Incorrect")
    ) +
    make_outcome_layers(assessment, "log_loss", c(
      "The dashed line is chance.", describe_repeats(assessment)
    ))
}

format_class_names <- function(classes) {
  shorten_names(classes, 24)
}

describe_repeats <- function(assessment) {
  if (anyDuplicated(attr(assessment, "outcome")$predictions$row_index)) {
    "A sample has a point for each repeat."
  }
}

# The panels, theme and caption of each plot. A panel's title has its estimate
# of `metric`, and `notes` are sentences for the caption.
make_outcome_layers <- function(assessment, metric, notes) {
  estimates <- attr(assessment, "outcome")$table
  estimates <- estimates[estimates$metric == metric, ]
  subgroups <- estimates[["subgroup"]]
  titles <- ifelse(
    is.na(estimates$estimate), paste("No", metric_names[[metric]]),
    sprintf("%s %.3f", metric_names[[metric]], estimates$estimate)
  )
  intervals <- ifelse(is.na(estimates$conf_low), "", sprintf(
    "(%.3f to %.3f)", estimates$conf_low, estimates$conf_high
  ))
  titles <- if (is.null(subgroups)) {
    paste(titles, intervals)
  } else {
    paste(shorten_names(subgroups, 20), titles, intervals, sep = "\n")
  }
  title_size <- if (is.null(subgroups)) 11 else 8
  label_panels <- function(labels) {
    list(titles[match(labels$subgroup, subgroups %||% "")])
  }
  list(
    ggplot2::facet_wrap(~subgroup, labeller = label_panels),
    ggplot2::labs(
      caption = wrap_text(
        describe_assessment(assessment, "predictions"), notes,
        width = 75
      )
    ),
    theme_ccalab(),
    ggplot2::theme(
      legend.position = "right",
      strip.text = ggplot2::element_text(size = title_size)
    )
  )
}
