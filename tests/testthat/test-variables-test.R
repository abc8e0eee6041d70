# Views whose first five variables share a factor, at `effect`.
sample_sparse_signal <- function(effect, n = 60, view_count = 2) {
  factor <- rnorm(n)
  view_names <- letters[seq_len(view_count)]
  lapply(setNames(nm = view_names), function(view_name) {
    values <- outer(factor, rep(c(effect, 0), c(5, 20))) + rnorm(n * 25)
    `colnames<-`(values, paste0(view_name, 1:25))
  })
}

tune_ridge <- function(...) {
  suppress_ccalab_messages(cca_tune(..., method = "ridge", penalty = 0.9))
}

# The statistics of view `name`, from separate fits to each training set.
compute_variable_oracle <- function(views, name, folds, groups, age) {
  fit_rows <- function(rows) {
    cca_fit(
      subset_view_rows(views, rows),
      method = "ridge", penalty = 0.9, pairs = 2, covariates = age[rows]
    )
  }
  reference <- cca_variates(fit_rows(TRUE))[[1]]
  terms <- lapply(split(seq_along(folds), folds), function(rows) {
    fit <- fit_rows(-rows)
    signs <- sign(diag(cor(cca_variates(fit)[[1]], reference[-rows, ])))
    variates <-
      predict(fit, subset_view_rows(views, rows), new_covariates = age[rows])
    target <- scale(Reduce(`+`, variates[names(views) != name]) %*% diag(signs))
    values <- compute_preprocessing_oracle(
      views[[name]], seq_along(folds)[-rows],
      covariates = list(age)
    )
    values <- cbind(
      scale(variates[[name]] %*% diag(signs)), scale(
        values[rows, ], scale = FALSE
      )
    )
    lapply(1:2, function(k) rowsum(values * target[, k], groups[rows]))
  })
  sapply(1:2, function(k) {
    sums <- do.call(rbind, lapply(terms, `[[`, k))
    colSums(sums) / sqrt(colSums(sums^2))
  })
}

test_that("p-values are those of separate fits, with groups and a covariate", {
  folds <- rep(1:3, each = 30)
  groups <- rep(1:45, each = 2)
  age <- sin(1:90)
  for (variable_counts in list(c(9, 7), c(9, 7, 12))) {
    withr::local_seed(1)
    views <- sample_many_views(2, variable_counts, n = 90)
    tuned <- tune_ridge(
      views,
      pairs = 2, folds = folds, groups = groups, covariates = age
    )
    result <- cca_test_variables(tuned, cca_test(tuned, 79))
    for (name in names(views)) {
      z <- compute_variable_oracle(views, name, folds, groups, age)
      used <- which(diag(z) > 2.33)
      expect_equal(attr(result, "used_pairs")[[name]], used)
      z <- abs(z[-(1:2), used, drop = FALSE])
      p_values <- pmin(1, 2 * pnorm(-apply(z, 1, max)) * length(used))
      rows <- result[result$view == name, ]
      expect_equal(rows$p_value, unname(p_values))
      expect_equal(rows$pair, used[max.col(z)])
      expect_equal(rows$significant, unname(p.adjust(p_values, "BH") <= 0.1))
    }
  }
})

test_that("the test finds the signal, and few of its discoveries are false", {
  withr::local_seed(1)
  rates <- replicate(12, {
    tuned <- tune_ridge(sample_sparse_signal(1), pairs = 2, repeats = 2)
    result <- cca_test_variables(tuned, cca_test(tuned, 19))
    is_signal <- rep(1:25 <= 5, 2)
    c(
      power = mean(result$significant[is_signal]),
      false_share = sum(result$significant[!is_signal]) / sum(
        result$significant
      )
    )
  })
  expect_gt(mean(rates["power", ]), 0.9)
  expect_lt(mean(rates["false_share", ]), 0.12)
})

test_that("a view without a significant pair has no significant variable", {
  withr::local_seed(1)
  views <- sample_sparse_signal(1.5, view_count = 3)
  views$c[] <- rnorm(length(views$c))
  tuned <- tune_ridge(views, pairs = 1, repeats = 1)
  result <- cca_test_variables(tuned, cca_test(tuned, 79))
  expect_equal(unique(result$p_value[result$view == "c"]), 1)
  expect_true(all(result$significant[result$variable %in% paste0("a", 1:5)]))
  expect_equal(summary(result)$view, c("a", "b"))
  expect_output(print(result), "found no pair for c")
})

test_that("an untuned fit, an outcome, ranks and absent rows are supported", {
  withr::local_seed(1)
  views <- sample_sparse_signal(1.5, n = 80)
  outcome <- rowSums(views$a[, 1:5]) + rnorm(80) > 0
  views$b[1:15, ] <- NA
  views$a[, 25] <- 1
  fit <- suppress_ccalab_messages(cca_fit(
    views,
    method = method_sparse("spearman"), penalty = 0.1, outcome = outcome,
    missing = "impute"
  ))
  result <- cca_test_variables(fit, cca_test(fit, 79))
  expect_equal(unique(result$view), c("a", "b"))
  expect_true(all(result$significant[rep(1:25 <= 5, 2)]))
  expect_equal(result$p_value[25], 1)
  loadings <- subset(tidy(fit), view != "outcome")$cross_loading
  expect_gt(cor(result$cross_loading, loadings), 0.8)
})

test_that("the printout and the plots show labels, and mark variables", {
  withr::local_seed(1)
  views <- sample_sparse_signal(1.5)
  labels <- data.frame(variable = paste0("a", 1:5), label = paste("<b>", 1:5))
  tuned <- tune_ridge(views, pairs = 2, variables = list(a = labels))
  fit <- cca_best(tuned)
  result <- cca_test_variables(tuned, cca_test(tuned, 19))
  expect_snapshot_output(print(result))
  expect_identical(tidy(result), result[TRUE, ])
  significant <- result$variable[result$significant]
  expect_setequal(autoplot(result)$data$variable, significant)
  expect_true("<b> 1" %in% autoplot(result)$data$variable_label)

  bars <- autoplot(fit, "loadings", variable_test = result)$data
  expect_equal(!bars$is_faded, bars$variable %in% significant)
  points <- cca_biplot(fit, threshold = 0, variable_test = result)$data
  expect_setequal(points$variable[!points$is_faded], significant)
  file <- withr::local_tempfile(fileext = ".html")
  cca_report(tuned, file, variable_test = result)
  expect_match(readLines(file), "<td>&lt;b&gt; 1</td>", all = FALSE)
  result$significant <- FALSE
  expect_s3_class(ggplot2::ggplot_build(autoplot(result))$plot, "ggplot")
})

test_that("the printout says when the groups are too few for a discovery", {
  withr::local_seed(1)
  signal <- rnorm(40)
  views <- lapply(c(x = 300, y = 3), function(count) {
    cbind(signal + rnorm(40, sd = 0.01), matrix(rnorm(40 * count), 40))
  })
  print_variable_test <- function(groups) {
    tuned <- suppress_ccalab_messages(cca_tune(
      views,
      method = "sparse", penalty = 0.3, pairs = 1, repeats = 1, groups = groups
    ))
    test <- cca_test(tuned, 39, candidates = "all")
    paste(capture.output(cca_test_variables(tuned, test)), collapse = " ")
  }
  expect_match(
    print_variable_test(rep(1:10, 4)),
    "0 +of 301 in x.*With 10 independent samples.*variable +of +x[.]"
  )
  expect_no_match(print_variable_test(NULL), "independent samples")
})

test_that("messages about a test of variables name the cause", {
  withr::local_seed(1)
  views <- sample_sparse_signal(1.5)
  tuned <- tune_ridge(views, pairs = 2, repeats = 1)
  test <- cca_test(tuned, 19)
  other <- tune_ridge(lapply(views, head, 50), pairs = 2, repeats = 1)
  expect_condition_snapshot(cca_test_variables(views))
  expect_condition_snapshot(cca_test_variables(other, test))
  expect_condition_snapshot(
    cca_test_variables(cca_extract(tuned, fold = 1)[[1]])
  )
  expect_condition_snapshot(
    cca_biplot(cca_best(other), variable_test = cca_test_variables(tuned, test))
  )
})
