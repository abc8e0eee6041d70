test_that("every instruction set gives optimal solutions at every size", {
  withr::defer(cpp_limit_instruction_set(2L))
  for (instruction_set in 0:cpp_limit_instruction_set(2L)) {
    expect_equal(cpp_limit_instruction_set(instruction_set), instruction_set)
    # `p` covers the remainders of the vector, tile and block sizes.
    for (p in c(3:18, 47:50, 97, 131)) {
      data <- lapply(sample_views(p, n = 20 + p %% 9, p = p, q = 7), scale)
      s <- cor(data$x)
      precision <- graphical_lasso(s, 0.02)$precision
      expect_lte(compute_graphical_residual(precision, s, 0.02), 1e-3 * 0.02)

      expected <- compute_ridge_oracle(data$x, data$y, 0.2, 3)
      expect_same_columns(
        cca_variates(fit_views(data))$x, scale(data$x %*% expected$x)
      )
      fit <- suppress_ccalab_messages(fit_views(data, "sparse"))
      residual <- compute_sparse_residual(
        data$x, cca_weights(fit)$x, cca_variates(fit)$y, 0.05
      )
      expect_lte(residual, 1e-3 * 0.05)
    }
  }
})
