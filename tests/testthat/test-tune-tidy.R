test_that("a tuning's tables count the variables that a refit keeps", {
  count_kept <- function(fit) {
    vapply(cca_weights(fit), function(weights) {
      sum(rowSums(weights != 0) > 0)
    }, 0L, USE.NAMES = FALSE)
  }
  columns <- c("selected_x", "selected_y")
  for (search in c("joint", "per_pair")) {
    tuned <- suppress_ccalab_messages(cca_tune(
      lipids, genes, "sparse_pls", c(0.4, 0.8), 2, paper_fold,
      search = search
    ))
    table <- subset(tidy(tuned), criterion == "captured")
    expect_equal(nrow(table), 4)
    for (index in seq_len(nrow(table))) {
      penalties <- rep(table$penalty_x[index], table$pairs[index])
      if (search == "per_pair" && table$pairs[index] == 2) {
        penalties[1] <- cca_best(tuned)$penalty$x[1]
      }
      fit <- cca_fit(
        lipids, genes, "sparse_pls", data.frame(x = penalties, y = penalties),
        length(penalties)
      )
      expect_equal(unname(unlist(table[index, columns])), count_kept(fit))
    }
    expected <- count_kept(cca_best(tuned))
    expect_equal(unname(unlist(summary(tuned)$best[columns])), expected)
    row <- paste(c("sparse_pls", expected), collapse = " +")
    expect_output(print(tuned), row)
    expect_output(print(summary(tuned)), row)
  }
})
