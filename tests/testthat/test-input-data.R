test_that("missing values are an error, or are dropped or imputed", {
  incomplete <- replace(lipids, c(3, 45), NA)
  expect_ccalab_error(
    cca_data(incomplete, genes), "missing", "2 missing.*C14.0.*mouse03"
  )
  expect_ccalab_error(
    cca_data(lipids, genes, c(NA, 2:40)), "missing", "covariates"
  )
  expect_ccalab_error(cca_data(lipids, genes, groups = c(NA, 2:40)), "missing")

  expect_message(
    data <- cca_data(incomplete, genes, c(NA, 2:40), missing = "drop"), "3 rows"
  )
  kept <- -c(1, 3, 5)
  expect_same_data(data, cca_data(lipids[kept, ], genes[kept, ]))

  imputed <- replace(
    incomplete, c(3, 45), colMeans(incomplete, na.rm = TRUE)[1:2]
  )
  expect_equal(
    cca_weights(cca_fit(incomplete, genes, "ridge", 0.1, missing = "impute")),
    cca_weights(cca_fit(imputed, genes, "ridge", 0.1))
  )
})

test_that("a column in both views is an error, but a shared name is not", {
  age <- sin(1:40)
  expect_ccalab_error(
    cca_data(cbind(lipids, age), cbind(years = age, genes)),
    "shared_column", "age.*years"
  )
  expect_silent(
    cca_data(cbind(age, constant = 0), cbind(age = rev(age), constant = 0))
  )
})

test_that("within drops singleton groups, and requires groups", {
  subject <- c(1:4, rep(5:16, 3))
  expect_message(
    data <- cca_data(lipids, genes, groups = subject, within = TRUE),
    "4 groups of one row"
  )
  expect_equal(data$x, lipids[-1:-4, ])
  expect_output(print(data), "36 samples in 12 groups, centred within")
  expect_ccalab_error(
    cca_data(lipids, genes, within = TRUE), "argument", "groups"
  )
})

test_that("covariates that encode the groups are an error", {
  cage <- rep(letters[1:10], each = 4)
  expect_ccalab_error(
    cca_data(lipids, genes, data.frame(cage), groups = cage),
    "covariates", "cage.*within"
  )
  expect_ccalab_error(
    cca_data(lipids, genes, model.matrix(~cage)[, -1], groups = cage),
    "covariates", "within"
  )
  expect_silent(cca_data(lipids, genes, cage < "f", groups = cage))
})

test_that("fewer than three rows are an error", {
  expect_ccalab_error(
    cca_data(lipids[1:2, ], genes[1:2, ]), "rows", "at least 3"
  )
})

test_that("imputing says how much it fills, and names mostly filled columns", {
  incomplete <- replace(lipids, c(1:21, 45), NA)
  expect_message(
    cca_data(incomplete, genes, missing = "impute"),
    "22 missing values of `x` .2.6%.*1 column is mostly imputed: .C14.0"
  )
})

test_that("raw, skewed counts get a message unless they are ranked", {
  counts <- sample_communities(1, 40)$x
  rownames(counts) <- rownames(genes)
  expect_message(
    cca_data(counts, genes), "`x`.*cca_composition.*spearman",
    class = "ccalab_message_counts"
  )
  expect_silent(
    cca_fit(counts[, 1:9] + 1:40, genes, method_ridge("spearman"), 0.5)
  )
  expect_silent(cca_data(cca_composition(counts), genes))
  expect_silent(cca_data(0 + (counts > 20), genes))
})
