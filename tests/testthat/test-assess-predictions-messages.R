test_that("a `type` that an assessment cannot provide is explained", {
  withr::local_seed(1)
  assess <- function(outcome, ...) {
    fit <- cca_fit(
      list(lipids = lipids[1:30, ], genes = genes[1:30, ]),
      method = "ridge", penalty = 0.5, outcome = outcome
    )
    cca_assess(fit, list(lipids = lipids[31:40, ], genes = genes[31:40, ]), ...)
  }
  expect_condition_snapshot(autoplot(assess(NULL), "roc"))
  numeric <- assess(rnorm(30), new_outcome = rnorm(10))
  expect_condition_snapshot(tidy(numeric, "confusion"))
  one_class <- assess(rep(c("a", "b"), 15), new_outcome = rep("a", 10))
  expect_condition_snapshot(autoplot(one_class, "roc"))
  classes <- rep(c("a", "b"), 5)
  by_class <- assess(rep(classes, 3), new_outcome = classes, by = classes)
  expect_condition_snapshot(autoplot(by_class, "roc"))
})
