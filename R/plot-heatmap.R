# The cross-correlation heatmap, with each view's weights and dendrogram along
# its margins. The first view is on the horizontal axis.

plot_heatmap <- function(fit, pairs, top, positions, views, variable_test,
                         call) {
  pair_index <- check_pair_indices(
    pairs %||% 1, count_pairs(fit), 1, "one whole number", call
  )
  top <- check_count(top %||% 20, arg = "top", call = call)
  view_names <- check_plot_edge(views, fit, call) %||%
    choose_heatmap_views(fit, pair_index)
  check_participation(fit, view_names, pair_index, "views", call)
  variable_test <- check_variable_test(variable_test, fit$data, call)
  rows <-
    select_heatmap_variables(fit, pair_index, view_names, top, variable_test)
  if (!all(view_names %in% rows$view)) {
    abort_no_significant_variable(setdiff(view_names, rows$view), call)
  }
  shown <- split(rows, factor(rows$view, view_names))
  correlations <- compute_cross_correlations(
    fit, lapply(shown, `[[`, "variable"), call
  )
  tables <- read_heatmap_positions(fit, positions, call)
  tables <- tables[names(tables) %in% view_names]
  axes <- Map(
    arrange_heatmap_axis, shown, list(correlations, t(correlations)),
    tables[view_names], list(call)
  )
  patchwork::wrap_plots(
    plot_heatmap_parts(fit, correlations, axes),
    design = "C##\nA##\nEBD",
    widths = c(5, 0.8, 0.5 * !is.null(axes[[2]]$segments)),
    heights = c(0.5 * !is.null(axes[[1]]$segments), 0.8, 5)
  ) + patchwork::plot_annotation(
    title = format_fit_title(fit, paste(": pair", pair_index)),
    caption = wrap_text(
      "In-sample correlations between",
      describe_heatmap_variables(rows, fit, variable_test),
      if (length(tables) > 0) {
        paste0(
          "In genomic order: ", format_list(format_view_names(names(tables))),
          "."
        )
      },
      "After this selection, some correlate even for unrelated views."
    ),
    theme = theme_ccalab()
  )
}

# Returns one view's `rows` in genomic order if it has a `table` of positions.
# Otherwise they are clustered by their `correlations` with the other view, and
# the result has the dendrogram's `segments`.
arrange_heatmap_axis <- function(rows, correlations, table, call) {
  if (!is.null(table)) {
    return(list(rows = sort_by_position(rows, table, call)))
  }
  clusters <- cluster_rows(correlations, rows$loading, call)
  list(rows = rows[clusters$order, ], segments = clusters$segments)
}

# Each axis's margin, each axis's dendrogram, and the tiles. `+` changes the
# last part of a patchwork.
plot_heatmap_parts <- function(fit, correlations, axes) {
  rows <- lapply(axes, `[[`, "rows")
  variables <- lapply(rows, `[[`, "variable")
  correlations <- correlations[variables[[1]], variables[[2]], drop = FALSE]
  dimnames(correlations) <-
    Map(get_variable_labels, list(fit$data), names(axes), variables)
  dendrograms <- Map(function(axis, axis_name) {
    if (is.null(axis$segments)) {
      return(patchwork::plot_spacer())
    }
    plot_dendrogram(axis$segments, nrow(axis$rows), axis_name)
  }, axes, c("x", "y"))
  tiles <- plot_correlation_tiles(
    correlations, format_view_names(names(axes)),
    lapply(rows, `[[`, "chromosome")
  )
  unname(c(Map(plot_margin, rows, c("x", "y")), dendrograms, list(tiles)))
}

# The edge with the pair's largest absolute correlation. An edge to the outcome
# is chosen only if no other takes part.
choose_heatmap_views <- function(fit, pair_index) {
  edges <- list_edges(fit$data)
  strengths <- abs(compute_edge_correlations(fit)[pair_index, ])
  index <- order(strengths == 0, edges$to == "outcome", -strengths)[[1]]
  c(edges$from[[index]], edges$to[[index]])
}

# The tables of read_positions() that locate any of their view's variables.
read_heatmap_positions <- function(fit, positions, call) {
  if (isFALSE(positions)) {
    return(list())
  }
  source <- positions %||% get_position_tables(fit)
  if (is.null(positions) && length(source) == 0) {
    return(list())
  }
  tables <- read_positions(source, get_measured_view_names(fit$data), call)
  variables <- lapply(fit$weights[names(tables)], rownames)
  is_located <- unlist(Map(function(table, names) {
    !all(is.na(table$position[match_positions(names, table, call)]))
  }, tables, variables))
  if (!is.null(positions) && !any(is_located)) {
    abort_no_matching_variable("positions", unlist(variables), call)
  }
  tables[is_located]
}

# Sorts `rows` by their position in `table`, and adds their `chromosome`. Those
# without a position come last.
sort_by_position <- function(rows, table, call) {
  located <- table[match_positions(rows$variable, table, call), ]
  rows$chromosome <- replace(located$chromosome, is.na(located$position), NA)
  names <- unique(stats::na.omit(rows$chromosome))
  ranks <- match(rows$chromosome, names[order_naturally(names)])
  rows[order(ranks, located$position), ]
}

# `chromosomes` has each variable's, or NULL, for the two views.
plot_correlation_tiles <- function(correlations, titles, chromosomes) {
  tiles <- data.frame(
    x = c(row(correlations)), y = c(col(correlations)),
    correlation = c(correlations)
  )
  labels <- dimnames(correlations)
  ggplot2::ggplot(tiles, ggplot2::aes(.data$x, .data$y)) +
    ggplot2::geom_tile(
      ggplot2::aes(fill = .data$correlation),
      width = 1, height = 1
    ) +
    make_fill_scale(
      "Correlation", c(-1, 1) * max(abs(correlations), 0.1),
      is_signed = TRUE
    ) +
    make_heatmap_axis("x", titles[[1]], labels[[1]], chromosomes[[1]]) +
    make_heatmap_axis("y", titles[[2]], labels[[2]], chromosomes[[2]]) +
    theme_heatmap_part()
}

# The scale of `axis`, "x" or "y", and lines between any `chromosomes`. If the
# variables are too many to label, the chromosomes are labelled.
make_heatmap_axis <- function(axis, title, labels, chromosomes) {
  scale <- make_tile_axis(get_continuous_scale(axis), title, labels)
  if (is.null(chromosomes)) {
    return(scale)
  }
  runs <- rle(format_categories(chromosomes))
  ends <- cumsum(runs$lengths) + 0.5
  if (length(labels) > max_tile_label_count) {
    title <- paste0(title, ", by chromosome")
    scale <- set_scale_title(title, get_continuous_scale(axis)(
      breaks = ends - runs$lengths / 2, labels = runs$values,
      limits = c(0.5, max(ends)), expand = c(0, 0),
      guide = ggplot2::guide_axis(check.overlap = TRUE)
    ))
  }
  list(scale, if (axis == "x") {
    ggplot2::geom_vline(xintercept = ends, linewidth = 0.4)
  } else {
    ggplot2::geom_hline(yintercept = ends, linewidth = 0.4)
  })
}

# The weights of `rows` as bars, with the variables along `axis`, "x" or "y".
plot_margin <- function(rows, axis) {
  rows$index <- seq_len(nrow(rows))
  largest <- rows$weight[which.max(abs(rows$weight))]
  weight_axis <- get_other_axis(axis)
  mapping <- ggplot2::aes(.data$index, .data$weight)
  names(mapping) <- c(axis, weight_axis)
  ggplot2::ggplot(rows, mapping) +
    ggplot2::geom_col(orientation = axis, width = 0.75, fill = "grey35") +
    make_unlabelled_axis(axis, nrow(rows)) +
    get_continuous_scale(weight_axis)(
      NULL,
      breaks = unique(c(0, signif(0.9 * largest, 2))),
      # An axis title would be aligned with the tiles', beyond their labels.
      labels = function(breaks) ifelse(breaks == 0, "Weight 0", breaks)
    ) +
    theme_heatmap_part()
}
