# The `report` that cca_report() would render.
build_report <- function(tuned, test = NULL, assessment = NULL, fit = NULL,
                         variable_test = NULL, bootstrap = NULL) {
  make_report(
    tuned, fit, test, assessment, variable_test, bootstrap,
    colour = NULL, sample_colour = NULL, call = NULL
  )
}

# The text of HTML `tags` on one line.
get_tag_text <- function(tags) {
  html <- as.character(htmltools::tagList(tags))
  gsub("[[:space:]\u00a0]+", " ", gsub("<[^>]*>", " ", html))
}

expect_contains_text <- function(text, expected) {
  is_found <- vapply(expected, grepl, NA, text, fixed = TRUE)
  expect_identical(unname(expected[!is_found]), character())
}
