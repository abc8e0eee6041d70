# Tests of the checks in helper-optimality.R.

data <- sample_views(1)
fits <- c(
  lapply(stats::setNames(nm = names(default_test_penalties)), function(name) {
    fit_views(data, name)
  }),
  list(
    published = fit_views(
      data, method_imbalanced(form = "published"),
      penalty = 0.1
    ),
    components = fit_views(
      data, method_imbalanced(components = 4),
      penalty = 0.1
    ),
    covariance = fit_views(
      data, method_sparse_pls(deflation = "covariance"),
      penalty = 0.2
    ),
    counts = fit_views(data, "sparse_pls", penalty = cca_keep(4, 3))
  )
)

# Replaces one pair's weights, and rescales them to give unit variance, so that
# only the method's own conditions can reject them.
set_pair_weights <- function(fit, view_name, pair_index, weights) {
  fit$weights[[view_name]][, pair_index] <- weights
  variate <- make_solver_view(view_name, fit)$variates[, pair_index]
  fit$weights[[view_name]][, pair_index] <- weights / sqrt(sum(variate^2))
  fit
}

subset_pairs <- function(fit, pair_indices) {
  fit$weights <- lapply(fit$weights, function(weights) {
    weights[, pair_indices, drop = FALSE]
  })
  fit$correlations <- fit$correlations[pair_indices]
  fit
}

test_that("each method's check accepts its fit only at its own penalty", {
  for (name in names(fits)) {
    fit <- fits[[name]]
    expect_true(is_optimal(fit), label = name)
    for (factor in c(0.5, 1.5)) {
      fit$penalty <- unlist(fits[[name]]$penalty) * factor
      expect_false(is_optimal(fit), label = paste(name, factor))
    }
  }
})

test_that("each method's check rejects a perturbed weight in any pair", {
  for (name in names(fits)) {
    for (view_name in c("x", "y")) {
      for (pair_index in c(1, 3)) {
        weights <- fits[[name]]$weights[[view_name]][, pair_index]
        index <- which.max(abs(weights))
        weights[index] <- 1.2 * weights[index]
        fit <- set_pair_weights(fits[[name]], view_name, pair_index, weights)
        expect_false(
          is_optimal(fit),
          label = paste(name, view_name, pair_index)
        )
      }
    }
  }
})

test_that("stationary pairs are rejected unless they are the leading ones", {
  eigenproblems <- c("ridge", "graphical", "imbalanced", "published")
  for (name in eigenproblems) {
    expect_true(is_optimal(subset_pairs(fits[[name]], 1:2)), label = name)
    for (pair_indices in list(2:1, c(1, 3), c(1, 1))) {
      expect_false(
        is_optimal(subset_pairs(fits[[name]], pair_indices)),
        label = paste(name, toString(pair_indices))
      )
    }
  }
})

test_that("any basis of a tied subspace is accepted", {
  # Two orthogonal variables per view, with equal correlations between views.
  basis <- contr.poly(8)
  tied <- list(x = basis[, 1:2], y = basis[, 1:2] + basis[, 3:4])
  rotation <- matrix(c(0.6, 0.8, -0.8, 0.6), 2)
  for (name in c("ridge", "graphical", "imbalanced")) {
    fit <- fit_views(lapply(tied, unname), name, pairs = 2)
    fit$weights <- lapply(fit$weights, `%*%`, rotation)
    expect_true(is_optimal(fit), label = name)
  }
})

test_that("a sparse pair is checked where its multipliers are not unique", {
  # Pair 3 has two constraints and one variable per view.
  basis <- contr.poly(12)
  orthogonal <- lapply(
    list(x = basis[, 1:4], y = basis[, 1:4] %*% diag(4:1) + basis[, 5:8]),
    unname
  )
  fit <- fit_views(orthogonal, "sparse")
  expect_equal(count_selected(fit), list(x = c(1, 1, 1), y = c(1, 1, 1)))
  expect_true(is_optimal(fit))
  unused <- as.double(rowSums(fit$weights$y != 0) == 0)
  expect_false(is_optimal(set_pair_weights(fit, "y", 3, unused)))
})

test_that("negative weights are rejected under a sign constraint", {
  for (name in c("sparse", "sparse_pls")) {
    method <- make_method(name, nonnegative = TRUE)
    fit <- fit_views(data, method, penalty = 0.05, pairs = 1)
    expect_true(is_optimal(fit), label = name)
    fit$weights <- lapply(fit$weights, `-`)
    expect_false(is_optimal(fit), label = name)
  }
})

test_that("a check returns NA where rounding error prevents a decision", {
  # The lasso's optimality conditions cannot be verified at this penalty.
  fit <- fits$imbalanced
  fit$penalty[] <- 1e-300
  expect_identical(is_optimal(fit), NA)
  expect_identical(
    vapply(c(1, 2, 3, NaN), is_within_tolerance, NA, 1, 2),
    c(TRUE, NA, FALSE, FALSE)
  )
})

test_that("the plain-R lasso agrees with glmnet on wide, collinear data", {
  skip_if_not_installed("glmnet")
  wide <- lapply(sample_views(1, n = 15, p = 30, q = 1), scale)
  wide$x[, 2] <- -wide$x[, 1]
  for (penalty in c(0.02, 0.3)) {
    coefficients <- fit_glmnet_lassos(wide$x, wide$y, penalty, thresh = 1e-16)
    expect_within(
      fit_lasso_oracle(wide$y / sqrt(14), wide$x / sqrt(14), penalty),
      wide$x %*% c(coefficients) / sqrt(14), 1e-5
    )
  }
})
