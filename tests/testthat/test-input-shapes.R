test_that("a last row that is the sum or mean of the others is an error", {
  append_rows <- function(make_rows) {
    lapply(
      list(lipids, genes), function(values) rbind(values, make_rows(values))
    )
  }
  expect_summary_error <- function(make_rows, pattern) {
    expect_ccalab_error(cca_data(append_rows(make_rows)), "rows", pattern)
  }
  expect_summary_error(\(values) rbind(Total = colSums(values)), "Total.*sum")
  expect_summary_error(\(values) rbind(all = colMeans(values)), "all.*mean")
  expect_summary_error(
    function(values) {
      rbind(Mean = round(colMeans(values), 2), SD = apply(values, 2, sd))
    },
    "Mean.*mean"
  )
  expect_ccalab_error(
    cca_composition(unname(rbind(lipids, colSums(lipids)))), "rows", "41"
  )
  # Matching by name drops a total that only one view has.
  data <- suppress_ccalab_messages(
    cca_data(rbind(lipids, Total = colSums(lipids)), genes)
  )
  expect_equal(data$x, lipids)
})

test_that("a sample is not mistaken for a total", {
  withr::local_seed(1)
  for (index in 1:100) {
    n <- sample(5:12, 1)
    x <- scale(matrix(rnorm(n * 3), n) + rnorm(n, sd = 5))
    y <- matrix(rpois(n * 3, 1), n)
    expect_equal(nrow(cca_data(x, y)$x), n)
  }
})

test_that("a long table is an error that says so", {
  long <- stats::setNames(
    as.data.frame(as.table(lipids), stringsAsFactors = FALSE),
    c("sample", "lipid", "value")
  )
  tables <- list(
    long, long[long$value > 0, ], transform(long, sample = rep(1:40, 21)),
    cbind(long, unit = "mg")
  )
  for (table in tables) {
    expect_ccalab_error(cca_data(table, genes), "table", "long table")
    expect_ccalab_error(cca_composition(table, id = "sample"), "table", "long")
  }
  design <- cbind(nutrimouse$samples[c("diet", "genotype")], age = sin(1:40))
  expect_equal(ncol(cca_data(design, unname(genes))$x), 8)
})

test_that("a taxonomy column or row is an error that says so", {
  counts <- t(sample_communities(1, 12, 30)$x)
  lineages <- paste0("k__Bacteria; p__", rep(1:15, 2), "; g__", 1:30)
  for (taxonomy in list(lineages, rep(lineages[1:3], 10))) {
    table <- data.frame(counts, taxonomy)
    expect_ccalab_error(cca_composition(table), "transposed", "is a taxonomy")
    expect_ccalab_error(cca_composition(t(table)), "text", "Row 13.*taxonomy")
  }
})

test_that("a title above the header is an error that names `skip`", {
  file <- withr::local_tempfile(fileext = ".csv")
  lines <- capture.output(write.csv(lipids))
  writeLines(c(paste0("Lipids", strrep(",", 21)), lines), file)
  expect_ccalab_error(cca_data(read.csv(file), genes), "text", "Row 1.*skip")
})
