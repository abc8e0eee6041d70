# The methods section's sentences on cross-validation and the choice of a fit.

describe_model_selection <- function(tuned, fit) {
  search <- fit$search
  methods <- search$plan$methods
  c(
    paste0(
      "Each candidate, a method at a penalty, was fitted with ",
      if (search$pair_count > 1) "up to ",
      format_count(search$pair_count, "pair"), " and scored by ",
      format_tuning_folds(tuned), "."
    ),
    if (!is.null(tuned$data$groups)) {
      "All samples of a group were held out together."
    },
    paste0("The score was ", describe_score(search$criterion, tuned$data), "."),
    if (!all(names(methods) %in% search$methods)) {
      labels <- search$methods
      names <- unlist(Map(format_method_name, methods[labels], labels))
      paste0("The choice was restricted to ", format_list(names), ".")
    },
    describe_selected_fit(fit),
    if (!fit$converged) "Its solver did not converge."
  )
}

format_tuning_folds <- function(tuned) {
  folds <- tuned$plan$folds
  summary <- make_fold_summary(folds)
  counts <- tabulate(unlist(folds$held_out), count_rows(tuned$data))
  if (any(counts != summary$repeat_count)) {
    return(paste(
      "validation on", format_count(length(folds$held_out), "given set"), "of",
      paste(unique(range(lengths(folds$held_out))), collapse = " to "),
      "held-out samples"
    ))
  }
  paste0(
    format_cross_validation(summary),
    if (are_folds_stratified(folds, tuned$data)) ", stratified by the outcome"
  )
}

# Whether each class has equal counts in all `folds`, to within one sample.
are_folds_stratified <- function(folds, data) {
  if (is.null(get_outcome_classes(data))) {
    return(FALSE)
  }
  counts <- sapply(folds$held_out, function(rows) {
    colSums(take_rows(data$outcome, rows), na.rm = TRUE)
  })
  all(apply(counts, 1, function(counts) diff(range(counts))) <= 1)
}

# `summary` is from make_fold_summary().
format_cross_validation <- function(summary) {
  if (summary$fold_count == 1) {
    return("validation on one held-out set")
  }
  paste0(
    if (summary$repeat_count > 1) paste(summary$repeat_count, "repeats of "),
    summary$fold_count, "-fold cross-validation"
  )
}

describe_selected_fit <- function(fit) {
  search <- fit$search
  label <- get_method_label(fit)
  method <- format_method_name(fit$method, label)
  # The rule has no effect on a per-pair search.
  uses_one_se <-
    search$rule == "one_se" && !is_per_pair_grid(search$plan$grids[[label]])
  paste0(
    "The reported model was ", method, " ", format_selected_penalties(fit),
    ", fitted to all samples. It ",
    if (!search$is_best) {
      "was chosen by the analyst, and did not have the best score"
    } else if (uses_one_se) {
      "was the most regularised candidate of the best method within one standard
       error of the best score"
    } else if (is_criterion_maximised[[search$criterion]]) {
      "had the highest mean score"
    } else {
      "had the lowest mean score"
    }, "."
  )
}

format_selected_penalties <- function(fit) {
  penalties <- format_penalty(get_pair_penalties(fit))
  if (length(unique(penalties)) > 1) {
    penalties <- paste(penalties, "for pair", seq_along(penalties))
  }
  paste(
    if (uses_counts(fit$method)) "keeping" else "at penalty",
    paste(unique(penalties), collapse = "; ")
  )
}
