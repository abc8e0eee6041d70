mice <- cbind(nutrimouse$samples, cage = rep(1:10, 4), age = sin(1:40))
views <- list(lipids = lipids, genes = genes)

test_that("the sheet is matched by whichever column has the sample names", {
  extra <- transform(mice[1:2, ], sample = c("other", "other"))
  tubes <- paste0("tube", 1:42)
  sheet <- rbind(mice, extra)[42:1, ]
  sheets <- list(
    sheet, cbind(tube = tubes, sheet), with_row_names(sheet, tubes),
    with_row_names(mice[40:1, -1], rev(mice$sample)), rbind(NA, sheet, NA)
  )
  for (sheet in sheets) {
    expect_equal(cca_data(views, samples = sheet)$samples$age, mice$age)
  }
  expect_ccalab_error(
    cca_data(views, samples = cbind(mice, control = rev(mice$sample))),
    "id", "sample.*control"
  )
})

test_that("a sheet whose names match no sample is an error", {
  for (names in list(paste0("P", 1:40), 3000 + 1:40)) {
    sheet <- transform(mice, sample = names)
    expect_ccalab_error(cca_data(views, samples = sheet), "rows", "mouse01")
  }
})

test_that("a sheet names the samples of views without names", {
  expect_message(
    data <- cca_data(
      unname(lipids), unname(genes),
      samples = mice, groups = stats::setNames(mice$cage, mice$sample)[40:1]
    ),
    "by position"
  )
  expect_equal(rownames(data$y), mice$sample)
  expect_equal(as.integer(data$groups), mice$cage)
})

test_that("a column's name gives the same result as its values", {
  run_analysis <- function(select_values, ...) {
    withr::local_seed(1)
    tuned <- cca_tune(
      views,
      method = "ridge", penalty = 0.3, folds = select_values("paper_fold"),
      covariates = select_values("age"), ...
    )
    fit <- cca_best(tuned)
    list(
      tidy(tuned), cca_test(fit, 19, strata = select_values("genotype"))$null,
      tidy(cca_assess(fit, by = select_values("genotype"))),
      autoplot(fit, colour = select_values("diet"))$data,
      augment(fit, select_values("diet"))
    )
  }
  expect_equal(
    run_analysis(identity, samples = mice[40:1, ]),
    run_analysis(function(name) mice[name])
  )
  expect_ccalab_error(
    cca_data(views, samples = mice, groups = "litter"), "col_data",
    "litter.*cage"
  )
})

test_that("several columns are combined into one label", {
  data <- cca_data(views, samples = mice, groups = c("diet", "genotype"))
  expect_equal(
    as.character(data$groups), paste(mice$diet, mice$genotype, sep = "_")
  )
})

test_that("the sheet follows dropped rows, folds and subsets", {
  views$lipids[3, 1] <- NA
  tuned <- suppress_ccalab_messages(cca_tune(
    list(lipids = views$lipids, genes = genes[40:2, ]),
    method = "ridge", penalty = 0.3, samples = mice[40:1, ], missing = "drop"
  ))
  for (fit in list(cca_best(tuned), cca_extract(tuned, fold = 2)[[1]])) {
    table <- augment(fit)
    expect_equal(table$sample, table$.sample)
    expect_equal(table$age, mice$age[match(table$.sample, mice$sample)])
  }
  expect_equal(names(augment(fit, character()))[1], ".sample")
})

test_that("new samples take the fit's covariates and groups from their sheet", {
  is_new <- mice$cage > 6
  fit <- cca_fit(
    lapply(views, `[`, !is_new, TRUE),
    method = "ridge", penalty = 0.3, samples = mice,
    covariates = ~ age + genotype, groups = "cage", within = TRUE
  )
  new <- lapply(views, `[`, is_new, TRUE)
  expect_equal(
    predict(fit, new, new_samples = mice[40:1, ]),
    predict(fit, new, NULL, mice[is_new, -1], new_groups = mice$cage[is_new])
  )
  expect_equal(
    cca_assess(fit, new, new_samples = mice)$correlation,
    cca_assess(fit, new, NULL, mice, mice$cage[is_new])$correlation
  )
  expect_ccalab_error(
    cca_assess(fit, new, new_samples = transform(mice, cage = cage - 1)),
    "rows", "label.*6"
  )
})

test_that("a column taken out of a sheet in another order is an error", {
  sheet <- data.frame(mice[c(2:40, 1), ], row.names = NULL)
  expect_ccalab_error(
    cca_data(views, samples = sheet, groups = sheet$cage), "rows",
    "groups = \"cage\""
  )
  expect_ccalab_error(
    cca_data(views, samples = sheet, covariates = sheet[c("age", "diet")]),
    "rows", "covariates = \"age\""
  )
  fit <- cca_fit(views, NULL, "ridge", 0.3, samples = sheet, groups = mice$cage)
  expect_equal(as.integer(fit$data$groups), mice$cage)
  expect_ccalab_error(cca_test(fit, strata = sheet$diet), "rows", "diet")
})

test_that("scaled and POSIXlt columns of a sheet are usable", {
  mice$scaled <- scale(mice$age)
  mice$day <- as.POSIXlt(.Date((1:40)^2))
  data <- cca_data(views, samples = mice, covariates = ~ scaled + day)
  expect_equal(unname(data$covariates), cbind(c(mice$scaled), (1:40)^2))
})

test_that("column names match in any case, and similar labels get a message", {
  sheet <- stats::setNames(mice, toupper(names(mice)))
  read_data <- function(samples, covariates) {
    cca_data(views, NULL, covariates, "cage", samples = samples)
  }
  fields <- c("covariates", "groups")
  for (covariates in list(c("age", "diet"), ~ age + diet)) {
    expect_equal(
      read_data(sheet, covariates)[fields], read_data(mice, covariates)[fields]
    )
    expect_message(
      read_data(
        transform(mice, diet = replace(paste(diet), 1, "Lin")), covariates
      ),
      "\"Lin\" and \"lin\""
    )
  }
})
