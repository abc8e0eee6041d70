noise <- withr::with_seed(1, lapply(c(x = 20, y = 15), function(count) {
  matrix(rnorm(60 * count), 60)
}))

test_that("a recoded or rounded column in both views is an error", {
  sex <- rep(0:1, 20)
  age <- 50 + 20 * sin(1:40)
  column_pairs <- list(
    list(sex, sex + 1), list(sex, 2 - sex), list(age, round(age)),
    list(12 * age, replace(age, 1, NA)), list(sex + 1, c("f", "m")[sex + 1]),
    list(c("f", "m")[sex + 1], sex + 1)
  )
  for (columns in column_pairs) {
    expect_ccalab_error(
      suppress_ccalab_messages(cca_data(
        data.frame(lipids, trait = columns[[1]]),
        data.frame(Trait = columns[[2]], genes),
        missing = "impute"
      )),
      "shared_column", "(?i)trait"
    )
  }
})

test_that("shared names are accepted, also with a shared outlier", {
  expect_silent(cca_data(pollack$dna, pollack$rna))
  views <- lapply(noise, function(values) cbind(gene = c(1e3, values[-1, 1])))
  expect_gt(cor(views$x, views$y), 0.99)
  expect_silent(cca_data(views))
})

test_that("repeated names need groups", {
  views <- lapply(noise, with_row_names, paste0("s", c(1, 1:59)))
  expect_ccalab_error(cca_data(views), "rows", "s1.*`groups`")
  data <- cca_data(views, groups = rownames(views$x))
  expect_equal(unname(data$y), noise$y)
})

test_that("repeated continuous rows must be in one group", {
  rows <- c(1:60, 7)
  views <- lapply(noise, function(values) round(values[rows, ], 2))
  expect_ccalab_error(cca_data(views), "rows", "\"7\" and \"61\".*`groups`")
  expect_ccalab_error(cca_data(views, rows = "position"), "rows", "`groups`")
  expect_ccalab_error(cca_data(views, groups = c(1:60, 1)), "rows", "`groups`")
  expect_equal(nlevels(cca_data(views, groups = rows)$groups), 60)

  views$y[61, ] <- 0
  expect_silent(cca_data(views))
})

test_that("equal rows of discrete or sparse data are accepted", {
  withr::local_seed(1)
  samplers <- list(
    function() rbinom(300, 2, 0.3), function() sample.int(5, 300, TRUE),
    function() rnbinom(300, size = 0.1, mu = 0.5)
  )
  for (sample_column in samplers) {
    views <- list(replicate(3, sample_column()), replicate(2, sample_column()))
    expect_gt(anyDuplicated(do.call(cbind, views)), 0)
    expect_equal(nrow(suppress_ccalab_messages(cca_data(views))$x), 300)
  }
})
