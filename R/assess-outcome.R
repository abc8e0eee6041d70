# The metrics of an outcome's held-out predictions, with their intervals.

max_jackknife_block_count <- 200

# `held_out` is from make_held_out_variates(). Returns the `overall` metrics,
# the `table` of those by any subgroup, the `predictions` that they score, and
# for classes the `confusion` matrix.
assess_outcome <- function(held_out, level) {
  rows <- find_complete_rows(held_out$predictions, held_out$outcome)
  table <- overall <- make_metric_rows(rows, held_out, level)
  subgroups <- held_out$rows$subgroups[rows]
  if (!is.null(subgroups)) {
    table <-
      bind_subgroup_tables(rows, subgroups, make_metric_rows, held_out, level)
  }
  predictions <- make_prediction_table(rows, held_out)
  list(
    table = table, overall = overall, predictions = predictions,
    confusion = if (has_classes(predictions)) count_confusions(predictions)
  )
}

# Joins the tables `make_table(part, ...)` for the parts of `values`, a vector
# or a data frame, in each of `subgroups`. Those may be NULL.
bind_subgroup_tables <- function(values, subgroups, make_table, ...) {
  if (is.null(subgroups)) {
    return(make_table(values, ...))
  }
  tables <- lapply(split(values, subgroups, drop = TRUE), make_table, ...)
  data.frame(
    subgroup = rep(names(tables), vapply(tables, nrow, 0L)),
    do.call(rbind, unname(tables)), row.names = NULL
  )
}

score_predictions <- function(rows, held_out) {
  scores <- cpp_score_outcome(
    take_rows(held_out$predictions, rows), take_rows(held_out$outcome, rows)
  )
  replace(scores, !is.finite(scores), NA)
}

make_metric_rows <- function(rows, held_out, level) {
  estimates <- score_predictions(rows, held_out)[1, ]
  units <- held_out$rows$unit_indices[rows]
  blocks <- match(units, unique(units)) %% max_jackknife_block_count
  leave_one_out <- lapply(unique(blocks), function(block) {
    score_predictions(rows[blocks != block], held_out)
  })
  unit_count <- length(unique(units))
  margins <- compute_interval_margin(
    do.call(rbind, leave_one_out), unit_count, level,
    get_variance_inflation(held_out$rows)
  )
  limits <- Map(function(metric, estimate, margin) {
    switch(metric,
      log_loss = pmax(0, estimate + c(-1, 1) * margin),
      r_squared = pmin(1, estimate + c(-1, 1) * margin),
      compute_wilson_interval(
        estimate, margin, count_balanced_units(rows, held_out),
        stats::qt((1 + level) / 2, max(1, unit_count - 1))
      )
    )
  }, names(estimates), estimates, margins)
  table <- data.frame(
    metric = names(estimates), estimate = unname(estimates),
    conf_low = vapply(limits, `[[`, 0, 1, USE.NAMES = FALSE),
    conf_high = vapply(limits, `[[`, 0, 2, USE.NAMES = FALSE),
    samples = length(unique(held_out$rows$row_indices[rows]))
  )
  take_frame_rows(table, order(table$metric == "log_loss"))
}

# The number of independent samples at which a plain proportion would be as
# precise as the mean of the classes' proportions in `rows`.
count_balanced_units <- function(rows, held_out) {
  counts <- rowsum(
    take_rows(held_out$outcome, rows), held_out$rows$unit_indices[rows]
  )
  counts <- Filter(function(count) count > 0, colSums(counts > 0))
  length(counts)^2 / sum(1 / counts)
}

# Wilson's interval for a `proportion` whose normal interval has `margin` at
# `critical_value`. The sample size is at most `max_count`.
compute_wilson_interval <- function(proportion, margin, max_count,
                                    critical_value) {
  variance <- proportion * (1 - proportion)
  count <- min(max_count, variance / (margin / critical_value)^2, na.rm = TRUE)
  ratio <- critical_value^2 / count
  spread <- sqrt(ratio * variance + ratio^2 / 4)
  pmin(1, pmax(0, (proportion + ratio / 2 + c(-1, 1) * spread) / (1 + ratio)))
}
