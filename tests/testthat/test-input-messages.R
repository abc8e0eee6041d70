# Messages about Bioconductor containers are in test-input-bioconductor.R, which
# is skipped without those packages.

rna <- sample_views(1, 12, 3, 2)$x
dna <- sample_views(1, 12, 3, 2)$y
views <- list(rna = rna, dna = dna)
three_views <- c(views, list(protein = cos(9 * rna)))

# cca_data() of `views`, with either table replaced.
read_views <- function(rna = views$rna, dna = views$dna, ...) {
  cca_data(list(rna = rna, dna = dna), ...)
}

fit_ridge <- function(x = views, ...) {
  cca_fit(x, method = "ridge", penalty = 0.1, pairs = 1, ...)
}

test_that("cca_data objects print their views and settings", {
  expect_snapshot_output(cca_data(three_views))
  expect_snapshot_output(read_views(
    covariates = data.frame(age = sin(1:12)), groups = rep(1:4, 3),
    within = TRUE, scale = FALSE
  ))
})

test_that("an invalid list of views is an error", {
  expect_condition_snapshot(cca_data(views["rna"]))
  expect_condition_snapshot(cca_data(list(rna = rna, dna)))
  expect_condition_snapshot(cca_data(stats::setNames(views, c(NA, "dna"))))
  expect_condition_snapshot(cca_data(unname(three_views)))
  expect_condition_snapshot(cca_data(list(rna = rna, rna = dna)))
  expect_condition_snapshot(cca_data(list(rna = rna, groups = dna)))
  expect_condition_snapshot(cca_data(list(rna = rna, `{dna}` = list(dna))))
  expect_condition_snapshot(read_views(dna = NULL))
})

test_that("an argument that conflicts with x is an error", {
  expect_condition_snapshot(cca_data(views, dna))
  expect_condition_snapshot(cca_fit(views, "ridge", 0.1))
  expect_condition_snapshot(cca_tune(cca_data(views), "ridge"))
  expect_condition_snapshot(fit_ridge(cca_data(views), scale = FALSE))
})

test_that("an invalid setting is an error", {
  expect_condition_snapshot(cca_data(three_views, id = c("a", "b")))
  expect_condition_snapshot(read_views(id = c(rna = "a", DNA = "b")))
  expect_condition_snapshot(read_views(id = "tube"))
  expect_condition_snapshot(cca_composition(rna^2, id = 1))
  expect_condition_snapshot(read_views(within = TRUE))
})

test_that("messages about tables name the view", {
  expect_condition_snapshot(read_views(dna = dna[, 0]))
  expect_condition_snapshot(read_views(dna = dna * NA))
  expect_condition_snapshot(read_views(dna = cbind(dna, empty = NA)))
  expect_condition_snapshot(read_views(dna = rbind(dna, NA)))
  expect_condition_snapshot(read_views(dna = replace(dna, 2, Inf)))
})

test_that("messages about columns name the view and the column", {
  add_column <- function(...) read_views(dna = data.frame(dna, ...))
  expect_condition_snapshot(add_column(day = I(as.list(1:12))))
  expect_condition_snapshot(add_column(level = c(1:11, "<LOD")))
  expect_condition_snapshot(add_column(level = factor(1:12)))
  expect_condition_snapshot(add_column(day = format(.Date(1:12))))
  expect_condition_snapshot(add_column(a1 = round(rna[, 1], 1)))
  expect_condition_snapshot(add_column(sample_id = 1:12))
  expect_condition_snapshot(add_column(tube = letters[1:12]))
  expect_condition_snapshot(add_column(tube = letters[c(1, 1:11)]))
  expect_condition_snapshot(add_column(copy = rna[, 2]))
  expect_condition_snapshot(read_views(dna = dna * 1e60, scale = FALSE))
})

test_that("messages about matching by name name both views", {
  rename_dna <- function(names) read_views(dna = with_row_names(dna, names))
  names <- rownames(dna)
  expect_condition_snapshot(read_views(rna[-1, ], dna[10:1, ]))
  expect_condition_snapshot(rename_dna(toupper(names)))
  expect_condition_snapshot(
    read_views(with_row_names(rna, 1:12), with_row_names(dna, 12:1))
  )
  expect_condition_snapshot(rename_dna(replace(names, 2, "")))
  expect_condition_snapshot(rename_dna(replace(names, 2, "s001")))
  expect_condition_snapshot(rename_dna(replace(names, 1:2, c("S001", "s001 "))))
  expect_condition_snapshot(read_views(dna = dna[1:2, ]))
  expect_condition_snapshot(
    cca_data(Map(`[`, three_views, list(1:11, 12:2, 3:12), TRUE))
  )
})

test_that("messages about matching by position name both views", {
  expect_condition_snapshot(read_views(dna = with_row_names(dna, month.abb)))
  expect_condition_snapshot(
    cca_data(lapply(views, with_row_names, rep(letters[1:6], 2)))
  )
  expect_condition_snapshot(read_views(dna = unname(dna)))
  expect_condition_snapshot(read_views(dna = unname(dna[-1, ])))
  expect_condition_snapshot(
    read_views(unname(rbind(NA, rna)), unname(rbind(dna, NA)))
  )
  expect_condition_snapshot(read_views(dna = t(dna)))
  expect_condition_snapshot(read_views(t(rna), t(dna)))
})

test_that("messages about missing values name the table", {
  incomplete <- replace(dna, 2:3, NA)
  expect_condition_snapshot(read_views(dna = incomplete))
  expect_condition_snapshot(read_views(dna = incomplete, missing = "drop"))
  expect_condition_snapshot(
    read_views(dna = replace(dna, 1:7, NA), missing = "impute")
  )
  expect_condition_snapshot(
    cca_data(lapply(views, unname), groups = c(1:11, NA))
  )
  expect_condition_snapshot(read_views(covariates = c(NA, 2:12)))
  expect_condition_snapshot(read_views(groups = c(1:11, NA)))
})

test_that("messages about per-row arguments name the first view", {
  cage <- rep(letters[1:4], 3)
  expect_condition_snapshot(read_views(groups = replace(cage, 1, "A")))
  expect_condition_snapshot(read_views(groups = 1:11))
  expect_condition_snapshot(read_views(groups = as.list(1:12)))
  expect_condition_snapshot(read_views(covariates = dna[12:3, ]))
  expect_condition_snapshot(
    read_views(groups = c(cage[-1], "e"), within = TRUE)
  )
  expect_condition_snapshot(
    read_views(covariates = data.frame(cage), groups = cage)
  )
})

test_that("an invalid list of new views is an error", {
  fit <- fit_ridge()
  expect_condition_snapshot(predict(fit))
  expect_condition_snapshot(predict(fit, list(RNA = rna)))
  expect_condition_snapshot(predict(fit, list(rna)))
  expect_condition_snapshot(predict(fit, list(rna = rna, rna = rna)))
  expect_condition_snapshot(predict(fit, views, dna))
  expect_condition_snapshot(predict(fit, rna, type = "rna"))
  expect_condition_snapshot(cca_assess(fit, views["dna"]))
})

test_that("messages about the columns of new data name the argument", {
  fit <- fit_ridge()
  expect_condition_snapshot(predict(fit, list(rna = rna[, -1])))
  expect_condition_snapshot(predict(fit, rna[, -1], absent = "mean"))
  expect_condition_snapshot(predict(fit, unname(rna[, -1])))
  expect_condition_snapshot(predict(fit, t(rna)))
  expect_condition_snapshot(predict(fit, dna))
  colnames(rna) <- toupper(colnames(rna))
  expect_condition_snapshot(predict(fit, rna))
})

test_that("messages about the adjustment of new data name the argument", {
  expect_condition_snapshot(predict(fit_ridge(), rna, new_covariates = 1:12))
  fit <- fit_ridge(groups = rep(1:4, 3), within = TRUE)
  expect_condition_snapshot(predict(fit, rna))

  covariates <- data.frame(age = sin(1:12), sex = c("f", "m"))
  fit <- fit_ridge(covariates = covariates)
  predict_with <- function(values) predict(fit, rna, new_covariates = values)
  expect_condition_snapshot(predict_with(NULL))
  expect_condition_snapshot(predict_with(covariates["sex"]))
  expect_condition_snapshot(predict_with(transform(covariates, sex = "u")))
  expect_condition_snapshot(predict_with(data.matrix(covariates)))
})

test_that("messages about compositions name the column or row", {
  counts <- rna^2
  reference <- cca_composition(counts)
  expect_condition_snapshot(cca_composition(counts, reference = counts))
  expect_condition_snapshot(
    cca_composition(data.frame(counts, site = c("u", "v")))
  )
  expect_condition_snapshot(cca_composition(replace(counts, 2, NA)))
  expect_condition_snapshot(cca_composition(replace(counts, 2, -1)))
  expect_condition_snapshot(cca_composition(cbind(counts[, 1], 0)))
  expect_condition_snapshot(cca_composition(rbind(counts, s013 = 0)))
  expect_condition_snapshot(
    cca_composition(counts[, -1], reference = reference)
  )
  fit <- fit_ridge(list(rna = reference, dna = dna))
  expect_condition_snapshot(predict(fit, list(rna = counts)))
})

test_that("messages about a table's shape say what it is", {
  expect_condition_snapshot(cca_data(lapply(views, function(values) {
    rbind(values, Total = colSums(values))
  })))
  expect_condition_snapshot(read_views(rna = as.data.frame(as.table(rna))))
  expect_condition_snapshot(read_views(rna = rbind(units = "mg", rna)))
  lineages <- paste0("k__Bacteria; g__", 1:3)
  expect_condition_snapshot(read_views(data.frame(t(rna), taxon = lineages)))
  expect_condition_snapshot(cca_composition(with_row_names(t(rna^2), lineages)))
  expect_condition_snapshot(
    cca_composition(`colnames<-`(rna^2, c("a", "a|b", "a|c")))
  )
  expect_condition_snapshot(read_views(t(cca_composition(t(rna^2)))))
  expect_condition_snapshot(cca_data(lapply(views, function(values) {
    data.frame(tag = 1:12, values, row.names = NULL)
  })))
  expect_condition_snapshot(cca_data(lapply(
    sample_views(1, 12), function(values) unname(values[c(1:12, 3), ])
  )))
})

test_that("messages about the sample sheet name the argument and column", {
  sheet <- data.frame(name = rownames(rna), age = sin(1:12), site = 1:3)
  expect_condition_snapshot(read_views(samples = 1:12))
  expect_condition_snapshot(read_views(groups = "subject"))
  expect_condition_snapshot(read_views(samples = sheet, groups = "subject"))
  expect_condition_snapshot(read_views(groups = sheet))
  expect_condition_snapshot(
    read_views(samples = cbind(sheet, control = rev(sheet$name)))
  )
  expect_condition_snapshot(
    read_views(samples = sheet, covariates = age ~ site)
  )
  expect_condition_snapshot(
    read_views(samples = sheet, covariates = ~ stop("No.")(age))
  )
  expect_condition_snapshot(
    read_views(samples = sheet, covariates = ~ I(site == 4))
  )
  expect_condition_snapshot(predict(
    fit_ridge(samples = sheet, covariates = ~ rank(age)), rna,
    new_samples = sheet
  ))
  expect_condition_snapshot(
    read_views(samples = sheet[12:1, ], groups = rev(sheet$site))
  )
  expect_condition_snapshot(
    read_views(cbind(rna, tag = 1:12), cbind(dna, tag = 12:1))
  )
  expect_condition_snapshot(read_views(covariates = paste(1:12)))
  expect_snapshot_output(
    read_views(samples = sheet, covariates = c("age", "site"))
  )
  fit <- fit_ridge(covariates = sheet["site"])
  expect_condition_snapshot(predict(fit, rna, new_covariates = rep(4, 12)))
})

test_that("messages about variables name the view or the column", {
  table <- data.frame(variable = colnames(rna), pathway = c("a", "b", "b"))
  expect_condition_snapshot(read_views(variables = list(dna = table)))
  expect_condition_snapshot(read_views(variables = list(dna = 1:2)))
  fit_pairs <- function(...) cca_fit(views, NULL, "ridge", 0.1, 2, ...)
  expect_condition_snapshot(cca_biplot(fit_pairs(), colour = "set"))
  expect_condition_snapshot(
    cca_biplot(fit_pairs(variables = table), colour = "set")
  )
})

test_that("messages about the scale of new data give the difference", {
  fit <- fit_ridge(covariates = data.frame(age = sin(1:12)))
  predict_with <- function(values, age = sin(1:12)) {
    predict(fit, values, new_covariates = data.frame(age))
  }
  expect_condition_snapshot(predict_with(100 * rna))
  expect_condition_snapshot(predict_with(rna / 100))
  expect_condition_snapshot(predict_with(rna, age = 365 * sin(1:12)))
  expect_condition_snapshot(predict_with(cbind(a1 = 1, rna)))
})

test_that("messages about counts name the views", {
  counts <- stats::setNames(sample_communities(1, 20), c("taxa", "fungi"))
  expect_condition_snapshot(cca_data(counts))
  expect_condition_snapshot(data <- cca_data(lapply(counts, cca_composition)))
  expect_snapshot_output(data)
  fit <- suppress_ccalab_messages(fit_ridge(data))
  expect_condition_snapshot(predict(fit, data$taxa))
})

test_that("memory errors of factors and predictions say what to reduce", {
  views <- sample_views(1, n = 200, p = 1, q = 20)
  fit <- fit_views(views, pairs = 1)
  withr::local_options(ccalab.max_memory = 1e5)
  expect_condition_snapshot(predict(fit, views$x, type = "y"))
  covariates <- data.frame(
    plate = paste0("p", rep_len(1:130, 200)),
    day = paste0("d", rep_len(1:120, 200))
  )
  expect_condition_snapshot(cca_data(views$x, views$y[, 1], covariates))
})
