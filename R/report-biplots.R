# The biplots of a report. `report` is from make_report().

# The most leading pairs, 2 or 3, that one view takes part in. NULL for fewer.
count_biplot_pairs <- function(fit) {
  Find(function(count) {
    count <= count_pairs(fit) &&
      length(list_participating_views(fit, seq_len(count))) > 0
  }, 3:2)
}

render_biplot_section <- function(report) {
  fit <- report$fit
  pair_count <- count_biplot_pairs(fit)
  if (is.null(pair_count)) {
    return(NULL)
  }
  view_name <- list_participating_views(fit, seq_len(pair_count))[[1]]
  make_biplot <- function(fits, ...) {
    cca_biplot(
      fits, ...,
      view = view_name, colour = report$colour,
      variable_test = report$variable_test
    )
  }
  fits <- Filter(function(fit) count_pairs(fit) >= 2, report$fits)
  list(
    render_pair_caution(report),
    render_paragraph(
      "A variable's coordinates are its correlations with the variates of",
      paste0(view_name, "."),
      "Variables near the circle are well explained. Among them, adjacent ones",
      "are positively correlated, and opposite ones negatively."
    ),
    render_figure(
      make_biplot(fits) + make_biplot_facets(column_count = 2),
      c(
        "The first two pairs of the reported fit.",
        if (length(fits) > 1) "The other methods' best fits are rotated to it."
      ),
      height = if (length(fits) == 1) 8 else 1.6 + 4 * ceiling(length(fits) / 2)
    ),
    if (rlang::is_installed("plotly", version = min_plotly_version)) {
      widget <- make_biplot(fit, seq_len(pair_count), interactive = TRUE)
      render_interactive_biplot(widget, pair_count)
    } else if (pair_count == 3) {
      render_figure(
        make_biplot(fit, c(1, 3)),
        "The first and third pairs of the reported fit.",
        height = 8
      )
    }
  )
}

render_interactive_biplot <- function(widget, pair_count) {
  # Without an `elementId`, htmlwidgets generates a random one.
  widget[c("elementId", "width", "height")] <- list("biplot", "100%", 680)
  htmltools::tags$figure(
    class = "interactive", widget,
    htmltools::tags$figcaption(
      "The reported fit. Hover over a variable for its name, and drag to",
      if (pair_count == 3) "rotate." else "zoom."
    )
  )
}
