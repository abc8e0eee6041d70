# The trajectories of methods that have no heatmap. A grid that crosses its
# views' penalties has a *profile* for each view: the best candidate at each of
# that view's penalties.

# `points` are from make_trajectory_data(), and `best` from get_best_chains().
# Returns them with an `x` and a `series`, and the methods' `axes`. A series is
# a number of pairs, or in a plot with profiles a view.
make_paths <- function(points, best, plan, criterion) {
  axes <- make_path_axes(plan, levels(droplevels(points$method)))
  has_profiles <- any(vapply(axes, `[[`, NA, "is_crossed"))
  if (has_profiles) {
    points <- points[points$pairs == plan$pair_count, ]
    best <- best[best$pair %in% c(NA, plan$pair_count), ]
  }
  bind_axes <- function(rows, select_rows) {
    do.call(rbind, lapply(unname(axes), function(axis) {
      add_path_coordinates(rows[rows$method == axis$label, ], axis, select_rows)
    }))
  }
  points <- bind_axes(points, function(rows, view_name) {
    select_profile(rows, view_name, criterion)
  })
  view_names <- names(list_grid_penalties(plan$grids[[1]]))
  points$series <- if (has_profiles) {
    factor(points$view, view_names)
  } else {
    factor(points$pairs)
  }
  list(
    points = points, best = bind_axes(best, function(rows, view_name) rows),
    axes = axes, has_profiles = has_profiles, pair_count = plan$pair_count
  )
}

# For each method in `labels`, the sorted `penalties` on its axis, and their
# `offset` on the scale that all methods share. They are those of `view_names`:
# all views if the grid `is_crossed`, and else the one with the most penalties.
make_path_axes <- function(plan, labels) {
  axes <- lapply(rlang::set_names(labels), function(label) {
    grid <- plan$grids[[label]]
    penalties <- list_grid_penalties(grid)
    is_crossed <- is_crossed_grid(grid)
    if (!is_crossed) penalties <- penalties[which.max(lengths(penalties))]
    list(
      label = label, view_names = names(penalties), is_crossed = is_crossed,
      penalties = sort(unique(unlist(penalties, use.names = FALSE))),
      is_shared = all(grid$penalties == grid$penalties[, 1]),
      has_counts = is_tuned_by_counts(plan$methods, label)
    )
  })
  spacing <- 2 + max(lengths(lapply(axes, `[[`, "penalties")))
  Map(c, axes, offset = spacing * (seq_along(axes) - 1))
}

# One method's `rows` with their `penalty` and its position `x` on `axis`. For a
# crossed grid, each `view` has the rows from `select_rows(rows, view_name)`,
# which are shifted so that the views' points do not coincide.
add_path_coordinates <- function(rows, axis, select_rows) {
  view_count <- length(axis$view_names)
  shifts <- 0.4 * (seq_len(view_count) - (view_count + 1) / 2) / view_count
  do.call(rbind, unname(Map(function(view_name, shift) {
    if (axis$is_crossed) rows <- select_rows(rows, view_name)
    rows$view <- rep(if (axis$is_crossed) view_name else NA, nrow(rows))
    rows$penalty <- get_penalty_matrix(rows)[, view_name]
    rows$x <- axis$offset + match(rows$penalty, axis$penalties) + shift
    rows
  }, axis$view_names, shifts)))
}

# The `rows` of the candidate with the best `criterion` at each penalty of
# `view_name`.
select_profile <- function(rows, view_name, criterion) {
  penalties <- get_penalty_matrix(rows)
  scored <- which(rows$criterion == criterion & rows$source != "Oracle")
  is_maximised <- is_criterion_maximised[[criterion]]
  scored <- scored[order(rows$mean[scored], decreasing = is_maximised)]
  best <- scored[!duplicated(penalties[scored, view_name])]
  hashes <- hash_rows(penalties)
  rows[hashes %in% hashes[best], ]
}

# A string per row of `values`, which is exact in every digit.
hash_rows <- function(values) {
  columns <- lapply(split_penalty_columns(values), sprintf, fmt = "%a")
  do.call(paste, unname(columns))
}

describe_profiles <- function(paths) {
  paste0(
    "A view's curve has the best candidate at each of its penalties, for ",
    format_count(paths$pair_count, "pair"), "."
  )
}

plot_paths <- function(paths) {
  points <- paths$points
  is_oracle <- points$source == "Oracle"
  ggplot2::ggplot(points, ggplot2::aes(
    .data$x, .data$mean,
    colour = .data$series, group = paste(.data$series, .data$source)
  )) +
    ggplot2::geom_blank(ggplot2::aes(y = 0)) +
    ggplot2::geom_segment(
      ggplot2::aes(.data$x, -Inf, xend = .data$x, yend = Inf), paths$best,
      colour = "grey80", linewidth = 1.2, inherit.aes = FALSE
    ) +
    ggplot2::geom_linerange(
      ggplot2::aes(
        ymin = .data$mean - .data$std_error, ymax = .data$mean + .data$std_error
      ),
      points[!is.na(points$std_error), ],
      alpha = 0.5, show.legend = FALSE
    ) +
    ggplot2::geom_line(
      ggplot2::aes(linetype = .data$source), drop_singleton_lines(points)
    ) +
    ggplot2::geom_point(data = points[!is_oracle, ], size = 1.3) +
    ggplot2::facet_grid(
      panel ~ method,
      scales = "free",
      labeller = ggplot2::labeller(method = format_path_titles(paths))
    ) +
    make_path_scale(paths$axes) +
    make_series_scale(levels(points$series), paths$has_profiles) +
    ggplot2::scale_linetype_manual(
      NULL,
      values = c("solid", "22"),
      guide = if (any(is_oracle)) "legend" else "none"
    ) +
    ggplot2::labs(y = "Mean and standard error") +
    theme_ccalab() +
    ggplot2::theme(panel.spacing.x = ggplot2::unit(9, "pt"))
}

make_path_scale <- function(axes) {
  ticks <- do.call(rbind, lapply(unname(axes), function(axis) {
    width <- plot_width_in_digits / length(axes)
    ticks <- choose_penalty_ticks(axis$penalties, width)
    ticks$position <- ticks$position + axis$offset
    ticks
  }))
  has_only_counts <- all(vapply(axes, `[[`, NA, "has_counts"))
  make_tick_scale(
    ggplot2::scale_x_continuous,
    if (has_only_counts) "Variables kept" else "Penalty", ticks,
    expand = ggplot2::expansion(add = 0.6)
  )
}

# Beside profiles, a method whose grid is a path has the series NA.
make_series_scale <- function(series_names, has_profiles) {
  if (!has_profiles) {
    scale <- ggplot2::scale_colour_manual(values = series_colours)
    return(set_scale_title("Pairs", scale))
  }
  set_scale_title("View", ggplot2::scale_colour_manual(
    values = make_category_colours(length(series_names)), na.value = "grey25",
    labels = function(names) {
      ifelse(is.na(names), "All together", format_view_names(names))
    }
  ))
}

format_path_titles <- function(paths) {
  vapply(paths$axes, function(axis) {
    best <- paths$best$penalty[paths$best$method == axis$label]
    lines <- c(
      paste0(
        shorten_names(axis$label), if (axis$has_counts) ", variables kept"
      ),
      if (!axis$is_shared && !axis$is_crossed) {
        paste0("(", format_view_names(axis$view_names), ")")
      },
      if (length(best) > 0) {
        wrap_text(
          "best", if (length(best) > length(axis$view_names)) "by pair",
          toString(format_short_penalty(best)),
          width = 72 / length(paths$axes)
        )
      }
    )
    paste(lines, collapse = "\n")
  }, "")
}

# geom_line() signals a message for a group with one point.
drop_singleton_lines <- function(points) {
  lines <- paste(points$method, points$panel, points$series, points$source)
  points[lines %in% lines[duplicated(lines)], ]
}
