# Named views give the numbers of the views x and y, under their own names.

data <- sample_views(1)
new <- sample_cohort(2, n = 5)
folds <- rep(1:2, 20)

# The outputs of `fit`, with each view's index in place of its name. The
# outputs are looked up by `view_names`, so a wrong name is an error or a
# difference.
read_fit_by_index <- function(fit, view_names) {
  by_view <- list(
    cca_weights(fit), suppress_ccalab_messages(coef(fit)), cca_variates(fit),
    cca_loadings(fit), cca_loadings(fit, view_names[2]),
    if (view_names[2] == "x") {
      predict(fit, unname(new)) # as tables, these would be ambiguous
    } else {
      predict(fit, new$x, new$y)
    },
    predict(fit, rev(stats::setNames(new, view_names))),
    as.list(unclass(fit$penalty))
  )
  expect_equal(lapply(by_view, names), rep(list(view_names), length(by_view)))
  table <- tidy(fit)
  table$view <- match(table$view, view_names)
  summary <- summary(fit)
  summary$leading$view <- match(summary$leading$view, view_names)
  share_columns <- paste0(
    rep(view_names, each = 2), "_by_", c(view_names, rev(view_names))
  )
  second <- stats::setNames(list("b2"), view_names[2])
  list(
    lapply(by_view, unname), cca_correlations(fit), table, summary$leading,
    unname(summary$pairs[share_columns]),
    unname(glance(fit)[paste0("penalty_", view_names)]),
    unname(glance(fit)[paste0("selected_", view_names)]),
    unname(augment(fit)[paste0(".", view_names, 1)]),
    predict(fit, unname(new), type = view_names[2]),
    predict(fit, unname(new), type = view_names[1]),
    do.call(cca_cross_correlations, c(list(fit), second)),
    if (fit$method$name == "graphical") {
      list(
        cca_precision(fit),
        unname(cca_links(fit)[c(view_names, "partial_correlation")])
      )
    }
  )
}

read_tuning_by_index <- function(tuned, view_names, penalty) {
  penalty_columns <- paste0("penalty_", view_names)
  read_scores <- function(view_name) {
    unname(tidy(tuned, view_name)[c(penalty_columns, "mean", "std_error")])
  }
  best <- cca_best(tuned)
  extracted <- cca_extract(tuned, penalty = penalty, fold = 2)
  expect_length(extracted, 1)
  list(
    lapply(view_names, read_scores),
    unname(summary(tuned)$best[c(penalty_columns, "captured", "instability")]),
    unname(cca_weights(best)[view_names]),
    unname(cca_variates(best, held_out = TRUE)[view_names]),
    unname(predict(extracted[[1]], unname(new))[view_names])
  )
}

# `make_penalty` is c() or cca_keep(), and `grid` has two candidates per view.
run_analysis <- function(view_names, method, grid, make_penalty = c) {
  views <- stats::setNames(data, view_names)
  # The reverse order requires matching by name.
  grid <- rev(stats::setNames(grid, view_names))
  penalty <- do.call(make_penalty, lapply(grid, `[[`, 1))
  candidates <- if (is.list(penalty)) do.call(cca_keep, grid) else list2DF(grid)
  fit <- cca_fit(views, method = method, penalty = penalty, pairs = 2)
  tuned <- suppress_ccalab_messages(cca_tune(
    views,
    method = method, penalty = candidates, pairs = 2, folds = folds
  ))
  list(
    read_fit_by_index(fit, view_names),
    read_tuning_by_index(tuned, view_names, penalty)
  )
}

test_that("no method's results depend on the views' names", {
  for (method in names(default_test_penalties)) {
    penalties <- default_test_penalties[[method]] * 1:2
    ratio <- if (method %in% c("graphical", "imbalanced")) 1 else 1.5
    grid <- list(penalties, ratio * penalties)
    expected <- run_analysis(c("x", "y"), method, grid)
    for (view_names in test_view_names) {
      expect_identical(run_analysis(view_names, method, grid), expected)
    }
  }
})

test_that("cca_keep() matches counts to views by name", {
  grid <- list(c(4, 6), c(2, 3))
  for (method in c("sparse_pls", "resistant")) {
    expected <- run_analysis(c("x", "y"), method, grid, cca_keep)
    for (view_names in test_view_names) {
      actual <- run_analysis(view_names, method, grid, cca_keep)
      expect_identical(actual, expected)
    }
  }
  fit <- cca_fit(
    list(lipids = lipids, genes = genes),
    method = "sparse_pls", penalty = cca_keep(lipids = 5), pairs = 1
  )
  expect_equal(count_selected(fit), list(lipids = 5, genes = 120))
})

test_that("a default tuning of a list equals that of `x` and `y`", {
  fit_with_seed <- function(...) {
    withr::with_seed(1, suppress_ccalab_messages(cca_fit(..., pairs = 1)))
  }
  for (method in names(default_test_penalties)) {
    expect_identical(
      cca_weights(fit_with_seed(list(y = data$x, x = data$y), method = method)),
      stats::setNames(
        cca_weights(fit_with_seed(data$x, data$y, method)), c("y", "x")
      )
    )
  }
})

test_that("shared variable names are prefixed by their view's name", {
  colnames(data$y)[1] <- "a1"
  views <- stats::setNames(data, c("gut {taxa}", "genes"))
  fit <- cca_fit(views, method = "graphical", penalty = 0.1)
  expect_equal(
    rownames(cca_precision(fit))[c(1, 9)], c("gut {taxa}:a1", "genes:a1")
  )
})

test_that("printouts show the views' names, and never x or y", {
  view_names <- c("gut {taxa}", "host genes")
  tuned <- cca_tune(
    stats::setNames(data, view_names),
    method = "ridge", folds = folds,
    penalty = stats::setNames(c(0.1, 0.2), view_names)
  )
  fit <- cca_best(tuned)
  for (result in list(tuned, summary(tuned), fit, summary(fit))) {
    text <- paste(trimws(capture.output(print(result))), collapse = " ")
    expect_match(text, "gut {taxa} = 0.1, host genes = 0.2", fixed = TRUE)
    expect_no_match(text, "\\b[xy]\\b")
  }
})
