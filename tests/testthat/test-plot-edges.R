views <- sample_related_and_noise(1)
classes <- make_classes(views)
data <- make_imputed_data(blank_view_rows(views, list(b = 1:6)))
fit <- cca_fit(
  data,
  method = "sparse", penalty = c(noise = 1, a = 0.02, b = 0.02), pairs = 2
)
tuned <- withr::with_seed(1, suppress_ccalab_messages(cca_tune(
  make_imputed_data(data[c("noise", "a", "b")], outcome = classes),
  method = "ridge", penalty = c(0.1, 0.9), pairs = 1, folds = 3, repeats = 1,
  search = "per_view"
)))
test <- withr::with_seed(1, cca_test(tuned, 119, candidates = "all"))
assessment <- withr::with_seed(1, cca_assess(tuned))

test_that("variates have a panel per edge, with the samples of both views", {
  plot <- autoplot(fit, pairs = 1)
  variates <- cca_variates(fit)
  points <- get_rendered_layer(plot, "GeomPoint")
  expect_equal(points$x, unname(variates$a[-(1:6), 1]))
  expect_equal(points$y, unname(variates$b[-(1:6), 1]))
  expect_identical(
    ggplot2::layer_data(plot, 1)$label,
    c(rep("Not in this pair", 2), sprintf("r = %.2f", cor(points$x, points$y)))
  )
  points <- autoplot(cca_best(tuned), pairs = 1, views = c("outcome", "a"))$data
  expect_identical(levels(points$edge), "x: outcome\ny: a")
  expect_identical(points$colour, classes)
})

test_that("a view that takes no part keeps its panels", {
  plot <- autoplot(fit, "weights", pairs = 1)
  expect_rendered_text(plot, c("Pair 1, noise", "Takes no part"))
  weights <- unlist(lapply(fit$weights, function(values) values[, 1]))
  expect_setequal(stats::na.omit(plot$data$weight), weights[weights != 0])
})

test_that("a heatmap shows the strongest edge, on its shared samples", {
  tiles <- autoplot(fit, "heatmap")$data
  expect_within(
    sort(tiles$correlation), sort(cor(views$a[-(1:6), ], views$b[-(1:6), ])),
    1e-10
  )
})

test_that("a biplot uses a view that takes part, and a shape per view", {
  plot <- cca_biplot(fit, threshold = 0)
  loadings <- do.call(rbind, cca_loadings(fit, "a", orthogonalise = TRUE))
  expect_within(plot$data$x, loadings[plot$data$variable, 1], 1e-12)
  points <- ggplot2::layer_data(plot, 2)
  expect_length(unique(points$shape), 3)
  expect_length(unique(points$colour), 3)
})

test_that("a trajectory shows each view's lowest log loss by penalty", {
  plot <- autoplot(tuned)
  scores <- subset(tidy(tuned), criterion == "log_loss")
  shown <- subset(plot$data, criterion == "log_loss")
  for (view_name in c("noise", "a", "b")) {
    profile <- shown[shown$view == view_name, ]
    penalties <- scores[[paste0("penalty_", view_name)]]
    expect_equal(
      profile$mean[order(profile$x)],
      as.vector(tapply(scores$mean, penalties, min))
    )
  }
  best <- scores[which.min(scores$mean), ]
  expect_rendered_text(plot, c(
    "Held-out loss\n(log_loss)",
    paste0("ridge\nbest ", toString(get_penalty_matrix(best)))
  ))
})

test_that("tests have a panel per edge, and assessments a row", {
  points <- ggplot2::layer_data(autoplot(test), 2)
  expect_equal(sort(points$y), sort(summary(test)$null$observed))
  expect_length(unique(points$PANEL), 3 * 6)
  expect_equal(sum(points$fill != "white"), 3 * sum(test$real))
  points <- ggplot2::layer_data(autoplot(assessment), 2)
  expect_setequal(points$x, assessment$correlation)
  expect_length(unique(points$y), 6)
})

test_that("an outcome's assessment has a panel per metric", {
  metrics <- withr::with_seed(1, cca_assess(tuned, type = "outcome"))
  points <- get_rendered_layer(autoplot(metrics), "GeomPointrange")
  expect_equal(points$ymax, metrics$conf_high)
  expect_length(unique(points$PANEL), nrow(metrics))
  report <- build_report(tuned, assessment = metrics)
  expect_match(describe_reported_fit(report), "not assessed", all = FALSE)
})

test_that("a report gives the edges, and the outcome's score and metrics", {
  skip_if_not_installed("htmltools")
  file <- withr::local_tempfile(fileext = ".html")
  expect_silent(cca_report(tuned, file, test, assessment))
  page <- gsub("\\s+", " ", paste(readLines(file), collapse = " "))
  expected <- c(
    "What 3 views share with an outcome", describe_shared_pairs(test),
    "had the lowest mean score", "alt=\"The confusion matrix",
    "contributed only through the views",
    sprintf("<td>%.3f</td>", attr(assessment, "outcome")$table$estimate),
    sprintf("<td>%.3f</td>", tidy(test)$statistic)
  )
  for (text in expected) expect_true(grepl(text, page, fixed = TRUE), text)
  expect_false(grepl("were imputed", page, fixed = TRUE))
})

test_that("the edges plot has no point for a view that takes no part", {
  plot <- autoplot(fit, "edges", pairs = 1)
  variates <- cca_variates(fit)
  expect_equal(
    get_rendered_layer(plot, "GeomPoint")$x,
    ifelse(
      plot$data$from == "noise" | plot$data$to == "noise", NA,
      cor(variates$a[-(1:6), 1], variates$b[-(1:6), 1])
    )
  )
})

test_that("held-out edge correlations are means over refits to the folds", {
  withr::local_seed(1)
  views <- list(a = lipids, b = genes[, 1:30], c = genes[, 31:60])
  folds <- rep(1:4, 10)
  best <- cca_best(cca_tune(
    views,
    method = "ridge", penalty = 0.3, pairs = 2, folds = folds
  ))
  expected <- vapply(1:4, function(fold) {
    training <- lapply(views, `[`, folds != fold, )
    fit <- cca_fit(training, method = "ridge", penalty = 0.3, pairs = 2)
    new <- predict(fit, lapply(views, `[`, folds == fold, ))
    c(vapply(1:2, function(pair_index) {
      correlations <- cor(vapply(new, `[`, numeric(10), , pair_index))
      correlations[lower.tri(correlations)]
    }, numeric(3)))
  }, numeric(6))
  table <- cca_correlations(best, edges = TRUE, held_out = TRUE)
  expect_equal(table$correlation, rowMeans(expected))
  expect_equal(
    unname(cca_correlations(best, held_out = TRUE)), best$search$correlations
  )
  points <- get_rendered_layer(autoplot(best, "edges"), "GeomPoint")
  expect_equal(points$x[7:12], table$correlation)
  expect_identical(
    ggplot2::layer_data(autoplot(best, pairs = 2), 1)$label,
    sprintf("r = %.2f", table$correlation[4:6])
  )
  expect_ccalab_error(
    cca_correlations(fit, held_out = TRUE), "argument", "tuned"
  )
})
