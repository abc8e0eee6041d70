test_that("errors about `labels` name the unknown variables", {
  fit <- cca_fit(name_nutrimouse_views(), method = "ridge", penalty = 0.1)
  invalid <- list(
    c("FAS", "cyp3a11", "nothing"), list(lipids = "FAS"), c("FAS", NA), TRUE, -1
  )
  for (labels in invalid) {
    expect_condition_snapshot(cca_biplot(fit, labels = labels))
  }
})
