# Changes both the order and the signs of a fit's three pairs.
permute_pairs <- function(fit) {
  reorder_pairs(fit, c(3, 1, 2), c(-1, 1, -1))
}

sample_rotation <- function(seed, size = 3) {
  withr::with_seed(seed, qr.Q(qr(matrix(rnorm(size^2), size))))
}

# Unlike mix_pairs(), does not rescale the weights.
multiply_weights <- function(fit, mixing) {
  for (view_name in names(fit$weights)) {
    fit$weights[[view_name]][] <- fit$weights[[view_name]] %*% mixing
  }
  fit
}

test_that("registration inverts a change of order and signs", {
  for (fit in fit_all_methods(sample_views(1))) {
    for (view in c("x", "y")) {
      registered <- cca_register(permute_pairs(fit), fit, "permutation", view)
      expect_equal(cca_weights(registered), cca_weights(fit))
      expect_equal(cca_correlations(registered), cca_correlations(fit))
    }
  }
})

test_that("the assignment is optimal over all permutations", {
  permutations <- as.matrix(expand.grid(1:4, 1:4, 1:4))
  permutations <- permutations[apply(permutations, 1, anyDuplicated) == 0, ]
  for (seed in 1:10) {
    data <- sample_views(seed)
    fit <- fit_views(data, "sparse_pls", pairs = 4)
    reference <- fit_views(data, "ridge", penalty = 0.01)
    compute_overlap <- function(fit) {
      cor(cca_variates(fit)$x, cca_variates(reference)$x)
    }
    overlap <- compute_overlap(fit)
    sums <- apply(permutations, 1, function(pair_indices) {
      sum(abs(diag(overlap[pair_indices, ])))
    })
    registered <- cca_register(fit, reference, "permutation")
    expect_equal(sum(diag(compute_overlap(registered))), max(sums))
    expect_equal(
      diag(compute_overlap(cca_register(fit, reference))), abs(diag(overlap))
    )
    variates <- cca_variates(registered)
    expect_equal(
      diag(cor(variates$x, variates$y)), cca_correlations(registered)
    )
  }
})

test_that("fits are compared on common samples, or else on common variables", {
  data <- sample_views(1, n = 400)
  select_rows <- function(rows) lapply(data, function(view) view[rows, ])
  reference <- fit_views(select_rows(1:200))
  other_cohort <- select_rows(201:400)
  reused_names <- lapply(other_cohort, `rownames<-`, rownames(data$x)[1:200])
  other_variables <- select_rows(250:1)
  colnames(other_variables$x) <- toupper(colnames(other_variables$x))
  for (views in list(other_cohort, reused_names, other_variables)) {
    fit <- permute_pairs(fit_views(views))
    registered <- cca_register(fit, reference, "permutation")
    expect_gt(min(diag(cor(registered$weights$x, reference$weights$x))), 0.5)
  }
  expect_ccalab_error(
    cca_register(fit_views(lapply(other_variables, head, 50)), reference),
    "argument", "neither samples nor variables"
  )
  expect_ccalab_error(cca_register(reference, 1), "argument", "reference")
})

test_that("a registered fit keeps `penalty` in the method's order", {
  penalty <- data.frame(x = c(0.1, 0.2, 0.3), y = 0.1)
  fit <- fit_views(sample_views(1), "sparse_pls", penalty = penalty)
  expect_identical(permute_pairs(fit)$penalty, penalty)
  expect_output(print(permute_pairs(fit)), "1 x = 0.3")
})

test_that("a registered fit reports each pair's penalty", {
  penalty <- data.frame(x = c(0.1, 0.2, 0.3), y = 0.1)
  fit <- fit_views(sample_views(1), "sparse_pls", penalty = penalty)
  expect_equal(glance(permute_pairs(fit))$penalty_x, 0.3)
  expect_equal(glance(mix_pairs(fit, sample_rotation(1)))$penalty_x, NA_real_)
})

test_that("a registered fit has every field of a fit, and is validated", {
  reference <- fit_views(sample_views(1))
  invalid <- reference
  invalid$converged <- NA
  for (type in registrations) {
    expect_named(cca_register(reference, reference, type), names(reference))
    expect_ccalab_error(
      cca_register(invalid, reference, type), "result", "converged"
    )
  }
})

test_that("held-out variates are the first repeat's signed predictions", {
  data <- sample_views(1, n = 60)
  for (method in c("ridge", "resistant")) {
    withr::local_seed(1)
    tuned <- suppress_ccalab_messages(cca_tune(
      data$x, data$y, method, 0.2,
      folds = 3, repeats = 2, covariates = 1:60
    ))
    fit <- permute_pairs(cca_best(tuned))
    predictions <- Map(function(fold_fit, rows) {
      fold_fit <- cca_register(permute_pairs(fold_fit), fit, "sign")
      predict(fold_fit, data$x[rows, ], data$y[rows, ], rows)
    }, cca_extract(tuned, fold = 1:3), tuned$plan$folds$held_out[1:3])
    for (view_name in c("x", "y")) {
      expected <- do.call(rbind, lapply(predictions, `[[`, view_name))
      expect_equal(
        cca_variates(fit, held_out = TRUE)[[view_name]],
        expected[rownames(data$x), ]
      )
    }
  }
})

test_that("held-out variates of independent views are uncorrelated", {
  withr::local_seed(1)
  correlations <- replicate(60, {
    data <- sample_shared_factors(0, 40, 30)
    fit <- cca_best(cca_tune(data$x, data$y, "sparse_pls", 0.4))
    do.call(cor, cca_variates(fit, held_out = TRUE))[1, 1]
  })
  expect_lt(abs(mean(correlations)), 0.07)
})

test_that("only tuned fits have held-out variates, for the held-out rows", {
  data <- sample_views(1)
  fit <- cca_best(suppress_ccalab_messages(
    cca_tune(data$x, data$y, "ridge", folds = list(1:10))
  ))
  variates <- cca_variates(fit, held_out = TRUE)
  expect_equal(unname(which(complete.cases(variates$y))), 1:10)
  expect_ccalab_error(cca_variates(fit_views(data), TRUE), "argument", "tuned")
})

test_that("orthogonal and linear registration invert such a transformation", {
  mixings <- list(
    orthogonal = sample_rotation(1), linear = sample_rotation(2) * 1:3
  )
  for (fit in fit_all_methods(sample_views(1))) {
    for (type in names(mixings)) {
      mixed <- multiply_weights(fit, mixings[[type]])
      registered <- cca_register(mixed, fit, type, "y")
      expect_equal(cca_weights(registered), cca_weights(fit))
      expect_equal(cca_correlations(registered), cca_correlations(fit))
    }
  }
})

test_that("each `type` aligns at least as well as the more constrained ones", {
  for (seed in 1:5) {
    data <- sample_views(seed)
    fit <- fit_views(data, "sparse")
    reference <- fit_views(data, "sparse_pls", pairs = 2)
    target <- cca_variates(reference)$x
    fits <- lapply(registrations, function(type) {
      cca_register(fit, reference, type)
    })
    correlation_sums <- vapply(fits, function(fit) {
      variates <- cca_variates(fit)
      expect_within(apply(do.call(cbind, variates), 2, sd), rep(1, 6), 1e-10)
      expect_equal(diag(cor(variates$x, variates$y)), cca_correlations(fit))
      sum(diag(cor(variates$x, target)))
    }, 0)
    expect_gte(min(diff(correlation_sums)), -1e-6)
    expect_lt(max(cca_distance(fits)), 1e-10)
    projection <- stats::fitted(stats::lm(target ~ cca_variates(fit)$x))
    expect_within(cca_variates(fits[[4]])$x[, 1:2], scale(projection), 1e-10)
  }
})

test_that("pairs that are absent from the reference are unchanged", {
  data <- sample_views(1)
  fit <- fit_views(data, "sparse", pairs = 4)
  reference <- fit_views(data, "sparse", pairs = 2)
  for (type in registrations) {
    registered <- cca_register(fit, reference, type)
    expect_within(cca_variates(registered)$y, cca_variates(fit)$y, 1e-6)
  }
})

test_that("a rotated fit predicts, but cannot be refitted", {
  data <- sample_views(1, n = 200)
  withr::local_seed(1)
  fit <- suppress_ccalab_messages(cca_fit(data$x, data$y, "ridge"))
  rotated <- mix_pairs(fit, sample_rotation(1))
  expect_equal(predict(rotated, data$x, data$y), cca_variates(rotated))
  held_out <- cca_variates(rotated, held_out = TRUE)
  expect_gt(min(diag(cor(held_out$x, cca_variates(rotated)$x))), 0.9)
  expect_false(any(grepl("held-out r", capture.output(print(rotated)))))
  expect_ccalab_error(
    cca_bootstrap(cca_register(rotated, fit)), "argument", "mixed"
  )
  expect_ccalab_error(cca_assess(rotated), "argument", "mixed")
})
