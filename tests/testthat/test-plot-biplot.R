fit <- cca_fit(lipids, genes, "ridge", 0.1)
sparse <- cca_fit(lipids, genes, "sparse", 0.08)

compute_radii <- function(fit) {
  loadings <- do.call(rbind, cca_loadings(fit, orthogonalise = TRUE))
  sqrt(rowSums(loadings[, 1:2]^2))
}

# One variable's name is markup, and another's is long.
fit_with_unusual_names <- function() {
  x <- lipids[, 1:2]
  colnames(x) <- c(markup, paste0(strrep("long", 19), "_end"))
  cca_fit(cbind(x, lipids[, 3, drop = FALSE]), genes, "ridge", 0.1)
}

test_that("a biplot's coordinates are correlations with the variates", {
  for (method in names(default_test_penalties)) {
    fit <- suppress_ccalab_messages(
      fit_views(list(x = lipids, y = genes), method)
    )
    plot <- cca_biplot(fit, c(1, 3), "y", threshold = 0)
    points <- get_rendered_layer(plot, "GeomPoint")
    variates <- cca_variates(fit)$y
    third <- stats::residuals(stats::lm(variates[, 3] ~ variates[, 1:2]))
    data <- cbind(lipids, genes)
    if (method == "resistant") data <- apply(data, 2, rank)
    expected <- cor(data, cbind(variates[, 1], third))
    expect_equal(
      cbind(points$x, points$y)[order(points$x), ],
      unname(expected[order(expected[, 1]), ])
    )
    expect_lte(max(points$x^2 + points$y^2), 1 + 1e-12)
    expect_equal(nrow(unique(points[c("colour", "shape")])), 2)
  }
})

test_that("`threshold` omits variables with a smaller radius, even all", {
  count_points <- function(...) {
    nrow(get_rendered_layer(cca_biplot(...), "GeomPoint"))
  }
  radii <- compute_radii(fit)
  expect_equal(count_points(fit, threshold = 0.7), sum(radii >= 0.7))
  expect_equal(count_points(fit), sum(radii >= 0.5))
  expect_equal(count_points(fit, threshold = 1), 0)
  expect_equal(
    count_points(list(fit, sparse), threshold = 1, colour = c(FAS = 1)), 0
  )
})

test_that("the default threshold keeps ten variables of each view", {
  noise <- withr::with_seed(1, matrix(rnorm(200 * 60), 200))
  plot <- cca_biplot(cca_fit(noise[, 1:30], noise[, 31:60], "ridge", 0.5))
  expect_gte(min(table(plot$data$view)), 10)
  expect_lt(nrow(plot$data), 60)
})

test_that("the default threshold shows at most 500 variables of a view", {
  withr::local_seed(1)
  signal <- rnorm(30)
  views <- list(
    wide = signal + matrix(rnorm(30 * 1200), 30),
    narrow = matrix(rnorm(30 * 4), 30)
  )
  fit <- cca_fit(views, method = "ridge", penalty = 1, pairs = 2)
  radii <- compute_radii(fit)[1:1200]
  expect_gt(sum(radii > 0.5), 500)
  points <- cca_biplot(fit)$data
  expect_equal(sum(points$view == "narrow"), 4)
  shown <- points$radius[points$view == "wide"]
  expect_lte(length(shown), 500)
  expect_equal(sort(shown), unname(utils::tail(sort(radii), length(shown))))
})

test_that("selected variables are all shown and filled, and others are open", {
  fit <- cca_fit(lipids, genes, "sparse_pls", cca_keep(8, 60))
  weights <- do.call(rbind, cca_weights(fit))[, c(1, 3)]
  selected <- names(which(rowSums(weights != 0) > 0))
  plot <- cca_biplot(fit, c(1, 3))
  points <- get_rendered_layer(plot, "GeomPoint")
  is_filled <- !is.na(points$fill)
  expect_setequal(plot$data$variable[is_filled], selected)
  expect_false(all(is_filled))
  expect_equal(points$fill[is_filled], points$colour[is_filled])
  expect_rendered_text(plot, "Zero")

  dense <- cca_biplot(cca_fit(lipids, genes, "ridge", 0.1))
  expect_false("Zero" %in% get_rendered_text(dense))
})

test_that("one pair has its loadings against its relative weights", {
  fit <- cca_fit(lipids, genes, "sparse", 0.08, pairs = 1)
  loadings <- cor(cbind(lipids, genes), cca_variates(fit)$x)[, 1]
  weights <- do.call(rbind, lapply(cca_weights(fit), function(weights) {
    weights / max(abs(weights))
  }))[, 1]
  plot <- cca_biplot(fit, threshold = 0.5)
  points <- get_rendered_layer(plot, "GeomPoint")
  shown <- plot$data$variable
  expect_setequal(shown, names(which(abs(loadings) >= 0.5)))
  expect_equal(points$x, unname(loadings[shown]))
  expect_equal(points$y, unname(weights[shown]))
  swapped <- cca_biplot(sparse, 1, type = "weights")$data
  expect_equal(swapped$x, unname(weights[swapped$variable]))
})

test_that("named variables are drawn and labelled at any threshold", {
  labels <- data.frame(variable = colnames(genes)[1:2], label = "SCD1")
  fit <- cca_fit(lipids, genes, "ridge", 0.1, variables = labels)
  expected <- c("C16.0", paste0("SCD1 (", labels$variable, ")"))
  forms <- list(c("SCD1", "C16.0"), expected, list(x = "C16.0", y = "SCD1"))
  for (form in forms) {
    plot <- cca_biplot(fit, threshold = 1, labels = form)
    expect_setequal(plot$data$variable, c("C16.0", labels$variable))
    expect_setequal(plot$data$label, expected)
  }
  expect_rendered_text(cca_biplot(fit, labels = labels$variable[1]), "SCD1")
  crowded <- colnames(genes)[-(1:2)]
  expect_rendered_text(cca_biplot(fit, labels = crowded), crowded)
})

test_that("a widget marks selected variables, and annotates named ones", {
  skip_if_not_installed("plotly", min_plotly_version)
  loadings <- cca_loadings(sparse, orthogonalise = TRUE)$y
  weights <- do.call(rbind, cca_weights(sparse))
  for (pairs in list(1, 1:2, 1:3)) {
    figure <- cca_biplot(sparse, pairs, "x", 0, NULL, TRUE, labels = "FAS")$x
    traces <- Filter(function(trace) trace$mode == "markers", figure$data)
    is_open <- vapply(traces, function(trace) {
      endsWith(trace$marker$symbol, "-open")
    }, NA)
    expect_setequal(
      sub("<br>.*", "", unlist(lapply(traces[!is_open], `[[`, "text"))),
      names(which(rowSums(weights[, pairs, drop = FALSE] != 0) > 0))
    )
    annotations <- c(figure$layout$annotations, figure$layout$scene$annotations)
    label <- annotations[[length(annotations)]]
    expect_equal(label$text, "FAS")
    expect_within(label$x, loadings["FAS", 1], 1e-4)
  }
})

test_that("a biplot of weights scales each view to the unit circle", {
  points <- cca_biplot(sparse, type = "weights", threshold = 0)$data
  for (view_name in c("x", "y")) {
    weights <- cca_weights(sparse)[[view_name]][, 1:2]
    rows <- points[points$view == view_name, ]
    expect_equal(
      cbind(rows$x, rows$y) * sqrt(max(rowSums(weights^2))),
      unname(weights[rows$variable, ])
    )
  }
})

test_that("several fits are registered and show the same variables", {
  rotated <- mix_pairs(sparse, qr.Q(qr(matrix(sin((1:9)^2), 3))))
  plot <- cca_biplot(list(a = sparse, b = rotated, c = fit), threshold = 0.5)
  points <- plot$data[order(plot$data$variable), ]
  panels <- split(points, points$fit)
  expect_equal(panels$b$x, panels$a$x, tolerance = 1e-6)
  expect_equal(panels$c$variable, panels$a$variable)
  radii <- pmax(
    compute_radii(sparse),
    compute_radii(cca_register(fit, sparse, "orthogonal"))
  )
  expect_setequal(panels$a$variable, names(which(radii >= 0.5)))
  expect_rendered_text(
    cca_biplot(list(fit, sparse)), c("ridge 0.1", "sparse 0.08")
  )
})

test_that("every form of `colour` is matched to the variables by name", {
  family <- stats::setNames(rep(c("a", "b", "c"), 7), colnames(lipids))
  forms <- list(
    rev(family), list(x = unname(family)), data.frame(family),
    data.frame(name = names(family), kind = factor(family))[c(21:1, 3), ]
  )
  for (colour in forms) {
    plot <- cca_biplot(fit, threshold = 0, colour = colour)
    expect_equal(
      as.character(plot$data$colour), unname(family[plot$data$variable])
    )
    expect_length(unique(get_rendered_layer(plot, "GeomPoint")$colour), 4)
  }
})

test_that("an invalid `colour` is an error", {
  expect_colour_error <- function(colour, ...) {
    expect_ccalab_error(cca_biplot(fit, colour = colour), ...)
  }
  expect_colour_error(c(nothing = "a"), "annotation", "none of")
  expect_colour_error(1:5, "annotation", "without names")
  expect_colour_error(c(FAS = "a", FAS = "b"), "annotation", "FAS")
  expect_colour_error(list(z = 1), "argument", "elements")
})

test_that("annotations are numbers, or categories in natural order", {
  get_levels <- function(values) levels(make_annotation(values)$values)
  expect_equal(
    get_levels(c("chrX", "chr10", "chr2", NA)), c("chr2", "chr10", "chrX")
  )
  expect_equal(get_levels(c(10, 2, -1)), c("-1", "2", "10"))
  expect_equal(make_annotation(c(0.5, Inf))$values, c(0.5, NA))
  expect_equal(get_levels(c(letters, "z"))[24:25], c("z", "The other 2"))
})

test_that("labels are disjoint and inside the panel", {
  withr::local_seed(1)
  for (spread in c(0, 0.05, 0.5)) {
    points <- matrix(2 + spread * runif(600, -3, 3), 300)
    half_sizes <- cbind(runif(40, 0.1, 0.9), 0.07)
    boxes <- stats::na.omit(lay_out_labels(points, 1:40, half_sizes, c(4, 4)))
    expect_gt(nrow(boxes), 15)
    lower <- boxes[, 1:2] - boxes[, 3:4]
    upper <- boxes[, 1:2] + boxes[, 3:4]
    expect_true(all(lower >= 0 & upper <= 4))
    is_before <- outer(upper[, 1], lower[, 1], "<=") |
      outer(upper[, 2], lower[, 2], "<=")
    expect_equal(sum(!(is_before | t(is_before))), nrow(boxes))
  }
})

test_that("labels are literal text, and long ones keep both ends", {
  plot <- cca_biplot(fit_with_unusual_names(), threshold = 0, labels = 3)
  text <- get_rendered_text(plot)
  expect_true(markup %in% text)
  expect_match(text, "^longlong.*[.]{3}.*_end$", all = FALSE)
  expect_equal(sum(text %in% colnames(genes)), 3)
})

test_that("a biplot without labels renders silently", {
  withr::local_pdf(NULL)
  expect_silent(print(cca_biplot(fit, labels = 0)))
})

test_that("`pairs` must be distinct pairs of every fit", {
  expect_ccalab_error(cca_biplot(fit, c(1, 4)), "argument", "1 to 3")
  expect_ccalab_error(cca_biplot(fit, c(2, 2)), "argument", "different")
  one_pair <- cca_fit(lipids, genes, "ridge", 0.2, 1)
  expect_ccalab_error(
    cca_biplot(list(fit, one_pair), 1:2), "argument", "ridge 0.2"
  )
})

test_that("a widget has every coordinate, and full names that are escaped", {
  skip_if_not_installed("plotly", min_plotly_version)
  fit <- fit_with_unusual_names()
  colour <- stats::setNames(markup, markup)
  for (pairs in list(1:2, 3:1)) {
    widget <- cca_biplot(fit, pairs, "x", 0, colour, interactive = TRUE)
    traces <- expect_silent(plotly::plotly_build(widget))$x$data[-1]
    collect_field <- function(name) unlist(lapply(traces, `[[`, name))
    names <- gsub("<br>.*", "", collect_field("text"))
    legend <- collect_field("name")
    expect_no_match(c(names, legend), "[<>]")
    loadings <- do.call(rbind, cca_loadings(fit, orthogonalise = TRUE))
    rownames(loadings)[1] <- "&lt;b&gt;a&lt;/b&gt; &amp; \"b\""
    expect_within(
      unlist(lapply(c("x", "y", "z"), collect_field)),
      c(loadings[names, pairs]), 1e-4
    )
    expect_setequal(names, rownames(loadings))
  }
  layout <- cca_biplot(list(fit, sparse), 1:3)$x$layout
  expect_lt(layout$scene$domain$x[2], layout$scene2$domain$x[1])
})

test_that("a widget's titles have the form list(text = )", {
  skip_if_not_installed("plotly", min_plotly_version)
  colour <- data.frame(variable = colnames(genes), score = sin(1:120))
  collect_titles <- function(pairs) {
    widget <- cca_biplot(fit, pairs, colour = colour, interactive = TRUE)
    fields <- unlist(widget$x[c("data", "layout")])
    expect_no_match(names(fields), "title$")
    unname(fields[endsWith(names(fields), "title.text")])
  }
  expect_setequal(
    collect_titles(1:2),
    c("score", paste("Correlation with variate", 1:2, "of x"))
  )
  expect_setequal(collect_titles(1:3), c("score", paste("Variate", 1:3)))
})

test_that("a few annotated variables have larger points than the many others", {
  plot <- cca_biplot(fit, threshold = 0, colour = c(ACOTH = "marked"))
  sizes <- get_rendered_layer(plot, "GeomPoint")$size
  is_gene <- plot$data$view == "y"
  is_marked <- plot$data$variable == "ACOTH"
  expect_gt(sizes[is_marked], max(sizes[is_gene & !is_marked]))
})
