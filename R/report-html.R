# The HTML elements of a report. htmltools escapes all text in them.

# Identifies a file as a report.
generator_tag <- "<meta name=\"generator\" content=\"ccalab\">"

# `sections` are HTML tags, named by heading. The widgets' scripts and styles
# are embedded as data URIs.
render_page <- function(sections, title) {
  tags <- htmltools::tags
  title <- as_valid_utf8(title)
  anchors <- paste0("section", seq_along(sections))
  body <- htmltools::renderTags(tags$body(
    tags$h1(title),
    tags$nav(unname(Map(tags$a, names(sections), href = paste0("#", anchors)))),
    unname(Map(function(section, heading, anchor) {
      tags$section(id = anchor, tags$h2(heading), section)
    }, sections, names(sections), anchors))
  ))
  c(
    "<!DOCTYPE html><html lang=\"en\"><head><meta charset=\"utf-8\">",
    generator_tag, "<link rel=\"icon\" href=\"data:,\">",
    "<meta name=\"viewport\" content=\"width=device-width, initial-scale=1\">",
    as.character(tags$title(title)),
    as.character(htmltools::includeCSS(
      system.file("report.css", package = "ccalab")
    )),
    htmltools::renderDependencies(
      body$dependencies, "file",
      encodeFunc = identity, hrefFilter = as_data_uri
    ),
    "</head>", body$html, "</html>"
  )
}

media_types <- c(
  css = "text/css;charset=utf-8", js = "text/javascript;charset=utf-8",
  png = "image/png"
)

# Given a `file`, dataURI() makes a list with an element per byte, which takes
# seconds for plotly.js.
as_data_uri <- function(path) {
  bytes <- readBin(path, "raw", file.size(path))
  base64enc::dataURI(bytes, media_types[[sub(".*[.]", "", path)]])
}

render_paragraph <- function(..., class = NULL) {
  htmltools::p(join_sentences(...), class = class)
}

# One line of text. A string in `...` may be wrapped in the source code.
join_sentences <- function(...) {
  gsub("\n *", " ", paste(unlist(list(...)), collapse = " "))
}

# `columns` is as in print_table(). Headings keep their case, because they can
# start with a view's name.
render_table <- function(columns, caption = NULL) {
  tags <- htmltools::tags
  columns <- format_columns(columns)
  rows <- lapply(seq_len(nrow(columns)), function(row_index) {
    tags$tr(lapply(unname(columns[row_index, , drop = FALSE]), tags$td))
  })
  tags$figure(
    class = "table",
    if (!is.null(caption)) tags$figcaption(join_sentences(caption)),
    tags$div(tags$table(
      tags$thead(tags$tr(lapply(names(columns), tags$th))), tags$tbody(rows)
    ))
  )
}

# A table that is collapsed until its `summary` is clicked.
render_details <- function(summary, columns) {
  htmltools::tags$details(
    htmltools::tags$summary(summary), render_table(columns)
  )
}

figure_dpi <- 144

# `width` and `height` are in inches.
render_figure <- function(plot, caption, width = 8.5, height = 5) {
  caption <- join_sentences(caption)
  file <- tempfile(fileext = ".png")
  on.exit(unlink(file))
  htmltools::capturePlot(
    print(plot), file,
    width = figure_dpi * width, height = figure_dpi * height, res = figure_dpi
  )
  htmltools::tags$figure(
    htmltools::img(src = as_data_uri(file), alt = caption),
    htmltools::tags$figcaption(caption)
  )
}

# Two decimals, with a typographic minus sign. Adding 0 turns -0 into 0.
format_estimate <- function(values) {
  sub("-", "\u2212", sprintf("%.2f", round(values, 2) + 0), fixed = TRUE)
}

# The interval in each row of `estimates`, without a line break.
format_interval <- function(estimates) {
  limits <- lapply(estimates[c("conf_low", "conf_high")], format_estimate)
  ifelse(
    is.na(estimates$conf_low), "not available",
    paste(limits$conf_low, "to", limits$conf_high, sep = "\u00a0")
  )
}

format_percentage <- function(proportion) {
  paste0(100 * proportion, "%")
}
