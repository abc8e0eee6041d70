skip_if_not_installed("SummarizedExperiment")
skip_if_not_installed("MultiAssayExperiment")

expected_data <- cca_data(lipids, genes)
mice <- data.frame(
  cage = rep(1:10, 4), genotype = nutrimouse$samples$genotype,
  row.names = rownames(lipids)
)

make_experiment <- function(..., samples = mice) {
  SummarizedExperiment::SummarizedExperiment(
    lapply(list(...), Matrix::t),
    colData = samples
  )
}

make_multi_assay <- function(..., map = NULL) {
  arguments <- list(list(...), mice, map)
  suppressMessages(do.call(
    MultiAssayExperiment::MultiAssayExperiment, Filter(length, arguments)
  ))
}

# Four samples of each of 10 subjects. The second experiment has them in reverse
# order, and with `prefix` before their names.
make_repeated_study <- function(prefix = "") {
  visits <- data.frame(visit = rep(1:4, each = 10), row.names = rownames(genes))
  arrays <- make_experiment(genes, samples = visits)[, 40:1]
  colnames(arrays) <- paste0(prefix, colnames(arrays))
  map <- data.frame(
    assay = factor(rep(c("fat", "rna"), each = 40)),
    primary = rownames(mice)[mice$cage[c(1:40, 40:1)]],
    colname = c(rownames(lipids), colnames(arrays))
  )
  make_multi_assay(
    fat = make_experiment(lipids, samples = visits), rna = arrays, map = map
  )
}

test_that("a SummarizedExperiment is its assay, with samples in rows", {
  expect_same_data(
    cca_data(make_experiment(lipids), make_experiment(a = genes)), expected_data
  )
  sparse <- make_experiment(Matrix::Matrix(lipids, sparse = TRUE))
  expect_same_data(cca_data(sparse, genes), expected_data)
  expect_equal(
    strip_composition(cca_composition(make_experiment(lipids))),
    strip_composition(cca_composition(lipids))
  )
})

test_that("one of several assays must be selected, and new data reuse it", {
  container <- make_experiment(counts = round(lipids), percentages = lipids)
  expect_ccalab_error(
    cca_data(container, genes), "assay", "counts.*percentages"
  )
  expect_ccalab_error(
    cca_data(container, genes, assay = "logs"), "assay", "logs"
  )
  expect_ccalab_error(cca_data(lipids, genes, assay = "a"), "argument", "assay")
  fit <- cca_fit(container, genes, "ridge", 0.1, assay = "percentages")
  expect_same_data(fit$data, expected_data)
  expect_equal(predict(fit, container, genes), cca_variates(fit))
})

test_that("groups, covariates and id may name columns of colData", {
  x <- make_experiment(lipids)
  data <- suppress_ccalab_messages(
    cca_data(x, genes[38:1, ], "genotype", groups = "cage")
  )
  expected <- cca_data(
    lipids[1:38, ], genes[1:38, ], mice[1:38, "genotype", drop = FALSE],
    mice$cage[1:38]
  )
  fields <- c("x", "y", "groups")
  expect_equal(data[fields], expected[fields])
  expect_equal(unname(data$covariates), unname(expected$covariates))
  expect_ccalab_error(
    cca_data(x, genes, groups = "litter"), "col_data", "litter"
  )

  tubes <- make_experiment(
    unname(lipids), samples = list(tube = rownames(lipids))
  )
  data <- suppress_ccalab_messages(cca_data(tubes, genes[40:1, ], id = "tube"))
  expect_equal(data$y, genes)
})

test_that("views whose colData disagree are an error", {
  y <- make_experiment(genes, samples = transform(mice, cage = rev(cage)))
  expect_ccalab_error(
    cca_data(make_experiment(lipids), y, groups = "cage"), "col_data", "cage"
  )
})

test_that("a MultiAssayExperiment's views are matched by its sample map", {
  arrays <- genes[40:3, ]
  rownames(arrays) <- paste0("array", 1:38)
  map <- data.frame(
    assay = factor(rep(c("fat", "rna"), c(40, 38))),
    primary = rownames(lipids)[c(1:40, 40:3)],
    colname = c(rownames(lipids), rownames(arrays))
  )
  study <- make_multi_assay(fat = t(lipids), rna = t(arrays), map = map)
  fit <- suppress_ccalab_messages(
    cca_fit(study, method = "ridge", penalty = 0.1)
  )
  expect_same_data(fit$data, cca_data(lipids[3:40, ], genes[3:40, ]))
  expect_equal(suppress_ccalab_messages(predict(fit, study)), cca_variates(fit))
  data <- suppress_ccalab_messages(cca_data(study, groups = "cage"))
  expect_equal(as.integer(data$groups), mice$cage[3:40])

  map$primary[41] <- "mouse03"
  expect_ccalab_error(
    cca_data(make_multi_assay(fat = t(lipids), rna = t(arrays), map = map)),
    "rows", "mouse03.*mergeReplicates"
  )
})

test_that("two of three experiments must be selected", {
  study <- make_multi_assay(
    a = t(genes), b = make_experiment(lipids), c = t(-lipids)
  )
  expect_ccalab_error(cca_data(study), "experiment", "3 experiments")
  expect_same_data(cca_data(study, experiment = c("b", "a")), expected_data)
  expect_same_data(
    cca_data(study, experiment = c(y = "a", x = "b")), expected_data
  )
})

test_that("a cohort's covariates and subgroups may come from its colData", {
  study <- make_multi_assay(fat = t(lipids), rna = t(genes))
  first <- seq(1, 40, by = 2)
  fit <- cca_fit(
    study[, first],
    method = "ridge", penalty = 0.1, covariates = "genotype"
  )
  expect_equal(
    cca_assess(fit, study[, -first], new_covariates = "genotype")$correlation,
    cca_assess(
      fit, lipids[-first, ], genes[-first, ], mice[-first, "genotype", FALSE]
    )$correlation
  )
})

test_that("names in experiment, or three experiments, name the views", {
  study <- make_multi_assay(a = t(genes), b = t(lipids), c = t(sin(9 * lipids)))
  expect_equal(
    get_views(cca_data(study, experiment = c(fat = "b", rna = "a"))),
    list(fat = lipids, rna = genes)
  )
  expect_equal(
    get_views(cca_data(study, experiment = c("c", "a", "b"))),
    list(c = sin(9 * lipids), a = genes, b = lipids)
  )
  fit <- cca_fit(
    study,
    method = "ridge", penalty = 0.1, experiment = c(fat = "b", rna = "a")
  )
  expect_equal(predict(fit, study), cca_variates(fit))
  expect_equal(predict(fit, list(rna = study)), cca_variates(fit)["rna"])
})

test_that("assay takes one value per view, by index or by view name", {
  views <- list(
    fat = make_experiment(raw = lipids, negated = -lipids),
    rna = make_experiment(raw = genes, negated = -genes)
  )
  expected <- list(fat = -lipids, rna = genes)
  for (assay in list(c("negated", "raw"), c(rna = "raw", fat = "negated"))) {
    expect_equal(get_views(cca_data(views, assay = assay)), expected)
  }
})

test_that("views named after two experiments default to those experiments", {
  study <- make_multi_assay(fat = t(lipids), rna = t(genes))
  expect_equal(
    get_views(cca_data(list(rna = study, fat = study))),
    list(rna = genes, fat = lipids)
  )
})

test_that("errors about containers name the view and the value", {
  two_assays <- make_experiment(raw = lipids, negated = -lipids)
  views <- list(fat = two_assays, rna = genes)
  expect_condition_snapshot(cca_data(views))
  expect_condition_snapshot(cca_data(views, assay = "logs"))
  expect_condition_snapshot(cca_data(views, assay = "raw", groups = "litter"))
  expect_condition_snapshot(cca_data(lipids, genes, assay = "raw"))
  views$rna <- make_experiment(genes, samples = transform(mice, cage = 40:1))
  expect_condition_snapshot(cca_data(views, assay = "raw", groups = "cage"))

  study <- make_multi_assay(a = t(genes[1:20, ]), b = t(lipids[21:40, ]))
  expect_condition_snapshot(cca_data(study))
  expect_condition_snapshot(cca_data(study, experiment = c("a", "z")))
  expect_condition_snapshot(cca_data(study, experiment = c(rna = "a", "b")))
  map <- data.frame(
    assay = factor(rep(c("a", "b"), each = 40)),
    primary = rownames(lipids)[c(1, 1:39, 1:40)], colname = rownames(lipids)
  )
  expect_condition_snapshot(cca_data(make_repeated_study()))
  expect_condition_snapshot(
    cca_data(make_multi_assay(a = t(genes), b = t(lipids), map = map))
  )
})

test_that("a subject's several samples are matched by name, and grouped", {
  data <- suppress_ccalab_messages(cca_data(make_repeated_study()))
  expect_same_data(data, expected_data)
  expect_equal(as.integer(data$groups), mice$cage)
  expect_equal(data$samples$visit, rep(1:4, each = 10))
})

test_that("both remedies work for samples that experiments name differently", {
  study <- make_repeated_study("array_")
  expect_ccalab_error(cca_data(study), "rows", "mergeReplicates.*\"visit\"")

  data <- suppress_ccalab_messages(cca_data(study, id = c("primary", "visit")))
  expect_equal(unname(data$y), unname(genes))
  expect_equal(as.integer(data$groups), mice$cage)

  merged <- suppressMessages(MultiAssayExperiment::mergeReplicates(study))
  data <- suppress_ccalab_messages(cca_data(merged))
  expect_equal(unname(data$y), unname(rowsum(genes, mice$cage) / 4))
})

test_that("a SingleCellExperiment supplies a view, samples and variables", {
  skip_if_not_installed("SingleCellExperiment")
  cells <- SingleCellExperiment::SingleCellExperiment(
    list(counts = t(round(exp(genes))), logcounts = Matrix::Matrix(t(genes))),
    colData = mice, rowData = list(label = tolower(colnames(genes)))
  )
  SingleCellExperiment::altExp(cells, "fat") <- make_experiment(lipids)
  fats <- SingleCellExperiment::altExp(cells, "fat")
  expect_ccalab_error(cca_data(fats, cells), "assay", "counts.*logcounts")
  data <- cca_data(fats, cells, ~genotype, "cage", assay = "logcounts")
  expect_same_data(data, expected_data)
  expect_equal(as.integer(data$groups), mice$cage)
  expect_equal(unname(data$covariates[, 1]), 1 + (mice$genotype == "wt"))
  expect_equal(data$variables$y$label, tolower(colnames(genes)))
})

test_that("genomic ranges supply the positions of variables", {
  x <- make_experiment(lipids)
  ranges <- sprintf("chr%d:%d", rep(1:3, 7), 100 * 1:21)
  SummarizedExperiment::rowRanges(x) <-
    methods::as(stats::setNames(ranges, colnames(lipids)), "GRanges")
  variables <- cca_data(x, genes)$variables$x
  expect_equal(variables$chromosome, paste0("chr", rep(1:3, 7)))
  expect_equal(variables$position, 100 * 1:21)
})

test_that("a container's annotations do not hide unmatched `variables`", {
  x <- make_experiment(lipids)
  SummarizedExperiment::rowData(x)$label <- tolower(colnames(lipids))
  unmatched <- data.frame(variable = c("a", "b"), set = "first")
  expect_ccalab_error(
    cca_data(x, genes, variables = unmatched), "annotation", "none of the"
  )
  matched <- data.frame(variable = colnames(genes), set = "first")
  variables <- cca_data(x, genes, variables = matched)$variables
  expect_equal(variables$x$label, tolower(colnames(lipids)))
  expect_equal(variables$y$set, matched$set)
})

test_that("an experiment of a composition keeps its samples' depths", {
  counts <- sample_communities(1, 40)
  composition <- cca_composition(counts$x)
  x <- SummarizedExperiment::SummarizedExperiment(list(t(composition)))
  data <- suppress_ccalab_messages(
    cca_data(x[, 40:11], cca_composition(counts$y))
  )
  expect_equal(data$covariates[, 1], log(rowSums(counts$x))[40:11])
})

test_that("a column of colData in the subjects' order is an error", {
  study <- make_multi_assay(fat = t(lipids[40:1, ]), rna = t(genes[40:1, ]))
  expect_ccalab_error(cca_data(study, groups = study$cage), "rows", "\"cage\"")
})
