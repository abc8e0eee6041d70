add_key <- function(values, ..., rows = 1:40) {
  data.frame(data.frame(..., values)[rows, ], row.names = NULL)
}
key <- 1000 + 7 * 1:40

test_that("a key that two tables have is an error until `id` names it", {
  x <- add_key(lipids, tag = key)
  y <- add_key(genes, tag = key, rows = 40:3)
  calls <- alist(
    cca_data(x, y), cca_data(x, add_key(genes, PTNUM = key, rows = 40:1)),
    cca_data(x, with_row_names(genes, key)),
    cca_data(
      with_row_names(lipids, make.names(key)), unname(genes), samples = y
    ),
    cca_data(x, unname(genes), samples = data.frame(tag = 1:5000, age = 0)),
    cca_data(with_row_names(lipids, key), unname(genes), x[40:1, 1:2])
  )
  for (call in calls) expect_ccalab_error(eval(call), "id", "id = \"tag\"")

  fit <- suppress_ccalab_messages(cca_fit(x, y, "ridge", 0.1, id = "tag"))
  expect_equal(unname(fit$data$y), unname(genes[3:40, ]))
  expect_equal(suppress_ccalab_messages(predict(fit, x, y)), cca_variates(fit))
})

test_that("counts, ranks and a key that no other table has are variables", {
  withr::local_seed(1)
  sample_counts <- function() data.frame(matrix(rpois(40 * 9, 1e6), 40))
  ranks <- lapply(list(lipids, genes[, 1:9]), function(values) {
    add_key(apply(values, 2, rank, ties.method = "random"))
  })
  expect_silent(cca_data(sample_counts(), sample_counts()))
  expect_silent(cca_data(ranks))
  sheet <- data.frame(order = 1:40)
  expect_silent(cca_data(add_key(lipids, reads = key), unname(genes), sheet))
})

test_that("`id` may name several columns, which join the sample sheet", {
  subject <- rep(101:110, 4)
  visit <- rep(1:4, each = 10)
  x <- add_key(lipids, subject, visit)
  y <- add_key(genes, visit, subject, rows = 40:1)
  fit <- suppress_ccalab_messages(cca_fit(
    x, y, "ridge", 0.1,
    id = c("subject", "visit"), groups = "subject",
    covariates = data.frame(subject, visit, age = sin(1:40))[40:1, ]
  ))
  expect_equal(fit$data$y, with_row_names(genes, paste0(subject, "_", visit)))
  expect_equal(as.integer(fit$data$groups), subject - 100)
  expect_equal(c(fit$data$covariates), sin(1:40))
  expect_equal(
    predict(fit, new_y = y, new_covariates = data.frame(age = sin(40:1)))$y,
    cca_variates(fit)$y[40:1, ]
  )
})

test_that("a table with a row per subject is matched to each of its samples", {
  subject <- rep(letters[1:10], 4)
  data <- cca_data(
    add_key(lipids, subject), add_key(genes, subject),
    id = "subject", groups = "subject",
    covariates = data.frame(subject = letters[10:1], age = sin(10:1))
  )
  expect_equal(c(data$covariates), rep(sin(1:10), 4))
})

test_that("a key with repeated or decimal values is an error too", {
  tag <- rep(key[1:10], 4)
  expect_ccalab_error(
    cca_data(add_key(lipids, tag), add_key(genes, tag, rows = c(2:40, 1))),
    "id", "id = \"tag\""
  )
  expect_ccalab_error(
    cca_composition(add_key(lipids, sample_id = key + 0.001)), "id", "sample_id"
  )
  # Naming the index that write.csv() adds must not hide the real key.
  x <- add_key(lipids, X = 1:40, tag = key)
  y <- transform(add_key(genes, tag = key, rows = 40:1), X = 1:40)
  expect_ccalab_error(cca_data(x, y, id = "X"), "id", "tag")
})

test_that("new data are matched by the fit's key, wherever it is", {
  mouse <- rownames(lipids)
  x <- data.frame(lipids, mouse, row.names = NULL)
  y <- data.frame(genes, mouse, row.names = NULL)
  fit <- cca_fit(x, y, "ridge", 0.1)
  for (rows in list(1:3, 1:40)) {
    new_y <- data.frame(y[rev(rows), ], row.names = NULL)
    expect_equal(
      suppress_ccalab_messages(predict(fit, x[rows, ], new_y))$y,
      cca_variates(fit)$y[rows, ]
    )
  }
  fit <- cca_fit(
    add_key(lipids, tag = key), unname(genes), "ridge", 0.1, id = "tag"
  )
  expect_equal(
    predict(fit, add_key(lipids, TAG = key, rows = 40:1))$x,
    cca_variates(fit)$x[40:1, ]
  )
})
