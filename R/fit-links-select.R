# Selects the nodes and links of a network, by the rules in ?cca_links. A node
# is a variable's index, and `links` is a table as from list_links().

# The limit bounds the layout, whose time is cubic in the number of nodes.
count_linked_nodes <- function(link_count, max_node_count = 500) {
  min(max(2, ceiling(3 * link_count / 4)), max_node_count)
}

# Up to `count` rows of `scores`, which has a column per pair and 0 for a node
# that cannot be selected. `views` has each node's view.
select_leading_nodes <- function(scores, views, count) {
  rank_within_views <- function(values) {
    stats::ave(values, views, FUN = function(values) order(order(values)))
  }
  # The step at which a view that takes its pairs in turn reaches each node.
  ranks <- Reduce(pmin, lapply(seq_len(ncol(scores)), function(pair) {
    steps <- rank_within_views(-scores[, pair]) * ncol(scores) + pair
    ifelse(scores[, pair] > 0, steps, Inf)
  }))
  nodes <- order(rank_within_views(ranks))
  utils::head(nodes[is.finite(ranks[nodes])], count)
}

# At most `link_count` of `links`, in the same order.
select_links <- function(links, views, link_count) {
  nodes <- select_linked_nodes(links, views, count_linked_nodes(link_count))
  links <- links[links$from %in% nodes & links$to %in% nodes, ]
  is_spanning <-
    find_spanning_links(match(links$from, nodes), match(links$to, nodes))
  ranks <- stats::ave(
    seq_along(is_spanning), views[links$from], views[links$to], FUN = seq_along
  )
  selected <- utils::head(order(!is_spanning, ranks), link_count)
  take_frame_rows(links, sort(selected))
}

# Grows a set of up to `count` nodes, each time from the view with the fewest
# among those that are linked to the set. A link's gain is weighted by the total
# strength of its selected end, which favours the neighbours of hubs.
select_linked_nodes <- function(links, views, count) {
  nodes <- union(links$from, links$to)
  if (length(nodes) <= count) {
    return(nodes)
  }
  strengths <- Matrix::sparseMatrix(
    match(c(links$from, links$to), nodes),
    match(c(links$to, links$from), nodes),
    x = rep(abs(links$strength), 2)
  )
  totals <- Matrix::colSums(strengths)
  views <- factor(views[nodes])
  is_selected <- logical(length(nodes))
  gains <- numeric(length(nodes))
  for (step in seq_len(count)) {
    view_sizes <- tabulate(views[is_selected], nlevels(views))[views]
    index <- order(is_selected, gains == 0, view_sizes, -gains, -totals)[1]
    is_selected[index] <- TRUE
    gains <- pmax(gains, strengths[, index] * totals[index])
  }
  nodes[is_selected]
}

# Kruskal's algorithm: whether each link joins two components of those before.
find_spanning_links <- function(from, to) {
  components <- seq_len(max(0, from, to))
  is_spanning <- logical(length(from))
  for (index in seq_along(from)) {
    ends <- components[c(from[index], to[index])]
    is_spanning[index] <- ends[1] != ends[2]
    if (is_spanning[index]) components[components == ends[2]] <- ends[1]
  }
  is_spanning
}
