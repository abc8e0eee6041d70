# The interactive biplot. `biplot` is from make_biplot_data().

make_biplot_widget <- function(biplot) {
  panel_indices <- seq_along(biplot$coordinates)
  is_3d <- ncol(biplot$coordinates[[1]]) == 3
  circle <- if (!has_one_pair(biplot$axes)) list(make_circle_trace(is_3d))
  traces <- lapply(panel_indices, function(panel_index) {
    lapply(
      c(circle, make_point_traces(biplot, panel_index, is_3d)),
      assign_trace_panel, panel_index, is_3d
    )
  })
  panels <- lapply(panel_indices, make_panel_layout, biplot, is_3d)
  make_widget(
    do.call(c, traces), c(make_widget_layout(biplot, is_3d), do.call(c, panels))
  )
}

# The unit circle, or three great circles of the unit sphere. NA ends a line.
make_circle_trace <- function(is_3d) {
  circle <- rbind(as.matrix(make_unit_circle()), NA)
  if (is_3d) {
    circle <- cbind(circle, 0)
    circle <- rbind(circle, circle[, c(3, 1, 2)], circle[, c(2, 3, 1)])
  }
  c(as_trace_coordinates(circle), list(
    mode = "lines", line = list(color = missing_colour, width = 1.5),
    hoverinfo = "skip", showlegend = FALSE
  ))
}

# A trace for each view and category, so that the legend can hide a category.
# Numeric annotations have two categories: present and missing.
make_point_traces <- function(biplot, panel_index, is_3d) {
  variables <- make_panel_points(biplot, panel_index)
  colour <- variables$colour
  categories <- addNA(
    if (is.factor(colour)) colour else factor(is.na(colour), FALSE, "Present")
  )
  # Selected variables, and those of smaller views, are rendered last.
  point_counts <- tabulate(variables$view, nlevels(variables$view))
  view_ranks <- rank(-point_counts, ties.method = "first")[variables$view]
  row_sets <- split(
    seq_len(nrow(variables)),
    list(
      !variables$is_faded, as.integer(categories), view_ranks,
      variables$is_selected
    ),
    drop = TRUE
  )
  category_indices <- as.integer(categories)[vapply(row_sets, `[`, 0L, 1)]
  is_annotated <- !is.null(biplot$annotation)
  format_labels <- if (is_annotated) format_categories else format_view_names
  make_trace <- function(rows, category_index, has_legend) {
    points <- variables[rows, ]
    coordinates <- take_rows(biplot$coordinates[[panel_index]], rows)
    label <- format_labels(levels(categories)[category_index])
    c(as_trace_coordinates(coordinates), list(
      mode = "markers",
      marker = c(
        make_marker_shape(points[1, ], is_3d),
        make_marker_colour(points$colour, biplot$annotation, has_legend)
      ),
      name = escape_widget_text(label),
      legendgroup = as.character(category_index), legendrank = category_index,
      showlegend = has_legend && is.factor(colour),
      text = I(format_hover_labels(points, biplot)),
      hoverinfo = "text"
    ))
  }
  has_legend <- !duplicated(category_indices, fromLast = TRUE) &
    panel_index == 1
  unname(Map(make_trace, row_sets, category_indices, has_legend))
}

# The symbols that plotly has in three dimensions too, named by their plurals.
make_view_symbols <- function(view_count) {
  symbols <- c(
    Circles = "circle", Diamonds = "diamond", Squares = "square",
    "Plus signs" = "cross", Crosses = "x"
  )
  symbols[rep_len(seq_along(symbols), view_count)]
}

# Points without an annotation are faded too, so that they hide no other. In
# three dimensions, "cross" and "x" have no open form.
make_marker_shape <- function(point, is_3d) {
  symbol <- make_view_symbols(nlevels(point$view))[[as.integer(point$view)]]
  is_open <- !point$is_selected && !(is_3d && symbol %in% c("cross", "x"))
  opacity <- if (is_open) 0.8 * point$scale else 0.8
  is_faded <- is.na(point$colour) || point$is_faded
  list(
    symbol = paste0(symbol, if (is_open) "-open"),
    size = point$scale * if (is_3d) 4 else 8,
    opacity = if (is_faded) min(faded_opacity, opacity) else opacity
  )
}

# The `values` of one trace are all missing, of one category, or numeric.
make_marker_colour <- function(values, annotation, has_legend) {
  if (is.na(values[1])) {
    return(list(color = missing_colour))
  }
  if (is.factor(values)) {
    return(list(color = make_category_colours(nlevels(values))[values[1]]))
  }
  limits <- range(annotation$values, na.rm = TRUE)
  list(
    color = I(values), colorscale = "Viridis", cmin = limits[1],
    cmax = limits[2], showscale = has_legend,
    colorbar = list(
      title = make_widget_title(annotation$title), thickness = 15, len = 0.6
    )
  )
}

format_hover_labels <- function(points, biplot) {
  colour <- points$colour
  if (is.numeric(colour)) colour <- signif(colour, 4)
  paste0(
    escape_widget_text(points$variable_label),
    ifelse(
      points$variable_label == points$variable |
        endsWith(points$variable_label, paste0("(", points$variable, ")")), "",
      paste0("<br>", escape_widget_text(shorten_names(points$variable, 80)))
    ),
    "<br>View: ", escape_widget_text(format_view_names(points$view[1])),
    ifelse(
      !is.null(biplot$annotation) & !is.na(colour),
      paste0("<br>", escape_widget_text(colour)), ""
    ),
    if (!is.null(biplot$selected_counts)) {
      ifelse(points$is_selected, "<br>Selected", "<br>Not selected")
    }
  )
}

assign_trace_panel <- function(trace, panel_index, is_3d) {
  suffix <- get_panel_suffix(panel_index)
  if (!is_3d) {
    return(c(trace, list(
      type = if (length(trace$x) > 2000) "scattergl" else "scatter",
      xaxis = paste0("x", suffix), yaxis = paste0("y", suffix)
    )))
  }
  c(trace, list(type = "scatter3d", scene = paste0("scene", suffix)))
}
