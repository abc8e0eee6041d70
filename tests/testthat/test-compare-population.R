models <- make_small_models()

# The blocks of the covariance of `model` between every view and `view_name`.
split_model_covariance <- function(model, view_name) {
  sigma <- compute_model_covariance(model)
  views <- rep(names(model$variables), lengths(model$variables))
  lapply(rlang::set_names(names(model$variables)), function(name) {
    sigma[views == name, views == view_name]
  })
}

# The correlations between the variates of the weights `a` and `b`.
correlate_in_population <- function(a, b, covariance) {
  joint <- stats::cov2cor(crossprod(cbind(a, b), covariance %*% cbind(a, b)))
  joint[seq_len(ncol(a)), -seq_len(ncol(a))]
}

test_that("overlaps with true pairs are correlations in the population", {
  withr::local_seed(1)
  for (model in models[c("toeplitz", "graph", "dense")]) {
    fit <- fit_views(cca_simulate(model, 60), "ridge")
    for (view in c("x", "y")) {
      expected <- correlate_in_population(
        model$weights[[view]], coef(fit)[[view]],
        split_model_covariance(model, view)[[view]]
      )
      expect_within(cca_overlap(model, fit, view, FALSE), expected, 1e-10)
      expect_within(cca_overlap(fit, model, view), t(expected)^2, 1e-10)
    }
  }
})

test_that("orthogonalised overlaps with true pairs sum to the oracle's", {
  withr::local_seed(1)
  fits <- fit_all_methods(cca_simulate(models$banded, 60))
  overlaps <- cca_overlap(models$banded, fits, orthogonalise = TRUE)
  for (method in names(fits)) {
    scores <- cca_oracle(fits[[method]], models$banded)
    is_error <- scores$criterion == "variate_subspace" & scores$pairs == 2
    expect_within(
      2 - sum(overlaps[[method]][1:2, 1:2]), scores$value[is_error], 1e-9
    )
  }
  expect_rendered_text(autoplot(overlaps), "Pair of the population")
})

test_that("a population's biplot has its correlations and weights", {
  for (model in models[c("banded", "graph", "blocks", "unscaled")]) {
    sds <- sqrt(diag(compute_model_covariance(model)))
    covariances <- do.call(rbind, split_model_covariance(model, "y"))
    points <- cca_biplot(model, view = "y", threshold = 0)$data
    points <- points[match(unlist(model$variables), points$variable), ]
    expect_within(
      cbind(points$x, points$y), covariances %*% model$weights$y[, 1:2] / sds,
      1e-9
    )
    points <- cca_biplot(model, type = "weights", threshold = 0)$data
    points <- points[match(model$variables$x, points$variable), ]
    weights <- model$weights$x[, 1:2] * sds[seq_along(model$variables$x)]
    expect_within(
      cbind(points$x, points$y), weights / sqrt(max(rowSums(weights^2))), 1e-9
    )
  }
})

test_that("standard deviations do not depend on the block size", {
  expect_within(
    unlist(compute_population_sds(models$graph, block_size = 4)),
    sqrt(diag(compute_model_covariance(models$graph))), 1e-10
  )
})

test_that("a large sample's biplot, registered, approaches the true one", {
  withr::local_seed(1)
  model <- model_pairs(12, 9, c(0.8, 0.8), 3, "toeplitz")
  fit <- cca_fit(
    cca_simulate(model, 5000),
    method = "ridge", penalty = 0.01, pairs = 2,
    variables = list(x = data.frame(variable = "x1", set = "first"))
  )
  plot <- cca_biplot(fit, threshold = 0, colour = "set", model = model)
  points <- plot$data[order(plot$data$view, plot$data$variable), ]
  panels <- split(points[c("x", "y")], points$fit)
  expect_within(as.matrix(panels[[2]]), as.matrix(panels[[1]]), 0.06)
  expect_rendered_text(plot, c("the population", "ridge 0.01", "first"))
  registered <- cca_register(fit, model, "orthogonal")
  expect_within(cca_overlap(model, registered, squared = FALSE), diag(2), 0.05)
})
