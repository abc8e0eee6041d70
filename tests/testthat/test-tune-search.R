mouse_tuning <- suppress_ccalab_messages(
  cca_tune(lipids, genes, folds = paper_fold)
)

get_candidate_scores <- function(criterion, pair_count = 3) {
  scores <- tidy(mouse_tuning)
  scores[scores$criterion == criterion & scores$pairs == pair_count, ]
}

test_that("on HMP2, each method's optimum is inside its default grid", {
  withr::local_seed(1)
  data <- load_hmp2_views()
  expect_silent(
    tuned <- cca_tune(data$x, data$y, groups = hmp2$samples$subject)
  )
  best <- summary(tuned)$best
  expect_setequal(best$method, c("ridge", "graphical", "sparse", "sparse_pls"))
  expect_true(all(best$captured[best$method != "sparse_pls"] > 1))
  expect_equal(glance(cca_best(tuned))$method, best$method[1])
})

test_that("default grids are invariant to permuting one view's rows", {
  data <- sample_views(1)
  for (is_scaled in c(TRUE, FALSE)) {
    get_grid <- function(y) {
      tuned <- suppress_ccalab_messages(cca_tune(
        data$x, y,
        folds = rep(1:2, 20), rows = "position", scale = is_scaled
      ))
      tuned$plan$grids
    }
    expect_equal(get_grid(data$y[c(2:40, 1), ]), get_grid(data$y))
  }
})

test_that("cca_best() optimises the mean of `criterion` for `pairs`", {
  scores <- get_candidate_scores("pair_r2", 2)
  best <- glance(cca_best(mouse_tuning, criterion = "pair_r2", pairs = 2))
  expect_equal(best$selection_score, max(scores$mean))
  expect_equal(best$penalty_x, scores$penalty_x[which.max(scores$mean)])
  expect_equal(best$pairs, 2)

  scores <- get_candidate_scores("variate_subspace")
  expect_equal(
    glance(cca_best(mouse_tuning, "ridge", "variate_subspace"))$selection_score,
    min(scores$mean[scores$method == "ridge"])
  )
})

test_that("the one-SE rule takes the largest penalty within a standard error", {
  scores <- get_candidate_scores("captured")
  scores <- scores[scores$method == "ridge", ]
  best <- which.max(scores$mean)
  is_within_se <- scores$mean >= scores$mean[best] - scores$std_error[best]
  chosen <- glance(cca_best(mouse_tuning, "ridge", rule = "one_se"))$penalty_x
  expect_equal(chosen, max(scores$penalty_x[is_within_se]))
  expect_gt(chosen, scores$penalty_x[best])
})

test_that("ties select the larger penalty, with a message at the boundary", {
  expect_message(
    tuned <- cca_tune(
      lipids[, 1], genes[, 1], "ridge", c(0.7, 0.1, 0.4), 1, paper_fold
    ),
    "larger",
    class = "ccalab_message_edge"
  )
  expect_equal(glance(cca_best(tuned))$penalty_x, 0.7)
  expect_silent(cca_tune(lipids[, 1], genes[, 1], "ridge", 0:1, 1, paper_fold))
})

test_that("a fit without a penalty is the best of a default tuning", {
  run_with_seed <- function(run) {
    withr::with_seed(1, suppress_ccalab_messages(run(lipids, genes, "ridge")))
  }
  expect_identical(run_with_seed(cca_fit), cca_best(run_with_seed(cca_tune)))
})

test_that("methods take labels, and `penalty` can be by view and by method", {
  tuned <- suppress_ccalab_messages(cca_tune(
    lipids, genes, list("ridge", ranks = method_ridge("spearman")),
    list(ridge = data.frame(y = c(0.5, 0.2), x = 0.1), ranks = 0.3),
    folds = paper_fold
  ))
  fits <- cca_extract(tuned)
  expect_named(
    fits, c("ridge x = 0.1, y = 0.2", "ridge x = 0.1, y = 0.5", "ranks 0.3")
  )
  fit_mice <- function(...) cca_fit(lipids, genes, ...)
  expect_same_fit(fits[[2]], fit_mice("ridge", c(y = 0.5, x = 0.1)))
  expect_same_fit(fits[[3]], fit_mice(method_ridge("spearman"), 0.3))
  expect_equal(cca_extract(tuned, penalty = c(x = 0.1, y = 0.5)), fits[2])
  expect_equal(cca_extract(tuned, "ranks"), fits[3])
})

test_that("a fold's fit equals a fit on that fold's training rows", {
  is_training <- paper_fold != 2
  fits <- suppress_ccalab_messages(cca_extract(mouse_tuning, fold = 2))
  for (fit in fits[c(3, 15, 30)]) {
    expected <- cca_fit(
      lipids[is_training, ], genes[is_training, ], fit$method, fit$penalty
    )
    expect_equal(tidy(fit), tidy(expected))
    expect_equal(predict(fit, lipids), predict(expected, lipids))
  }
})

test_that("the default methods include the graphical one on wide data", {
  data <- sample_views(1, n = 60, p = 2, q = 2500)
  tuned <- suppress_ccalab_messages(
    cca_tune(data$x, data$y, pairs = 1, folds = list(1:15))
  )
  expect_gt(cca_best(tuned, "graphical")$search$score, 0.25)
})

test_that("a default method is omitted if its cheapest fit is too large", {
  list_methods <- function(row_count, variable_count, max_memory) {
    data <- cca_data(sample_views(1, n = row_count, p = 2, q = variable_count))
    methods <- as_methods(c("ridge", "graphical"), NULL)
    plan <- plan_tuning(data, methods, NULL, 1, NULL, NULL, NULL)
    control <- cca_control(max_memory = max_memory)
    plan <- suppress_ccalab_messages(
      drop_unaffordable_methods(plan, c(TRUE, TRUE), data, control)
    )
    names(plan$methods)
  }
  expect_equal(list_methods(10, 50000, 1e9), c("ridge", "graphical"))
  expect_equal(list_methods(10, 50000, 2e8), "ridge")
  expect_equal(list_methods(10, 230000, 1e9), "ridge")
  expect_equal(list_methods(10, 50000, 1e6), c("ridge", "graphical"))
})

test_that("a selection that the tuning cannot satisfy is rejected", {
  expect_ccalab_error(cca_best(mouse_tuning, "lasso"), "argument", "ridge")
  expect_ccalab_error(
    cca_best(mouse_tuning, criterion = "r2"), "argument", "pair_r2"
  )
  expect_ccalab_error(cca_best(mouse_tuning, pairs = 4), "argument", "1 to 3")
  expect_ccalab_error(cca_best(lipids), "argument", "cca_tune")
  expect_ccalab_error(
    cca_extract(mouse_tuning, penalty = 0.123), "penalty", "0.123"
  )
  expect_ccalab_error(cca_extract(mouse_tuning, fold = 6), "argument", "1 to 5")
  expect_ccalab_error(cca_weights(mouse_tuning), "argument", "cca_best")

  single <- cca_tune(lipids, genes, "ridge", 0.1, folds = list(1:5))
  expect_ccalab_error(cca_best(single, rule = "one_se"), "argument", "one fold")
  expect_ccalab_error(cca_best(single, criterion = "subspace_r"), "criterion")
  empty <- cca_tune(lipids, genes, "sparse", 5, folds = paper_fold)
  expect_ccalab_error(cca_best(empty), "no_pairs")
  expect_output(print(empty), "No candidate")
})
