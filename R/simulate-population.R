# A population is a linear map, the root of its covariance, of independent
# standard normal sources:
#
#   variables = Q (F + G H') sources.
#
# F is the sparse `mixing`, G H' is an optional low-rank `coupling`, and Q Q' is
# the inverse of an optional sparse `precision`, so the covariance is never
# formed. `variables` lists the variable names by view, in the order of F's
# rows. Optional `scale_indices` group the sources: in each sample, a group is
# divided by one random scale, which gives heavy tails.

make_population <- function(variables,
                            mixing = Matrix::Diagonal(sum(lengths(variables))),
                            precision = NULL) {
  list(variables = variables, mixing = mixing, precision = precision)
}

# The indices of a view's variables among those of all views.
get_variable_indices <- function(population, view_name) {
  counts <- lengths(population$variables)
  offsets <- cumsum(counts) - counts
  offsets[[view_name]] + seq_len(counts[[view_name]])
}

# Products with Q and with Q', where Q Q' is the inverse of `precision`.
make_inverse_root <- function(precision) {
  if (is.null(precision)) {
    return(list(multiply = as.matrix, multiply_transposed = as.matrix))
  }
  precision <- Matrix::forceSymmetric(precision)
  # Matrix caches a factor in the object. One in a saved model may be from a
  # version of Matrix with other slots.
  precision@factors <- list()
  cholesky <- Matrix::Cholesky(precision, LDL = FALSE)
  make_solver <- function(first_system, second_system) {
    function(values) {
      values <- Matrix::solve(cholesky, values, system = first_system)
      as.matrix(Matrix::solve(cholesky, values, system = second_system))
    }
  }
  list(
    multiply = make_solver("Lt", "Pt"),
    multiply_transposed = make_solver("P", "L")
  )
}

# Products with the covariance's root and with its transpose.
# * compute_variables() maps columns of `sources` to the variables of one view,
#   or of all.
# * compute_variates() maps a view's `weights` to their variates' coefficients
#   on the sources, whose inner products are the variates' covariances.
make_covariance_root <- function(population) {
  inverse_root <- make_inverse_root(population$precision)
  mixing <- population$mixing
  g <- population$coupling$g %||% matrix(0, nrow(mixing), 0)
  h <- population$coupling$h %||% matrix(0, ncol(mixing), 0)
  list(
    compute_variables = function(sources, view_name = NULL) {
      mixed <- as.matrix(mixing %*% sources) + g %*% crossprod(h, sources)
      values <- inverse_root$multiply(mixed)
      if (is.null(view_name)) {
        return(values)
      }
      values[get_variable_indices(population, view_name), , drop = FALSE]
    },
    compute_variates = function(weights, view_name) {
      joint <- matrix(0, nrow(mixing), ncol(weights))
      joint[get_variable_indices(population, view_name), ] <- weights
      joint <- inverse_root$multiply_transposed(joint)
      as.matrix(Matrix::crossprod(mixing, joint)) + h %*% crossprod(g, joint)
    }
  )
}

# compute_variates() for each element of `weights`, a list by view.
compute_population_variates <- function(root, weights) {
  Map(root$compute_variates, weights, names(weights))
}

# The population in which x = `x_mixing` sources and y = `slopes`' x + noise.
make_regression_population <- function(x_mixing, slopes, noise_sd) {
  p <- nrow(slopes)
  q <- ncol(slopes)
  make_population(make_variable_names(c(x = p, y = q)), cbind(
    rbind(x_mixing, Matrix::crossprod(slopes, x_mixing)),
    Matrix::sparseMatrix(p + seq_len(q), seq_len(q), x = noise_sd)
  ))
}

# Uniform on (-1, -0.5) and (0.5, 1), so that no entry is near zero.
sample_signed_entries <- function(count) {
  stats::runif(count, 0.5, 1) * sample(c(-1, 1), count, replace = TRUE)
}
