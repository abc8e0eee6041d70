test_that("the resistant method follows its definition", {
  problems <- c(
    list(list(x = lipids, y = genes), list(x = pollack$dna, y = pollack$rna)),
    lapply(1:12, sample_problem)
  )
  settings <- expand.grid(
    z = c(0, 0.8, 1.3), deflation = deflations, stringsAsFactors = FALSE
  )
  for (data in problems) {
    for (setting in split(settings, seq_len(nrow(settings)))) {
      penalty <- 2 * setting$z / sqrt(vapply(data, ncol, 0))
      expected <- compute_deflation_oracle(
        make_correlation_state(data, setting$deflation, ranks = TRUE), 3,
        function(cross, start) find_resistant_pair(cross, penalty)
      )
      fit_model <- function() {
        suppress_ccalab_messages(cca_fit(
          data$x, data$y, method_resistant(deflation = setting$deflation),
          penalty,
          control = cca_control(tolerance = 1e-6)
        ))
      }
      if (is.null(expected$x)) {
        expect_ccalab_error(fit_model(), "no_pairs")
      } else {
        expect_same_directions(fit_model(), expected, 1e-7)
      }
    }
  }
})

test_that("a resistant pair starts from singular vectors if the means are 0", {
  data <- sample_views(1)
  data$x <- data$x - rowMeans(data$x)
  cross <- cov(data$x, data$y)
  expect_lt(max(abs(colMeans(cross))), 1e-12)
  expected <- compute_power_oracle(
    cross, svd(cross)$v[, 1], make_relative_projection, c(0.5, 0.5)
  )
  fit <- cca_fit(
    data$x, data$y, method_resistant("pearson"), 0.5,
    pairs = 1, scale = FALSE
  )
  expect_within(abs(normalise_vector(c(coef(fit)$x))), abs(expected$x), 1e-5)
})

test_that("resistant weights are invariant to monotone transformations", {
  data <- sample_views(1)
  expect_equal(
    cca_weights(fit_views(lapply(data, exp), "resistant")),
    cca_weights(fit_views(data, "resistant"))
  )
})

test_that("the power iteration converges where undamped steps cycle", {
  data <- withr::with_seed(9, cca_simulate(model_pairs(15, 15, numeric()), 20))
  cross <- cor(data$x, data$y)
  cycle_count <- 0
  for (counts in asplit(as.matrix(expand.grid(1:4, 1:4)), 1)) {
    fit <- cca_fit(
      data$x, data$y, "sparse_pls", cca_keep(counts[1], counts[2]),
      pairs = 1
    )
    weights <- lapply(cca_weights(fit), function(w) normalise_vector(c(w)))
    next_weights <- compute_power_oracle(
      cross, weights$y, make_count_projection, counts,
      max_iterations = 1
    )
    expect_within(unlist(next_weights), unlist(weights), 1e-5)
    undamped <- lapply(500:501, function(iteration_count) {
      unlist(compute_power_oracle(
        cross, svd(cross)$v[, 1], make_count_projection, counts, 0,
        iteration_count
      ))
    })
    is_cycling <- max(abs(undamped[[1]] - undamped[[2]])) > 1e-3
    cycle_count <- cycle_count + is_cycling
  }
  expect_gt(cycle_count, 0)
})
