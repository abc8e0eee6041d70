# Small problems with a known number of pairs, for measuring the false positive
# rate. bench/studies/calibration.R runs them all with many replicates.

# Each pair is a factor that loads on five variables of each view.
sample_shared_factors <- function(pair_count, n = 60, variable_count = 20,
                                  sample_noise = sample_white_noise) {
  factors <- sample_noise(n, pair_count)
  loadings <- outer(
    seq_len(pair_count), seq_len(variable_count),
    function(k, j) ((j - 1) %/% 5 == k - 1) * c(1.4, 1.1)[k]
  )
  lapply(c(x = "x", y = "y"), function(view_name) {
    factors %*% loadings + sample_noise(n, variable_count)
  })
}

sample_white_noise <- function(n, column_count) {
  matrix(stats::rnorm(n * column_count), n, column_count)
}

# Adds random linear effects of the columns of `confounders` to each view.
add_effects <- function(data, confounders) {
  lapply(data, function(view) {
    view + confounders %*% sample_white_noise(ncol(confounders), ncol(view))
  })
}

sample_heavy_tailed_scale <- function(n) {
  sqrt(3 / stats::rchisq(n, 3))
}

# 36 subjects with 2 to 5 visits. Each value is the subject's random intercept
# plus an AR(1) process.
sample_repeated_visits <- function(pair_count) {
  subject <- rep(1:36, rep_len(2:5, 36))
  sample_autocorrelated_noise <- function(n, column_count) {
    values <- sample_white_noise(n, column_count)
    for (i in which(duplicated(subject))) {
      values[i, ] <- 0.6 * values[i - 1, ] + 0.8 * values[i, ]
    }
    intercepts <- sample_white_noise(36, column_count)
    (values + intercepts[subject, , drop = FALSE]) / sqrt(2)
  }
  data <- sample_shared_factors(
    pair_count, length(subject),
    sample_noise = sample_autocorrelated_noise
  )
  c(data, list(groups = subject))
}

sample_stratified <- function(pair_count, strata) {
  data <- sample_shared_factors(pair_count, length(strata))
  indicators <- outer(strata, unique(strata), "==")
  c(add_effects(data, indicators), list(strata = strata))
}

# 30 subjects under two conditions, sorted by subject and then condition. The
# second condition adds `effects` to the last five variables of each view.
sample_paired_design <- function(pair_count, effects = c(x = 0, y = 0)) {
  subject <- rep(1:30, each = 2)
  is_shifted <- outer(duplicated(subject), 1:20 > 15)
  data <- Map(function(view, effect) {
    view + 0.7 * sample_white_noise(30, 20)[subject, ] + effect * is_shifted
  }, sample_shared_factors(pair_count), effects)
  c(data, list(groups = subject))
}

# Log-normal values, of which about a third are 0.
sample_skewed_visits <- function(pair_count) {
  data <- sample_repeated_visits(pair_count)
  data[c("x", "y")] <- lapply(data[c("x", "y")], function(view) {
    exp(view) * (view > -0.5)
  })
  data
}

# `confounder` affects both views, and is passed to the analysis as `argument`.
add_confounder <- function(data, confounder, argument) {
  data[c("x", "y")] <- add_effects(data[c("x", "y")], cbind(confounder))
  data[[argument]] <- confounder
  data
}

# Each returns arguments of cca_tune(), and any `strata`.
scenario_designs <- list(
  plain = sample_shared_factors,
  heavy_tails = function(pair_count) {
    lapply(sample_shared_factors(pair_count), function(view) {
      view * sample_heavy_tailed_scale(60)
    })
  },
  shared_scale = function(pair_count) {
    data <- sample_shared_factors(pair_count)
    lapply(data, `*`, sample_heavy_tailed_scale(60))
  },
  subjects = sample_repeated_visits,
  within_subjects = function(pair_count) {
    c(sample_repeated_visits(pair_count), within = TRUE)
  },
  within_trend = function(pair_count) {
    data <- sample_repeated_visits(pair_count)
    visit <- sequence(tabulate(data$groups))
    c(add_confounder(data, visit, "covariates"), within = TRUE)
  },
  subjects_covariate = function(pair_count) {
    age <- exp(stats::rnorm(126, sd = 0.7))
    add_confounder(sample_repeated_visits(pair_count), age, "covariates")
  },
  subjects_strata = function(pair_count) {
    data <- sample_repeated_visits(pair_count)
    add_confounder(data, duplicated(data$groups), "strata")
  },
  skewed_subjects = sample_skewed_visits,
  skewed_within = function(pair_count) {
    c(sample_skewed_visits(pair_count), within = TRUE)
  },
  paired = function(pair_count) {
    sample_paired_design(pair_count, c(x = 0, y = 2))
  },
  paired_within_x = function(pair_count) {
    c(sample_paired_design(pair_count, c(x = 2, y = 0)), within = TRUE)
  },
  paired_within_y = function(pair_count) {
    c(sample_paired_design(pair_count, c(x = 0, y = 2)), within = TRUE)
  },
  blocks = function(pair_count) {
    lapply(sample_shared_factors(pair_count), function(view) {
      block_factors <- 1.2 * sample_white_noise(60, 2)
      cbind(view, block_factors[, rep(1:2, 10)] + sample_white_noise(60, 20))
    })
  },
  batches = function(pair_count) sample_stratified(pair_count, rep(1:4, 15)),
  matched_pairs = function(pair_count) {
    sample_stratified(pair_count, rep(1:45, 2))
  },
  covariate = function(pair_count) {
    age <- exp(stats::rnorm(60, sd = 0.7))
    add_confounder(sample_shared_factors(pair_count), age, "covariates")
  }
)

scenario_grids <- list(
  ridge = c(0.1, 0.5, 0.9), graphical = c(0.1, 0.2, 0.4),
  sparse = c(0.03, 0.1, 0.2), imbalanced = c(0.05, 0.15, 0.3),
  sparse_pls = c(0.1, 0.35, 0.6), resistant = c(0.1, 0.3, 0.5)
)

# How many of 3 pairs are significant, in one data set of `design` that has
# `pair_count` true pairs. The `search` "walked" takes the default grids, and
# walks them all.
count_significant <- function(design, pair_count, method_names,
                              correlation = "pearson", search = "joint",
                              procedure = "stepdown", candidates = "all") {
  data <- scenario_designs[[design]](pair_count)
  methods <- lapply(paste0("method_", method_names), do.call, list(correlation))
  if (procedure == "per_rank" && identical(method_names, "resistant")) {
    # The whole procedure as Coleman et al. published it.
    methods <- ccalab::method_resistant(correlation, "covariance")
  }
  grids <- scenario_grids[method_names]
  # The default candidates use only the tuning's folds.
  if (candidates == "quick") grids <- lapply(grids, `[`, 1)
  is_walked <- search == "walked"
  suppressMessages({
    tuned <- do.call(ccalab::cca_tune, c(data[names(data) != "strata"], list(
      method = methods, penalty = if (!is_walked) grids, folds = 3,
      repeats = 1, search = if (is_walked) "joint" else search
    )))
    # These data are too small for the package to walk a sparse grid.
    if (is_walked) {
      tuned$plan$grids <-
        lapply(tuned$plan$grids, replace, "max_stalled_steps", 2L)
    }
    ccalab::cca_test(
      tuned, 19,
      strata = data$strata, candidates = candidates, procedure = procedure
    )$real
  })
}

# A population with canonical correlations of 0.9 and 0.6. `compute_truth(fit)`
# returns its values in the order of a tidy bootstrap, with the signs of `fit`.
sample_separated_pairs <- function(variable_count = 8) {
  p <- variable_count
  within <- 0.4^abs(outer(1:p, 1:p, "-"))
  weights <- diag(p)[, c(1, p)] + 0.5 * diag(p)[, c(2, p - 1)]
  weights <- weights %*%
    compute_inverse_root(crossprod(weights, within %*% weights))
  loadings <- within %*% weights
  cross_loadings <- loadings %*% diag(c(0.9, 0.6))
  cross <- cross_loadings %*% t(loadings)
  root <- chol(rbind(cbind(within, cross), cbind(cross, within)))
  list(
    sample_data = function(n) {
      values <- sample_white_noise(n, 2 * p) %*% root
      list(x = values[, 1:p], y = values[, -(1:p)])
    },
    compute_truth = function(fit) {
      signs <- diag(sign(colSums(fit$weights$x * loadings)))
      unlist(lapply(list(cross_loadings, loadings, weights), function(values) {
        rbind(values, values) %*% signs
      }))
    }
  )
}

# Views of 150 variables with one pair. Each of the first `signal_count` is unit
# noise plus a shared factor, whose loadings run from 0.5 to 1.5 times `effect`.
# The rest are noise, in blocks of 10 with `block_correlation`.
sample_hidden_pair <- function(n, signal_count, effect, block_correlation) {
  shared <- stats::rnorm(n)
  loadings <- effect * seq(0.5, 1.5, length.out = signal_count)
  block <- (seq_len(150 - signal_count) - 1) %/% 10 + 1
  lapply(c(x = "x", y = "y"), function(view_name) {
    cbind(
      outer(shared, loadings) + sample_white_noise(n, signal_count),
      sqrt(block_correlation) * sample_white_noise(n, max(block))[, block] +
        sqrt(1 - block_correlation) * sample_white_noise(n, length(block))
    )
  })
}

# Counts of two unrelated communities of `taxon_count` taxa, whose `n` samples
# share their sequencing depths apart from a log-normal factor with `depth_sd`.
# `effect` scales a shared gradient in the log abundances of 20 taxa.
sample_communities <- function(seed, n, taxon_count = 100, depth_sd = 0,
                               effect = 0, mean_log_depth = 8) {
  if (!is.null(seed)) withr::local_seed(seed)
  log_depths <- rnorm(n, mean_log_depth)
  gradient <- rnorm(n)
  lapply(c(x = "otu", y = "its"), function(prefix) {
    abundances <- rnorm(taxon_count, 0, 2)
    effects <- effect * c(rep(c(-1, 1), 10), numeric(taxon_count - 20))
    depths <- 50 + round(exp(log_depths + depth_sd * rnorm(n)))
    counts <- vapply(seq_len(n), function(row) {
      logs <- abundances + effects * gradient[row] + rnorm(taxon_count)
      as.double(stats::rmultinom(1, depths[row], exp(logs)))
    }, numeric(taxon_count))
    dimnames(counts) <- list(
      paste0(prefix, seq_len(taxon_count)), sprintf("s%03d", seq_len(n))
    )
    t(counts)
  })
}
