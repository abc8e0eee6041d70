#' Links between the views' variables
#'
#' A link joins two variables of different views. `cca_links()` lists a fit's
#' links. `cca_network()` gives them as the graph that
#' [`autoplot(fit, "network")`][autoplot.cca_fit] plots, in a form that igraph
#' and Cytoscape read.
#'
#' @section Strength:
#' * In a [graphical][method_graphical] fit it is the `partial_correlation`: the
#'   correlation given all the other variables of all views.
#' * In any other it is the `fitted_correlation`, which is the part of their
#'   correlation that the `pairs` reproduce. Each standardised variable is
#'   regressed on its own view's variates, and this is the covariance of the two
#'   fitted values. For one pair it is the product of the two loadings and the
#'   pair's correlation. It need not be a direct association, since a variable
#'   with a large loading is linked to every other that has one.
#'
#' Both are in-sample, and are not zero for unrelated views. Use [cca_test()] to
#' choose `pairs`, and `variable_test` to keep only significant variables.
#'
#' @section Which links:
#' The strongest links alone are often disjoint, or all from the first pair. So
#' the variables are chosen first: three for every four of the `top` links, and
#' at most 500. The views add one each, in rotation.
#'
#' * In a graphical fit, a variable's *total* is the sum of all its links'
#'   absolute strengths. The variable with the largest comes first. A view then
#'   adds a neighbour of a chosen variable, with the largest product of that
#'   one's total and their link's strength. If no view has a neighbour left, a
#'   new component starts.
#' * In any other, a view takes its pairs in turn, and adds the variable with
#'   the largest loading among those with a weight in the pair.
#'
#' The links are a maximum spanning forest of these variables, and then the
#' strongest of the rest, from each two views in turn. So each chosen variable
#' has its strongest link to another, and a hub is the strongest partner of
#' many. A weak link may be all that connects two clusters, and `threshold`
#' removes it.
#'
#' @inheritParams cca_cross_correlations
#' @param pairs Whole numbers: the pairs to use. `NULL` uses all, and is
#'   required for a graphical fit, whose links do not depend on its pairs.
#' @param top A whole number: the maximum number of links. `NULL` selects 48,
#'   except that `cca_links()` then lists every link of a graphical fit.
#' @param views The names of two or more views, of which one may be `"outcome"`.
#'   `NULL` for all.
#' @param threshold A number from 0 to 1: the least absolute strength of a link.
#'   `NULL` for 0.
#' @param variable_test The result of [cca_test_variables()], to link only the
#'   significant variables and any outcome. `NULL` for all variables.
#' @return `cca_links()` gives a data frame with a row per link, the strongest
#'   first. For two views it has a column of variables for each, named after it.
#'   With more views or an outcome it has the views `from` and `to`,
#'   `from_variable` and `to_variable`. The last column is `partial_correlation`
#'   or `fitted_correlation`. Each class of an outcome is a variable.
#'
#'   `cca_network()` gives a list of two data frames:
#'
#' * `links` has the `source` and `target` nodes, and the same last column.
#' * `nodes` has an `id` such as `"genes:CYP3A11"`, the `view`, `variable` and
#'   `label`, the `degree` among these links, and the coordinates `x` and `y`.
#'   The layout uses stress majorisation, and no random numbers.
#' @export
#' @examples
#' views <- nutrimouse[c("lipids", "genes")]
#' head(cca_links(cca_fit(views, method = "graphical", penalty = 0.3)))
#'
#' fit <- cca_fit(views, method = "ridge", penalty = 0.3)
#' network <- cca_network(fit, pairs = 1:2, threshold = 0.5)
#' head(network$nodes)
#' # For igraph: graph_from_data_frame(network$links, FALSE, network$nodes)
#' # For Cytoscape: write.csv() each table, with row.names = FALSE
cca_links <- function(fit, pairs = NULL, top = NULL, views = NULL,
                      threshold = NULL, variable_test = NULL) {
  fit <- check_fit(fit)
  if (!has_precision_matrix(fit$method)) top <- top %||% default_link_count
  links <-
    list_links(fit, pairs, top, views, threshold, variable_test, current_env())
  variables <- list_fit_variables(fit)
  table <- data.frame(
    from = variables$view[links$from], to = variables$view[links$to],
    from_variable = variables$variable[links$from],
    to_variable = variables$variable[links$to]
  )
  if (!is_multi_view(fit$data)) {
    table <- stats::setNames(table[-(1:2)], fit$data$view_names)
  }
  table[[get_strength_name(fit)]] <- links$strength
  table
}

#' @rdname cca_links
#' @export
cca_network <- function(fit, pairs = NULL, top = NULL, views = NULL,
                        threshold = NULL, variable_test = NULL) {
  fit <- check_fit(fit)
  make_network(fit, pairs, top, views, threshold, variable_test, current_env())
}

default_link_count <- 48

make_network <- function(fit, pairs, top, views, threshold, variable_test,
                         call) {
  top <- top %||% default_link_count
  links <- list_links(fit, pairs, top, views, threshold, variable_test, call)
  indices <- sort(union(links$from, links$to))
  ends <- cbind(match(links$from, indices), match(links$to, indices))
  nodes <- take_frame_rows(list_fit_variables(fit), indices)
  ids <- nodes$id
  table <- data.frame(source = ids[ends[, 1]], target = ids[ends[, 2]])
  table[[get_strength_name(fit)]] <- links$strength
  list(links = table, nodes = data.frame(
    nodes,
    label = get_variable_labels(fit$data, nodes$view, nodes$variable),
    degree = tabulate(ends, length(ids)), lay_out_graph(ends, length(ids))
  ))
}

get_strength_name <- function(fit) {
  is_partial <- has_precision_matrix(fit$method)
  if (is_partial) "partial_correlation" else "fitted_correlation"
}

# The `id`, `view` and `variable` of each row of the views' stacked weights.
list_fit_variables <- function(fit) {
  view <- rep(unname(fit$data$view_names), count_variables(fit$data))
  variable <- unlist(lapply(fit$weights, rownames), use.names = FALSE)
  data.frame(id = make.unique(paste0(view, ":", variable)), view, variable)
}

# Checks the arguments of cca_links(). Returns the links in decreasing order of
# absolute `strength`, with `from` and `to` as rows of list_fit_variables(). A
# NULL `top` keeps every link, and needs a graphical fit.
list_links <- function(fit, pairs, top, views, threshold, variable_test, call) {
  if (!is.null(top)) top <- check_count(top, call = call)
  threshold <- check_proportion(threshold %||% 0, "threshold", call)
  views <- check_linked_views(views, fit$data$view_names, call)
  variables <- list_fit_variables(fit)
  is_eligible <- variables$view %in% views & !find_faded_rows(
    variables, check_variable_test(variable_test, fit$data, call)
  )
  links <- if (has_precision_matrix(fit$method)) {
    if (!is.null(pairs)) {
      abort_argument(pairs, "pairs", "`NULL` for a graphical fit", call)
    }
    list_partial_correlations(fit, call)
  } else {
    pair_count <- count_pairs(fit)
    pairs <- pairs %||% seq_len(pair_count)
    pairs <- check_pair_indices(pairs, pair_count, call = call)
    list_fitted_correlations(fit, pairs, is_eligible, count_linked_nodes(top))
  }
  kept <- which(
    variables$view[links$from] != variables$view[links$to] &
      is_eligible[links$from] & is_eligible[links$to] &
      links$strength != 0 & abs(links$strength) >= threshold
  )
  links <- take_frame_rows(links, kept[order(-abs(links$strength[kept]))])
  if (is.null(top)) links else select_links(links, variables$view, top)
}

check_linked_views <- function(views, view_names, call) {
  views <- views %||% view_names
  if (!is.character(views) || length(views) < 2 || anyDuplicated(views) ||
    !all(views %in% view_names)) {
    expected <- cli::format_inline("two or more of {.val {unname(view_names)}}")
    abort_argument(views, "views", expected, call)
  }
  views
}

list_partial_correlations <- function(fit, call) {
  entries <- get_precision_entries(fit, call)
  is_diagonal <- entries$i == entries$j
  scales <- numeric(sum(count_variables(fit$data)))
  scales[entries$i[is_diagonal]] <- sqrt(entries$x[is_diagonal])
  data.frame(
    from = pmin(entries$i, entries$j), to = pmax(entries$i, entries$j),
    strength = -entries$x / (scales[entries$i] * scales[entries$j])
  )
}

# The fitted correlations among the `count` leading variables that are eligible.
# If a view's variates have the orthonormal basis B and the loadings L on it,
# those between two views are L1 cor(B1, B2) L2'.
list_fitted_correlations <- function(fit, pairs, is_eligible, count) {
  variates <- lapply(cca_variates(fit), take_columns, pairs)
  bases <- lapply(variates, orthogonalise_columns)
  loadings <- do.call(rbind, Map(function(view_name, variates, basis) {
    correlate_view(fit, view_name, cbind(variates, basis))
  }, names(variates), variates, bases))
  view_indices <- rep(seq_along(variates), count_variables(fit$data))
  has_weight <- take_columns(do.call(rbind, fit$weights), pairs) != 0
  scores <- abs(take_columns(loadings, seq_along(pairs))) * has_weight
  indices <- select_leading_nodes(scores * is_eligible, view_indices, count)
  loadings <- loadings[indices, -seq_along(pairs), drop = FALSE]
  view_pairs <- utils::combn(length(bases), 2, simplify = FALSE)
  do.call(rbind, lapply(view_pairs, function(ends) {
    from <- which(view_indices[indices] == ends[1])
    to <- which(view_indices[indices] == ends[2])
    strengths <- take_rows(loadings, from) %*%
      correlate_columns(bases[[ends[1]]], bases[[ends[2]]]) %*%
      t(take_rows(loadings, to))
    data.frame(
      from = indices[from[row(strengths)]], to = indices[to[col(strengths)]],
      strength = c(strengths)
    )
  }))
}
