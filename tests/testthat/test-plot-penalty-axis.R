test_that("every default grid has round, ordered and disjoint ticks", {
  for (variable_count in c(20, 20000)) {
    shape <- list(
      row_count = 60, variable_counts = c(x = 100, y = variable_count),
      sd = c(x = 1, y = 1)
    )
    for (definition in method_registry) {
      penalties <- sort(unique(definition$make_default_grid(shape)[, 2]))
      for (width in c(20, 80)) {
        ticks <- choose_penalty_ticks(penalties, width)
        expect_gte(nrow(ticks), 2)
        expect_match(ticks$label, "^(0|1|1[.]5|0[.]0*[1-9]|0[.]9+)$")
        values <- as.double(ticks$label)
        expect_true(all(
          penalties[floor(ticks$position)] <= values &
            values <= penalties[ceiling(ticks$position)]
        ))
        centres <- ticks$position * width / length(penalties)
        half_widths <- nchar(ticks$label) / 2
        expect_true(all(
          (centres - half_widths)[-1] > utils::head(centres + half_widths, -1)
        ))
      }
    }
  }
})

test_that("short grids and counts are their own ticks, and others regular", {
  get_labels <- function(...) choose_penalty_ticks(...)$label
  expect_equal(get_labels(0, 20), "0")
  expect_equal(get_labels(c(0.037, 0.25), 20), c("0.037", "0.25"))
  expect_equal(get_labels(c(0.1236, 0.1239), 20), c("0.1236", "0.1239"))
  counts <- c(5, 10, 25, 50, 100, 120)
  expect_equal(get_labels(counts, 40), as.character(counts))
  expect_equal(get_labels(0:10 / 10, 15), c("0", "0.5", "1"))
  expect_equal(get_labels(seq(2, 200, 2), 20), c("50", "100", "150", "200"))
})
