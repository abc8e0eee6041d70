views <- sample_many_views(5, n = 120)
classes <- make_test_classes(views)
training <- 1:60
cohort <- subset_view_rows(views[c("a", "c")], -training)

fit_outcome <- function(outcome) {
  cca_fit(
    subset_view_rows(views, training),
    method = "ridge", penalty = 0.5, outcome = outcome[training]
  )
}

fit <- fit_outcome(classes)
probabilities <- predict(fit, cohort, type = "prob")
observed <- classes[-training]
assess_cohort <- function(...) cca_assess(fit, cohort, type = "outcome", ...)
assessment <- assess_cohort(new_outcome = observed)

get_estimates <- function(assessment, metric) {
  assessment$estimate[assessment$metric == metric]
}

# Expects the classes' areas and shares to give each subgroup's metrics.
expect_matching_metrics <- function(assessment) {
  average <- function(table, values) {
    subgroups <- table$subgroup %||% rep("", nrow(table))
    unname(c(tapply(values, subgroups, mean, na.rm = TRUE)))
  }
  roc <- tidy(assessment, "roc")
  origins <- roc[roc$false_positive_rate + roc$true_positive_rate == 0, ]
  expect_equal(average(origins, origins$auc), get_estimates(assessment, "auc"))
  cells <- tidy(assessment, "confusion")
  diagonal <- cells[cells$observed == cells$predicted, ]
  expect_equal(
    1 - average(diagonal, diagonal$share),
    get_estimates(assessment, "balanced_error")
  )
}

test_that("a cohort's tables are those of predict()", {
  predicted <- predict(fit, cohort, type = "outcome")
  table <- tidy(assessment, "predictions")
  expect_equal(table$sample, rownames(cohort$a))
  expect_equal(table$predicted, unname(predicted))
  expect_equal(as.matrix(table[-(1:3)]), probabilities, ignore_attr = TRUE)
  expect_equal(
    tidy(assessment, "confusion")$count, c(table(observed, predicted))
  )
  for (curve in split(tidy(assessment, "roc"), ~class)) {
    scores <- probabilities[, as.character(curve$class[1])]
    is_positive <- observed == curve$class[1]
    compute_rates <- function(values) {
      unname(colMeans(outer(values, c(Inf, sort(scores, TRUE)), ">=")))
    }
    expect_equal(curve$true_positive_rate, compute_rates(scores[is_positive]))
    expect_equal(curve$false_positive_rate, compute_rates(scores[!is_positive]))
    expect_equal(
      curve$auc[1], mean(outer(scores[is_positive], scores[!is_positive], ">"))
    )
  }
  expect_matching_metrics(assessment)
})

test_that("tied scores count half", {
  curve <- compute_roc_curve(c(2, 1, 1, 0), c(TRUE, TRUE, FALSE, FALSE))
  expect_equal(curve$false_positive_rate, c(0, 0, 0.5, 1))
  expect_equal(curve$true_positive_rate, c(0, 0.5, 1, 1))
  expect_equal(curve$auc[1], 3.5 / 4)
})

test_that("repeated folds and subgroups agree with the metrics", {
  withr::local_seed(1)
  nested <- cca_assess(fit, type = "outcome", by = rep(1:2, c(20, 40)))
  expect_matching_metrics(nested)
  cells <- tidy(nested, "confusion")
  expect_equal(c(rowsum(cells$count, cells$subgroup)), c(20, 40))
  expect_equal(nrow(tidy(nested, "predictions")), 3 * 60)
  expect_rendered_text(autoplot(nested, "confusion"), with(
    subset(nested, metric == "balanced_error"),
    sprintf(
      "%s\nBalanced error %.3f\n(%.3f to %.3f)",
      subgroup, estimate, conf_low, conf_high
    )
  ))
})

test_that("a class that a cohort lacks has no curve and no shares", {
  absent <- levels(classes)[1]
  partial <- suppress_ccalab_messages(assess_cohort(
    new_outcome = replace(observed, observed == absent, NA), missing = "drop"
  ))
  expect_matching_metrics(partial)
  expect_false(absent %in% tidy(partial, "roc")$class)
  cells <- tidy(partial, "confusion")
  expect_equal(is.na(cells$share), cells$observed == absent)
  get_colours <- function(assessment) {
    unique(ggplot2::layer_data(autoplot(assessment, "roc"), 2)$colour)
  }
  expect_equal(get_colours(partial), get_colours(assessment)[-1])
})

test_that("the plots show the tables' numbers and the metrics", {
  roc <- tidy(assessment, "roc")
  plot <- autoplot(assessment, "roc")
  path <- ggplot2::layer_data(plot, 2)
  expect_equal(path$x, roc$false_positive_rate)
  expect_equal(path$y, roc$true_positive_rate)
  expect_rendered_text(plot, c(
    sprintf("%s (%.3f)", roc$class, roc$auc),
    with(assessment[2, ], sprintf(
      "AUC %.3f (%.3f to %.3f)", estimate, conf_low, conf_high
    ))
  ))

  cells <- subset(tidy(assessment, "confusion"), count > 0)
  text <- ggplot2::layer_data(autoplot(assessment, "confusion"), 2)
  expect_equal(text$label, as.character(cells$count))
  expect_equal(as.integer(text$x), as.integer(cells$predicted))
  expect_equal(as.integer(text$y), 4 - as.integer(cells$observed))

  points <- get_rendered_layer(autoplot(assessment, "predictions"), "GeomPoint")
  expect_equal(points$x, probabilities[cbind(1:60, observed)])
})

test_that("two classes have one curve", {
  is_first <- classes == classes[1]
  binary <- cca_assess(
    fit_outcome(is_first), cohort,
    type = "outcome", new_outcome = is_first[-training]
  )
  expect_matching_metrics(binary)
  path <- ggplot2::layer_data(autoplot(binary, "roc"), 2)
  expect_equal(path$y, subset(tidy(binary, "roc"), class == "TRUE")[[3]])
})

test_that("a numeric outcome has predicted against observed values", {
  outcome <- unname(views$a[, 1] + views$b[, 1])
  fit <- fit_outcome(outcome)
  assessment <- cca_assess(fit, cohort, new_outcome = outcome[-training])
  points <- get_rendered_layer(autoplot(assessment, "predictions"), "GeomPoint")
  expect_equal(points$x, outcome[-training])
  expect_equal(points$y, unname(predict(fit, cohort, type = "outcome")))
})

test_that("unnamed samples keep their row numbers when others are dropped", {
  withr::local_seed(1)
  values <- unname(replace(as.matrix(lipids), c(3, 7), NA))
  fit <- suppress_ccalab_messages(cca_fit(
    list(lipids = values),
    method = "ridge", penalty = 0.5, outcome = sin(1:40), missing = "drop"
  ))
  table <- tidy(cca_assess(fit), "predictions")
  expect_equal(table$observed, sin(as.integer(table$sample)))
  expect_setequal(table$sample, augment(fit)$.sample)
})
