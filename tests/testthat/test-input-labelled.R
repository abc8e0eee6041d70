skip_if_not_installed("haven")

survey <- data.frame(
  sample = rownames(lipids),
  income = haven::labelled_spss(
    replace(100 + 50 * sin(1:40), 2:3, c(-99, 9998)), c(refused = -99),
    na_values = -99, na_range = c(9000, 9999)
  ),
  region = haven::labelled_spss(
    replace(rep_len(c(1, 2, 5), 40), 4, 9),
    c(north = 1, east = 2, west = 5, unused = 6, unknown = 9),
    na_values = 9
  ),
  score = haven::labelled(rep(1:20, 2), c(lowest = 1, highest = 20))
)
expected <- data.frame(
  sample = survey$sample, income = replace(100 + 50 * sin(1:40), 2:3, NA),
  region = factor(
    replace(rep_len(c("north", "east", "west"), 40), 4, NA),
    c("north", "east", "west")
  ),
  score = rep(1:20, 2)
)

read_survey <- function(table) {
  read_data <- function(...) {
    suppress_ccalab_messages(cca_data(..., missing = "impute"))
  }
  list(
    read_data(table, genes)$x, read_data(lipids, genes, table)$covariates,
    read_data(lipids, genes, ~ income + region, samples = table)$covariates,
    unname(read_data(lipids, genes, table$region)$covariates)
  )
}

test_that("declared missing codes are missing, and labelled codes categories", {
  file <- withr::local_tempfile(fileext = ".sav")
  haven::write_sav(survey, file)
  tables <- list(
    survey, haven::read_sav(file), haven::read_sav(file, user_na = TRUE)
  )
  for (table in tables) expect_equal(read_survey(table), read_survey(expected))
  expect_ccalab_error(
    cca_data(lipids, genes, groups = survey$region), "missing"
  )
})

test_that("Stata's tagged missing values are missing", {
  file <- withr::local_tempfile(fileext = ".dta")
  table <- expected
  table$region <- haven::labelled(
    replace(rep_len(c(1, 2, 5), 40), 4, haven::tagged_na("a")),
    c(north = 1, east = 2, west = 5, unknown = haven::tagged_na("a"))
  )
  haven::write_dta(table, file)
  expect_equal(read_survey(haven::read_dta(file)), read_survey(expected))
})

test_that("a number stays a number in new rows whose codes all have labels", {
  fit <- cca_fit(survey[c("sample", "score")], genes, "ridge", 0.1, 1)
  expect_equal(
    predict(fit, survey[c(1, 20), ])$x,
    cca_variates(fit)$x[c(1, 20), , drop = FALSE]
  )
})
