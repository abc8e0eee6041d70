test_that("new_cca_data() rejects each inconsistent field", {
  data <- cca_data(lipids, genes, groups = paper_fold)
  expect_identical(new_cca_data(unclass(data)), data)
  invalid_fields <- list(
    view_names = list(view_names = "x"), views = list(y = genes[-1, ]),
    source = list(source = list(row_count = 40L, kept = 2:41)),
    covariates = list(covariates = matrix(0, 39, 0)),
    groups = list(groups = 1:40), layouts = list(layouts = rev(data$layouts)),
    samples = list(samples = data.frame(age = 1:39)),
    variables = list(variables = list(z = NULL)),
    settings = list(settings = list())
  )
  for (name in names(invalid_fields)) {
    field <- invalid_fields[[name]]
    samples <- replace(unclass(data), names(field), field)
    expect_ccalab_error(new_cca_data(samples), "result", name)
  }
})

test_that("data of formats 1 and 2 migrate to what cca_data() returns", {
  for (format in 1:2) {
    path <- file.path(get_fixture_directory(format), "results.rds")
    saved <- readRDS(path)$data
    expected <- cca_data(
      saved$x, saved$y, unname(saved$covariates[, 1]), saved$groups,
      missing = "impute"
    )
    expect_identical(upgrade_result(saved), expected)
  }
})
