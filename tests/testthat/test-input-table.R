expected_data <- cca_data(lipids, genes)
frame <- data.frame(sample = rownames(lipids), lipids, row.names = NULL)

test_that("every class of table gives the same data", {
  skip_if_not_installed("tibble")
  tables <- list(
    as.data.frame(lipids), frame, tibble::as_tibble(frame), as.matrix(frame),
    transform(frame, sample = factor(sample))[c(2:22, 1)],
    Matrix::Matrix(lipids, sparse = TRUE), as.table(lipids)
  )
  for (table in tables) expect_same_data(cca_data(table, genes), expected_data)
  expect_identical(cca_data(lipids > 1, genes)$x, 0 + (lipids > 1))
})

test_that("a file gives the same data whichever function read it", {
  skip_if_not_installed("readr")
  skip_if_not_installed("data.table")
  file <- withr::local_tempfile(fileext = ".csv")
  write.csv(lipids, file)
  tables <- list(
    read.csv(file), read.csv(file, row.names = 1), data.table::fread(file),
    read.csv(file, stringsAsFactors = TRUE),
    suppressMessages(readr::read_csv(file, show_col_types = FALSE))
  )
  for (table in tables) expect_same_data(cca_data(table, genes), expected_data)

  counts <- round(lipids)
  integers <- array(as.integer(counts), dim(counts), dimnames(counts))
  expect_identical(cca_data(integers, genes)$x, counts)
})

test_that("64-bit integers keep their values", {
  skip_if_not_installed("bit64")
  x <- data.frame(big = bit64::as.integer64(2^33 + 1:40))
  expect_equal(c(cca_data(x, genes)$x), 2^33 + 1:40)
})

test_that("vectors are one column, and factors become indicators", {
  diet <- nutrimouse$samples$diet
  expect_equal(cca_data(lipids[, 1], genes)$x, cbind(x = lipids[, 1]))
  expect_silent(cca_data(unname(lipids[, 1]), unname(genes)))
  for (column in list(diet, as.character(diet), paste0(diet, c("", " ")))) {
    x <- cca_data(data.frame(a = lipids[, 1], diet = column), genes)$x
    expect_equal(colnames(x), c("a", paste0("diet=", levels(diet))))
    expect_equal(c(x[, -1]), c(model.matrix(~ diet - 1)))
  }
  expect_equal(ncol(cca_data(factor(rep(1:4, 10)), genes)$x), 4)
})

test_that("sample numbers are never read as a variable", {
  names <- c(
    "id", "sample", "X", "...1", "V1", "Sample_ID", "subjectid", "MouseID",
    "#SampleID", "Sample #", "animal_no", "RID", "eid"
  )
  for (name in names) {
    x <- cbind(3000 + 1:40, unname(lipids))
    colnames(x) <- c(name, colnames(lipids))
    expect_ccalab_error(cca_data(x, genes), "id", "id = ")
    expect_ccalab_error(cca_composition(as.data.frame(x)), "id", "id = ")
    data <- cca_data(x, unname(genes), id = name)
    expect_equal(dimnames(data$x), list(paste(3001:3040), colnames(lipids)))
  }
  expect_ccalab_error(cca_data(frame, genes, id = "mouse"), "id", "mouse")
})

test_that("sample names never become indicators", {
  frame$sample[2] <- "mouse01"
  expect_ccalab_error(cca_data(frame, genes), "id", "mouse01")
})

test_that("numbers read as text are an error at the first invalid value", {
  replace_column <- function(values) replace(frame, "C16.0", list(values))
  below_limit <- replace(frame$C16.0, 7, "<LOD")
  expect_ccalab_error(
    cca_data(replace_column(below_limit), genes), "text", "C16.0.*<LOD"
  )
  expect_ccalab_error(
    cca_data(replace_column(factor(below_limit)), genes), "text", "row 7"
  )
  commas <- sub(".", ",", frame$C16.0, fixed = TRUE)
  expect_ccalab_error(cca_data(replace_column(commas), genes), "text", "26,45")
  expect_ccalab_error(
    cca_data(replace_column(as.list(1:40)), genes), "column", "C16.0"
  )
  for (numbers in list(frame$C16.0, rep(1:20, 2))) {
    expect_ccalab_error(
      cca_data(replace_column(factor(numbers)), genes), "text",
      "C16.0.*numbers stored as a factor"
    )
  }
})

test_that("empty rows and columns are dropped, with a message", {
  padded <- cbind(frame, empty = NA)[c(1:20, NA, 21:40, NA), ]
  padded$sample[42] <- ""
  messages <- capture_messages(data <- cca_data(padded, genes))
  expect_match(messages[1], "1 empty column")
  expect_match(messages[2], "2 empty rows")
  expect_same_data(data, expected_data)
})

test_that("special variable names are kept, and made unique", {
  x <- lipids[, 1:5]
  colnames(x) <- c("a", "a", NA, "\u03b2 {x}", "<b>a</b> & \"b\"")
  fit <- cca_fit(x, unname(genes), "ridge", 0.1)
  expect_equal(
    rownames(cca_weights(fit)$x), c("a", "a.1", "...3", colnames(x)[4:5])
  )
  expect_equal(rownames(cca_weights(fit)$y)[1:2], c("y1", "y2"))
  expect_equal(predict(fit, x, unname(genes)), cca_variates(fit))
  x[1, 4] <- NA
  expect_ccalab_error(cca_data(x, genes), "missing", "\\{x\\}")
})

test_that("an input that is not a finite table is an error", {
  expect_ccalab_error(cca_data(list(1, 2), genes), "argument", "`x`")
  expect_ccalab_error(cca_data(lipids, NULL), "argument", "`y`")
  expect_ccalab_error(cca_data(lipids[, 0], genes), "table", "0 columns")
  expect_ccalab_error(cca_data(frame["sample"], genes), "table", "separator")
  expect_ccalab_error(
    cca_data(log(lipids), genes), "infinite", "cca_composition"
  )
})

test_that("duplicated subject numbers are identifiers, but counts are not", {
  expect_ccalab_error(cca_data(cbind(lipids, subject = 1:10), genes), "id")
  counts <- as.data.frame(matrix(1:120, 40))
  names(counts)[3] <- "acid"
  expect_equal(ncol(cca_data(counts, genes)$x), 3)
})

test_that("each view and the covariates can have their own id column", {
  x <- data.frame(a = 101:140, lipids)
  y <- data.frame(a = sin(1:40), b = 101:140, genes)[40:1, ]
  data <- suppress_ccalab_messages(cca_data(x, y, id = c("a", "b")))
  expect_equal(unname(data$y[, "a"]), sin(1:40))
  covariates <- data.frame(sample = 140:101, age = sin(40:1))
  data <- cca_data(unname(lipids), unname(genes), covariates, id = "sample")
  expect_equal(colnames(data$covariates), "age")
})

test_that("a text column never overrides explicit row names", {
  tubes <- data.frame(lipids, tube = paste0("t", 1:40))
  expect_ccalab_error(cca_data(tubes, genes), "id", "tube.*not the samples")
  expect_same_data(
    cca_data(cbind(lipids, frame["sample"]), genes), expected_data
  )
})

test_that("NA in a single column is a missing value, not an empty row", {
  incomplete <- replace(lipids[, 1], 3, NA)
  expect_ccalab_error(cca_data(incomplete, genes), "missing", "mouse03")
  expect_equal(nrow(cca_data(incomplete, genes, missing = "impute")$x), 40)
})

test_that("invalid UTF-8 is kept, with its bytes escaped", {
  latin <- "caf\xe9"
  Encoding(latin) <- "UTF-8"
  frame$sample[1] <- names(frame)[2] <- latin
  data <- cca_data(frame, unname(genes), groups = rep(c(latin, "b"), 20))
  expect_equal(colnames(data$x)[1], "caf<e9>")
  expect_equal(levels(data$groups), c("b", "caf<e9>"))
})

test_that("a date is a number of days, in any class", {
  days <- as.Date("2020-01-01") + (1:40)^2
  for (column in list(days, as.POSIXct(format(days), "UTC"))) {
    data <- cca_data(data.frame(lipids, day = column), genes)
    expect_equal(unname(data$x[, "day"]), as.double(days))
    data <- cca_data(lipids, genes, data.frame(day = column))
    expect_equal(c(data$covariates), as.double(days))
  }
  hours <- as.difftime(24 * sin(1:40), units = "hours")
  expect_equal(c(cca_data(lipids, genes, hours)$covariates), sin(1:40))
})

test_that("a repeated column name requires the training order in new data", {
  x <- lipids
  colnames(x)[c(1, 21)] <- "uncultured"
  fit <- cca_fit(x, genes, "ridge", 0.1)
  expect_equal(predict(fit, cbind(extra = 1, x))$x, cca_variates(fit)$x)
  reordered <- list(x[, 21:1], as.data.frame(x)[21:1], x[, -1])
  for (new_x in reordered) {
    expect_ccalab_error(predict(fit, new_x), "columns", "uncultured")
  }
  expect_ccalab_error(
    cca_composition(x[, 21:1], reference = cca_composition(x, 0)),
    "columns", "uncultured"
  )
  expect_ccalab_error(
    predict(cca_fit(lipids, genes, "ridge", 0.1), cbind(C14.0 = 1, lipids)),
    "columns", "C14.0"
  )
})
