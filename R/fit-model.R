#' Fit one model
#'
#' Finds pairs of weights whose variates correlate, by one method at one
#' penalty. To compare methods and penalties, use [cca_tune()].
#'
#' Variates have unit variance. In each pair, the first view's variable with the
#' largest absolute loading loads positively, and with two views the in-sample
#' correlation is not negative. (Non-negative weights determine the sign
#' instead.) A pair does not depend on how many are requested, and a fit at a
#' given penalty uses no random numbers.
#'
#' @param x,y The views, with samples in rows. Pass a named list of tables, or
#'   the result of [cca_data()], as `x`; then omit `y`, and name the other
#'   arguments. Or pass two tables, which are then called `x` and `y`. With an
#'   `outcome`, one view is enough.
#' @param method A string or a method object: `"ridge"` or [method_ridge()],
#'   and likewise [`"graphical"`][method_graphical],
#'   [`"sparse"`][method_sparse], [`"imbalanced"`][method_imbalanced],
#'   [`"sparse_pls"`][method_sparse_pls] and [`"resistant"`][method_resistant].
#' @param penalty A number, a vector named by view, as in
#'   `c(lipids = 0.1, genes = 0.5)`, or the result of [cca_keep()]. A larger
#'   number regularises more. The sparse, sparse PLS and resistant methods also
#'   take a data frame with a column per view and a row per pair. `NULL` chooses
#'   it by cross-validation, as `cca_best(cca_tune())` does.
#' @param pairs A whole number: how many pairs to find. If fewer exist, those
#'   are returned, with a message. `NULL` is 3, or with an outcome its number of
#'   classes less one, or 1 for a number. With a penalty per pair it is all of
#'   them.
#' @param ... Arguments of [cca_data()], such as `groups`, `covariates`,
#'   `outcome` and `missing`.
#' @param control The result of [cca_control()].
#' @return A `cca_fit` object. Read it with [cca_weights()] and the other
#'   accessors, [summary()][summary.cca_fit], [tidy()][tidy.cca_fit],
#'   [predict()][predict.cca_fit], [autoplot()][autoplot.cca_fit] and
#'   [cca_biplot()]. It holds its data, and [saveRDS()] keeps it whole. Its
#'   elements `method` and `penalty` can be given to `cca_fit()` again.
#' @export
#' @examples
#' fit <- cca_fit(nutrimouse[c("lipids", "genes")], penalty = 0.08)
#' fit
#' head(tidy(fit))
#'
#' # Two tables are the views x and y.
#' cca_fit(nutrimouse$lipids, nutrimouse$genes, "ridge", c(x = 0.1, y = 0.5))
#'
#' # Three views and an outcome.
#' cca_fit(
#'   tcga_breast$train[c("mrna", "mirna", "protein")],
#'   penalty = 0.1, samples = tcga_breast$train$samples, outcome = "subtype"
#' )
cca_fit <- function(x, y, method = "sparse", penalty = NULL, pairs = NULL, ...,
                    control = cca_control()) {
  call <- current_env()
  check_no_extra_y(x, y, call)
  check_result_class(control, "cca_control")
  if (!is.null(pairs)) pairs <- check_count(pairs)
  method <- as_method(method, call)
  methods <- stats::setNames(list(method), method$name)
  budget <- make_memory_budget(control, methods, is_walked = is.null(penalty))
  data <- as_data(x, y, ..., budget = budget, call = call)
  pair_count <- resolve_pair_count(pairs, data)
  if (is.null(penalty)) {
    folds <- as_folds(NULL, NULL, data, control, call)
    plan <- plan_tuning(data, methods, NULL, pair_count, folds, NULL, call)
    tuned <- run_tuning(data, plan, control, call)
    fit <- choose_fit(tuned, make_selection(tuned), call)
  } else {
    method <- resolve_method_options(method, penalty, data, call = call)
    penalties <- as_fit_penalties(penalty, method, data, call)
    if (nrow(penalties) > 1 && is.null(pairs)) pair_count <- nrow(penalties)
    check_penalty_per_pair(penalties, pair_count, call)
    fit <- fit_at_penalties(data, method, penalties, pair_count, control, call)
  }
  inform_if_fewer_pairs(fit, pair_count)
  fit
}

check_penalty_per_pair <- function(penalties, pair_count, call) {
  if (nrow(penalties) > 1 && pair_count > nrow(penalties)) {
    abort_ccalab(
      "penalty", "{.arg penalty} is for {nrow(penalties)} pairs, and
      {.arg pairs} is {pair_count}.", call
    )
  }
}

fit_at_penalties <- function(data, method, penalties, pair_count, control,
                             call) {
  plan <- plan_fit(data, method, penalties, pair_count)
  search <- run_search(data, plan, control, call)
  check_constant_columns(search, call)
  if (search$cells$pair_count[1] == 0) {
    abort_no_pairs(
      search$cells$status[1], data, method, penalties[1, , drop = FALSE],
      control, call
    )
  }
  fit <- make_cell_fit(search, nrow(search$candidates))
  warn_if_unconverged(fit)
  if (!is.null(get_outcome_classes(data))) {
    fit$calibration_folds <- fit_calibration_folds(fit, control, call)
  }
  fit
}

# `penalty` is a penalty matrix of one row, whose cell has `status`.
abort_no_pairs <- function(status, data, method, penalty, control, call) {
  if (status == "degenerate") {
    abort_ccalab("degenerate", c(
      "With {sum(count_variables(data))} variables and {count_rows(data)}
       samples, a {.arg penalty} of 0 gives correlations of 1 for any data.",
      i = "Use a penalty above 0, or {.code penalty = NULL} to choose one."
    ), call)
  }
  if (status %in% names(failure_causes)) abort_failed(status, call)
  smaller <- find_penalty_with_pair(data, method, penalty, control, call)
  abort_ccalab("no_pairs", c(
    "The {method$name} method finds no pair at {.arg penalty}
     {format_penalty(penalty, uses_counts(method))}.",
    i = if (is.null(smaller)) {
      "Try a smaller penalty. The views seem to be uncorrelated."
    } else {
      "A penalty of {format_penalty(smaller)} finds one."
    }
  ), call)
}

# The largest default penalty below `penalty` that finds a pair, or NULL.
find_penalty_with_pair <- function(data, method, penalty, control, call) {
  defaults <- make_default_penalties(method, data)
  rows <- which(rowSums(defaults) < sum(penalty) & !uses_counts(method))
  Find(
    function(penalty) {
      plan <- plan_fit(data, method, penalty, 1L)
      run_search(data, plan, control, call)$cells$pair_count[1] > 0
    },
    lapply(rev(rows), function(row) defaults[row, , drop = FALSE])
  )
}

no_pairs_advice <- "The penalty may be too large, or be 0 with too few rows, or
  covariates or strata may explain a view fully."

# `noun` names the refits, as in "resample".
abort_no_refit_pairs <- function(noun, call) {
  abort_ccalab(
    "no_pairs", c("No {noun} found a pair.", i = no_pairs_advice), call
  )
}

inform_if_fewer_pairs <- function(fit, requested_count) {
  pair_count <- count_pairs(fit)
  if (pair_count < requested_count) {
    inform_ccalab("pairs", paste(
      "Found {pair_count} of the {requested_count} pairs requested:",
      if (pair_count == limit_pair_count(requested_count, fit$data)) {
        "the views have too few variables or samples for more."
      } else {
        "the penalty, or collinear variables, leave no more."
      }
    ))
  }
}
