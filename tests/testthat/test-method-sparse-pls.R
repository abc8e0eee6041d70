test_that("covariance deflation agrees with a converged PMA::CCA()", {
  skip_if_not_installed("PMA")
  # The cross-covariance is stored for the first two, and never for the last.
  data_sets <- list(
    list(x = lipids, y = genes), load_hmp2_views(),
    list(x = pollack$dna, y = pollack$rna)
  )
  for (data in data_sets) {
    for (penalty in list(c(x = 0.1, y = 0.1), c(x = 0.3, y = 0.6))) {
      fraction <- vapply(data, ncol, 0)^(-penalty / 2)
      pma_fit <- PMA::CCA(
        data$x, data$y, "standard", "standard", fraction[1], fraction[2],
        K = 3, niter = 5000, trace = FALSE
      )
      published <- method_sparse_pls(deflation = "covariance")
      fit <- cca_fit(data$x, data$y, published, penalty)
      expect_same_directions(fit, list(x = pma_fit$u, y = pma_fit$v), 2e-5)
    }
  }
})

test_that("sparse PLS follows its definition on random problems", {
  for (seed in 2 * 1:12) {
    data <- sample_problem(seed)
    penalty <- c(x = seed %% 7, y = seed %% 5) / 8
    for (deflation in deflations) {
      expected <- compute_deflation_oracle(
        make_correlation_state(data, deflation), 3,
        function(cross, start) {
          compute_power_oracle(cross, start, make_l1_projection, penalty)
        }
      )
      fit <- fit_views(
        data, method_sparse_pls(deflation = deflation),
        penalty = penalty, control = cca_control(tolerance = 1e-6)
      )
      expect_same_directions(fit, expected, 1e-7)
    }
  }
})

test_that("a penalty of 0 is PLS, and one of 1 keeps one variable", {
  expect_same_directions(
    cca_fit(lipids, genes, method_sparse_pls(deflation = "covariance"), 0),
    cca_weights(cca_fit(lipids, genes, "ridge", 1)), 1e-8
  )
  fit <- cca_fit(lipids, genes, "sparse_pls", 1)
  expect_equal(count_selected(fit), list(x = rep(1, 3), y = rep(1, 3)))
})

test_that("identical variables attain any L1 bound, in column order", {
  data <- sample_views(1)
  x <- cbind(data$y[, 1] + sin(1:40) / 9) %*% rbind(c(1, -3, 1, 7, 1, 1))
  x <- cbind(data$x[, 1:2], x)
  for (penalty in c(0.3, 0.5, 0.8, 1)) {
    fit <- cca_fit(x, data$y, "sparse_pls", c(x = penalty, y = 1), pairs = 1)
    u <- abs(normalise_vector(c(cca_weights(fit)$x)))
    expect_within(sum(u), 8^((1 - penalty) / 2), 1e-7)
    expect_false(is.unsorted(-u[3:8]))
    expect_gt(u[3], u[8])
  }
})

test_that("nearly identical variables attain the L1 bound", {
  data <- sample_views(1)
  for (difference in 10^seq(-10, -5, by = 0.25)) {
    x <- cbind(data$x[, 1], data$x[, 1] + difference * data$x[, 2])
    fit <- cca_fit(x, data$y, "sparse_pls", 0.1, pairs = 1)
    expect_within(
      sum(abs(normalise_vector(c(cca_weights(fit)$x)))), 2^0.45, 1e-6
    )
  }
})

test_that("cca_keep() selects exactly its counts of variables", {
  expected <- compute_deflation_oracle(
    make_correlation_state(list(x = lipids, y = genes)), 3,
    function(cross, start) {
      compute_power_oracle(cross, start, make_count_projection, c(5, 20))
    }
  )
  expect_same_directions(
    cca_fit(lipids, genes, "sparse_pls", cca_keep(x = 5, y = 20)),
    expected, 1e-5
  )
  for (method in c("sparse_pls", "resistant")) {
    for (count in c(1, 2, 7, 30)) { # among markers that are often identical
      fit <- cca_fit(
        mouse_liver$markers, mouse_liver$transcripts[, 1:15], method,
        cca_keep(x = count)
      )
      expect_equal(count_selected(fit), list(x = rep(count, 3), y = rep(15, 3)))
    }
  }
})

test_that("counts make a grid in a tuning, and apply per pair in a fit", {
  tuned <- suppress_ccalab_messages(cca_tune(
    lipids, genes, c("ridge", "sparse_pls"),
    list(sparse_pls = cca_keep(x = c(3, 8), y = c(40, 10))),
    folds = paper_fold
  ))
  expect_named(cca_extract(tuned, "sparse_pls"), paste0(
    "sparse_pls keep x = ", c(8, 3), ", y = ", c(40, 40, 10, 10)
  ))
  extracted <- cca_extract(tuned, penalty = cca_keep(3, 10))[[1]]
  expect_same_fit(
    extracted, cca_fit(lipids, genes, extracted$method, extracted$penalty)
  )
  expect_output(print(extracted), "keep x = 3, y = 10")

  fit <- cca_fit(lipids, genes, "sparse_pls", cca_keep(x = c(6, 2), y = 9))
  expect_equal(count_selected(fit), list(x = c(6, 2), y = c(9, 9)))
})

test_that("invalid counts are errors", {
  fit_mice <- function(...) cca_fit(lipids, genes, ...)
  expect_ccalab_error(
    fit_mice("sparse_pls", cca_keep(x = 22)), "penalty", "has 21"
  )
  expect_ccalab_error(
    fit_mice("sparse", cca_keep(x = 2)), "penalty", "sparse_pls"
  )
  expect_ccalab_error(
    fit_mice("resistant", cca_keep(1:2, 1:3)), "penalty", "each pair"
  )
  expect_ccalab_error(cca_keep(y = 0.5), "argument", "`y`")
})
