get_held_out_names <- function(data, ...) {
  tuned <- suppress_ccalab_messages(
    cca_tune(data$x, data$y, "ridge", 0.2, ...)
  )
  lapply(seq_along(tuned$plan$folds$repeat_index), function(fold) {
    fit <- cca_extract(tuned, fold = fold)[[1]]
    setdiff(rownames(data$x), rownames(cca_variates(fit)$x))
  })
}

test_that("a count of folds holds out every row once per repeat", {
  withr::local_seed(1)
  data <- sample_views(1, n = 43)
  folds <- get_held_out_names(data, folds = 4, repeats = 2)
  expect_equal(sort(unlist(folds[1:4])), rownames(data$x))
  expect_equal(sort(unlist(folds[5:8])), rownames(data$x))
  expect_equal(range(lengths(folds)), c(10, 11))
  expect_false(setequal(folds[1:4], folds[5:8]))
})

test_that("folds are repeated three times below 100 independent samples", {
  withr::local_seed(1)
  data <- sample_views(1, n = 100)
  expect_length(get_held_out_names(data), 5)
  expect_length(get_held_out_names(data, groups = c(1, 1:99)), 15)
})

test_that("folds split no group, and have nearly equal sizes", {
  withr::local_seed(1)
  data <- sample_views(1, n = 460)
  subject <- setNames(hmp2$samples$subject, rownames(data$x))
  folds <- get_held_out_names(data, groups = subject)
  subjects <- lapply(folds, function(names) unique(subject[names]))
  expect_equal(sum(lengths(subjects)), 106)
  expect_lte(diff(range(lengths(folds))), 2)
})

test_that("labels, indices, names and flags give the same folds", {
  data <- sample_views(1)
  labels <- rep(c("b", "a"), 20)
  indices <- split(1:40, labels)
  expected <- unname(split(rownames(data$x), labels))
  flags <- lapply(indices, `%in%`, x = 1:40)
  for (folds in list(labels, indices, expected, flags)) {
    expect_equal(get_held_out_names(data, folds = folds), expected)
  }
})

test_that("`folds` indexes the supplied rows of `x` when some are dropped", {
  data <- sample_views(1)
  data$y <- data$y[40:3, ]
  for (folds in list(rep(1:2, each = 20), list(1:20, 21:40))) {
    expect_equal(
      get_held_out_names(data, folds = folds)[[2]],
      rownames(data$x)[c(1:2, 21:40)]
    )
  }
})

test_that("invalid folds are rejected, with a feasible count if one exists", {
  tune_mice <- function(...) cca_tune(lipids, genes, "ridge", 0.1, ...)
  expect_ccalab_error(tune_mice(folds = 40), "folds", "folds = 10")
  expect_ccalab_error(
    tune_mice(groups = rep_len(1:3, 40), folds = 5), "folds", "folds = 3"
  )
  expect_ccalab_error(
    tune_mice(groups = rep(1, 40)), "folds", "needs more rows"
  )
  expect_ccalab_error(tune_mice(folds = 1:40), "folds", "at least 4")
  expect_ccalab_error(tune_mice(folds = list(1:38)), "folds", "38 of 40")
  expect_ccalab_error(tune_mice(folds = list(38:45)), "folds", "1 to 40")
  expect_ccalab_error(tune_mice(folds = list()), "folds", "empty")
  expect_ccalab_error(
    tune_mice(folds = paper_fold, repeats = 2), "folds", "repeats"
  )
  expect_ccalab_error(tune_mice(folds = paper_fold[-1]), "rows", "40")
  expect_ccalab_error(tune_mice(folds = 1), "argument", "at least 2")
  expect_ccalab_error(
    tune_mice(folds = rep(1:2, 20), groups = rep(letters[1:10], each = 4)),
    "folds", "group \"a\""
  )
})

test_that("8 to 19 samples get fewer folds by default, with a message", {
  for (n in c(8, 11, 12, 14, 19)) {
    data <- sample_views(n, n)
    expect_message(
      tuned <- cca_tune(data$x, data$y, "ridge", 0.5, 1),
      paste("Using", n %/% 4, "folds"),
      class = "ccalab_message_folds"
    )
    expect_equal(count_folds_per_repeat(tuned$plan$folds), n %/% 4)
    fit <- suppress_ccalab_messages(cca_fit(data$x, data$y, pairs = 1))
    expect_length(cca_correlations(fit), 1)
    expect_ccalab_error(
      cca_tune(data$x, data$y, folds = 5), "folds", paste("folds =", n %/% 4)
    )
  }
  data <- sample_views(1, 7)
  expect_ccalab_error(cca_fit(data$x, data$y), "folds", "`penalty`")
})
