counts <- cbind(a = c(1, 2, 0, 4), b = c(3, 6, 5, 4), rare = c(0, 9, 0, 0))

test_that("the result is the log of filtered, zero-replaced proportions", {
  expected <- log(cbind(a = c(1, 1, 0.5, 2), b = c(3, 3, 4, 2)) / 4)
  expect_equal(strip_composition(cca_composition(counts, 0.75)), expected)
  expect_equal(
    strip_composition(cca_composition(counts, 0.75, "clr")),
    expected - rowMeans(expected)
  )
  expect_equal(ncol(cca_composition(cbind(counts, none = 0), 0)), 3)
  expect_equal(vapply(load_hmp2_views(), ncol, 0), c(x = 161, y = 141))
})

test_that("a reference supplies its columns, replacements and transform", {
  reference <- cca_composition(counts, 0.75, "clr")
  new <- cca_composition(cbind(z = 7, b = 1, a = 0), reference = reference)
  expect_equal(new[, ], c(a = -1, b = 1) * log(8) / 2)
  expect_ccalab_error(
    cca_composition(counts[, -1], reference = reference), "columns", "\"a\""
  )
  expect_ccalab_error(cca_composition(counts, reference = counts), "argument")
  expect_ccalab_error(
    cca_composition(counts, 0, "log", reference), "argument", "clr"
  )
})

test_that("a table that does not hold counts is an error", {
  expect_ccalab_error(cca_composition(-counts), "counts", "negative")
  expect_ccalab_error(
    cca_composition(replace(counts, 2, NA)), "missing", "row 2"
  )
  expect_ccalab_error(cca_composition(rbind(counts, 0)), "counts", "only zeros")
  expect_ccalab_error(cca_composition(counts, 1), "counts", "prevalence")
  expect_ccalab_error(cca_composition(counts, 10), "argument", "0 to 1")
  expect_ccalab_error(
    cca_composition(data.frame(counts, site = c("u", "v"))), "column", "site"
  )
})

test_that("new data without the fit's transform are an error", {
  counts <- hmp2$species[1:60, ]
  x <- cca_composition(counts, 0.5)
  fit <- cca_fit(x, hmp2$metabolites[1:60, 1:5], "ridge", 0.1)
  expect_ccalab_error(predict(fit, counts), "transform", "new_x.*reference")
  expect_ccalab_error(
    predict(fit, cca_composition(counts, 0.5, "clr")), "transform"
  )
  expect_equal(predict(fit, x[1:2, ])$x, cca_variates(fit)$x[1:2, ])
})

test_that("a subset of a composition keeps what it learnt", {
  counts <- sample_communities(1, 40)
  x <- cca_composition(counts$x)
  y <- cca_composition(counts$y)
  expect_equal(
    cca_composition(counts$x[31:40, ], reference = x[1:30, ])[, ], x[31:40, ]
  )
  selections <- list(30:1, -(31:40), 1:40 <= 30, rownames(x)[1:30])
  for (rows in selections) {
    data <- suppress_ccalab_messages(cca_data(x[rows, 1:9], y))
    expect_equal(data$covariates[, 1], log(rowSums(counts$x))[rows])
  }
  fit <- cca_fit(x[1:30, ], y[1:30, ], "ridge", 0.5, depth = FALSE)
  expect_ccalab_error(predict(fit, counts$x[31:40, ]), "transform")
})

test_that("a composition behaves as a matrix", {
  x <- cca_composition(counts, 0.75)
  plain <- strip_composition(x)
  expect_identical(x[2, ], plain[2, ])
  expect_identical(x[x < -1], plain[plain < -1])
  expect_identical(cor(x), cor(plain))
  expect_identical(as.data.frame(x), as.data.frame(plain))
  expect_identical(capture.output(x), capture.output(plain))
  expect_identical(Matrix::Matrix(x), Matrix::Matrix(plain))
  expect_identical(
    methods::as(x, "CsparseMatrix"), methods::as(plain, "CsparseMatrix")
  )
  expect_identical(t(t(x)), x)
})

test_that("a transposed composition, or taxa in rows, are an error", {
  counts <- sample_communities(1, 40)
  by_taxon <- cca_composition(t(counts$x) + 1)
  expect_ccalab_error(cca_data(t(by_taxon), counts$y), "transposed", "`x`")
  expect_ccalab_error(cca_data(by_taxon, counts$y), "transposed", "`x`")
  colnames(counts$x) <- paste0("k__Bacteria|g__", colnames(counts$x))
  expect_ccalab_error(cca_composition(t(counts$x)), "transposed", "k__Bacteria")
})

test_that("parents beside their children are an error, with any separator", {
  withr::local_seed(1)
  species <- matrix(rexp(60), 20)
  make_table <- function(parent, prefix, parent_values = rowSums(species)) {
    `colnames<-`(cbind(parent_values, species), c(parent, paste0(prefix, 1:3)))
  }
  tables <- list(
    make_table("g__A", "g__A|s__"), make_table("a", "a|", rexp(20)),
    make_table("k__B", "k__B|p__C|g__A|s__"), make_table("g__A", "g__A; s__"),
    data.frame(make_table("PWY-1", "PWY-1|g__A.s__"))
  )
  for (table in tables) {
    expect_ccalab_error(cca_composition(table), "counts", "Keep one level")
  }
  unclassified <- make_table("g__A", "g__A; s__", rexp(20))
  expect_equal(ncol(cca_composition(unclassified)), 4)
  expect_equal(ncol(cca_composition(make_table("g__B|s__1", "g__A|s__"))), 4)
})
