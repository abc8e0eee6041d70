#' Plot a test
#'
#' Compares each pair's statistic, held-out correlation and in-sample
#' correlation with their null distributions, from
#' [summary()][summary.cca_test]. Only the statistic determines significance.
#' The in-sample panel shows how well permuted data can be fitted. With over two
#' views or an outcome, each tested edge has its own panels.
#'
#' @param object,x The result of [cca_test()].
#' @param ... Must be empty.
#' @return A ggplot object. `plot()` also prints it.
#' @export
#' @examples
#' set.seed(1)
#' views <- nutrimouse[c("lipids", "genes")]
#' fit <- cca_fit(views, method = "ridge", penalty = 0.1)
#' autoplot(cca_test(fit, permutations = 99))
autoplot.cca_test <- function(object, ...) {
  object <- upgrade_result(object)
  check_dots_empty(...)
  shared <- describe_shared_pairs(object)
  plot_null(make_null_data(object)) +
    ggplot2::labs(
      title = format_test_conclusion(object),
      subtitle = if (!is.null(shared)) {
        view_names <- list_summary_views(object$data)
        wrap_text(shorten_view_names(shared, view_names))
      },
      caption = wrap_text(describe_null_plot(object))
    )
}

#' @rdname autoplot.cca_test
#' @export
plot.cca_test <- function(x, ...) {
  print_autoplot(x, ...)
}

describe_null_plot <- function(test) {
  is_stepdown <- test$procedure == "stepdown"
  c(
    paste0(
      "Grey: the median and the ", 100 * test$level, "% to ",
      100 * (1 - test$level), "% range of the ",
      if (is_stepdown) "first" else "same", " pair in ",
      format_permutation_count(test), "."
    ),
    if (is_stepdown) {
      "The statistic measures what a pair adds to the earlier pairs, and
       determines significance."
    } else {
      "The per-rank procedure is valid for pair 1 only."
    },
    if (is_multi_view_test(test)) {
      "Significance is adjusted across the edges, and the range is not."
    }
  )
}

make_null_data <- function(test) {
  panels <- c(
    statistic = if (test$procedure == "stepdown") "Test statistic",
    held_out = "Held-out correlation", in_sample = "In-sample correlation"
  )
  rows <- bind_edge_tables(test, function(test) {
    null <- summarise_null(test)
    null$significance <- as_significance_factor(null$pair <= test$real)
    null
  })
  rows <- rows[rows$measure %in% names(panels), ]
  rows$panel <- factor(panels[rows$measure], panels)
  rows
}

as_significance_factor <- function(is_significant) {
  factor(is_significant, c(TRUE, FALSE), c("Significant", "Not significant"))
}

# Points that are filled if significant. `...` are their other aesthetics.
make_significance_points <- function(...) {
  list(
    ggplot2::geom_point(
      ggplot2::aes(..., fill = .data$significance),
      shape = 21, size = 2.8, colour = point_colour, show.legend = TRUE
    ),
    ggplot2::scale_fill_manual(
      NULL,
      values = c(point_colour, "white"), drop = FALSE
    )
  )
}

plot_null <- function(rows) {
  has_edges <- !is.null(rows$from)
  ggplot2::ggplot(rows, ggplot2::aes(factor(.data$pair))) +
    ggplot2::geom_crossbar(
      ggplot2::aes(y = .data$median, ymin = .data$low, ymax = .data$high),
      width = 0.55, fill = "grey88", colour = "grey60", linewidth = 0.3
    ) +
    make_significance_points(y = .data$observed) +
    make_null_facets(rows) +
    ggplot2::expand_limits(y = 0) +
    ggplot2::scale_y_continuous(
      NULL,
      breaks = function(limits) pretty(limits, if (has_edges) 2 else 5),
      expand = ggplot2::expansion(if (has_edges) 0.14 else 0.05)
    ) +
    ggplot2::labs(x = "Pair") +
    theme_ccalab() +
    ggplot2::theme(
      plot.subtitle = ggplot2::element_text(size = 9.5),
      strip.text.y = ggplot2::element_text(angle = 0, hjust = 0),
      legend.margin = ggplot2::margin()
    )
}

make_null_facets <- function(rows) {
  if (is.null(rows$from)) {
    return(ggplot2::facet_wrap(~panel, scales = "free_y"))
  }
  ggplot2::facet_grid(
    ggplot2::vars(panel = .data$panel),
    ggplot2::vars(edge = make_edge_factor(.data$from, .data$to)),
    scales = "free_y",
    labeller = ggplot2::labeller(panel = ggplot2::label_wrap_gen(12))
  )
}

make_test_list_data <- function(tests) {
  tests <- list_edge_tests(tests)
  do.call(rbind, Map(function(test, name) {
    pairs <- test$pairs
    data.frame(
      name = factor(name, rev(names(tests))), pair = pairs$pair,
      p_value = pairs$p_adjusted %||% pairs$p_value, level = test$level,
      significance = as_significance_factor(pairs$pair <= test$real)
    )
  }, unname(tests), names(tests)))
}

plot_test_list <- function(rows, is_adjusted) {
  ggplot2::ggplot(rows, ggplot2::aes(y = .data$name)) +
    ggplot2::geom_vline(
      xintercept = unique(rows$level), linetype = "dashed", colour = "grey55"
    ) +
    make_significance_points(x = .data$p_value) +
    ggplot2::facet_wrap(~pair, labeller = label_pair_facets) +
    ggplot2::scale_x_log10(labels = format_p_values) +
    ggplot2::scale_y_discrete(labels = shorten_names) +
    ggplot2::labs(
      x = if (is_adjusted) {
        "Adjusted p-value"
      } else {
        "P-value, not adjusted jointly"
      },
      y = NULL, caption = "The dashed line is the significance level."
    ) +
    theme_ccalab()
}
