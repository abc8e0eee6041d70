data <- sample_views(1)
new <- sample_views(2, n = 5)
fit <- fit_views(data)

test_that("the training rows predict their own variates", {
  covariates <- data.frame(age = sin(1:40), site = c("u", "v"))
  subject <- rep(1:10, each = 4)
  for (name in names(default_test_penalties)) {
    adjusted <- cca_fit(
      data$x, data$y, make_method(name, "spearman"),
      default_test_penalties[[name]],
      covariates = covariates, groups = subject, within = TRUE
    )
    expect_equal(
      predict(adjusted, data$x, data$y, covariates[2:1], new_groups = subject),
      cca_variates(adjusted)
    )
  }
})

test_that("columns are matched by name, and one row or view is sufficient", {
  expected <- predict(fit, new$x, new$y)
  annotated <- data.frame(
    sample = rownames(new$x), note = "1,5", new$x[, 8:1], other = NA,
    row.names = NULL
  )
  expect_equal(predict(fit, annotated), expected["x"])
  expect_equal(predict(fit, new_y = new$y), expected["y"])
  expect_equal(predict(fit, annotated[2, ])$x, expected$x[2, , drop = FALSE])
  expect_equal(
    suppress_ccalab_messages(predict(fit, new$x, new$y[5:1, ])), expected
  )
})

test_that("an absent column is an error only if its weight is non-zero", {
  expect_ccalab_error(predict(fit, new$x[, -2]), "columns", "a2.*absent")
  expect_message(
    imputed <- predict(fit, new$x[, -2], absent = "mean"), "% of a pair"
  )
  new$x[, 2] <- mean(data$x[, 2])
  expect_equal(imputed, predict(fit, new$x))

  sparse <- cca_fit(lipids, genes, "sparse", 0.2)
  is_unused <- rowSums(cca_weights(sparse)$y != 0) == 0
  expect_equal(
    predict(sparse, new_y = genes[, !is_unused]), cca_variates(sparse)["y"]
  )
  genes[1, is_unused] <- NA
  expect_equal(predict(sparse, new_y = genes), cca_variates(sparse)["y"])
})

test_that("missing values are handled as in the fit, or by `missing`", {
  incomplete <- replace(new$x, 1, NA)
  expect_ccalab_error(predict(fit, incomplete), "missing", "new_x")
  expect_equal(
    suppress_ccalab_messages(predict(fit, incomplete, missing = "drop")),
    predict(fit, new$x[-1, ])
  )
  expect_equal(
    predict(fit_views(data, missing = "impute"), incomplete),
    predict(fit, replace(incomplete, 1, mean(data$x[, 1])))
  )
})

test_that("factors keep their training levels", {
  x <- data.frame(data$x, site = c("u", "v"))
  mixed <- cca_fit(x, data$y, "ridge", 0.2)
  expect_equal(predict(mixed, x[2, ])$x[1, ], cca_variates(mixed)$x[2, ])
  expect_ccalab_error(
    predict(mixed, transform(x, site = "w")), "level", "site.*w"
  )
})

test_that("the other view is predicted by regression, in its own units", {
  age <- sin(1:40)
  adjusted <- fit_views(data, covariates = age)
  model <- lm(data$y ~ age + cca_variates(adjusted)$x)
  variates <- predict(adjusted, new$x, new_covariates = 1:5)$x
  expect_equal(
    predict(adjusted, new$x, new_covariates = 1:5, type = "y"),
    cbind(1, 1:5, variates) %*% coef(model)
  )
  expect_equal(
    predict(fit, new_y = data$y, type = "x"),
    fitted(lm(data$x ~ cca_variates(fit)$y))
  )
})

test_that("predicted ranks are converted to the view's units", {
  y <- exp(data$y)
  ranked <- cca_fit(data$x, y, method_ridge("spearman"), 0.2)
  ranks <- fitted(lm(rank(y[, 1]) ~ cca_variates(ranked)$x))
  expect_within(
    predict(ranked, data$x, type = "y")[, 1],
    approx(1:40, sort(y[, 1]), ranks, rule = 2)$y, 1e-8
  )
})

test_that("predict() names the argument that it requires", {
  expect_ccalab_error(predict(fit), "argument", "cca_variates")
  expect_ccalab_error(predict(fit, new$x, type = "x"), "argument", "new_y")
  expect_ccalab_error(predict(fit, new$x, new_covariates = 1:5), "argument")
  expect_ccalab_error(predict(fit, unname(new$x[, -1])), "columns", "position")
  expect_ccalab_error(
    predict(fit_views(data, covariates = sin(1:40)), new$x),
    "argument", "new_covariates"
  )
  expect_ccalab_error(
    predict(fit_views(data, groups = rep(1:10, 4), within = TRUE), new$x),
    "argument", "new_groups"
  )
})

test_that("new views are aligned by sample numbers, never by other text", {
  expected <- unname(predict(fit, new_y = new$y)$y)
  numbered <- lapply(new, function(values) {
    data.frame(id = 1:5, values, row.names = NULL)
  })
  aligned <- suppress_ccalab_messages(
    predict(fit, numbered$x, numbered$y[5:1, ])
  )
  expect_equal(unname(aligned$y), expected)

  annotated <- predict(
    fit, data.frame(numbered$x[1:2, -1], sex = c("F", "M")),
    data.frame(numbered$y[1:2, -1], sex = c("M", "F"))
  )
  expect_equal(unname(annotated$y), expected[1:2, ])
})

test_that("one new row may be a named vector, but may not contain text", {
  expect_equal(predict(fit, new$x[2, ])$x[1, ], predict(fit, new$x)$x[2, ])
  row <- transform(data.frame(t(new$x[1, ])), a1 = "<LOD")
  expect_ccalab_error(predict(fit, row), "text", "<LOD")
})

test_that("new columns are matched ignoring case and R's name repair", {
  x <- lipids[, 1:4]
  colnames(x) <- c("C14:0", "CD4+", "CD4-", "16S")
  fit <- cca_fit(x, genes, "ridge", 0.1)
  new <- `colnames<-`(x, c(" c14:0", "CD4+", "CD4-", "X16S"))
  expect_message(variates <- predict(fit, new)$x, "2 column names.*c14:0")
  expect_equal(variates, cca_variates(fit)$x)

  # Name repair maps "CD4+" and "CD4-" to one name, so neither is matched.
  expect_ccalab_error(
    suppress_ccalab_messages(predict(fit, data.frame(x))), "columns", "CD4\\+"
  )
  expect_ccalab_error(predict(fit, genes), "columns", "none of.*separator")
})
