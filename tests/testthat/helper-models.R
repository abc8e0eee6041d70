# The dense joint covariance matrix of a small `model`.
compute_model_covariance <- function(model) {
  root <- make_covariance_root(model)
  tcrossprod(root$compute_variables(diag(ncol(model$mixing))))
}

# One model of each kind and variant. The bootstrapped fits have a constant
# variable.
make_small_models <- function() {
  withr::local_seed(1)
  data <- sample_views(1, n = 20, p = 25, q = 6)
  data$x[, 3] <- 1
  make_pairs_model <- function(covariance) {
    model_pairs(12, 9, c(0.9, 0.6, 0.3), 3, covariance)
  }
  make_bootstrap_model <- function(...) {
    model_bootstrap(suppress_ccalab_messages(fit_views(data, ...)))
  }
  list(
    identity = make_pairs_model("identity"),
    toeplitz = make_pairs_model("toeplitz"),
    banded = make_pairs_model("banded"),
    graph = model_graph(14, 9, pairs = 4),
    tridiagonal = model_regression(20, 4, noise = 2),
    dense = model_regression(20, 4, noise = 0.5, "dense"),
    blocks = model_blocks(12, 15, c(2, 4, 3), c(5, 2, 3)),
    graphical = make_bootstrap_model("graphical"),
    sparse = make_bootstrap_model("sparse"),
    unscaled = make_bootstrap_model("sparse_pls", scale = FALSE)
  )
}

# A fit of every method to `data`, named by method.
fit_all_methods <- function(data) {
  lapply(rlang::set_names(names(default_test_penalties)), function(method) {
    cca_fit(data, method = method, penalty = default_test_penalties[[method]])
  })
}
