# With over two views or an outcome, a test is one two-view test per edge, on
# the rows that have both of its views.

# Returns list_edges()'s `edges`, each with its `sample_count` and the reason
# for any `omission`, and the `setups` of the others, named by edge. `search` is
# from get_search_inputs().
make_edge_setups <- function(search, strata, settings, call) {
  edges <- list_edges(search$data)[c("from", "to")]
  edge_views <- stats::setNames(Map(c, edges$from, edges$to), name_edges(edges))
  rows <- lapply(edge_views, find_edge_rows, search$data)
  edge_data <- Map(function(view_names, rows) {
    subset_samples(select_views(search$data, view_names), rows)
  }, edge_views, rows)
  edges$sample_count <- unname(lengths(rows))
  ranks <- vapply(edge_data, count_possible_pairs, 0L)
  edges$omission <- unname(mapply(find_omission, edge_data, ranks))
  check_has_testable_edge(edges, call)
  is_tested <- is.na(edges$omission)
  tested_names <- names(rows)[is_tested]
  setups <- Map(function(data, rank, rows, edge_name) {
    with_edge_context(edge_name = edge_name, call = call, {
      plan <- restrict_plan_to_edge(search$plan, data, rank)
      plan$folds <- make_edge_folds(search, data, rows, call)
      search[c("data", "plan")] <- list(data, plan)
      if (!is.null(strata)) strata <- factor(strata[rows])
      setup <- make_test_setup(search, strata, settings, call)
      setup$edge_name <- edge_name
      setup$has_all_pairs <- plan$pair_count == rank
      setup
    })
  }, edge_data[is_tested], ranks[is_tested], rows[is_tested], tested_names)
  list(edges = edges, setups = setups)
}

# The indices of the rows that have both `view_names`. Under `within = TRUE`, a
# group that is left with one row has no variation.
find_edge_rows <- function(view_names, data) {
  rows <- which(find_present_rows(data, view_names))
  if (!data$settings$within) {
    return(rows)
  }
  groups <- data$groups[rows]
  rows[tabulate(groups)[groups] > 1]
}

# The rank of the cross-covariance of an edge's `data`, at most.
count_possible_pairs <- function(data) {
  ranks <- count_variables(data)
  if (has_outcome(data)) {
    ranks[["outcome"]] <- qr(centre_columns(data$outcome))$rank
  }
  min(ranks, count_rows(data) - 1L)
}

# Why an edge is not tested. No reason depends on how its views are related, so
# an omitted edge does not count in the adjustment.
omission_reasons <- c(
  few_rows = "its views share too few independent samples for 2 folds",
  constant_outcome = "the outcome is constant in the samples that it has",
  interrupted = "the run was interrupted"
)

# A name of `omission_reasons` for an edge's `data`, or NA if it can be tested.
# `rank` is from count_possible_pairs().
find_omission <- function(data, rank) {
  if (is.null(find_max_fold_count(2, tabulate(get_unit_indices(data))))) {
    "few_rows"
  } else if (rank == 0) {
    "constant_outcome"
  } else {
    NA_character_
  }
}

describe_omissions <- function(edges) {
  edges <- edges[!is.na(edges$omission), ]
  paste0(
    "The edge ", name_edges(edges), ", with ",
    vapply(edges$sample_count, format_count, "", "sample"), ", is not tested: ",
    omission_reasons[edges$omission], ".",
    recycle0 = TRUE
  )
}

check_has_testable_edge <- function(edges, call) {
  sentences <- describe_omissions(edges)
  bullets <- sprintf("{sentences[[%d]]}", seq_along(sentences))
  advice <- c(i = "A test needs 2 folds of {min_fold_size} rows that have both
                   views, and that vary in any outcome.")
  if (length(sentences) == nrow(edges)) {
    abort_ccalab("rows", c(
      "No edge of {.arg object} can be tested.",
      rlang::set_names(bullets, "x"), advice
    ), call)
  }
  if (length(sentences) > 0) warn_ccalab("rows", c(bullets, advice))
}

# `plan` with its candidates restricted to the views of an edge's `data`, and
# to at most `rank` pairs.
restrict_plan_to_edge <- function(plan, data, rank) {
  view_names <- unname(get_measured_view_names(data))
  plan$pair_count <- min(plan$pair_count, rank)
  plan$methods <- lapply(plan$methods, restrict_view_options, view_names)
  plan$grids <- lapply(plan$grids, function(grid) {
    penalties <- grid$penalties[, view_names, drop = FALSE]
    is_kept <- !duplicated(cbind(penalties, grid$pair_indices)) &
      grid$pair_indices %in% c(NA, seq_len(plan$pair_count))
    subset_grid(grid, is_kept, view_names)
  })
  plan
}

# The folds of `search` on an edge's `rows`, whose `data` they index. New folds
# replace them if one is left too small, or if there is an outcome. Folds that
# are stratified by it are balanced for the observed rows and not for permuted
# ones, also between two views that it depends on.
make_edge_folds <- function(search, data, rows, call) {
  folds <- search$plan$folds
  folds$held_out <- lapply(folds$held_out, function(held_out) {
    which(rows %in% held_out)
  })
  sizes <- lengths(folds$held_out)
  has_enough_rows <- min(sizes, length(rows) - sizes) >= min_fold_size
  if (has_enough_rows && !has_outcome(search$data)) {
    return(folds)
  }
  summary <- make_fold_summary(folds)
  fold_count <- find_max_fold_count(
    if (summary$fold_count > 1) summary$fold_count else default_fold_count,
    tabulate(get_unit_indices(data))
  )
  sample_unstratified_folds(fold_count, summary$repeat_count, data, call)
}

# Evaluates `code`, and adds `edge_name`, unless it is NULL, to any ccalab error
# or warning.
with_edge_context <- function(code, edge_name, call) {
  if (is.null(edge_name)) {
    return(code)
  }
  heading <- "On the edge {edge_name}:"
  get_classes <- function(condition) {
    grep("^ccalab", class(condition), value = TRUE)
  }
  withCallingHandlers(
    code,
    ccalab_error = function(error) {
      cli::cli_abort(
        heading,
        class = get_classes(error), parent = error, call = call
      )
    },
    ccalab_warning = function(warning) {
      cli::cli_warn(heading, class = get_classes(warning), parent = warning)
      invokeRestart("muffleWarning")
    }
  )
}
