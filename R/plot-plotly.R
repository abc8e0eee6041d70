# Makes an htmlwidget from a figure in plotly.js's JSON schema.

# As in DESCRIPTION. Debian 12's 4.10.1 bundles plotly.js 1.31 with a binding
# for version 2, which throws a TypeError in every widget.
min_plotly_version <- "4.12.1"

make_widget <- function(traces, layout) {
  plotly::as_widget(list(
    data = traces, layout = layout, config = list(displaylogo = FALSE)
  ))
}

# plotly.js parses some HTML tags in all text.
escape_widget_text <- function(text) {
  htmltools::htmlEscape(as.character(text))
}

make_widget_title <- function(text) {
  list(text = escape_widget_text(text %||% ""))
}

# I() keeps a column of length 1 an array in JSON.
as_trace_coordinates <- function(coordinates) {
  columns <- lapply(seq_len(ncol(coordinates)), function(column_index) {
    I(round(unname(coordinates[, column_index]), 4))
  })
  stats::setNames(columns, c("x", "y", "z")[seq_along(columns)])
}

# plotly.js names the panels' axes "x", "x2", "x3" and so on.
get_panel_suffix <- function(panel_index) {
  if (panel_index > 1) panel_index else ""
}

# A panel's `x` and `y` ranges as fractions of the figure, in rows of up to 3.
compute_panel_domain <- function(panel_index, panel_count) {
  shape <- c(min(panel_count, 3), ceiling(panel_count / 3))
  indices <- arrayInd(panel_index, shape)
  compute_range <- function(axis_index) {
    (indices[axis_index] - c(1, 0) + c(0.06, -0.06)) / shape[axis_index]
  }
  list(x = compute_range(1), y = rev(1 - compute_range(2)))
}

# `html` with its lower edge at the fraction `y` of the figure.
make_widget_annotation <- function(html, x, y, alignment) {
  list(
    text = html, x = x, y = y, xanchor = alignment, align = alignment,
    yanchor = "bottom", xref = "paper", yref = "paper", showarrow = FALSE
  )
}
