expected_data <- cca_data(lipids, genes)

# Every argument with a value per sample, as a function of its value. Each
# returns what it read for the samples, in the order of `lipids`.
ridge_fit <- cca_fit(lipids, genes, "ridge", 0.1)
per_sample_readers <- list(
  samples = function(values) {
    cca_data(lipids, genes, samples = cbind(values))$samples$values
  },
  covariates = function(values) cca_data(lipids, genes, values)$covariates,
  groups = function(values) cca_data(lipids, genes, groups = values)$groups,
  folds = function(values) {
    cca_tune(lipids, genes, "ridge", 0.1, folds = values)
  },
  strata = function(values) cca_test(ridge_fit, 19, strata = values),
  by = function(values) cca_assess(ridge_fit, by = values),
  colour = function(values) autoplot(ridge_fit, colour = values)$data,
  data = function(values) augment(ridge_fit, cbind(values))
)

test_that("rows are matched by name, and per-row arguments follow x", {
  expect_message(
    data <- cca_data(lipids, genes[40:1, ], groups = paper_fold), "by name",
    class = "ccalab_message_rows"
  )
  expect_same_data(data, expected_data)

  expect_message(
    data <- cca_data(lipids[-1, ], genes[38:1, ], 2:40, groups = 102:140),
    "2 rows of `x` absent from `y`.*1 row of `y` absent from `x`"
  )
  expect_equal(data$y, genes[2:38, ])
  expect_equal(c(data$covariates), 2:38)
  expect_equal(as.character(data$groups), paste(102:138))
})

test_that("approximately equal names are matched, with a message", {
  original <- paste0("0", 1:40, "-a")
  for (respell in list(toupper, make.names, function(n) paste0(" ", n))) {
    y <- with_row_names(genes, respell(original))[40:1, ]
    x <- with_row_names(lipids, original)
    expect_message(data <- cca_data(x, y), "01-a")
    expect_equal(unname(data$y), unname(genes))
  }
})

test_that("views that share no name are an error, unless matched by position", {
  y <- with_row_names(genes, paste0(rownames(genes), "..mRNA."))
  expect_ccalab_error(
    cca_data(lipids, y), "rows", "mouse01.*mouse01..mRNA.*rows = \"position\""
  )
  expect_silent(data <- cca_data(lipids, y, rows = "position"))
  expect_same_data(data, expected_data)
})

test_that("a view without names is matched by position, with a message", {
  expect_message(
    data <- cca_data(with_row_names(lipids, NULL), genes), "by position",
    class = "ccalab_message_rows"
  )
  expect_same_data(data, expected_data)
  expect_silent(cca_data(unname(lipids), unname(genes)))
})

test_that("every per-sample argument follows the same rule", {
  labels <- stats::setNames(letters[paper_fold], rownames(lipids))
  for (arg in names(per_sample_readers)) {
    read_values <- function(values) {
      withr::with_seed(1, per_sample_readers[[arg]](values))
    }
    expected <- read_values(unname(labels))
    expect_equal(read_values(c(rev(labels), extra = "z")), expected)
    expect_message(
      actual <- read_values(`names<-`(labels, toupper(names(labels)))[40:1]),
      "mouse01.*MOUSE01"
    )
    expect_equal(actual, expected)
    expect_ccalab_error(
      read_values(labels[-7]), "rows", paste0(arg, ".*mouse07")
    )
    expect_ccalab_error(
      read_values(`names<-`(labels, paste0("P", 1:40))), "rows",
      paste0(arg, ".*mouse01.*P1.*position")
    )
    expect_ccalab_error(read_values(labels[c(1, 1:40)]), "rows", "mouse01")
    expect_ccalab_error(read_values(unname(labels)[-1]), "rows", "39")
  }
})

test_that("shuffling each named input independently changes no result", {
  views <- sample_views(1, 48)
  cohort <- sample_cohort(2, 24)
  make_sheet <- function(names) {
    rows <- seq_along(names)
    data.frame(
      name = names, age = sin(rows), site = rows %% 3, ward = rows %% 2,
      subject = names[(rows + 1) %/% 2], fold = (rows + 1) %/% 2 %% 3
    )
  }
  sheet <- make_sheet(rownames(views$x))
  new_sheet <- make_sheet(rownames(cohort$x))
  # Each column is passed in one of the forms that carry names.
  run_analysis <- function(shuffle_rows, form_index) {
    take_column <- function(name, table = sheet) {
      table <- shuffle_rows(table)
      values <- stats::setNames(table[[name]], table$name)
      list(values, cbind(values), table[c("name", name)], name)[[form_index]]
    }
    inputs <- list(
      y = shuffle_rows(views$y), samples = shuffle_rows(sheet),
      covariates = shuffle_rows(sheet)[1:3], groups = take_column("subject"),
      folds = take_column("fold")
    )
    new <- list(
      new_y = shuffle_rows(cohort$y), new_samples = shuffle_rows(new_sheet),
      new_covariates = shuffle_rows(new_sheet),
      groups = take_column("subject", new_sheet),
      by = take_column("ward", new_sheet)
    )
    wards <- replicate(3, take_column("ward"), simplify = FALSE)
    annotations <- shuffle_rows(sheet)
    withr::local_seed(1)
    tuned <- rlang::exec(
      cca_tune, views$x, !!!inputs,
      method = "ridge", penalty = c(0.2, 0.6)
    )
    fit <- cca_best(tuned)
    list(
      tidy(tuned),
      cca_test(tuned, 19, strata = wards[[1]], candidates = "all")$null,
      tidy(cca_assess(tuned, by = wards[[2]])),
      tidy(rlang::exec(cca_assess, fit, cohort$x, !!!new)),
      rlang::exec(predict, fit, cohort$x, !!!new[1:3]),
      autoplot(fit, colour = wards[[3]])$data, augment(fit, annotations)
    )
  }
  expected <- suppress_ccalab_messages(run_analysis(identity, 1))
  shuffle_rows <- function(table) table[sample.int(nrow(table)), ]
  for (seed in 1:12) {
    withr::local_seed(seed)
    actual <- suppress_ccalab_messages(
      run_analysis(shuffle_rows, 1 + seed %% 4)
    )
    expect_identical(actual, expected)
  }
})

test_that("row numbers that differ are an error until `rows` is set", {
  x <- data.frame(lipids, row.names = NULL)
  y <- data.frame(genes[40:1, ], row.names = NULL)[40:1, ]
  pattern <- "rows = \"name\".*rows = \"position\""
  expect_ccalab_error(cca_data(x[1:40, ][c(2, 1, 3:40), ], y), "rows", pattern)
  expect_ccalab_error(cca_data(x[-1, ], y[40:1, ][-2, ]), "rows", pattern)
  expect_ccalab_error(cca_data(x[-1, ], x[-1, 1], y[-1, 1:2]), "rows", pattern)
  expect_ccalab_error(cca_data(x, y), "rows", pattern)
  expect_ccalab_error(cca_data(x, unname(genes), y[1:2]), "rows", pattern)
  by_name <- suppress_ccalab_messages(cca_data(x, y, rows = "name"))
  expect_equal(unname(by_name$y), unname(genes[40:1, ]))

  x <- x[-40, ]
  by_position <- cca_data(x, y[-40, ], rows = "position")
  expect_equal(unname(by_position$y), unname(genes[-40, ]))
  by_name <- suppress_ccalab_messages(cca_data(x[-1, ], y, rows = "name"))
  expect_equal(unname(by_name$y), unname(genes[39:2, ]))
})

test_that("increasing row numbers beside sample names are no names", {
  sheet <- data.frame(age = sin(1:4000), cage = 1:8)
  for (rows in list(2 * 1:40, 100 * 1:40)) {
    data <- cca_data(
      lipids, genes, sheet[rows, 1, drop = FALSE],
      groups = sheet[rows, 2, drop = FALSE]
    )
    expect_equal(c(data$covariates), sin(rows))
    expect_equal(as.integer(as.character(data$groups)), sheet$cage[rows])
  }
  expect_ccalab_error(
    cca_data(lipids, genes, sheet[40:1, ]), "rows", "position"
  )
})

test_that("large numbers are names if the tables share most of them", {
  x <- with_row_names(lipids, 3000 + 1:40)
  data <- suppress_ccalab_messages(
    cca_data(x, with_row_names(genes, 3000 + 1:40)[40:3, ])
  )
  expect_equal(unname(data$y), unname(genes[3:40, ]))
  expect_ccalab_error(
    cca_data(x, with_row_names(genes, 3030 + 1:40)), "rows", "row numbers"
  )
})

test_that("with rows = \"position\", no check on names refuses", {
  square <- with_row_names(t(genes[, 1:40]), rep("a", 40))
  tubes <- data.frame(tube = paste0("t", 1:40), age = sin(1:40))
  fit <- cca_fit(
    square, lipids, "ridge", 0.1,
    covariates = tubes, rows = "position",
    samples = nutrimouse$samples[40:1, ]
  )
  expect_equal(unname(fit$data$y), unname(lipids))
  expect_equal(c(fit$data$covariates), sin(1:40))
  expect_equal(augment(fit)$diet, rev(nutrimouse$samples$diet))
  expect_equal(predict(fit, square, lipids, tubes), cca_variates(fit))
})

test_that("default column names are not evidence of a transposition", {
  x <- data.frame(unname(lipids))[1:30, ]
  data <- cca_data(
    x, data.frame(unname(genes[, 1:25]))[30:1, ], rows = "position"
  )
  expect_equal(unname(data$y), unname(genes[30:1, 1:25]))
  expect_equal(nrow(cca_data(x, unname(genes[1:30, ]))$y), 30)
})

test_that("the repeated names of a lookup are not sample names", {
  cages <- c(coc = 1, fish = 2, lin = 3, ref = 4, sun = 5)
  groups <- cages[nutrimouse$samples$diet]
  expect_equal(
    as.double(cca_data(lipids, genes, groups = groups)$groups), unname(groups)
  )
})

test_that("an ambiguous alignment is an error", {
  expect_ccalab_error(cca_data(lipids, genes[c(2, 2:40), ]), "rows", "mouse02")
  names <- c("MOUSE01", "Mouse01", rownames(genes)[-1:-2])
  ambiguous <- with_row_names(genes, names)
  expect_ccalab_error(cca_data(lipids, ambiguous), "rows", "MOUSE01")
  expect_ccalab_error(cca_data(lipids, unname(genes[-1, ])), "rows", "40 rows")
  expect_ccalab_error(
    suppress_ccalab_messages(cca_data(
      unname(lipids[c(NA, 1:40), ]), unname(genes[c(1:40, NA), ])
    )),
    "rows", "different indices"
  )
  expect_ccalab_error(cca_data(lipids, genes, groups = 1:39), "rows", "groups")
})

test_that("the error for a transposed view names that view", {
  expect_ccalab_error(cca_data(t(lipids), genes), "transposed", "`x`")
  expect_ccalab_error(cca_data(lipids, unname(t(genes))), "transposed", "`y`")
  expect_ccalab_error(cca_data(lipids, t(genes[, 1:40])), "transposed", "`y`")
  expect_ccalab_error(cca_data(t(lipids), t(genes)), "rows", "transpose both")
})

test_that("a per-sample table is matched through a view's adopted names", {
  ages <- data.frame(sample = rownames(lipids), age = sin(1:40))[40:1, ]
  data <- suppress_ccalab_messages(cca_data(unname(lipids), genes, ages))
  expect_equal(c(data$covariates), sin(1:40))
  expect_ccalab_error(
    cca_data(lipids, genes, t(lipids[, 1:3])), "transposed", "`covariates`"
  )
})

test_that("labels of any type give the same groups", {
  cage <- rep(1:10, 4)
  day <- as.Date("2020-01-01") + cage
  for (labels in list(day, as.POSIXct(day), 1e15 + cage, factor(cage))) {
    data <- cca_data(lipids, genes, groups = labels)
    expect_equal(as.integer(data$groups), cage)
  }
  expect_ccalab_error(
    cca_data(lipids, genes, groups = addNA(c(NA, cage[-1]))), "missing"
  )
})

test_that("names that differ in a plus sign are different samples", {
  x <- with_row_names(lipids, c("d1+", rownames(lipids)[-1]))
  count_matches <- function(name) {
    y <- with_row_names(genes, c(name, rownames(genes)[-1]))
    nrow(suppress_ccalab_messages(cca_data(x, y))$x)
  }
  expect_equal(count_matches("d1-"), 39)
  expect_equal(count_matches("d1."), 40)
})
