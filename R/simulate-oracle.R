#' Score a fit or a tuning against the true pairs
#'
#' Gives the oracle version of each of the [cca_criteria]. Correlations are
#' those in the population, instead of on held-out rows. Instabilities become
#' errors: distances to the true pairs, instead of to another fold's.
#'
#' For a view with covariance \eqn{\Sigma} and weights \eqn{U}, weights are
#' compared in the variables' own units, variates as \eqn{\Sigma^{1/2} U}, and
#' loadings as \eqn{\Sigma U}. Errors are `NA` for more pairs than the model
#' stores. The weights of a fit to ranks are applied to the unranked variables,
#' each scaled by its mean absolute deviation.
#'
#' With over two views, correlations are weighted means over the edges of the
#' fit's `design`. The true pairs are put in the order in which unpenalised CCA
#' finds them under that design, and errors use only those that `view` takes
#' part in. They are `NA` for the others.
#'
#' Three more criteria score the variables, of all views, with a non-zero weight
#' in the first \eqn{k} pairs.
#'
#' * `true_positives` and `false_positives`: the number of them with a non-zero
#'   weight in some true pair, and in none.
#' * `whole_pairs`: the number of true pairs with all their variables in a
#'   single fitted pair.
#'
#' @param object A fit or a tuning, on samples from `model` and with its view
#'   names. For a tuning, each candidate's fit on all rows is scored.
#' @inheritParams cca_simulate
#' @param view A string: the name of the view whose errors to give. `NULL` for
#'   the first view of `object`.
#' @return A data frame with a row for each candidate, number of pairs and
#'   criterion: `method`, a `penalty_<view>` for each view, `pairs`, `criterion`
#'   and `value`. It can be merged with [tidy()][tidy.cca_tune] of a tuning.
#' @export
#' @examples
#' set.seed(1)
#' model <- model_pairs()
#' tuned <- cca_tune(
#'   cca_simulate(model, 100),
#'   method = "sparse", penalty = c(0.01, 0.1, 0.2), pairs = 1
#' )
#' subset(cca_oracle(tuned, model), criterion == "pair_r")
cca_oracle <- function(object, model, view = NULL) {
  call <- current_env()
  check_required(object)
  if (!inherits(object, c("cca_fit", "cca_tune"))) {
    abort_argument(object, "object", "a fit or a tuning", call)
  }
  object <- upgrade_result(object)
  model <- check_model(model, call)
  check_model_views(object$data, model, call)
  check_model_variables(object$data, model, call)
  view_name <- check_view(view, object$data$view_names)
  score_fit <- make_oracle_scorer(model, object$data, view_name)
  if (inherits(object, "cca_fit")) {
    make_fit_oracle_table(object, score_fit)
  } else {
    make_tuning_oracle_table(object, score_fit)
  }
}

check_model_views <- function(data, model, call) {
  if (!setequal(data$view_names, names(model$variables))) {
    abort_ccalab("argument", c(
      "The fitted views are {.val {data$view_names}}, but the population
       has {.val {names(model$variables)}}.",
      i = "Fit to the list from {.fn cca_simulate}, and keep its names."
    ), call)
  }
}

check_model_variables <- function(data, model, call) {
  for (view_name in data$view_names) {
    absent <- setdiff(colnames(data[[view_name]]), model$variables[[view_name]])
    if (length(absent) > 0) {
      abort_ccalab("columns", c(
        "The fitted view {.val {view_name}} has {length(absent)}
         variable{?s} absent from the population:
         {format_truncated_list(absent)}.",
        i = "Fit to samples from {.fn cca_simulate}, and keep their column
             names."
      ), call)
    }
  }
}

# A fit with a penalty per pair has one candidate per pair.
make_fit_oracle_table <- function(fit, score_fit) {
  penalties <- get_pair_penalties(fit)
  candidates <- data.frame(
    method = fit$method$name, as_penalty_columns(penalties),
    pair = if (nrow(penalties) > 1) seq_len(count_pairs(fit)) else NA,
    check.names = FALSE
  )
  scores <- score_fit(fit, count_pairs(fit))
  make_oracle_table(candidates, rep(list(scores), nrow(candidates)))
}

make_tuning_oracle_table <- function(tuned, score_fit) {
  scores <- lapply(seq_len(nrow(tuned$candidates)), function(candidate) {
    has_pair <- tuned$cells$pair_count[1, candidate] > 0
    fit <- if (has_pair) make_cell_fit(tuned, candidate)
    score_fit(fit, tuned$plan$pair_count)
  })
  is_degenerate <- tuned$cells$status[1, ] == "degenerate"
  scores[is_degenerate] <- lapply(scores[is_degenerate], `*`, NA)
  make_oracle_table(tuned$candidates, scores)
}

# `scores` has a matrix of pairs by criteria for each row of `candidates`.
make_oracle_table <- function(candidates, scores) {
  kinds <- list_score_kinds(colnames(scores[[1]]), nrow(scores[[1]]))
  values <- list(value = unlist(lapply(scores, t)))
  make_criterion_table(candidates, kinds, values)
}

# Returns a function that scores the first `pair_count` pairs of a fit, as a
# matrix of pairs by criteria. NULL is a fit without pairs. All fits must have
# the same training rows of `data`. Errors are for the view `view_name`.
make_oracle_scorer <- function(model, data, view_name) {
  root <- make_covariance_root(model)
  design <- data$design
  true_weights <- model$weights[data$view_names]
  pair_order <- order_true_pairs(
    compute_population_variates(root, true_weights), design
  )
  score_errors <- make_error_scorer(
    root, true_weights[[view_name]][, pair_order, drop = FALSE], view_name
  )
  read_fit <- make_fit_reader(model$variables[data$view_names])
  function(fit, pair_count) {
    fitted <- read_fit(fit, pair_count)
    variates <- compute_population_variates(root, fitted$weights)
    cbind(
      cpp_score_correlations(variates, fitted$training, design),
      score_errors(fitted$weights[[view_name]]),
      score_selection(fitted$weights, true_weights)
    )
  }
}

# The indices of the true pairs with `variates` that span an edge of `design`,
# by decreasing eigenvalue of their design-weighted correlations.
order_true_pairs <- function(variates, design) {
  eigenvalues <- vapply(compute_pair_grams(variates), function(correlations) {
    eigen(design * correlations, symmetric = TRUE)$values[[1]]
  }, 0)
  utils::head(order_by_strength(eigenvalues), sum(eigenvalues > 0))
}

# Returns a function that gives the errors of a view's `weights`, as a matrix of
# pairs by criteria. A pair without `true_weights` in the view has NA.
make_error_scorer <- function(root, true_weights, view_name) {
  # The weight, variate and loading vectors.
  list_vectors <- function(weights) {
    variates <- root$compute_variates(weights, view_name)
    list(weights, variates, root$compute_variables(variates, view_name))
  }
  true_vectors <- list_vectors(true_weights)
  function(weights) {
    pair_count <- ncol(weights)
    is_scored <- colSums(resize_columns(true_weights, pair_count) != 0) > 0
    # A pair's errors depend on the earlier columns only.
    columns <- order(!is_scored)
    products <- Map(function(estimated, true) {
      crossprod(cbind(
        take_columns(estimated, columns),
        take_columns(resize_columns(true, pair_count), columns)
      ))
    }, list_vectors(weights), true_vectors)
    errors <- take_rows(do.call(cpp_score_distances, products), order(columns))
    errors[!is_scored, ] <- NA
    errors
  }
}

# Returns a function that gives a fit's `weights` for a model's `variables`, and
# its `training` variates. Both are lists by view, zero-padded to `pair_count`
# columns.
make_fit_reader <- function(variables) {
  cache <- list()
  function(fit, pair_count) {
    make_zeros <- function(row_count) matrix(0, row_count, pair_count)
    weights <- lapply(lengths(variables), make_zeros)
    training <- lapply(variables, function(names) make_zeros(1))
    for (view_name in names(fit$weights)) {
      key <- paste(fit$method$correlation, view_name)
      cache[[key]] <<- cache[[key]] %||%
        prepare_in_model_units(fit, view_name, variables[[view_name]])
      prepared <- cache[[key]]
      fit_weights <- resize_columns(
        fit$weights[[view_name]][prepared$kept, , drop = FALSE], pair_count
      )
      weights[[view_name]][prepared$indices, ] <- fit_weights / prepared$sd
      training[[view_name]] <- prepared$training %*% fit_weights
    }
    list(weights = weights, training = training)
  }
}

# prepare_view(), with the `indices` of its variables in `model_variables`. For
# ranks, `sd` is estimated from the mean absolute deviation, since the sample
# standard deviation is unstable under heavy tails.
prepare_in_model_units <- function(fit, view_name, model_variables) {
  prepared <- prepare_view(fit, view_name)
  prepared$training[is.na(prepared$training)] <- 0 # rows that lack the view
  prepared$indices <- match(prepared$variables, model_variables)
  if (fit$method$correlation == "spearman") {
    values <- fit$data[[view_name]][fit$rows, prepared$kept, drop = FALSE]
    deviations <- sweep(values, 2, colMeans(values, na.rm = TRUE))
    prepared$sd <- sqrt(pi / 2) * colMeans(abs(deviations), na.rm = TRUE)
  }
  prepared
}

# Row k has the selection criteria of the first k pairs of `weights`.
score_selection <- function(weights, true_weights) {
  is_selected <- do.call(rbind, unname(weights)) != 0
  is_true <- do.call(rbind, unname(true_weights)) != 0
  is_relevant <- rowSums(is_true) > 0
  is_whole <- crossprod(is_true, is_selected) == colSums(is_true)
  prefixes <- upper.tri(diag(ncol(is_selected)), diag = TRUE)
  is_in_prefix <- is_selected %*% prefixes > 0
  cbind(
    true_positives = colSums(is_in_prefix & is_relevant),
    false_positives = colSums(is_in_prefix & !is_relevant),
    whole_pairs = colSums(is_whole %*% prefixes > 0)
  )
}
