# Labels for points, laid out at rendering time, when the panel's size is known.
# Force-directed layout leaves overlaps in a dense cluster, and is as slow as
# rendering 20,000 points. This layout is greedy: each label takes its best
# unoccupied box, and is omitted if there is none.

# The layer has every point, so that labels can avoid them. Those with a `label`
# are laid out in decreasing order of `priority`, and keep an extra `clearance`
# around their points, in inches. A label whose priority is Inf is never
# omitted: it may be further away, or as a last resort overlap another.
geom_names <- function(mapping) {
  geom <- ggplot2::ggproto("GeomNames", ggplot2::Geom,
    required_aes = c("x", "y"),
    default_aes = ggplot2::aes(
      label = NA, priority = 0, label_colour = "grey15", clearance = 0
    ),
    draw_panel = function(data, panel_params, coord) {
      grid::gTree(
        points = coord$transform(data, panel_params), cl = "ccalab_names"
      )
    }
  )
  ggplot2::layer(
    geom, "identity",
    mapping = mapping, position = "identity", show.legend = FALSE,
    params = list(na.rm = FALSE)
  )
}

#' @importFrom grid makeContent
#' @method makeContent ccalab_names
#' @export
makeContent.ccalab_names <- function(x) {
  as_inches <- function(width) grid::convertWidth(width, "in", valueOnly = TRUE)
  font <- grid::gpar(fontsize = 8)
  panel_size <- c(
    as_inches(grid::unit(1, "npc")),
    grid::convertHeight(grid::unit(1, "npc"), "in", valueOnly = TRUE)
  )
  points <- cbind(x$points$x * panel_size[1], x$points$y * panel_size[2])
  indices <- which(!is.na(x$points$label))
  indices <- indices[order(-x$points$priority[indices])]
  widths <- vapply(x$points$label[indices], function(label) {
    as_inches(grid::grobWidth(grid::textGrob(label, gp = font)))
  }, 0)
  half_sizes <- compute_half_sizes(x$points$label[indices], widths)
  boxes <- lay_out_labels(
    points, indices, half_sizes, panel_size, x$points$clearance[indices],
    is_required = x$points$priority[indices] == Inf
  )
  has_box <- !is.na(boxes[, 1])
  if (!any(has_box)) {
    return(x)
  }
  indices <- indices[has_box]
  grid::setChildren(x, make_label_grobs(
    boxes[has_box, , drop = FALSE], points[indices, , drop = FALSE],
    x$points$label[indices], x$points$label_colour[indices], font
  ))
}

# Half the width and height of each label's box, from its text's width. Both are
# in inches.
compute_half_sizes <- function(labels, widths) {
  line_counts <- lengths(strsplit(as.character(labels), "\n", fixed = TRUE))
  cbind(widths + 0.04, 0.13 * line_counts) / 2
}

# A row of `boxes` has the centre, half width and half height, in inches.
make_label_grobs <- function(boxes, points, labels, colours, font) {
  centres <- boxes[, 1:2, drop = FALSE]
  half_sizes <- boxes[, 3:4, drop = FALSE]
  nearest <- pmin(pmax(points, centres - half_sizes), centres + half_sizes)
  grid::gList(
    grid::segmentsGrob(
      points[, 1], points[, 2], nearest[, 1], nearest[, 2], "in",
      gp = grid::gpar(col = colours, lwd = 0.6)
    ),
    grid::rectGrob(
      centres[, 1], centres[, 2], 2 * half_sizes[, 1], 2 * half_sizes[, 2],
      default.units = "in", gp = grid::gpar(col = NA, fill = "#FFFFFFC0")
    ),
    grid::textGrob(
      labels, centres[, 1], centres[, 2],
      default.units = "in",
      gp = grid::gpar(col = colours, fontsize = font$fontsize, lineheight = 1)
    )
  )
}

# A box, or NA, for each of the `points` at `indices`. Among 24 angles and 15
# distances, it minimises distance + 0.15 log(1 + the points that it covers). A
# box is within 1.25 inches and overlaps no other, unless it is required.
lay_out_labels <- function(points, indices, half_sizes, panel_size,
                           clearances = numeric(length(indices)),
                           is_required = logical(length(indices))) {
  count_points <- make_point_counter(points, panel_size)
  occupied <- cbind(
    points[indices, , drop = FALSE], 0.03 + clearances, 0.03 + clearances
  )
  boxes <- matrix(NA_real_, length(indices), 4)
  angles <- rep(seq_len(24) * pi / 12, 15)
  distances <- c(0.06, 0.11, 0.18, 0.26, 0.36, 0.5, 0.7, 0.95, 1.25)
  distances <- rep(c(distances, seq(1.5, 3, by = 0.3)), each = 24)
  unit_vectors <- cbind(cos(angles), sin(angles))
  # The distance is to the box's edge or corner, not to its centre.
  anchors <- pmax(pmin(1.5 * unit_vectors, 1), -1)
  for (i in seq_along(indices)) {
    extents <- matrix(half_sizes[i, ], length(distances), 2, byrow = TRUE)
    offsets <- (distances + clearances[i]) * unit_vectors + anchors * extents
    centres <- t(points[indices[i], ] + t(offsets))
    lower <- centres - extents
    upper <- centres + extents
    is_inside <- colSums(t(lower) < 0 | t(upper) > panel_size) == 0
    is_overlapping <- overlaps_any_box(cbind(centres, extents), occupied)
    is_feasible <- is_inside & !is_overlapping & distances <= 1.25
    costs <- distances + 0.15 * log1p(count_points(lower, upper))
    best <- order(!is_inside, is_overlapping, !is_feasible, costs)[1]
    if (is_feasible[best] || is_required[i]) {
      boxes[i, ] <- c(centres[best, ], half_sizes[i, ])
      occupied <- rbind(occupied, boxes[i, ])
    }
  }
  boxes
}

overlaps_any_box <- function(boxes, others) {
  overlaps_on_axis <- function(axis_index) {
    abs(outer(boxes[, axis_index], others[, axis_index], "-")) <
      outer(boxes[, axis_index + 2], others[, axis_index + 2], "+")
  }
  rowSums(overlaps_on_axis(1) & overlaps_on_axis(2)) > 0
}

# Returns a function that counts the points between rows of `lower` and `upper`
# corners, from a summed-area table with `bin_count` bins per axis.
make_point_counter <- function(points, panel_size, bin_count = 120) {
  get_bins <- function(points) {
    pmin(pmax(ceiling(t(t(points) / panel_size) * bin_count), 1), bin_count)
  }
  bin_indices <- get_bins(points) %*% c(1, bin_count) - bin_count
  counts <- matrix(tabulate(bin_indices, bin_count^2), bin_count)
  sums <- rbind(0, cbind(0, t(apply(apply(counts, 2, cumsum), 1, cumsum))))
  function(lower, upper) {
    lower <- get_bins(lower)
    upper <- get_bins(upper) + 1
    sums[upper] + sums[lower] - sums[cbind(lower[, 1], upper[, 2])] -
      sums[cbind(upper[, 1], lower[, 2])]
  }
}
