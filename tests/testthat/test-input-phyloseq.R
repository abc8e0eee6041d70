skip_if_not_installed("phyloseq")

counts <- sample_communities(1, 40, 30)
sheet <- data.frame(subject = rep(1:10, 4), row.names = rownames(counts$x))
taxonomy <- cbind(Family = rep(c("A", "B"), 15), Genus = c("Blautia", NA, NA))
rownames(taxonomy) <- colnames(counts$x)
community <- phyloseq::phyloseq(
  phyloseq::otu_table(t(counts$x), taxa_are_rows = TRUE),
  phyloseq::sample_data(sheet[40:1, , drop = FALSE]),
  phyloseq::tax_table(taxonomy[30:1, ])
)

test_that("phyloseq gives the plain result, with taxa in rows or columns", {
  tables <- list(
    community, phyloseq::t(community), phyloseq::otu_table(community),
    phyloseq::otu_table(counts$x, taxa_are_rows = FALSE)
  )
  for (table in tables) {
    expect_equal(
      strip_composition(cca_composition(table)),
      strip_composition(cca_composition(counts$x))
    )
    data <- suppress_ccalab_messages(cca_data(table, counts$y))
    expect_equal(data$x, counts$x)
  }
})

test_that("sample data and taxonomy pass through cca_composition()", {
  data <- suppress_ccalab_messages(cca_data(
    cca_composition(community, 0)[30:1, ], cca_composition(counts$y),
    groups = "subject"
  ))
  expect_equal(as.integer(data$groups), sheet$subject[30:1])
  expect_equal(data$covariates[, 1], log(rowSums(counts$x))[30:1])
  expect_equal(data$variables$x$Family, unname(taxonomy[colnames(data$x), 1]))
  expect_equal(data$variables$x$label[1:2], c("Blautia otu1", "B otu2"))
})

test_that("a composition can become an otu_table", {
  composition <- cca_composition(counts$x)
  expect_equal(c(phyloseq::otu_table(composition, FALSE)), c(composition))
})

test_that("sample_data and tax_table objects are tables like any other", {
  data <- suppress_ccalab_messages(cca_data(
    counts$x[40:1, ], counts$y,
    groups = phyloseq::sample_data(community),
    samples = phyloseq::sample_data(community),
    variables = list(x = phyloseq::tax_table(community))
  ))
  expect_equal(as.integer(data$groups), rev(sheet$subject))
  expect_equal(data$samples$subject, rev(sheet$subject))
  expect_equal(data$variables$x$Genus, unname(taxonomy[, "Genus"]))
})
