# Lays out a graph by stress majorisation, without random numbers. A row of
# `ends` has the indices of a link's two nodes.

# Returns a matrix with the columns `x` and `y`, along the principal axes.
lay_out_graph <- function(ends, node_count) {
  if (node_count == 0) {
    return(cbind(x = double(), y = double()))
  }
  distances <- compute_graph_distances(ends, node_count)
  points <- minimise_stress(make_initial_layout(distances), distances)
  points <- orient_columns(stats::prcomp(separate_nodes(points))$x)
  cbind(x = unname(points[, 1]), y = unname(points[, 2]))
}

# Shortest paths, by the Floyd-Warshall algorithm. A link's length grows with
# its nodes' degrees, which leaves room around a hub.
compute_graph_distances <- function(ends, node_count) {
  degrees <- tabulate(ends, node_count)
  distances <- matrix(Inf, node_count, node_count)
  distances[rbind(ends, ends[, 2:1])] <-
    sqrt(degrees[ends[, 1]] + degrees[ends[, 2]])
  diag(distances) <- 0
  for (node in seq_len(node_count)) {
    through_node <- outer(distances[, node], distances[node, ], "+")
    distances[] <- pmin.int(distances, through_node)
  }
  # A common distance between components packs them side by side.
  is_connected <- is.finite(distances)
  replace(distances, !is_connected, max(distances[is_connected]) + 2)
}

# Classical scaling. Nodes with the same neighbours would coincide, so each is
# offset at a multiple of the golden angle.
make_initial_layout <- function(distances) {
  node_count <- nrow(distances)
  points <- stats::cmdscale(distances, if (node_count > 2) 2 else 1)
  angles <- seq_len(node_count) * pi * (3 - sqrt(5))
  orient_columns(resize_columns(points, 2)) + cbind(cos(angles), sin(angles))
}

# An eigenvector's sign depends on the platform, so the first node fixes it.
orient_columns <- function(points) {
  sweep(points, 2, get_signs(points[1, ]), "*")
}

# Guttman transforms, each of which decreases the sum over pairs of nodes of
# (distance in `points` / distance in `distances` - 1)^2.
minimise_stress <- function(points, distances, iteration_count = 300) {
  # The constant makes the Laplacian invertible, and keeps the points centred.
  inverse <- solve(make_laplacian(1 / distances^2) + 1)
  for (iteration in seq_len(iteration_count)) {
    products <- distances * as.matrix(stats::dist(points))
    points <- inverse %*% (make_laplacian(1 / products) %*% points)
  }
  points
}

# Nodes with many common neighbours can overlap at the minimum stress. This
# repels those within `share` of the spacing of a uniform layout of equal width.
separate_nodes <- function(points, share = 0.5, iteration_count = 30) {
  min_distance <- share * max(stats::dist(points)) / sqrt(nrow(points))
  for (iteration in seq_len(iteration_count)) {
    overlaps <- pmax(min_distance / as.matrix(stats::dist(points)) - 1, 0)
    points <- points + make_laplacian(overlaps) %*% points / 4
  }
  points
}

# Infinite `weights`, from points at a distance of 0, count as 0.
make_laplacian <- function(weights) {
  weights[!is.finite(weights)] <- 0
  diag(rowSums(weights)) - weights
}
