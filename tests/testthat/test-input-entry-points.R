# The other files test each type of irregular input once. These tests pass it to
# every method and every function that takes data.

training <- sample_views(1, n = 48)
cohort <- sample_cohort(2, n = 20)
subject <- rep(1:24, 2)

run_analyses <- function(method, x, y, new = cohort, ...) {
  withr::local_seed(1)
  grid <- default_test_penalties[[method]] * 1:2
  tuned <- suppress_ccalab_messages(
    cca_tune(x, y, method, grid, 2, repeats = 1, ...)
  )
  fit <- suppress_ccalab_messages(cca_fit(x, y, method, grid[1], 2, ...))
  bootstrap <- tidy(cca_bootstrap(fit, 5))
  suppress_ccalab_messages(list(
    variates = cca_variates(fit), scores = tidy(tuned)$mean,
    null = cca_test(tuned, 19, candidates = "all")$null,
    intervals = bootstrap[bootstrap$variable %in% c("a1", "b1"), "conf_low"],
    predicted = predict(fit, new$x, new$y),
    cohort = cca_assess(fit, new$x, new$y, groups = FALSE)$correlation,
    nested = cca_assess(fit)$correlation
  ))
}

# Adds a column of names, an empty column and an empty row.
as_spreadsheet <- function(values) {
  sheet <- data.frame(name = rownames(values), values, empty = NA)
  rownames(sheet) <- NULL
  rbind(sheet, NA)
}

test_that("irregular tables give the results of plain matrices", {
  reordered_y <- rbind(training$y, s999 = 1)[49:1, ]
  rownames(reordered_y) <- toupper(rownames(reordered_y))
  new <- list(
    x = as_spreadsheet(cbind(cohort$x[, 8:1], extra = 1:20)),
    y = Matrix::Matrix(cohort$y[20:1, ], sparse = TRUE)
  )
  for (method in names(default_test_penalties)) {
    expect_equal(
      run_analyses(method, as_spreadsheet(training$x), reordered_y, new,
        groups = c(subject, NA)
      ),
      run_analyses(method, training$x, training$y, groups = subject)
    )
  }
})

test_that("a constant column or a dropped row changes no result", {
  for (method in names(default_test_penalties)) {
    x <- cbind(rbind(training$x, s999 = c(NA, 1:7)), constant = 3)
    expect_equal(
      run_analyses(method, x, rbind(training$y, s999 = 1), missing = "drop"),
      run_analyses(method, training$x, training$y)
    )
  }
})

test_that("collinear, rare, missing and categorical columns are analysed", {
  add_irregular_columns <- function(data) {
    rows <- seq_len(nrow(data$x))
    proportions <- prop.table(exp(data$y / 4), 1)
    list(
      x = data.frame(
        replace(data$x, 2:3, NA),
        duplicate = data$x[, 2], rare = rows == 1,
        sex = c("f", "m")[rows %% 2 + 1]
      ),
      y = proportions
    )
  }
  data <- add_irregular_columns(training)
  for (method in names(default_test_penalties)) {
    expect_silent(
      results <- run_analyses(
        method, data$x, data$y, add_irregular_columns(cohort),
        missing = "impute"
      )
    )
    expect_true(all(is.finite(unlist(results[names(results) != "scores"]))))
    expect_gt(results$nested[1], 0.5)
  }
})

test_that("every entry point rejects invalid tables, and names the cause", {
  fit <- fit_views(training)
  y <- training$y
  entry_points <- list(
    function(x) cca_fit(x, y, "ridge", 0.1), function(x) cca_tune(x, y),
    function(x) predict(fit, x, y), function(x) cca_assess(fit, x, y)
  )
  x <- training$x
  for (call_with in entry_points) {
    expect_ccalab_error(call_with(replace(x, 50, NA)), "missing", "a2.*s002")
    expect_ccalab_error(call_with(replace(x, 50, -Inf)), "infinite", "a2.*s002")
    expect_ccalab_error(call_with(replace(x, 50, "<LOD")), "text", "a2.*<LOD")
    expect_ccalab_error(call_with(x[c(1, 1:47), ]), "rows", "s001")
    expect_ccalab_error(call_with(t(x)), "transposed", "x`")
  }
})

test_that("noise gives no significant pair and no held-out correlation", {
  withr::local_seed(1)
  x <- matrix(rnorm(200 * 30), 200)
  y <- matrix(rnorm(200 * 20), 200)
  for (method in names(default_test_penalties)) {
    fit <- suppress_ccalab_messages(
      cca_fit(x, y, method, default_test_penalties[[method]] / 4, 1)
    )
    expect_gt(cca_correlations(fit), 0.4)
    expect_output(print(fit), "[Ii]n-sample")
    expect_lt(abs(cca_assess(fit)$correlation), 0.2)
    expect_equal(cca_test(fit, 39)$real, 0)
  }
})
