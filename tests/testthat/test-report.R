skip_if_not_installed("htmltools")

data <- sample_views(1)
colnames(data$x)[1] <- markup
age <- stats::setNames(data.frame(sin(1:40)), "<i>age</i>")
run_tuning <- function(x = data$x, ...) {
  withr::local_seed(1)
  suppress_ccalab_messages(
    cca_tune(x, data$y, penalty = c(0.1, 0.3), repeats = 1, ...)
  )
}
tuned <- run_tuning(method = c("ridge", "resistant"), covariates = age)

# The page on one line, without the contents of its images and scripts.
read_report <- function(file) {
  page <- paste(readLines(file, encoding = "UTF-8"), collapse = " ")
  gsub("\\s+", " ", gsub("\"data:[^\"]*\"", "\"data:\"", page, perl = TRUE))
}

test_that("a report is self-contained, with the analysis and references", {
  withr::local_seed(1)
  test <- cca_test(tuned, 19)
  assessment <- cca_assess(tuned)
  file <- withr::local_tempfile(fileext = ".html")
  seed <- .Random.seed
  expect_silent(cca_report(tuned, file, test, assessment, title = markup))
  expect_identical(.Random.seed, seed)
  page <- read_report(file)
  has_plotly <- rlang::is_installed("plotly", version = min_plotly_version)
  expected <- c(
    format_test_conclusion(test),
    sprintf("<td>%.3f</td>", assessment$correlation),
    sprintf("<td>%.3f</td>", summary(tuned)$best$captured),
    "with 19 permutations", "(Coleman et al. 2014)", "(Freedman and Lane 1983)",
    "Vinod HD (1976)", "<td>0.1; 0.3</td>",
    if (has_plotly) "scatter3d" else "first and third pairs",
    "<td>&lt;b&gt;a&lt;/b&gt; &amp; \"b\"</td>", "&lt;i&gt;age"
  )
  for (text in expected) expect_match(page, text, fixed = TRUE)
  for (text in c("<b>a", "<i>age", "s001", "Wang", tempdir())) {
    expect_no_match(page, text, fixed = TRUE)
  }
  expect_no_match(page, "(src|href)=\"(?!data:|#)", perl = TRUE)
})

test_that("a report shows the views' names as text, and never x or y", {
  withr::local_seed(1)
  views <- list(mRNA = data$y, "<u>{b}</u>" = cca_composition(exp(data$x)))
  penalty <- stats::setNames(data.frame(c(0.1, 0.3), 0.2), names(views))
  tuned <- suppress_ccalab_messages(cca_tune(
    views,
    method = "ridge", penalty = penalty, pairs = 2, repeats = 1
  ))
  file <- withr::local_tempfile(fileext = ".html")
  cca_report(
    tuned, file, cca_test(tuned, 19), cca_assess(tuned),
    colour = list(mRNA = rep(1:2, 3))
  )
  page <- read_report(file)
  escaped <- "&lt;u&gt;{b}&lt;/u&gt;"
  expected <- c(
    paste("<th>mRNA and", escaped), "<td>mRNA</td>",
    "<th>mRNA variables</th>", "with the variates of mRNA.",
    paste("Variables of", escaped), paste("mRNA = 0.1,", escaped, "= 0.2")
  )
  for (text in expected) expect_match(page, text, fixed = TRUE)
  expect_no_match(page, "<u>", fixed = TRUE)
  text <- gsub("<(script|style).*?</\\1>|<[^>]*>", " ", page, perl = TRUE)
  expect_no_match(text, "\\b([xy]|real)\\b")
})

test_that("a report without a test states that, and replaces only reports", {
  file <- withr::local_tempfile(lines = "<html>notes</html>")
  tuned <- run_tuning(cca_composition(exp(data$x)), method = "ridge", pairs = 1)
  expect_ccalab_error(cca_report(tuned, file), "file", "not a ccalab report")
  expect_equal(readLines(file), "<html>notes</html>")
  writeLines(generator_tag, file)
  cca_report(tuned, file)
  expect_match(read_report(file), "No permutation test was run")
  expect_match(read_report(file), "at least 10% of the samples")
  expect_ccalab_error(
    cca_report(tuned, file.path(file, "a.html")), "file", "directory"
  )
})

test_that("results of other data, tunings or fits are an error", {
  withr::local_seed(1)
  expect_provenance_error <- function(tuned, ...) {
    expect_ccalab_error(
      cca_report(tuned, tempfile(), ...), "argument", "other data"
    )
  }
  tune_ridge <- function(x, ...) {
    run_tuning(scale(x), method = "ridge", rows = "position", ...)
  }
  ridge <- tune_ridge(data$x)
  others <- list(
    tune_ridge(data$x[40:1, ]), tune_ridge(data$x^2),
    tune_ridge(data$x, groups = rep(1:20, 2)), tune_ridge(data$x, folds = 4),
    cca_fit(ridge$data, method = "ridge", penalty = cca_best(ridge)$penalty)
  )
  for (other in others) {
    expect_provenance_error(ridge, test = cca_test(other, 19))
    expect_provenance_error(ridge, assessment = cca_assess(other))
  }

  cohort <- sample_cohort(2)
  colnames(cohort$x)[1] <- markup
  assess_on_cohort <- function(fit) {
    cca_assess(fit, cohort$x, cohort$y, cos(1:40))
  }
  best <- cca_best(tuned)
  second_best <- cca_best(tuned, summary(tuned)$best$method[2])
  expect_provenance_error(tuned, assessment = assess_on_cohort(second_best))
  for (fit in list(second_best, cca_best(tuned, best$method$name))) {
    expect_provenance_error(tuned, assessment = cca_assess(fit))
  }
  expect_silent(check_assessment_provenance(assess_on_cohort(best), best))
  expect_silent(check_test_provenance(cca_test(second_best, 19), tuned))
})

test_that("a report marks the fit's pairs by their own intervals", {
  withr::local_seed(1)
  # The test finds one significant pair, which sparse PLS does not estimate.
  views <- sample_hidden_pair(100, 3, 1.2, block_correlation = 0.6)
  tuned <- cca_tune(
    views$x[, 1:63], views$y[, 1:63], "sparse_pls", 0,
    pairs = 1
  )
  test <- cca_test(tuned, 19)
  expect_equal(test$real, 1)
  file <- withr::local_tempfile(fileext = ".html")
  cca_report(tuned, file, test, cca_assess(tuned, by = rep(1:2, 50)))
  page <- read_report(file)
  expect_match(page, "above 0 for no pair")
  expect_match(page, "no variable is listed")
  expect_match(page, "caution\">The findings do not include pair 1")

  assessment <- cca_assess(fit_views(sample_shared_factors(2, 200)))
  expect_match(
    describe_pair_support(assessment), "pairs 1 and 2, and not for pair 3"
  )
})

test_that("a failed write leaves the existing report unchanged", {
  directory <- withr::local_tempdir()
  file <- file.path(directory, "report.html")
  writeLines(generator_tag, file)
  expect_ccalab_error(write_to_full_disk(letters, file), "file", "No space")
  expect_equal(readLines(file), generator_tag)
  expect_equal(dir(directory, all.files = TRUE, no.. = TRUE), "report.html")
})

test_that("replacing a report keeps its symbolic link and permissions", {
  skip_on_os("windows")
  file <- withr::local_tempfile(lines = generator_tag)
  link <- withr::local_tempfile()
  file.symlink(file, link)
  Sys.chmod(file, "600")
  write_atomically(letters, link, NULL)
  expect_equal(readLines(file), letters)
  expect_equal(format(file.mode(file)), "600")
})
