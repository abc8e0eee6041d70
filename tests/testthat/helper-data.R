lipids <- nutrimouse$lipids
genes <- nutrimouse$genes
paper_fold <- nutrimouse$samples$paper_fold

load_hmp2_views <- function() {
  list(
    x = cca_composition(hmp2$pathways, prevalence = 0.9),
    y = cca_composition(hmp2$metabolites, prevalence = 1)
  )
}

# For every method, a penalty at which it finds three pairs in the tests' data.
default_test_penalties <- c(
  ridge = 0.2, graphical = 0.1, sparse = 0.05, imbalanced = 0.1,
  sparse_pls = 0.2, resistant = 0.1
)

# Names for two views: ordinary ones, the defaults reversed, and ones that are
# not syntactic and contain cli markup.
test_view_names <- list(
  c("lipids", "genes"), c("y", "x"), c("gut {taxa}", "host genes")
)

make_method <- function(name, ...) {
  get(paste0("method_", name))(...)
}

# Views of `n` samples by `p` and `q` variables, which share three factors of
# decreasing variance.
sample_views <- function(seed, n = 40, p = 8, q = 6) {
  withr::local_seed(seed)
  factors <- matrix(rnorm(n * 3), n) %*% diag(c(2, 1.2, 0.7))
  sample_view <- function(variable_count, prefix) {
    loadings <- matrix(rnorm(3 * variable_count), 3)
    values <- factors %*% loadings + rnorm(n * variable_count)
    dimnames(values) <- list(
      sprintf("s%03d", seq_len(n)), paste0(prefix, seq_len(variable_count))
    )
    values
  }
  list(x = sample_view(p, "a"), y = sample_view(q, "b"))
}

# sample_views() with other sample names, as in an independent cohort.
sample_cohort <- function(...) {
  lapply(sample_views(...), function(values) {
    `rownames<-`(values, paste0("new_", rownames(values)))
  })
}

# Views of random dimensions. An odd `seed` adds collinear columns.
sample_problem <- function(seed) {
  sizes <- withr::with_seed(seed, c(sample(8:50, 1), sample(4:40, 2)))
  data <- sample_views(seed, sizes[1], sizes[2], sizes[3])
  if (seed %% 2 == 1) {
    data$x[, 2] <- -3 * data$x[, 1]
    data$y[, 4] <- data$y[, 1] + data$y[, 2] - data$y[, 3]
  }
  data
}

with_row_names <- function(values, names) {
  rownames(values) <- names
  values
}

suppress_ccalab_messages <- function(code) {
  suppressMessages(code, classes = "ccalab_message")
}

fit_views <- function(data, method = "ridge", ...,
                      penalty = default_test_penalties[[method]]) {
  cca_fit(data$x, data$y, method, penalty, ...)
}

expect_same_data <- function(actual, expected) {
  stopifnot(c("x", "y") %in% names(expected))
  expect_equal(actual[c("x", "y")], expected[c("x", "y")])
}

# `tuned_fit` equals `fit`, apart from its record of the search.
expect_same_fit <- function(tuned_fit, fit) {
  tuned_fit["search"] <- list(NULL)
  expect_identical(tuned_fit, fit)
}

expect_ccalab_error <- function(code, cause, pattern = NULL) {
  withr::local_options(cli.condition_width = Inf)
  error <- expect_error(code, pattern, class = paste0("ccalab_error_", cause))
  expect_s3_class(error, "ccalab_error")
}

# `tolerance` is absolute. Empty input is an error, since it would always pass.
expect_within <- function(actual, expected, tolerance) {
  stopifnot(length(expected) > 0)
  expect_length(actual, length(expected))
  expect_lte(max(abs(actual - expected)), tolerance)
}

# Columns are equal up to sign.
expect_same_columns <- function(actual, expected, tolerance = 1e-8) {
  signs <- sign(colSums(actual * expected))
  expect_within(sweep(actual, 2, signs, "*"), expected, tolerance)
}

# The weights of `fit` equal `expected` up to each column's scale and sign.
expect_same_directions <- function(fit, expected, tolerance) {
  normalise_columns <- function(weights) {
    sweep(weights, 2, sqrt(colSums(weights^2)), "/")
  }
  weights <- cca_weights(fit)
  for (view_name in names(weights)) {
    expect_same_columns(
      normalise_columns(weights[[view_name]]),
      normalise_columns(expected[[view_name]]), tolerance
    )
  }
}

count_selected <- function(fit) {
  lapply(cca_weights(fit), function(weights) unname(colSums(weights != 0)))
}

# The output of the lines of code in `...`, from a new R process that has loaded
# only ccalab. `variables` are its environment variables.
run_in_new_process <- function(..., variables = character()) {
  withr::local_envvar(c(variables, R_TESTS = ""))
  script <- withr::local_tempfile(lines = c("library(ccalab)", ...))
  system2(file.path(R.home("bin"), "Rscript"), shQuote(script), stdout = TRUE)
}
