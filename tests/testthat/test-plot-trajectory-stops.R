test_that("the printout, trajectory and report say where a walk ended", {
  withr::local_seed(1)
  tuned <- tune_quietly(sample_shared_factors(2), method = "graphical")
  sentence <- paste0(
    "The graphical grid ended at ", min(tuned$candidates$penalty_x),
    ", where its score stopped rising."
  )
  expect_output(print(tuned), sentence, fixed = TRUE)
  expect_output(print(summary(tuned)), sentence, fixed = TRUE)
  caption <- ggplot2::ggplot_build(autoplot(tuned))$plot$labels$caption
  expect_match(gsub("\n", " ", caption), sentence, fixed = TRUE)
  skip_if_not_installed("htmltools")
  section <- htmltools::tagList(render_tuning_section(tuned))
  expect_match(as.character(section), sentence, fixed = TRUE)
})

test_that("a trajectory omits a grid that is wholly over the budget", {
  tuned <- tune_quietly(
    sample_dense_block(correlation = 0.99),
    method = c("graphical", "ridge"), pairs = 1, folds = list(1:40)
  )
  panels <- ggplot2::ggplot_build(autoplot(tuned))$layout$layout
  expect_equal(unique(as.character(panels$method)), "ridge")
})
