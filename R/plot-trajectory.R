# Scores against the penalty: curves along a path, and heatmaps over a grid that
# crosses two views' penalties.

# `criteria` names a held-out criterion and an instability.
plot_trajectory <- function(tuned, criteria, view_name, model, call) {
  points <- make_trajectory_data(tuned, criteria, view_name, model)
  if (nrow(points) == 0) {
    selection <- make_selection(tuned, criterion = criteria[1])
    abort_no_candidate(tuned, selection, call)
  }
  best <- get_best_chains(tuned, criteria[1])
  plan <- make_scored_plan(tuned)
  is_on_path <- !vapply(plan$grids, has_heatmap, NA)[points$method]
  grid_points <- points[!is_on_path, ]
  paths <- if (any(is_on_path)) {
    make_paths(points[is_on_path, ], best, plan, criteria[1])
  }
  plots <- c(
    if (any(is_on_path)) list(plot_paths(paths)),
    lapply(
      unname(split(grid_points, grid_points$method, drop = TRUE)),
      plot_grid_scores, best, plan
    )
  )
  caption <- wrap_text(
    if (isTRUE(paths$has_profiles)) describe_profiles(paths),
    if (!is_criterion_maximised[[criteria[1]]]) "A lower loss is better.",
    "The best scores are marked. They",
    if (has_outcome(tuned$data)) "beat chance" else "are above zero",
    "even for unrelated views.",
    paste(describe_walk_stops(list_walk_stops(tuned)), collapse = " ")
  )
  if (all(is_on_path)) {
    return(plots[[1]] + ggplot2::labs(caption = caption))
  }
  patchwork::wrap_plots(plots, ncol = 1) +
    patchwork::plot_annotation(caption = caption, theme = theme_ccalab())
}

# The rows of tidy() that are plotted, and the oracle's if there is a `model`.
make_trajectory_data <- function(tuned, criteria, view_name, model) {
  max_pair_count <- tuned$plan$pair_count
  points <- tidy(tuned, view = view_name)
  points$source <- "Cross-validation"
  if (!is.null(model)) {
    oracle <- cca_oracle(tuned, model, view_name)
    names(oracle)[names(oracle) == "value"] <- "mean"
    oracle[c("std_error", "source")] <- list(NA, "Oracle")
    points <- rbind(points[names(oracle)], oracle)
  }
  is_shown <- points$criterion %in% criteria & !is.na(points$mean) &
    points$pairs %in% c(1, 3, 5, max_pair_count)
  points <- points[is_shown, ]
  points$method <- factor(points$method, names(tuned$plan$methods))
  is_maximised <- is_criterion_maximised[[criteria[1]]]
  titles <- c(
    paste("Held-out", if (is_maximised) "signal" else "loss"),
    wrap_text("Instability of", format_view_names(view_name), width = 25)
  )
  points$panel <- factor(
    points$criterion, criteria, paste0(titles, "\n(", criteria, ")")
  )
  points
}

# The rows of `tuned$candidates` for each method's best fit: one, or one per
# pair after a per-pair search.
get_best_chains <- function(tuned, criterion) {
  best <- summarise_best_by_method(tuned, criterion)$candidate
  chains <- lapply(best, get_candidate_chain, search = tuned)
  candidates <- tuned$candidates[unlist(chains), ]
  candidates$method <- factor(candidates$method, names(tuned$plan$methods))
  candidates
}

# The plan of `tuned` with grids of the penalties that it scored. A walk can
# skip some of its grid, and a per-view search adds to it.
make_scored_plan <- function(tuned) {
  plan <- tuned$plan
  penalties <- get_penalty_matrix(tuned$candidates)
  plan$grids <- lapply(rlang::set_names(names(plan$grids)), function(label) {
    grid <- make_grid(
      penalties[tuned$candidates$method == label, , drop = FALSE]
    )
    grid$is_per_view <- is_per_view_grid(plan$grids[[label]])
    grid
  })
  plan
}

# A list by view of the distinct penalties in `grid`, in increasing order.
list_grid_penalties <- function(grid) {
  lapply(lapply(split_penalty_columns(grid$penalties), unique), sort)
}

is_crossed_grid <- function(grid) {
  nrow(unique(grid$penalties)) > max(lengths(list_grid_penalties(grid)))
}

has_heatmap <- function(grid) {
  ncol(grid$penalties) == 2 && is_crossed_grid(grid) && !is_per_view_grid(grid)
}
