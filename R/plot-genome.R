# Weights along the genome: a track for each pair and view of one fit, or for
# each of several fits.

plot_genome <- function(fits, pair_indices, positions, call) {
  view_names <- unname(get_measured_view_names(fits[[1]]$data))
  is_list <- length(fits) > 1
  tables <- if (is.null(positions)) {
    lapply(fits, read_fit_positions, call)
  } else {
    list(read_positions(positions, view_names, call))
  }
  weights <- do.call(rbind, unname(Map(
    locate_weights, fits, rlang::names2(fits), list(pair_indices), tables,
    list(call)
  )))
  if (all(is.na(weights$position))) {
    abort_no_matching_variable("positions", unique(weights$variable), call)
  }
  omissions <- format_missing_positions(weights)
  if (!is.null(omissions)) {
    inform_ccalab(
      "positions", "Omitted, with no value in {.arg positions}: {omissions}."
    )
  }
  weights <- weights[!is.na(weights$position), ]
  weights$track <- make_genome_tracks(weights, is_list, length(pair_indices))
  if (is_list) {
    groups <- interaction(weights[c("track", "view")], drop = TRUE)
    weights$weight <- weights$weight /
      stats::ave(abs(weights$weight), groups, FUN = max)
  }
  axis <- make_genome_axis(weights)
  weights$x <- weights$position + axis$offsets[weights$chromosome]
  plot_genome_tracks(weights, axis, is_list) +
    make_view_scale("colour", view_names) +
    ggplot2::labs(
      y = if (is_list) "Weight, relative to the view's largest" else "Weight",
      title = if (!is_list) format_fit_title(fits[[1]]),
      caption = if (!is.null(omissions)) {
        omissions <- shorten_view_names(omissions, view_names)
        wrap_text(paste0("Omitted, with no position: ", omissions, "."))
      }
    )
}

make_genome_tracks <- function(weights, is_list, pair_count) {
  labels <- if (is_list) {
    paste0(weights$fit, if (pair_count > 1) paste(", pair", weights$pair))
  } else {
    format_pair_and_view(weights)
  }
  rows <- order(as_factor_in_order(weights$fit), weights$pair, weights$view)
  factor(labels, unique(labels[rows]))
}

# The axis's `title`, and the `offsets` to add to each chromosome's positions.
# If any track has several chromosomes, they are concatenated, and `bands` has
# their extents.
make_genome_axis <- function(weights) {
  names <- unique(weights$chromosome)
  names <- names[order_naturally(names)]
  chromosomes <- factor(weights$chromosome, names)
  if (all(rowSums(table(weights$track, chromosomes) > 0) <= 1)) {
    return(list(
      offsets = stats::setNames(rep(0, length(names)), names),
      title = if (length(names) == 1) {
        paste("Position on chromosome", shorten_names(names))
      } else {
        "Position on each fit's chromosome"
      }
    ))
  }
  origins <- pmin(c(tapply(weights$position, chromosomes, min)), 0)
  sizes <- c(tapply(weights$position, chromosomes, max)) - origins
  padding <- if (any(sizes > 0)) 0.004 * sum(sizes) else 1
  ends <- cumsum(sizes + padding)
  starts <- ends - sizes - padding
  list(
    offsets = starts + padding / 2 - origins, title = "Chromosome",
    bands = data.frame(name = names, start = starts, end = ends)
  )
}

# The horizontal scale, with alternate chromosomes shaded.
make_genome_scale <- function(axis) {
  bands <- axis$bands
  if (is.null(bands)) {
    scale <- ggplot2::scale_x_continuous(labels = format_thousands)
    return(set_scale_title(axis$title, scale))
  }
  list(
    ggplot2::geom_rect(
      ggplot2::aes(xmin = .data$start, xmax = .data$end),
      bands[c(FALSE, TRUE), ],
      ymin = -Inf, ymax = Inf, fill = "grey94", inherit.aes = FALSE
    ),
    set_scale_title(axis$title, ggplot2::scale_x_continuous(
      breaks = (bands$start + bands$end) / 2,
      labels = shorten_names(bands$name, 12), limits = c(0, max(bands$end)),
      expand = c(0, 0), guide = ggplot2::guide_axis(check.overlap = TRUE)
    ))
  )
}

plot_genome_tracks <- function(weights, axis, is_list) {
  segments <- weights[which(weights$weight != 0), ]
  # The view with more segments is rendered first.
  segments <- segments[order(-tabulate(segments$view)[segments$view]), ]
  is_dense <- max(table(segments$track, segments$view), 0) > 500
  ggplot2::ggplot(segments, ggplot2::aes(.data$x, .data$weight)) +
    make_genome_scale(axis) +
    ggplot2::geom_hline(yintercept = 0, colour = "grey65", linewidth = 0.3) +
    ggplot2::geom_segment(
      ggplot2::aes(xend = .data$x, yend = 0, colour = .data$view),
      linewidth = if (is_dense) 0.2 else 0.6, alpha = 0.8, show.legend = is_list
    ) +
    ggplot2::expand_limits(x = range(weights$x)) +
    ggplot2::facet_grid(
      track ~ .,
      scales = if (is_list) "fixed" else "free_y", labeller = label_name_facets,
      drop = FALSE
    ) +
    ggplot2::scale_y_continuous(
      breaks = if (!is_list) function(limits) pretty(limits, 2),
      guide = ggplot2::guide_axis(check.overlap = TRUE)
    ) +
    theme_ccalab() +
    ggplot2::theme(
      panel.grid.major = ggplot2::element_blank(),
      panel.border = ggplot2::element_rect(
        colour = if (is_list) NA else "grey20"
      ),
      panel.spacing = ggplot2::unit(if (is_list) 0 else 3, "pt"),
      axis.text = ggplot2::element_text(size = 7),
      strip.text.y = ggplot2::element_text(angle = 0, hjust = 0, size = 9)
    )
}
