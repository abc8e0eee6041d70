# Hierarchical clustering of a heatmap's rows or columns, and its dendrogram.

# Clusters the rows of `values` by Ward's method. Returns their `order`, in
# which the child with the smaller mean of `scores` comes first at each merge,
# and the dendrogram's `segments`. A missing value counts as 0.
cluster_rows <- function(values, scores, call) {
  row_count <- nrow(values)
  if (row_count < 2) {
    return(list(order = seq_len(row_count), segments = NULL))
  }
  # The distances, and the copy that hclust() makes.
  check_memory(
    bytes_per_double * row_count^2, NULL, "Plot fewer variables or samples",
    call
  )
  values[is.na(values)] <- 0
  tree <- stats::hclust(stats::dist(values), "ward.D2")

  # Nodes 1 to `row_count` are the leaves, and the merges follow.
  children <- ifelse(tree$merge < 0, -tree$merge, row_count + tree$merge)
  merges <- seq_len(row_count - 1)
  sums <- c(replace(scores, is.na(scores), 0), numeric(row_count - 1))
  sizes <- rep(1, length(sums))
  for (merge in merges) {
    nodes <- children[merge, ]
    children[merge, ] <- nodes[order(sums[nodes] / sizes[nodes])]
    sums[row_count + merge] <- sum(sums[nodes])
    sizes[row_count + merge] <- sum(sizes[nodes])
  }
  positions <- rep(1, length(sums))
  for (merge in rev(merges)) {
    nodes <- children[merge, ]
    positions[nodes] <- positions[row_count + merge] + c(0, sizes[nodes[1]])
  }
  # A node's position so far is that of its first leaf.
  for (merge in merges) {
    positions[row_count + merge] <- mean(positions[children[merge, ]])
  }
  list(
    order = order(positions[seq_len(row_count)]),
    segments = make_dendrogram_segments(children, positions, tree$height)
  )
}

# For each merge, a stem from each child and the bar that joins them.
make_dendrogram_segments <- function(children, positions, merge_heights) {
  heights <- c(numeric(nrow(children) + 1), merge_heights)
  data.frame(
    position = positions[c(children, children[, 1])],
    height = c(heights[children], merge_heights),
    end_position = positions[c(children, children[, 2])],
    end_height = rep(merge_heights, 3)
  )
}

# A dendrogram of `leaf_count` leaves along `axis`, "x" or "y".
plot_dendrogram <- function(segments, leaf_count, axis) {
  mapping <- ggplot2::aes(
    .data$position, .data$height,
    xend = .data$end_position, yend = .data$end_height
  )
  axes <- c(axis, get_other_axis(axis))
  names(mapping) <- c(axes, paste0(axes, "end"))
  ggplot2::ggplot(segments, mapping) +
    ggplot2::geom_segment(
      colour = "grey30", linewidth = 0.25, lineend = "square"
    ) +
    make_unlabelled_axis(axis, leaf_count) +
    get_continuous_scale(axes[[2]])(expand = ggplot2::expansion(c(0, 0.03))) +
    ggplot2::theme_void()
}

get_other_axis <- function(axis) {
  if (axis == "x") "y" else "x"
}

get_continuous_scale <- function(axis) {
  if (axis == "x") ggplot2::scale_x_continuous else ggplot2::scale_y_continuous
}

# An axis of `tile_count` tiles, without a title or labels.
make_unlabelled_axis <- function(axis, tile_count) {
  make_tile_axis(
    get_continuous_scale(axis), NULL, seq_len(tile_count),
    max_label_count = 0
  )
}
