# Runs a search on permutations of the rows, of which the identity gives the
# observed statistics.

# What run_permutations() needs for every permutation. C++ returns a row of
# statistics for each candidate and each pair that it is tried for:
# `candidate_indices` has each row's candidate, and `rows_by_pair` each pair's
# rows. `cache` is from make_fixed_view_cache().
make_permutation_inputs <- function(scheme, plan, procedure, call,
                                    cache = NULL) {
  pairs_by_candidate <- lapply(get_pair_indices(plan), function(pair_index) {
    if (is.na(pair_index)) seq_len(plan$pair_count) else pair_index
  })
  pair_indices <- unlist(pairs_by_candidate)
  rows <- seq_len(count_rows(scheme$data))
  list(
    data = scheme$data, plan = plan, call = rlang::frame_call(call),
    splits = lapply(scheme$folds$held_out, make_split, rows),
    scheme = c(as_cpp_scheme(scheme, procedure), list(cache = cache)),
    candidate_indices = rep(
      seq_along(pairs_by_candidate), lengths(pairs_by_candidate)
    ),
    rows_by_pair = split(seq_along(pair_indices), pair_indices)
  )
}

as_cpp_scheme <- function(scheme, procedure) {
  unit_indices <- get_unit_indices(scheme$data)
  list(
    permuted_view = scheme$data$view_names[[scheme$permuted_view_index]],
    permutes_residuals = scheme$permutes_residuals,
    sign_groups = scheme$sign_groups, procedure = procedure,
    units = lapply(scheme$folds$held_out, function(rows) {
      match(unit_indices[rows], unique(unit_indices[rows]))
    })
  )
}

# Returns select_best_candidates()'s result for each of `permutations`.
run_permutations <- function(permutations, inputs, control) {
  control$threads <- limit_permutation_threads(inputs, control)
  has_cache <- !is.null(inputs$scheme$cache)
  plan <- plan_walk_memory(
    inputs$plan, inputs$data, control$threads * length(inputs$splits),
    count_shared_doubles(inputs) + has_cache * count_cache_doubles(inputs),
    control
  )
  results <- cpp_run_permutations(
    as_cpp_data(inputs$data), as_cpp_plan(plan, inputs$splits),
    inputs$scheme, permutations, control
  )
  lapply(results, select_best_candidates, inputs)
}

limit_permutation_threads <- function(inputs, control) {
  limit_threads_by_memory(
    inputs$data, inputs$plan, Inf, count_shared_doubles(inputs), control,
    inputs$call
  )
}

# The size of what the threads of a test share, without a cache.
count_shared_doubles <- function(inputs) {
  data <- inputs$data
  plan <- inputs$plan
  # These searches hold the unpermuted view of every fold at once.
  is_adaptive <- vapply(plan$grids, is_per_pair_grid, NA) |
    find_walked_grids(plan)
  split_count <- if (any(is_adaptive)) length(inputs$splits) else 1
  split_count * (max(lengths(get_views(data))) + count_weights(data, plan))
}

# Returns a cache that keeps every fold's unpermuted views between chunks. It is
# NULL if that would take over a quarter of `max_memory`, or memory that the
# threads need.
make_fixed_view_cache <- function(inputs, control) {
  control$threads <- limit_permutation_threads(inputs, control)
  if (can_hold_cache(
    bytes_per_double * count_cache_doubles(inputs), inputs$data, inputs$plan,
    count_shared_doubles(inputs), control
  )) {
    cpp_make_fixed_view_cache()
  }
}

# A cached view has at most its rows, its singular vectors, a Gram matrix and
# that matrix's eigenvectors.
count_cache_doubles <- function(inputs) {
  data <- inputs$data
  is_fixed <- data$view_names != inputs$scheme$permuted_view
  row_count <- as.double(count_rows(data))
  variable_counts <- count_variables(data)[is_fixed]
  ranks <- pmin(row_count, variable_counts)
  correlations <- unique(lapply(inputs$plan$methods, `[[`, "correlation"))
  length(correlations) * length(inputs$splits) *
    sum(row_count * (variable_counts + ranks) + 5 * ranks^2)
}

# For each pair, the row of `result$statistics` with the largest test statistic,
# and that row's candidate.
select_best_candidates <- function(result, inputs) {
  # A walk gives -Inf to the candidates that it skips. If it skips them all,
  # they count as having no pair.
  statistics <- result$statistics
  if (all(statistics == -Inf)) statistics[] <- 0
  best_rows <- vapply(inputs$rows_by_pair, function(rows) {
    rows[which.max(statistics[rows, "statistic"])]
  }, 0L)
  list(
    statistics = statistics[best_rows, , drop = FALSE],
    candidate_indices = inputs$candidate_indices[best_rows],
    has_pairs = any(statistics[, "in_sample"] > 0),
    unconverged_count = result$unconverged_count
  )
}

# A test stores thousands of these results, so each is one unnamed vector: its
# `statistics` by column, and then its `unconverged_count`.
run_null_permutations <- function(permutations, inputs, control) {
  lapply(run_permutations(permutations, inputs, control), function(result) {
    c(result$statistics, result$unconverged_count)
  })
}

# Returns the `observed` result of the search in `setup`, from
# run_permutations(), and its `null`, from sample_null().
run_observed_and_null <- function(setup, settings, control, call) {
  make_inputs <- function(plan, cache = NULL) {
    make_permutation_inputs(setup$scheme, plan, settings$procedure, call, cache)
  }
  cache <- make_fixed_view_cache(make_inputs(setup$plan), control)
  if (!is.null(cache)) on.exit(cpp_free_fixed_view_cache(cache), add = TRUE)
  is_stepdown <- settings$procedure == "stepdown"
  control <- track_permutation_progress(control, settings)
  # In permutations: the observed search prepares the unpermuted views, and
  # finds pairs that a step-down permutation does not.
  observed_cost <- 1 + if (is_stepdown) setup$plan$pair_count else 1
  costs <- c(observed_cost, settings$permutation_count)

  unpermuted <- make_permutation(seq_len(count_rows(setup$scheme$data)))
  observed <- run_permutations(
    list(unpermuted), make_inputs(setup$plan, cache),
    restrict_progress(control, 0, costs[[1]], sum(costs))
  )[[1]]
  if (!observed$has_pairs) {
    warn_ccalab("pairs", c(
      "No candidate found a pair in any fold.",
      i = no_pairs_advice
    ))
  }
  plan <- if (is_stepdown) restrict_to_first_pair(setup$plan) else setup$plan
  inputs <- make_inputs(plan, cache)
  if (is_stepdown) inputs$rows_by_pair <- inputs$rows_by_pair[1]
  null <- sample_null(
    observed$statistics[[1, "statistic"]], inputs, setup$scheme, settings,
    restrict_progress(control, costs[[1]], costs[[2]], sum(costs)), call
  )
  list(observed = observed, null = null)
}

# Calls track_progress() for `test_count` tests with `settings`.
track_permutation_progress <- function(control, settings, test_count = 1,
                                       env = caller_env()) {
  track_progress(
    control, as.double(test_count) * settings$permutation_count, "permutation",
    note = if (is.finite(get_max_hits(settings$procedure))) {
      "A test stops earlier if its first pair is far from significant."
    },
    env = env
  )
}

# Samples the null distribution of the search in `inputs` under `scheme`, until
# `observed`, the first pair's statistic, has enough hits. Returns the
# `statistics` as an array of permutations, pairs and measures, and the
# `unconverged_count`.
sample_null <- function(observed, inputs, scheme, settings, control, call) {
  job <- make_job(
    settings$permutation_count, "permutation",
    sample_item = function(index) sample_permutation(scheme),
    run_items = run_null_permutations, inputs = inputs, min_item_count = 1,
    is_hit = function(result) is_as_extreme(result[[1]], observed),
    max_hits = get_max_hits(settings$procedure)
  )
  bind_null_results(run_chunks(job, control, call), length(inputs$rows_by_pair))
}

bind_null_results <- function(results, pair_count) {
  values <- matrix(unlist(results), length(results), byrow = TRUE)
  list(
    statistics = array(
      values[, -ncol(values)],
      c(length(results), pair_count, length(statistic_names)),
      list(NULL, NULL, statistic_names)
    ),
    unconverged_count = as.integer(sum(values[, ncol(values)]))
  )
}
