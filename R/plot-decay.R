# Each pair's held-out correlation in each fold, at each method's best penalty.

plot_decay <- function(tuned, criterion, call) {
  summary <- summary(tuned, criterion)
  best <- summary$best
  if (nrow(best) == 0) {
    selection <- make_selection(tuned, criterion = criterion)
    abort_no_candidate(tuned, selection, call)
  }
  labels <- intersect(names(tuned$plan$methods), best$method)
  folds <- summary$folds
  means <- summary$pairs
  folds$method <- factor(folds$method, labels)
  means$method <- factor(means$method, labels)
  folds$colour <- factor(if (max(folds$fold) <= 7) folds$fold else "All folds")
  ggplot2::ggplot(folds, ggplot2::aes(.data$pair, .data$correlation)) +
    ggplot2::geom_hline(yintercept = 0, colour = "grey55") +
    ggplot2::geom_point(
      ggplot2::aes(
        .data$pair + 0.5 * (.data$fold - mean(.data$fold)) / max(.data$fold),
        colour = .data$colour
      ),
      size = 1.4, alpha = 0.8, shape = 16
    ) +
    ggplot2::geom_segment(
      ggplot2::aes(
        .data$pair - 0.35, .data$held_out,
        xend = .data$pair + 0.35, yend = .data$held_out
      ),
      means,
      linewidth = 0.6
    ) +
    ggplot2::facet_wrap(~method, labeller = ggplot2::as_labeller(
      format_decay_titles(best, tuned$data$view_names)
    )) +
    make_decay_scales(max(folds$pair), nlevels(folds$colour)) +
    ggplot2::labs(caption = wrap_text(
      "Points are folds, and bars their mean. These folds also selected the",
      "penalty, so the correlations are biased upward.",
      if (nrow(list_edges(tuned$data)) > 1) {
        "Each is a weighted mean over the edges."
      }
    )) +
    theme_ccalab()
}

# A facet title for each row of `best`, named by method.
format_decay_titles <- function(best, view_names) {
  penalties <- shorten_view_names(best$penalty, view_names)
  penalties <- vapply(penalties, wrap_text, "", width = 36)
  titles <- paste0(shorten_names(best$method), "\n", penalties)
  stats::setNames(titles, best$method)
}

make_decay_scales <- function(pair_count, colour_count) {
  list(
    ggplot2::labs(x = "Pair", y = "Held-out correlation", colour = "Fold"),
    ggplot2::scale_x_continuous(
      breaks = seq(1, pair_count, by = ceiling(pair_count / 10))
    ),
    ggplot2::expand_limits(y = 1),
    ggplot2::scale_colour_manual(
      values = make_category_colours(colour_count),
      guide = if (colour_count > 1) ggplot2::guide_legend(nrow = 1) else "none"
    )
  )
}
