# Views of `sizes` variables that share two factors, and four classes that
# depend on them.
sample_graph_views <- function(seed, sizes, n = 60) {
  withr::local_seed(seed)
  factors <- matrix(rnorm(2 * n), n)
  views <- lapply(sizes, function(size) {
    factors %*% matrix(rnorm(2 * size, sd = 0.6), 2) + rnorm(n * size)
  })
  names(views) <- letters[seq_along(sizes)]
  is_high <- factors + rnorm(2 * n, sd = 0.5) > 0
  list(views = views, classes = interaction(is_high[, 1], is_high[, 2]))
}

fit_graph <- function(views, penalty, ...) {
  suppress_ccalab_messages(
    cca_fit(views, method = "graphical", penalty = penalty, ...)
  )
}

# Standardises a view on the rows that it has, to columns of length 1.
prepare_unit_columns <- function(values) {
  values <- scale(values) / sqrt(sum(!is.na(values[, 1])) - 1)
  replace(values, is.na(values), 0)
}

# The prepared `views`, their covariance `s` and the matrix of `penalties`. An
# outcome is whitened and rotated, and `basis` maps a precision matrix of the
# tables' columns to these variables.
make_graph_problem <- function(views, penalty, outcome = NULL) {
  views <- lapply(views, prepare_unit_columns)
  joined <- do.call(cbind, views)
  is_outcome <- logical(ncol(joined))
  basis <- Matrix::Diagonal(ncol(joined))
  if (!is.null(outcome)) {
    if (is.factor(outcome)) outcome <- diag(nlevels(outcome))[outcome, ]
    columns <- prepare_unit_columns(as.matrix(outcome))
    whitened <- qr.Q(qr(columns))[, seq_len(qr(columns)$rank), drop = FALSE]
    axes <- svd(crossprod(joined, whitened), nv = ncol(whitened))$v
    views$outcome <- whitened %*% axes
    is_outcome <- c(is_outcome, rep(TRUE, ncol(whitened)))
    basis <- Matrix::bdiag(basis, crossprod(views$outcome, columns))
  }
  penalties <- penalty * !outer(is_outcome, is_outcome)
  diag(penalties) <- 0
  list(
    views = views, s = crossprod(do.call(cbind, views)), penalties = penalties,
    basis = basis
  )
}

extract_problem_precision <- function(fit, problem) {
  precision <- as.matrix(
    problem$basis %*% cca_precision(fit) %*% Matrix::t(problem$basis)
  )
  replace(precision, abs(precision) < 1e-10, 0)
}

# The variates of `fit` are those of the block eigenproblem of the covariance
# `w`, with one sign for each whole pair.
expect_graph_variates <- function(fit, problem, w, tolerance) {
  view_indices <- rep(seq_along(problem$views), sapply(problem$views, ncol))
  roots <- as.matrix(Matrix::bdiag(lapply(
    split(seq_along(view_indices), view_indices),
    function(indices) compute_inverse_root(w[indices, indices, drop = FALSE])
  )))
  blocks <- fit$data$design[view_indices, view_indices] * roots %*% w %*% roots
  actual <- do.call(rbind, cca_variates(fit))
  weights <- roots %*% eigen(blocks, TRUE)$vectors[, seq_len(ncol(actual))]
  expected <- do.call(rbind, Map(function(values, view_index) {
    variates <- values %*% weights[view_indices == view_index, , drop = FALSE]
    variates[rowSums(abs(values)) < 1e-12, ] <- NA
    scale(variates)
  }, problem$views, seq_along(problem$views)))
  expect_equal(unname(is.na(actual)), unname(is.na(expected)))
  expect_same_columns(na.omit(actual), na.omit(expected), tolerance)
}

expect_glasso_solution <- function(views, penalty, outcome = NULL, ...) {
  fit <- fit_graph(
    views, penalty,
    outcome = outcome, control = cca_control(tolerance = 1e-7), ...
  )
  problem <- make_graph_problem(views, penalty, outcome)
  precision <- extract_problem_precision(fit, problem)
  expect_lte(
    compute_graphical_residual(precision, problem$s, problem$penalties),
    1e-7 * penalty
  )
  expect_graph_variates(fit, problem, solve(precision), 1e-7)
  expected <- glasso::glasso(problem$s, problem$penalties, thr = 1e-10)
  expect_within(precision, expected$wi, 1e-5)
  expect_graph_variates(fit, problem, expected$w, 1e-5)
}

test_that("three and four views agree with glasso, under any design", {
  skip_if_not_installed("glasso")
  chain <- 1 * (abs(outer(1:4, 1:4, "-")) == 1) * outer(1:4, 1:4)
  for (seed in 1:2) {
    expect_glasso_solution(sample_graph_views(seed, c(9, 70, 5))$views, 0.15)
    views <- sample_graph_views(seed, c(8, 6, 12, 7))$views
    expect_glasso_solution(views, 0.05)
    expect_glasso_solution(views, 0.1, design = chain)
  }
})

test_that("an outcome's block is unpenalised, with one view or several", {
  skip_if_not_installed("glasso")
  for (sizes in list(2, 12, c(9, 70), c(8, 6, 12))) {
    data <- sample_graph_views(1, sizes)
    expect_glasso_solution(data$views, 0.05, data$classes, pairs = 2)
    expect_glasso_solution(data$views, 0.1, data$views$a[, 1] + sin(1:60))
  }
})

test_that("samples that lack a view or the outcome are zero rows of it", {
  skip_if_not_installed("glasso")
  data <- sample_graph_views(2, c(8, 6, 12))
  data$views$a[1:9, ] <- NA
  data$views$c[10:20, ] <- NA
  data$classes[c(30, 41)] <- NA
  expect_glasso_solution(data$views, 0.1, missing = "impute")
  expect_glasso_solution(data$views, 0.1, data$classes, missing = "impute")
})

test_that("a fit depends on neither the order of classes nor a common unit", {
  data <- sample_graph_views(3, c(8, 12))
  compute_variates <- function(classes, unit) {
    cca_variates(fit_graph(
      lapply(data$views, `*`, unit), 0.2 * unit^2,
      outcome = classes, scale = FALSE, control = cca_control(tolerance = 1e-8)
    ))
  }
  expected <- compute_variates(data$classes, 1)
  reordered <- factor(data$classes, levels(data$classes)[c(3, 1, 4, 2)])
  expect_equal(compute_variates(reordered, 1), expected, tolerance = 1e-6)
  expect_equal(compute_variates(data$classes, 50), expected, tolerance = 1e-6)
})

test_that("pairs of separate components are ordered, and omit the other view", {
  withr::local_seed(1)
  views <- lapply(c(a = 1, b = 2, c = 3), function(j) matrix(rnorm(1200), 300))
  views$b[, 1] <- views$b[, 1] + views$a[, 1]
  views$c[, 3] <- views$c[, 3] + 2 * views$b[, 2]
  fit <- fit_graph(views, 0.4)
  expect_equal(
    lapply(cca_weights(fit), function(weights) unname(which(weights != 0))),
    list(a = 4 + 1, b = c(2, 4 + 1), c = 3)
  )
  expect_ccalab_error(fit_graph(views, 0.95), "no_pairs")
})

test_that("a large graph with an outcome is optimal", {
  withr::local_seed(1)
  chain <- t(apply(matrix(rnorm(60 * 2100), 60), 1, filter, 0.6, "recursive"))
  classes <- cut(chain[, 20] + chain[, 900], 3)
  views <- list(a = chain[, 1:150], b = chain[, -(1:150)])
  # One fold is cheaper than the five on which cca_fit() calibrates.
  fit <- suppress_ccalab_messages(cca_best(cca_tune(
    views,
    method = "graphical", penalty = 0.4, outcome = classes, folds = list(1:12)
  )))
  problem <- make_graph_problem(views, 0.4, classes)
  precision <- extract_problem_precision(fit, problem)
  residual <- compute_graphical_residual(
    precision, problem$s, problem$penalties
  )
  expect_within(residual, fit$residual, 1e-10)
  expect_lte(residual, 1e-3 * 0.4)
})

test_that("links name their views, and match the precision matrix", {
  data <- sample_graph_views(1, c(8, 6, 12))
  data$views$b[, 2] <- 1
  fit <- fit_graph(data$views, 0.2, outcome = data$classes)
  links <- cca_links(fit)
  expect_named(links, c(
    "from", "to", "from_variable", "to_variable", "partial_correlation"
  ))
  precision <- as.matrix(cca_precision(fit))
  variables <- lapply(cca_weights(fit), rownames)
  views <- rep(names(variables), lengths(variables))
  dimnames(precision) <- rep(list(paste(views, unlist(variables))), 2)
  partial <- -precision / sqrt(outer(diag(precision), diag(precision)))
  expect_equal(links$partial_correlation, partial[cbind(
    paste(links$from, links$from_variable), paste(links$to, links$to_variable)
  )])
  expect_equal(nrow(links), sum(precision[outer(views, views, "<")] != 0))
  expect_setequal(
    links$to_variable[links$to == "outcome"], levels(data$classes)
  )
})

test_that("a fold's precision matrix is that of a fit to its training rows", {
  data <- sample_graph_views(1, c(8, 6))
  tuned <- suppress_ccalab_messages(cca_tune(
    data$views,
    method = "graphical", penalty = 0.1, outcome = data$classes,
    folds = list(1:20)
  ))
  expect_equal(
    cca_precision(cca_extract(tuned, fold = 1)[[1]]),
    cca_precision(fit_graph(
      lapply(data$views, function(values) values[-(1:20), ]), 0.1,
      outcome = data$classes[-(1:20)]
    ))
  )
})

test_that("cross-correlations use the rows that the chosen views share", {
  data <- sample_graph_views(1, c(8, 6, 12))
  views <- data$views
  views$c[1:9, ] <- NA
  fit <- fit_graph(views, 0.2, outcome = data$classes, missing = "impute")
  correlate <- function(...) unname(cca_cross_correlations(fit, ...))
  expect_equal(correlate(), cor(views$a, views$b))
  expected <- cor(views$c, views$b, use = "complete.obs")
  expect_equal(correlate(views = c("c", "b")), expected)
  names <- lapply(cca_weights(fit), rownames)
  expect_equal(
    correlate(c = names$c[1:2], b = names$b), t(expected[1:2, ])
  )
  expect_equal(
    correlate(views = c("a", "outcome")), cor(views$a, diag(4)[data$classes, ])
  )
})

test_that("the network of one view and an outcome has a segment per link", {
  data <- sample_graph_views(1, 8)
  fit <- fit_graph(data$views, 0.2, outcome = data$classes)
  segments <- ggplot2::layer_data(autoplot(fit, "network", top = 100))
  expect_equal(nrow(segments), nrow(cca_links(fit)))
})

test_that("a single variable and an outcome have a default grid", {
  withr::local_seed(1)
  values <- rnorm(30)
  outcome <- values + rnorm(30)
  for (method in c("graphical", "sparse")) {
    fit <- suppress_ccalab_messages(
      cca_fit(list(a = values), method = method, outcome = outcome)
    )
    expect_equal(cca_correlations(fit)[[1]], cor(values, outcome))
  }
})
