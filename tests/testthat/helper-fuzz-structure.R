# The fuzzer's target for fused and group weights.

# A table of variables with tied and missing positions, and with sets and
# chromosomes of any size.
sample_fuzz_variables <- function(names) {
  sample_labels <- function() {
    labels <- c(seq_len(sample.int(4, 1)), if (sample_flag(0.3)) NA)
    labels[sample.int(length(labels), length(names), replace = TRUE)]
  }
  data.frame(
    variable = names, chromosome = sample_labels(), set = sample_labels(),
    position = sample_labels() * sample_element(c(1, 1e9))
  )
}

run_structure_fuzz_target <- function(...) {
  views <- lapply(sample_fuzz_views(sample(8:20, 1)), function(view) {
    `colnames<-`(view, paste0("v", seq_len(ncol(view))))
  })
  data <- cca_data(
    views,
    variables = lapply(lapply(views, colnames), sample_fuzz_variables)
  )
  structure <- sample(c("fused", "group"), sample.int(2, 1), replace = TRUE)
  method <- sample_element(list(method_sparse_pls, method_resistant))(
    structure = stats::setNames(structure, names(views)[seq_along(structure)]),
    smoothing = sample_element(c(1e-12, 0.1, 2, 1e6))
  )
  fit <- if (sample_flag(0.7)) {
    cca_fit(data, method = method, penalty = sample_fuzz_numbers(1))
  } else {
    cca_best(cca_tune(data, method = method, folds = 2, repeats = 1))
  }
  variates <- do.call(cbind, cca_variates(fit))
  stopifnot(abs(apply(variates, 2, sd) - 1) < 1e-6)
  list(tidy(fit), capture.output(print(summary(fit))))
}
