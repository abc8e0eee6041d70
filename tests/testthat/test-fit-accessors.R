data <- sample_views(1)
fit <- fit_views(data)
variates <- Map(`%*%`, lapply(data, scale), cca_weights(fit))

test_that("weights and coefficients both give the variates", {
  expect_equal(cca_variates(fit), variates)
  for (is_scaled in c(TRUE, FALSE)) {
    sparse <- fit_views(data, "sparse", scale = is_scaled)
    expect_equal(
      Map(`%*%`, lapply(data, scale, scale = FALSE), coef(sparse)),
      cca_variates(sparse)
    )
  }
  ranked <- cca_fit(data$x, data$y, method_ridge("spearman"), 0.2)
  expect_message(coef(ranked), "ranks")
})

test_that("loadings are correlations with the chosen view's variates", {
  expect_equal(cca_loadings(fit), lapply(data, cor, variates$x))
  expect_equal(cca_loadings(fit, "y"), lapply(data, cor, variates$y))
  orthogonalised <- resid(lm(variates$x[, 2] ~ variates$x[, 1]))
  expect_equal(
    cca_loadings(fit, orthogonalise = TRUE)$y[, 2],
    cor(data$y, orthogonalised)[, 1]
  )
})

test_that("tidy() has each variable's weight and loadings in each pair", {
  table <- tidy(fit)
  expect_equal(nrow(table), 3 * (8 + 6))
  expect_equal(
    as.list(table[table$variable == "b4" & table$pair == 2, ]),
    list(
      view = "y", variable = "b4", pair = 2,
      weight = cca_weights(fit)$y["b4", 2],
      loading = cor(data$y[, "b4"], variates$y[, 2]),
      cross_loading = cor(data$y[, "b4"], variates$x[, 2])
    )
  )
})

test_that("augment() joins the variates to the rows of `data` that were used", {
  annotations <- data.frame(index = 1:40)
  partial <- suppress_ccalab_messages(
    cca_fit(data$x, data$y[40:6, ], "ridge", 0.2)
  )
  table <- augment(partial, annotations)
  expect_equal(table$index, 6:40)
  expect_equal(table$.sample, rownames(data$x)[6:40])
  expect_equal(table$.y2, unname(cca_variates(partial)$y[, 2]))
  expect_named(augment(fit)[1:4], c(".sample", ".x1", ".y1", ".x2"))

  rownames(data$x) <- rownames(data$y) <- 140:101
  fit <- fit_views(data, rows = "name")
  table <- augment(fit, data.frame(id = 101:140, index = 1:40))
  expect_equal(table$index, 40:1)
  expect_ccalab_error(augment(fit, data.frame(id = 1:40, index = 1:40)), "rows")
})

test_that("summary() counts no variance twice", {
  compute_explained <- function(view, by) {
    mean(1 - apply(resid(lm(scale(data[[view]]) ~ variates[[by]])), 2, var))
  }
  shares <- colSums(summary(fit)$pairs)
  expect_equal(shares[["x_by_x"]], compute_explained("x", "x"))
  expect_equal(shares[["x_by_y"]], compute_explained("x", "y"))
  expect_equal(shares[["y_by_x"]], compute_explained("y", "x"))
  expect_equal(shares[["y_by_y"]], compute_explained("y", "y"))
  expect_equal(
    summary(fit)$leading$variable[1],
    colnames(data$x)[which.max(abs(cor(data$x, variates$x[, 1])))]
  )
})

test_that("printouts label correlations as in-sample or as selection scores", {
  expect_output(print(fit), "in-sample r")
  expect_output(print(summary(fit)), "in-sample r")
  tuned <- cca_tune(data$x, data$y, "ridge", 0.2, folds = rep(1:4, 10))
  for (result in list(tuned, summary(tuned), cca_best(tuned))) {
    expect_output(print(result), "held-out.*selection scores")
  }
  pair_r <- subset(tidy(tuned), criterion == "pair_r")$mean
  expect_equal(cumsum(summary(tuned)$pairs$held_out), pair_r)
  expect_output(print(method_ridge("spearman")), "ranks.*from 0 to 1")
})

test_that("accessors reject misspelt arguments", {
  expect_ccalab_error(tidy(fit, veiw = "y"), "argument", "veiw")
  expect_ccalab_error(predict(fit, newdata = data$x), "argument", "newdata")
  expect_ccalab_error(cca_loadings(fit, "z"), "argument", "view")
})
