# A plan specifies a search. It has the lists `methods` and `grids`, both named
# by the methods' labels, a `pair_count`, and `folds` from as_folds() or NULL.

make_plan <- function(methods, grids, pair_count, folds = NULL) {
  list(methods = methods, grids = grids, pair_count = pair_count, folds = folds)
}

# A grid has a candidate for each row of the matrix `penalties`. `pair_indices`
# has the pair that each is tried for, or NA if it is used for all pairs.
# A walked grid also has `max_stalled_steps`: see R/plan-walk.R. A grid that
# `is_per_view` is refined after it has run: see R/tune-per-view.R.
make_grid <- function(penalties, pair_indices = NA, max_stalled_steps = NULL) {
  grid <- list(
    penalties = penalties,
    pair_indices = rep_len(as.integer(pair_indices), nrow(penalties))
  )
  grid$max_stalled_steps <- max_stalled_steps
  grid
}

# A grid of just `penalties`, by default joint, which is walked if `grid` is.
replace_grid_penalties <- function(grid, penalties, pair_indices = NA) {
  make_grid(penalties, pair_indices, grid$max_stalled_steps)
}

# The candidates of `grid` at `rows`, with the penalties of `view_names`.
subset_grid <- function(grid, rows, view_names = colnames(grid$penalties)) {
  penalties <- grid$penalties[rows, view_names, drop = FALSE]
  replace_grid_penalties(grid, penalties, grid$pair_indices[rows])
}

is_per_pair_grid <- function(grid) {
  !anyNA(grid$pair_indices)
}

plan_tuning <- function(data, methods, penalty, pair_count, folds, search,
                        call) {
  penalties <- split_penalty_by_method(penalty, methods, call)
  searches <- choose_searches(methods, search, call)
  methods <- Map(
    resolve_method_options, methods, penalties, list(data), list(folds),
    list(call)
  )
  pair_count <- limit_pair_count(pair_count, data)
  grids <- Map(function(method, penalty, search) {
    if (search == "joint" && is.null(penalty)) {
      return(make_default_grid(method, data))
    }
    penalties <- as_tuning_penalties(penalty, method, data, call)
    if (search != "per_pair") {
      return(c(make_grid(penalties), is_per_view = if (search != "joint") TRUE))
    }
    rows <- seq_len(nrow(penalties))
    make_grid(
      penalties[rep(rows, pair_count), , drop = FALSE],
      rep(seq_len(pair_count), each = length(rows))
    )
  }, methods, penalties, searches)
  make_plan(methods, grids, pair_count, folds)
}

# `method` has resolved options. A row of `penalties` per pair is a per-pair
# search with one candidate for each pair.
plan_fit <- function(data, method, penalties, pair_count) {
  pair_count <- limit_pair_count(pair_count, data)
  pair_indices <- seq_len(pair_count)
  grid <- if (nrow(penalties) == 1) {
    make_grid(penalties)
  } else {
    make_grid(penalties[pair_indices, , drop = FALSE], pair_indices)
  }
  make_plan(
    stats::setNames(list(method), method$name),
    stats::setNames(list(grid), method$name), pair_count
  )
}

plan_refit <- function(fit) {
  plan_fit(fit$data, fit$method, get_fit_penalties(fit), count_pairs(fit))
}

subset_plan_methods <- function(plan, labels) {
  plan$methods <- plan$methods[labels]
  plan$grids <- plan$grids[labels]
  plan
}

# For one pair, a per-pair search equals a joint one. A walk follows the score
# of all pairs, so a plan with one still fits them.
restrict_to_first_pair <- function(plan) {
  plan$grids <- lapply(plan$grids, function(grid) {
    grid <- subset_grid(grid, grid$pair_indices %in% c(1, NA))
    grid$pair_indices[] <- NA
    grid
  })
  if (!any(find_walked_grids(plan))) plan$pair_count <- 1L
  plan
}

# The `pairs` argument. NULL is 3, or the rank of an outcome.
resolve_pair_count <- function(pair_count, data) {
  pair_count %||% if (has_outcome(data)) get_outcome_rank(data) else 3L
}

# A pair needs two views that have the rank for it.
limit_pair_count <- function(pair_count, data) {
  ranks <- count_variables(data)
  if (has_outcome(data)) ranks[["outcome"]] <- get_outcome_rank(data)
  min(pair_count, max(ranks[-which.max(ranks)]), count_rows(data) - 1L)
}

count_candidates <- function(plan) {
  length(get_pair_indices(plan))
}

get_pair_indices <- function(plan) {
  unlist(lapply(plan$grids, `[[`, "pair_indices"), use.names = FALSE)
}

# The penalty matrix of all candidates.
get_plan_penalties <- function(plan) {
  do.call(rbind, lapply(unname(plan$grids), `[[`, "penalties"))
}

# A table with each candidate's `method` label, `penalty_<view>` and `pair`.
list_candidates <- function(plan) {
  grid_sizes <- lengths(lapply(plan$grids, `[[`, "pair_indices"))
  list2DF(c(
    list(method = rep(names(plan$grids), grid_sizes)),
    as_penalty_columns(get_plan_penalties(plan)),
    list(pair = get_pair_indices(plan))
  ))
}

# The `data` and `plan` that gave a fit or a tuning, whether it `is_tuned`, and
# if so the tuning's `hash`. An untuned fit gets `repeats` sets of random folds.
get_search_inputs <- function(object, call, repeats = 1L) {
  tuning <- get_tuning(object)
  if (!is.null(tuning)) {
    return(list(
      data = object$data, plan = tuning$plan, is_tuned = TRUE,
      hash = tuning$hash
    ))
  }
  data <- get_training_data(object)
  plan <- plan_refit(object)
  plan$folds <- sample_default_folds(data, repeats, call)
  list(data = data, plan = plan, is_tuned = FALSE)
}

is_plan <- function(plan, view_names) {
  is_grid <- function(grid) {
    identical(colnames(grid$penalties), unname(view_names))
  }
  is_count(plan$pair_count, 1) &&
    identical(names(plan$grids), names(plan$methods)) &&
    all(vapply(plan$methods, inherits, NA, "cca_method")) &&
    all(vapply(plan$grids, is_grid, NA))
}

# Before format 3, a grid was one matrix with the columns x, y and pair.
migrate_plan <- function(plan) {
  grids <- lapply(plan$grids, function(grid) {
    make_grid(grid[, c("x", "y"), drop = FALSE], grid[, "pair"])
  })
  make_plan(
    lapply(plan$methods, upgrade_result), grids, plan[["pairs"]],
    rename_fields(plan$folds, repeat_index = "draw")
  )
}
