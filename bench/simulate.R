# Simulated cases of `n` samples by `p` and `q` variables.

sample_normal_matrix <- function(row_count, column_count, sd = 1) {
  matrix(rnorm(row_count * column_count, sd = sd), row_count)
}

name_variables <- function(values, prefix) {
  `colnames<-`(values, paste0(prefix, seq_len(ncol(values))))
}

# Views with sparse loadings on five shared factors.
sample_factor_case <- function(n, p, q) {
  factors <- sample_normal_matrix(n, 5)
  sample_view <- function(variable_count, prefix) {
    loadings <- sample_normal_matrix(5, variable_count) *
      rbinom(5 * variable_count, 1, 0.3)
    name_variables(factors %*% loadings + rnorm(n * variable_count), prefix)
  }
  list(x = sample_view(p, "a"), y = sample_view(q, "b"))
}

# Each view depends on 30 covariates and on 10 factors of its own, and its first
# 20 variables on 2 shared factors. There are 0.6 families per sample.
sample_biobank_case <- function(n, p, q) {
  covariates <- sample_normal_matrix(n, 30)
  shared <- sample_normal_matrix(n, 2)
  sample_view <- function(variable_count) {
    values <- sample_normal_matrix(n, variable_count) +
      covariates %*% sample_normal_matrix(30, variable_count, sd = 0.1) +
      sample_normal_matrix(n, 10) %*%
        sample_normal_matrix(10, variable_count, sd = 0.2)
    values[, 1:20] <- values[, 1:20] + 0.3 * shared[, rep(1:2, 10)]
    values
  }
  families <- seq_len(0.6 * n)
  list(
    x = sample_view(p), y = sample_view(q), covariates = covariates,
    groups = sort(c(families, sample(families, 0.4 * n, replace = TRUE)))
  )
}

# Every variable has an offset for each plate, which is a factor covariate.
sample_plate_case <- function(n, p, q, plate_count) {
  plate_indices <- sample(rep_len(seq_len(plate_count), n))
  views <- lapply(sample_factor_case(n, p, q), function(values) {
    values + sample_normal_matrix(plate_count, ncol(values))[plate_indices, ]
  })
  plate <- factor(paste0("plate", plate_indices))
  c(views, list(covariates = data.frame(plate)))
}

# Log counts as a dgCMatrix per view, with 5% of the entries of `x` non-zero and
# 50% of those of `y`. Each variable's rate depends on one of five factors.
sample_cell_case <- function(n, p, q) {
  factors <- sample_normal_matrix(n, 5)
  sample_view <- function(variable_count, density, prefix) {
    entry_count <- n * variable_count
    entries <- arrayInd(
      sample.int(entry_count, density * entry_count), c(n, variable_count)
    )
    rates <- exp(factors[cbind(entries[, 1], entries[, 2] %% 5 + 1)])
    name_variables(Matrix::sparseMatrix(
      entries[, 1], entries[, 2],
      x = log(2 + rpois(nrow(entries), rates)), dims = c(n, variable_count)
    ), prefix)
  }
  list(x = sample_view(p, 0.05, "a"), y = sample_view(q, 0.5, "b"))
}
