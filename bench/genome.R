# A graphical fit to all 21,821 variables of Chin's data. The release section
# shares the fit on one thread.

genome_penalty <- 0.6

make_genome_section <- function() {
  make_section(list("graphical Chin" = benchmark_genome))
}

fit_genome <- function(data, thread_count) {
  fit_case(data, thread_count, "graphical", genome_penalty)
}

measure_genome_fit <- function(thread_count) {
  get_cached(
    c("genome fit", thread_count),
    measure_in_subprocess(fit_genome, list(get_case("Chin"), thread_count))
  )
}

# The residual relative to `penalty` in `column_count` random columns, from a
# sparse Cholesky factorisation in R.
compute_sampled_residual <- function(fit, data, penalty, column_count = 200) {
  precision <- ccalab::cca_precision(fit)
  set.seed(1)
  column_indices <- sample.int(ncol(precision), column_count)
  identity_columns <- as.matrix(Matrix::sparseMatrix(
    column_indices, seq_len(column_count),
    x = 1, dims = c(ncol(precision), column_count)
  ))
  cholesky <- Matrix::Cholesky(precision, super = TRUE)
  values <- cbind(data$x, data$y)
  gradient <- as.matrix(Matrix::solve(cholesky, identity_columns)) -
    cor(values, values[, column_indices])
  entries <- as.matrix(precision[, column_indices])
  signs <- replace(sign(entries), identity_columns == 1, 0)
  max(abs(gradient - penalty * signs) - penalty * (entries == 0)) / penalty
}

# Returns whether the fit on one thread `is_accurate`, and a `text` of why.
assess_genome_accuracy <- function() {
  fit <- measure_genome_fit(1)$value
  residuals <- c(fit$residual / genome_penalty, get_cached(
    "genome residual",
    compute_sampled_residual(fit, get_case("Chin"), genome_penalty)
  ))
  pair_count <- length(ccalab::cca_correlations(fit))
  list(
    is_accurate = fit$converged && pair_count == 3 && all(residuals <= 1e-3),
    text = sprintf(
      "%d pairs; residual at most %.2g, and %.2g in 200 columns checked in R",
      pair_count, residuals[1], residuals[2]
    )
  )
}

benchmark_genome <- function() {
  usages <- lapply(2:1, measure_genome_fit)
  accuracy <- assess_genome_accuracy()
  case <- paste("Chin", genome_penalty)
  rbind(
    make_two_threads_row(
      "graphical fit", case, vapply(usages, `[[`, 0, "seconds"),
      lapply(usages, `[[`, "value"),
      min_speedup = 1.5
    ),
    make_result_row(
      "peak memory added by a graphical fit", case,
      ccalab = format_seconds(usages[[1]]$seconds),
      result = format_megabytes(usages[[1]]$megabytes), target = "8 GB",
      is_met = usages[[1]]$megabytes <= 8000 && accuracy$is_accurate,
      accuracy = accuracy$text
    )
  )
}
