# A fuzzer: seeded calls on small, ill-conditioned inputs. tools/fuzz.R runs
# many more cases than the tests.

sample_element <- function(choices, weights = NULL) {
  choices[[sample.int(length(choices), 1, prob = weights)]]
}

sample_flag <- function(probability) {
  runif(1) < probability
}

# A column that may be discrete, constant or collinear with `previous_columns`.
sample_fuzz_column <- function(previous_columns) {
  n <- nrow(previous_columns)
  sample_previous <- function() {
    previous_columns[, sample.int(ncol(previous_columns), 1)]
  }
  sample_small_noise <- function() 10^-sample(3:16, 1) * rnorm(n)
  switch(sample.int(10, 1, prob = c(4, 4, rep(1, 8))),
    rnorm(n),
    sample_previous() + rnorm(n),
    round(rnorm(n)),
    rbinom(n, 1, 0.5),
    replace(numeric(n), sample.int(n, 1), 1),
    rep(rnorm(1), n),
    1 + sample_small_noise(),
    sample_previous() * sample_element(c(1, -1, 3)),
    sample_previous() + sample_previous(),
    sample_previous() + sample_small_noise()
  )
}

sample_fuzz_views <- function(n) {
  variable_counts <- replicate(2, sample_element(c(1, 1:6, 12)))
  values <- matrix(rnorm(n), n)
  for (j in seq_len(sum(variable_counts))) {
    values <- cbind(values, sample_fuzz_column(values))
  }
  values <- values[, -1]
  if (sample_flag(0.3)) {
    max_exponent <- sample_element(c(3, 12, 40, 300))
    exponents <- runif(ncol(values), -max_exponent, max_exponent)
    values <- values * rep(10^exponents, each = n)
  }
  if (sample_flag(0.1)) values <- values + 1e9
  if (sample_flag(0.15)) values <- values[sample.int(n, replace = TRUE), ]
  x <- seq_len(variable_counts[1])
  list(x = values[, x, drop = FALSE], y = values[, -x, drop = FALSE])
}

# Arguments of cca_data(). Views not called x and y are passed as a list.
sample_fuzz_data <- function(n, view_names) {
  data <- sample_fuzz_views(n)
  data$scale <- !sample_flag(0.2)
  # Repeated rows are rejected unless they are in one group, so half are.
  keys <- do.call(paste, as.data.frame(cbind(data$x, data$y)))
  if (anyDuplicated(keys) && n %% 2 == 0) data$groups <- keys
  if (sample_flag(0.15)) {
    data$x[sample.int(length(data$x), 2)] <- NA
    data$missing <- sample_element(c("impute", "drop"))
  }
  if (sample_flag(0.15)) data$covariates <- sample_fuzz_column(data$y)
  if (sample_flag(0.15)) {
    data$groups <- sample.int(n %/% 2 + 1, n, replace = TRUE)
    data$within <- sample_flag(0.5)
  }
  if (!identical(view_names, c("x", "y"))) {
    data$x <- stats::setNames(data[c("x", "y")], view_names)
    data$y <- NULL
  }
  data
}

sample_fuzz_method <- function(view_names) {
  name <- sample_element(names(default_test_penalties))
  arguments <- list(name, sample_element(c("pearson", "spearman"), c(3, 1)))
  if (name %in% c("sparse", "sparse_pls") && sample_flag(0.2)) {
    arguments$nonnegative <- sample_element(c(list(TRUE), view_names))
  }
  if (name %in% c("sparse_pls", "resistant")) {
    arguments$deflation <- sample_element(deflations, c(2, 1))
  }
  if (name == "imbalanced") {
    arguments$form <- sample_element(c("explained", "published"))
  }
  do.call(make_method, arguments)
}

sample_fuzz_numbers <- function(count) {
  extremes <- c(0, 1e-300, 1e-12, 1e-6, 1 - 1e-12, 1, 10, 1e300)
  replicate(count, {
    if (sample_flag(0.3)) sample_element(extremes) else 10^runif(1, -3, -0.1)
  })
}

sample_fuzz_penalty <- function(method, view_names, count = 1) {
  has_penalty_per_view <- !method$name %in% c("graphical", "imbalanced")
  if (method$name %in% c("sparse_pls", "resistant") && sample_flag(0.2)) {
    counts <- list(sample.int(3, count), 1)
    do.call(cca_keep, stats::setNames(counts, view_names))
  } else if (has_penalty_per_view && sample_flag(0.2)) {
    list2DF(lapply(stats::setNames(nm = view_names), function(view_name) {
      sample_fuzz_numbers(count)
    }))
  } else {
    sample_fuzz_numbers(count)
  }
}

sample_fuzz_fit <- function(row_counts, view_names) {
  data <- sample_fuzz_data(sample_element(row_counts), view_names)
  method <- sample_fuzz_method(view_names)
  do.call(cca_fit, c(data, list(
    method = method, penalty = sample_fuzz_penalty(method, view_names),
    pairs = sample_element(1:4)
  )))
}

sample_fuzz_tuning <- function(row_counts, view_names) {
  data <- sample_fuzz_data(sample_element(row_counts), view_names)
  method <- sample_fuzz_method(view_names)
  do.call(cca_tune, c(data, list(
    method = method, pairs = sample_element(1:3), folds = 2,
    repeats = sample_element(1:2),
    penalty = if (sample_flag(0.7)) sample_fuzz_penalty(method, view_names, 3)
  )))
}

sample_fuzz_precision <- function() {
  s <- cov(do.call(cbind, sample_fuzz_views(sample_element(3:10))))
  is_kept <- is.finite(diag(s)) & diag(s) > 1e-300
  s <- s[is_kept, is_kept, drop = FALSE]
  if (any(is_kept) && sample_flag(0.7)) s <- cov2cor(s)
  penalty <- sample_fuzz_numbers(1)
  c(graphical_lasso(s, penalty), list(s = s, penalty = penalty))
}

# Each target computes a result, and returns numbers that must be finite.
# Cross-validation needs 8 rows and the bootstrap 10.
fuzz_targets <- list(
  fit = function(view_names) {
    read_checked_fit(sample_fuzz_fit(3:10, view_names))
  },
  graphical_lasso = function(view_names) {
    solution <- sample_fuzz_precision()
    if (solution$converged) {
      assert_optimal(
        is_graphical_optimum(solution$precision, solution$s, solution$penalty)
      )
    }
    solution
  },
  tune = function(view_names) {
    tuned <- sample_fuzz_tuning(7:12, view_names)
    fit <- cca_best(tuned)
    list(
      capture.output(print(tuned)), get_estimated_numbers(tidy(tuned)),
      read_checked_fit(fit),
      get_estimated_numbers(cca_variates(fit, held_out = TRUE))
    )
  },
  test = function(view_names) {
    test <- cca_test(
      sample_fuzz_tuning(8:12, view_names), 19,
      procedure = sample_element(c("stepdown", "per_rank"))
    )
    list(tidy(test), test$null)
  },
  bootstrap = function(view_names) {
    bootstrap <- cca_bootstrap(sample_fuzz_fit(10:12, view_names), 10)
    get_estimated_numbers(tidy(bootstrap))
  },
  assess = function(view_names) {
    get_estimated_numbers(cca_assess(sample_fuzz_fit(8:12, view_names)))
  }
)

# The numbers in `table` except NA, which these results document for a value
# that cannot be estimated. NaN is kept.
get_estimated_numbers <- function(table) {
  numbers <- unlist(Filter(is.numeric, table))
  numbers[!is.na(numbers) | is.nan(numbers)]
}

# `is_optimum` is the result of a check in helper-optimality.R.
assert_optimal <- function(is_optimum) {
  if (is.na(is_optimum)) {
    rlang::warn("Optimality is undecided.", "fuzz_undecided")
  } else if (!is_optimum) {
    stop("A converged solution violates its optimality conditions.")
  }
}

read_checked_fit <- function(fit) {
  if (fit$converged) assert_optimal(is_optimal(fit))
  data <- fit$data
  variates <- cca_variates(fit)
  predicted <- predict(
    fit, data[names(variates)[1]],
    new_covariates = if (ncol(data$covariates) > 0) data$covariates,
    new_groups = data$groups
  )[[1]]
  correlations <- diag(cor(variates[[1]], variates[[2]]))
  stopifnot(
    abs(apply(do.call(cbind, variates), 2, sd) - 1) < 1e-6,
    max(abs(predicted - variates[[1]])) < 1e-6,
    abs(correlations - cca_correlations(fit)) < 1e-6
  )
  list(tidy(fit), coef(fit), capture.output(print(summary(fit))))
}

# The names depend on `seed` without consuming random numbers, so they do not
# affect the rest of a case.
get_fuzz_view_names <- function(seed) {
  if (seed %% 4 != 0) {
    return(c("x", "y"))
  }
  test_view_names[[1 + (seed %/% 4) %% length(test_view_names)]]
}

# - "passed": every check holds;
# - "warned": likewise, after a ccalab warning;
# - "undecided": likewise, except that an optimality check returned NA;
# - "rejected": the call signalled a ccalab error other than an internal one.
valid_fuzz_statuses <- c("passed", "warned", "undecided", "rejected")

# Returns one of `valid_fuzz_statuses`, or else the message of the failure.
run_fuzz_case <- function(seed, view_names = get_fuzz_view_names(seed)) {
  withr::local_seed(seed)
  run_target <- sample_element(fuzz_targets, c(12, 2, 3, 1, 1, 1))
  if (seed %% 4 == 1) run_target <- run_multi_view_fuzz_target
  if (seed %% 16 == 2) run_target <- run_structure_fuzz_target
  status <- "passed"
  make_handler <- function(new_status) {
    function(warning) {
      if (status != "undecided") status <<- new_status
      invokeRestart("muffleWarning")
    }
  }
  setTimeLimit(elapsed = 120, transient = TRUE)
  withr::defer(setTimeLimit())
  tryCatch(
    {
      result <- withCallingHandlers(
        list(suppress_ccalab_messages(run_target(view_names))),
        ccalab_warning = make_handler("warned"),
        fuzz_undecided = make_handler("undecided")
      )
      numbers <- rapply(result, c, c("numeric", "matrix"), how = "unlist")
      text <- rapply(result, c, "character", how = "unlist")
      stopifnot(is.finite(numbers), !grepl("NaN", text))
      status
    },
    ccalab_error_internal = conditionMessage,
    ccalab_error_result = conditionMessage,
    ccalab_error_method = conditionMessage,
    ccalab_error = function(error) "rejected",
    condition = conditionMessage
  )
}
