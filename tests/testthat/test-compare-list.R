test_that("a list holds results under unique names", {
  fit <- fit_views(sample_views(1))
  fits <- cca_list(a = fit, fit)
  expect_named(fits, c("a", "2"))
  expect_identical(cca_list(list(a = fit, fit)), fits)
  expect_identical(fits["a"], cca_list(a = fit))
  expect_equal(tidy(fits)[-1], rbind(tidy(fit), tidy(fit)), ignore_attr = TRUE)
  expect_identical(summary(fits)$a, summary(fit))
  expect_output(print(fits), "a cca_fit")

  expect_ccalab_error(cca_list(a = fit, a = fit), "argument", "twice")
  expect_ccalab_error(cca_list(fit, lipids), "argument", "element")
  expect_ccalab_error(fits["b"], "argument", "only")
})

test_that("fits from one tuning share one test, which is adjusted as one", {
  tuned <- withr::with_seed(1, suppress_ccalab_messages(
    cca_tune(sample_views(1), method = "ridge")
  ))
  tests <- withr::with_seed(1, cca_test(cca_extract(tuned), 19))
  expected <- withr::with_seed(1, cca_test(tuned, 19))$pairs$p_value
  expect_named(tests, names(cca_extract(tuned)))
  expect_equal(tidy(tests)$p_adjusted, rep(expected, 12))
  expect_output(print(tests), "adjusted across the list")
})

test_that("a list's printout states whether its tests were adjusted jointly", {
  withr::local_seed(1)
  fit <- fit_views(sample_views(1))
  separate <- cca_list(a = cca_test(fit, 39), b = cca_test(fit, 39))
  expect_output(print(separate), "not adjusted")
  expect_ccalab_error(
    tidy(cca_list(fit, separate$a)), "argument", "different columns"
  )

  joint <- cca_test(cca_list(a = fit, b = fit), 39)
  expect_output(print(cca_list(c(joint, c = list(joint$a)))), "not adj")
  points <- ggplot2::ggplot_build(autoplot(joint))$data[[2]]
  expect_equal(10^points$x, tidy(joint)$p_adjusted)
})
