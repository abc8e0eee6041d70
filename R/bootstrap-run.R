#' Bootstrap a fit
#'
#' Resamples rows, or whole groups, and refits at the same penalty. Each refit,
#' or replicate, is registered to the fit by sign and order, as in
#' [cca_register()]. Intervals are percentiles over the replicates.
#'
#' @section Interpreting the intervals:
#' * A `cross_loading` is a variable's correlation with the *other* view's
#'   variate, in a replicate's out-of-bag rows. Only these intervals are
#'   evidence of association. Each replicate has about a third of the rows out
#'   of bag, so the intervals are conservative. They are not adjusted for the
#'   number of variables, as [cca_test_variables()] is.
#' * A `loading`, on the variable's own view, and a `weight` show how stable the
#'   fit is. Their intervals can exclude 0 even when the views are unrelated.
#'
#' A pair that a replicate does not find counts as zeros. Pairs of nearly equal
#' correlation mix from replicate to replicate, which widens their intervals.
#'
#' @section More views, or an outcome:
#' Replicates are registered by the variates of all the views that take part in
#' a pair. A cross-loading is with the design-weighted sum of the other views'
#' variates, in the out-of-bag rows that have the view and one of those. A view
#' that takes no part in a replicate's pair has weights and loadings of 0. A
#' class of the outcome that a resample lacks has no values in that replicate.
#'
#' @inheritSection cca_test Long runs
#' @param fit A fit, from [cca_fit()], [cca_best()] or [cca_extract()], to at
#'   least 10 independent samples.
#' @param times A whole number of resamples, at least 2.
#' @param level A number between 0 and 1: the intervals' confidence level.
#' @param control The result of [cca_control()].
#' @return A `cca_bootstrap` object. See [tidy()][tidy.cca_bootstrap] and
#'   [autoplot()][autoplot.cca_bootstrap].
#' @export
#' @examples
#' set.seed(1)
#' fit <- cca_fit(nutrimouse[c("lipids", "genes")], penalty = 0.08, pairs = 2)
#' cca_bootstrap(fit, times = 100)
cca_bootstrap <- function(fit, times = 200, level = 0.95,
                          control = cca_control()) {
  call <- current_env()
  fit <- check_fit(fit)
  check_pairs_not_mixed(fit, call)
  times <- check_count(times, 2)
  level <- check_open_proportion(level)
  check_result_class(control, "cca_control")
  inputs <- make_bootstrap_inputs(fit, times, call)
  blocks <- make_bootstrap_blocks(inputs$data, call)
  thread_count <- limit_bootstrap_threads(inputs, control)
  job <- make_job(
    times, "resample",
    sample_item = function(index) sample_resample(blocks),
    run_items = run_replicates, inputs = inputs, min_item_count = 2
  )
  replicates <- run_chunks(job, control, call)

  pair_counts <- vapply(lapply(replicates, `[[`, "overlap"), nrow, 0L)
  check_replicate_pair_counts(pair_counts, count_pairs(fit), call)
  unconverged_count <- sum(vapply(replicates, `[[`, NA, "is_unconverged"))
  warn_unconverged_fits(unconverged_count, "The intervals include all fits.")
  new_cca_bootstrap(
    summarise_replicates(replicates, fit, level, thread_count),
    resample_count = length(replicates), level = level, method = fit$method,
    penalty = fit$penalty, data = summarise_data(inputs$data),
    incomplete_count = sum(pair_counts < count_pairs(fit)),
    unconverged_count = unconverged_count, labels = get_user_labels(fit$data)
  )
}

min_bootstrap_unit_count <- 10

# What run_replicates() needs for every resample. Replicates are registered by
# the variates of the views with `reference_weights`, and their values take
# `result_doubles` in total. Of two views, the first takes part in every pair.
make_bootstrap_inputs <- function(fit, resample_count, call) {
  data <- get_training_data(fit)
  plan <- plan_refit(fit)
  weights <- if (is_multi_view(data)) fit$weights else fit$weights[1]
  doubles_per_replicate <- length(quantity_names) * count_weights(data, plan)
  list(
    data = data, plan = plan, reference_weights = weights,
    allows_sign_flips = !has_fixed_signs(fit),
    result_doubles = resample_count * doubles_per_replicate,
    call = rlang::frame_call(call)
  )
}

# The row indices of each independent sample.
make_bootstrap_blocks <- function(data, call) {
  blocks <- unname(split(seq_len(count_rows(data)), get_unit_indices(data)))
  if (length(blocks) < min_bootstrap_unit_count) {
    abort_ccalab(
      "rows", "{.arg fit} has {format_count(length(blocks),
      get_unit_noun(data))}, and a bootstrap needs at least
      {min_bootstrap_unit_count}.", call
    )
  }
  blocks
}

# A split whose held-out rows are the out-of-bag ones.
sample_resample <- function(blocks) {
  block_indices <- sample.int(length(blocks), replace = TRUE)
  list(
    training = unlist(blocks[block_indices]),
    held_out = as.integer(unlist(blocks[-block_indices]))
  )
}

limit_bootstrap_threads <- function(inputs, control) {
  limit_threads_by_memory(
    inputs$data, inputs$plan, Inf, inputs$result_doubles, control, inputs$call,
    reducible_nouns = c("pairs", "resamples")
  )
}

# Returns a replicate for each of `resamples`, with the pair order and signs
# that register it. Its `overlap` has a row for each pair that it found.
run_replicates <- function(resamples, inputs, control) {
  control$threads <- limit_bootstrap_threads(inputs, control)
  replicates <- cpp_run_replicates(
    as_cpp_data(inputs$data), as_cpp_plan(inputs$plan, resamples),
    inputs$reference_weights, control
  )
  lapply(replicates, function(replicate) {
    c(replicate, match_pairs(replicate$overlap, inputs$allows_sign_flips))
  })
}

# `pair_counts` has the number of pairs in each replicate.
check_replicate_pair_counts <- function(pair_counts, expected_count, call) {
  if (all(pair_counts == 0)) abort_no_refit_pairs("resample", call)
  is_incomplete <- pair_counts < expected_count
  if (mean(is_incomplete) > 0.5) {
    warn_ccalab("pairs", c(
      "{sum(is_incomplete)} of {length(is_incomplete)} resamples found fewer
       pairs than the {expected_count} in {.arg fit}. Absent pairs count as
       zeros.",
      i = no_pairs_advice
    ))
  }
}

# Returns tidy()'s table, whose rows vary by variable, then pair, then quantity.
summarise_replicates <- function(replicates, fit, level, thread_count) {
  tail_probability <- (1 - level) / 2
  summary <- cpp_summarise_replicates(
    replicates, c(tail_probability, 0.5, 1 - tail_probability), thread_count
  )
  colnames(summary) <- c("low", "median", "high", "nonzero_share")
  summary[is.nan(summary)] <- NA
  view_names <- fit$data$view_names
  weights <- do.call(rbind, unname(fit$weights))
  loadings <- do.call(rbind, lapply(view_names, function(view_name) {
    correlate_view(fit, view_name, compute_training_variates(fit, view_name))
  }))
  quantity <- rep(quantity_names, each = length(weights))
  data.frame(
    view = rep(view_names, count_variables(fit$data)),
    variable = rownames(weights), pair = c(col(weights)), quantity = quantity,
    estimate = c(
      summary[quantity == "cross_loading", "median"], loadings, weights
    ),
    conf_low = summary[, "low"], conf_high = summary[, "high"],
    selected = summary[quantity == "weight", "nonzero_share"]
  )
}
