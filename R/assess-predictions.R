# An assessment's held-out predictions of an outcome, and the tables from them.

# A row for each of the `rows` of `held_out`, which is from
# make_held_out_variates(). It has any `subgroup`, the `sample`'s name, which
# may repeat, its `row_index`, its `observed` and `predicted` outcome, and for
# classes a matrix column of `log_probabilities`.
make_prediction_table <- function(rows, held_out) {
  outcome <- take_rows(held_out$outcome, rows)
  predictions <- unname(take_rows(held_out$predictions, rows))
  classes <- if (ncol(outcome) > 1) colnames(outcome)
  row_indices <- held_out$rows$row_indices[rows]
  table <- list2DF(Filter(Negate(is.null), list(
    subgroup = held_out$rows$subgroups[rows],
    sample = held_out$sample_labels[row_indices],
    row_index = row_indices,
    observed = unname(decode_outcome(outcome, classes)),
    predicted = decode_outcome(predictions, classes)
  )))
  if (!is.null(classes)) table$log_probabilities <- predictions
  take_frame_rows(table, order(row_indices))
}

has_classes <- function(predictions) {
  is.factor(predictions$observed)
}

# The prediction table of `assessment`, if it supports `type` of tidy().
get_predictions <- function(assessment, type, call) {
  predictions <- attr(assessment, "outcome")$predictions
  if (NROW(predictions) == 0) {
    abort_ccalab("argument", c(
      "{.code type = \"{type}\"} needs held-out predictions of an outcome, and
       the assessment has none.",
      i = "Run {.fn cca_assess} on a fit with an {.arg outcome}, and give a
           cohort its {.arg new_outcome}."
    ), call)
  }
  if (type != "predictions" && !has_classes(predictions)) {
    abort_ccalab("argument", c(
      "{.code type = \"{type}\"} needs classes, and the outcome is numeric.",
      i = "Use {.code type = \"predictions\"}."
    ), call)
  }
  predictions
}

list_predictions <- function(predictions) {
  columns <- setdiff(names(predictions), c("row_index", "log_probabilities"))
  table <- predictions[columns]
  if (!has_classes(predictions)) {
    return(table)
  }
  probabilities <- exp(predictions$log_probabilities)
  colnames(probabilities) <- paste0("prob_", levels(table$observed))
  cbind(table, probabilities)
}

# A table of true by predicted classes, in which each sample counts once.
count_confusions <- function(predictions) {
  samples <- predictions$row_index
  labels <- list(true = predictions$observed, predicted = predictions$predicted)
  as.table(tapply(1 / tabulate(samples)[samples], labels, sum, default = 0))
}

list_confusions <- function(predictions) {
  counts <- count_confusions(predictions)
  classes <- as_factor_in_order(rownames(counts))
  totals <- rowSums(counts)
  data.frame(
    observed = classes[row(counts)], predicted = classes[col(counts)],
    count = c(counts), share = c(counts) / replace(totals, totals == 0, NA),
    row.names = NULL
  )
}

make_roc_table <- function(predictions, call) {
  points <-
    bind_subgroup_tables(predictions, predictions$subgroup, list_roc_points)
  if (nrow(points) == 0) {
    abort_ccalab("argument", c(
      "{.code type = \"roc\"} needs samples of 2 classes, and
       {if (is.null(points$subgroup)) 'the assessment' else 'each subgroup'}
       has only one.",
      i = "Use {.code type = \"confusion\"}."
    ), call)
  }
  points
}

list_roc_points <- function(predictions) {
  classes <- as_factor_in_order(levels(predictions$observed))
  do.call(rbind, lapply(seq_along(classes), function(index) {
    curve <- compute_roc_curve(
      compute_log_odds(predictions$log_probabilities, index),
      predictions$observed == classes[index]
    )
    data.frame(class = rep(classes[index], nrow(curve)), curve)
  }))
}

# The score that the criterion `auc` ranks, as in C++'s `outcome_scorer.cpp`.
# Unlike a probability, it does not round to a tie near 1.
compute_log_odds <- function(log_probabilities, class_index) {
  log_probabilities <- pmax(log_probabilities, -1e300)
  others <- log_probabilities[, -class_index, drop = FALSE]
  maxima <- apply(others, 1, max)
  log_probabilities[, class_index] - maxima - log(rowSums(exp(others - maxima)))
}

# The origin, and a point for each distinct score. So tied scores give a sloping
# segment. There is no point without both a positive and a negative sample.
compute_roc_curve <- function(scores, is_positive) {
  order <- order(-scores)
  is_last_tie <- !duplicated(scores[order], fromLast = TRUE)
  compute_rates <- function(is_counted) {
    c(0, cumsum(is_counted[order])[is_last_tie] / sum(is_counted))
  }
  x <- compute_rates(!is_positive)
  y <- compute_rates(is_positive)
  auc <- sum(diff(x) * (y[-1] - diff(y) / 2))
  curve <- data.frame(false_positive_rate = x, true_positive_rate = y, auc)
  if (is.na(auc)) curve[0, ] else curve
}
