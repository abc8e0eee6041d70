sheet <- data.frame(nutrimouse$samples, row.names = "sample")
views <- name_nutrimouse_views()
is_training <- sheet$paper_fold != 1
new_views <- lapply(views, `[`, !is_training, )
fit <- cca_fit(
  lapply(views, `[`, is_training, ),
  method = "ridge", penalty = 0.1, samples = sheet
)

get_coordinates <- function(rows) {
  unname(as.matrix(rows[c("x", "y")]))
}

test_that("each panel has a view's variates, or their mean", {
  plot <- autoplot(fit, "samples", c(3, 1), views = c("genes", "mean"))
  points <- get_rendered_layer(plot, "GeomPoint")
  variates <- lapply(cca_variates(fit), function(view) unname(view[, c(3, 1)]))
  expect_equal(
    get_coordinates(points),
    rbind(variates$genes, (variates$genes + variates$lipids) / 2)
  )
  # A share is the mean R squared that a variate adds to the earlier ones.
  explain <- function(count) {
    predictors <- cbind(1, cca_variates(fit)$genes[, seq_len(count)])
    residuals <- qr.resid(qr(predictors), scale(views$genes[is_training, ]))
    100 * (1 - mean(apply(residuals, 2, var)))
  }
  expect_rendered_text(plot, c(
    sprintf("genes\n%.0f%%, %.0f%%", explain(3) - explain(2), explain(1)),
    "Mean of lipids and genes"
  ))
})

test_that("ellipses are normal contours of each category's training samples", {
  plot <- autoplot(
    fit, "samples",
    views = "lipids", colour = "genotype", ellipses = 0.8,
    new_x = new_views, new_samples = sheet
  )
  contours <- get_rendered_layer(plot, "GeomPolygon")
  variates <- cca_variates(fit)$lipids[, 1:2]
  for (index in 1:2) {
    rows <- variates[as.integer(factor(sheet$genotype[is_training])) == index, ]
    contour <- contours[contours$colour == make_category_colours(2)[index], ]
    expect_equal(
      mahalanobis(get_coordinates(contour), colMeans(rows), cov(rows)),
      rep(qchisq(0.8, 2), 91)
    )
  }
  has_ellipses <- function(...) {
    layers <- autoplot(fit, "samples", ...)$layers
    any(vapply(layers, function(layer) inherits(layer$geom, "GeomPolygon"), NA))
  }
  expect_false(has_ellipses())
  expect_true(has_ellipses(ellipses = TRUE))
  expect_false(has_ellipses(colour = "diet", ellipses = FALSE))
  expect_false(has_ellipses(colour = rep(1:16, 2), ellipses = TRUE))
})

test_that("new samples have predict()'s variates, and their sheet's colours", {
  plot <- autoplot(
    fit, "samples",
    colour = "diet", shape = "genotype", new_x = new_views["genes"],
    new_samples = sheet[40:1, ]
  )
  is_new <- plot$data$set == "New"
  points <- get_rendered_layer(plot, "GeomPoint")
  expect_equal(levels(plot$data$view), "genes")
  expect_equal(
    get_coordinates(points[is_new, ]),
    unname(predict(fit, new_views)$genes[, 1:2])
  )
  rows <- sheet[plot$data$sample, ]
  expect_equal(as.character(plot$data$colour), as.character(rows$diet))
  expect_equal(as.character(plot$data$shape), as.character(rows$genotype))
  expect_gt(min(points$alpha[is_new]), max(points$alpha[!is_new]))

  # The mean of both sets is over the views that the new samples have.
  mean <- autoplot(
    fit, "samples",
    views = "mean", colour = "diet", new_y = new_views$genes
  )
  expect_equal(get_coordinates(mean$data), get_coordinates(plot$data))
  expect_equal(is.na(mean$data$colour), is_new)
  expect_rendered_text(mean, c("Missing", "New", "Training"))
})

test_that("labels go to the named samples, or to each category's outliers", {
  names <- rownames(sheet)[is_training][c(2, 9)]
  text <- get_rendered_text(autoplot(fit, "samples", labels = names))
  expect_equal(sort(intersect(text, rownames(sheet))), names)

  plot <- autoplot(fit, "samples", views = "genes", colour = "diet", labels = 3)
  variates <- cca_variates(fit)$genes[, 1:2]
  residuals <- resid(lm(variates ~ sheet$diet[is_training]))
  distances <- mahalanobis(residuals, c(0, 0), cov(residuals))
  expect_setequal(
    intersect(get_rendered_text(plot), rownames(sheet)),
    names(sort(-distances))[1:3]
  )
  expect_false(anyNA(autoplot(fit, "samples", labels = TRUE)$data$label))
})

test_that("one pair is plotted against the colour", {
  plot <- autoplot(fit, "samples", 2, views = "lipids", colour = "diet")
  points <- get_rendered_layer(plot, "GeomPoint")
  expect_equal(points$x, unname(cca_variates(fit)$lipids[, 2]))
  expect_equal(-round(points$y), as.integer(factor(sheet$diet[is_training])))
  expect_rendered_text(plot, as.character(sheet$diet))
  ages <- sin(1:32)
  plot <- autoplot(fit, "samples", 2, views = "lipids", colour = ages)
  expect_equal(get_rendered_layer(plot, "GeomPoint")$y, ages)
  single <- cca_fit(views, method = "ridge", penalty = 0.1, pairs = 1)
  expect_rendered_text(autoplot(single, "samples"), "Variate of pair 1")
})

test_that("by default a random outcome's classes are not separated", {
  withr::local_seed(1)
  classes <- gl(2, 20)
  fit <- suppress_ccalab_messages(cca_fit(
    list(noise = matrix(rnorm(8000), 40)),
    method = "ridge", outcome = classes
  ))
  correlate_points <- function(...) {
    abs(cor(autoplot(fit, "samples", ...)$data$x, as.integer(classes)))
  }
  expect_lt(correlate_points(), 0.4)
  expect_gt(correlate_points(held_out = FALSE), 0.85)
})

test_that("the mean omits absent views, and those outside the pair", {
  variates <- list(a = cbind(1:2, 3:4), b = cbind(c(NA, 6), 0))
  participation <- cbind(a = c(TRUE, TRUE), b = c(TRUE, FALSE))
  expect_equal(
    compute_mean_variates(variates, participation), cbind(c(1, 4), 3:4)
  )
})

test_that("augment() gives new and held-out samples beside their sheet", {
  table <- augment(fit, "diet", new_views["genes"], new_samples = sheet[40:1, ])
  expect_named(table, c("diet", ".sample", paste0(".genes", 1:3)))
  expect_equal(table$.sample, rownames(sheet)[!is_training])
  expect_equal(table$diet, sheet$diet[!is_training])
  expect_equal(table$.genes2, unname(predict(fit, new_views)$genes[, 2]))

  incomplete <- replace(new_views$lipids, 2, NA)
  table <- suppress_ccalab_messages(
    augment(fit, sheet["diet"], incomplete, missing = "drop")
  )
  expect_equal(table$diet, sheet$diet[!is_training][-2])

  withr::local_seed(1)
  tuned <- cca_best(cca_tune(views, method = "ridge", repeats = 1))
  expect_equal(
    augment(tuned, held_out = TRUE)$.lipids1,
    unname(cca_variates(tuned, held_out = TRUE)$lipids[, 1])
  )
})

test_that("new samples keep the training categories' order and spelling", {
  levels <- c("sun", "ref", "lin", "fish", "coc")
  sheet$diet <- factor(sheet$diet, levels)
  sheet$unknown <- NA
  fit <- cca_fit(
    lapply(views, `[`, is_training, ),
    method = "ridge", penalty = 0.1, samples = sheet
  )
  expected <- c(as.character(sheet$diet[!is_training][-8]), "algae")
  new_sheet <- sheet[!is_training, ]
  new_sheet$diet <- replace(toupper(expected), 8, "algae")
  plot_new <- function(colour) {
    autoplot(
      fit, "samples",
      colour = colour, new_x = new_views[1], new_samples = new_sheet
    )
  }
  expect_equal(
    utils::tail(plot_new("diet")$data$colour, 8),
    factor(expected, c(levels, "algae"))
  )
  expect_equal(nrow(get_rendered_layer(plot_new("unknown"), "GeomPoint")), 40)
})

test_that("one pair shows new samples that lack a numeric colour", {
  plot <- autoplot(fit, "samples", 1, colour = sin(1:32), new_x = new_views[1])
  expect_false(anyNA(get_rendered_layer(plot, "GeomPoint")$y))
  expect_equal(sum(plot$data$set == "New"), 8)
})

test_that("many dates are a continuous colour, labelled as dates", {
  dates <- as.Date("2020-01-01") + 1:32
  plot <- autoplot(fit, "samples", views = "genes", colour = dates)
  expect_equal(plot$data$colour, as.double(dates))
  expect_match(get_rendered_text(plot), "^2020-01-", all = FALSE)
})

test_that("labs() replaces the titles of scales", {
  titles <- c(x = "New x", y = "New y", colour = "New colour")
  plot <- autoplot(fit, "samples", colour = "diet")
  expect_rendered_text(plot + do.call(ggplot2::labs, as.list(titles)), titles)
  names(titles)[3] <- "fill"
  plot <- autoplot(fit, "heatmap", top = 2)
  expect_rendered_text(plot + do.call(ggplot2::labs, as.list(titles)), titles)
})

test_that("augment() replaces its own columns in `data`", {
  expect_equal(augment(fit, augment(fit)), augment(fit))
})
