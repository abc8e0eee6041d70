# Expects `plot` to render silently, and returns the data of its first layer
# with the class `geom`.
get_rendered_layer <- function(plot, geom) {
  withr::local_pdf(NULL)
  expect_silent(print(plot))
  index <- Position(function(layer) inherits(layer$geom, geom), plot$layers)
  ggplot2::layer_data(plot, index)
}

# Expects `plot` to render silently, and returns the labels of its text grobs.
get_rendered_text <- function(plot) {
  withr::local_pdf(NULL)
  expect_silent(print(plot))
  grid::grid.force()
  collect_labels <- function(grob) {
    labels <- if (inherits(grob, "text")) as.character(grob$label)
    c(labels, unlist(lapply(grob$children, collect_labels)))
  }
  unname(collect_labels(grid::grid.grab()))
}

expect_rendered_text <- function(plot, expected) {
  expect_equal(setdiff(expected, get_rendered_text(plot)), character())
}

markup <- "<b>a</b> & \"b\""

# The lipids and genes of nutrimouse as a list of views.
name_nutrimouse_views <- function(view_names = c("lipids", "genes")) {
  stats::setNames(list(nutrimouse$lipids, nutrimouse$genes), view_names)
}

gene_positions <- data.frame(
  variable = colnames(nutrimouse$genes),
  chromosome = paste0("chr", c(10, 2, "X")), position = 1:120
)

# Runs write_atomically() with a writeLines() that behaves as on a full disk: it
# writes part of the file, and then warns.
write_to_full_disk <- function(lines, file) {
  write_lines_partly <- function(text, con, ...) {
    writeLines(text[1], con)
    warning("No space left on device")
  }
  mocks <- rlang::env(
    environment(write_atomically),
    writeLines = write_lines_partly
  )
  rlang::set_env(write_atomically, mocks)(lines, file, NULL)
}
