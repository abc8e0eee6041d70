# The axes, headings and labels of the interactive biplot.

make_panel_layout <- function(panel_index, biplot, is_3d) {
  domain <- compute_panel_domain(panel_index, length(biplot$coordinates))
  suffix <- get_panel_suffix(panel_index)
  # The long titles of adjacent panels would overlap.
  is_short <- is_3d || length(biplot$coordinates) > 1
  titles <- if (is_short) biplot$text$short_axes else biplot$text$axes
  axes <- lapply(titles, function(title) {
    list(
      title = make_widget_title(title), range = c(-1.05, 1.05), dtick = 0.5,
      zerolinecolor = missing_colour, showspikes = FALSE
    )
  })
  names(axes) <- c("xaxis", "yaxis", "zaxis")[seq_along(axes)]
  if (is_3d) {
    scene <- c(axes, list(
      domain = domain, aspectmode = "cube",
      annotations = make_label_annotations(panel_index, biplot),
      camera = list(eye = list(x = 1.65, y = 1.65, z = 1))
    ))
    return(stats::setNames(list(scene), paste0("scene", suffix)))
  }
  axes$xaxis[c("domain", "anchor", "constrain")] <-
    list(domain$x, paste0("y", suffix), "domain")
  axes$yaxis[c("domain", "anchor", "constrain")] <-
    list(domain$y, paste0("x", suffix), "domain")
  if (!has_one_pair(biplot$axes)) axes$yaxis$scaleanchor <- paste0("x", suffix)
  stats::setNames(axes, paste0(names(axes), suffix))
}

make_widget_layout <- function(biplot, is_3d) {
  annotation <- biplot$annotation
  heading <- format_widget_heading(biplot)
  labels <- if (!is_3d) {
    lapply(seq_along(biplot$coordinates), make_label_annotations, biplot)
  }
  list(
    annotations = c(
      list(make_widget_annotation(
        paste(heading, collapse = "<br>"), 0, 1, "left"
      )),
      make_panel_titles(names(biplot$coordinates)), unlist(labels, FALSE)
    ),
    margin = list(l = 40, r = 10, t = 20 + 17 * length(heading), b = 30),
    hovermode = "closest",
    legend = list(
      itemsizing = "constant", tracegroupgap = 0, y = 0.5,
      traceorder = "normal",
      title = make_widget_title(
        if (is.null(annotation)) "View" else annotation$title
      )
    )
  )
}

# The heading's lines, as HTML.
format_widget_heading <- function(biplot) {
  view_names <- levels(biplot$variables$view)
  symbols <- make_view_symbols(length(view_names))
  sentences <- c(
    paste0(names(symbols), ": ", format_view_names(view_names), "."),
    if (!is.null(biplot$selected_counts)) "Small open symbols: not selected.",
    biplot$text$caption
  )
  title <- escape_widget_text(biplot$text$title %||% "Registered fits")
  c(
    paste0("<b>", title, "</b>"),
    escape_widget_text(strwrap(paste(sentences, collapse = " "), 100))
  )
}

make_panel_titles <- function(fit_names) {
  if (length(fit_names) == 1) {
    return(NULL)
  }
  lapply(seq_along(fit_names), function(panel_index) {
    domain <- compute_panel_domain(panel_index, length(fit_names))
    html <- escape_widget_text(shorten_names(fit_names[[panel_index]]))
    make_widget_annotation(html, mean(domain$x), domain$y[2], "center")
  })
}

# An annotation for each named variable in the panel at `panel_index`. They are
# laid out as in a static plot of the first two axes, at 96 pixels per inch.
make_label_annotations <- function(panel_index, biplot) {
  rows <- which(biplot$variables$is_named)
  if (length(rows) == 0) {
    return(list())
  }
  coordinates <- biplot$coordinates[[panel_index]]
  labels <- shorten_labels(get_point_labels(biplot$variables[rows, ]))
  panel_size <- rep(4 / sqrt(length(biplot$coordinates)), 2)
  points <- (take_columns(coordinates, 1:2) + 1.05) / 2.1 * panel_size[1]
  boxes <- lay_out_labels(
    points, rows, compute_half_sizes(labels, 0.07 * nchar(labels)) + 0.02,
    panel_size,
    is_required = rep(TRUE, length(rows))
  )
  offsets <- 96 * (take_columns(boxes, 1:2) - take_rows(points, rows))
  suffix <- get_panel_suffix(panel_index)
  lapply(seq_along(rows), function(index) {
    position <- as_trace_coordinates(take_rows(coordinates, rows[index]))
    c(
      lapply(position, unclass),
      if (length(position) == 2) {
        list(xref = paste0("x", suffix), yref = paste0("y", suffix))
      },
      list(
        text = escape_widget_text(labels[index]), font = list(size = 11),
        ax = offsets[index, 1], ay = -offsets[index, 2], arrowhead = 0,
        arrowwidth = 1, bgcolor = "rgba(255, 255, 255, 0.75)"
      )
    )
  })
}
