# The graph of cca_network(), with nodes sized by their degree.

plot_network <- function(fit, pairs, top, views, colour, threshold,
                         variable_test, call) {
  network <-
    make_network(fit, pairs, top, views, threshold, variable_test, call)
  nodes <- network$nodes
  plot <- ggplot2::ggplot(nodes, ggplot2::aes(.data$x, .data$y)) +
    ggplot2::labs(
      title = format_fit_title(fit),
      caption = paste0(
        wrap_text(describe_network(network, pairs, threshold, variable_test)),
        "\nLinks are in-sample, and occur even for unrelated views."
      )
    ) +
    theme_network()
  if (nrow(nodes) == 0) {
    return(plot + ggplot2::annotate("text", 0, 0, label = "No links"))
  }
  plot + make_link_layers(network, fit) +
    geom_names(ggplot2::aes(
      label = shorten_names(.data$label, 28), priority = .data$degree,
      clearance = 0.05 * sqrt((.data$degree - 1) / max(8, .data$degree))
    )) +
    make_node_layers(nodes, fit, colour, call) +
    ggplot2::scale_x_continuous(expand = ggplot2::expansion(0.14, 0.1)) +
    ggplot2::scale_y_continuous(expand = ggplot2::expansion(0.07, 0.1))
}

# The nodes use the colour scale, so a link's sign has the linetype's legend.
make_link_layers <- function(network, fit) {
  # The strongest link is rendered last.
  links <- network$links[rev(seq_len(nrow(network$links))), ]
  get_ends <- function(ids) network$nodes[match(ids, network$nodes$id), ]
  strengths <- links[[get_strength_name(fit)]]
  segments <- data.frame(
    get_ends(links$source)[c("x", "y")],
    end = get_ends(links$target)[c("x", "y")], strength = abs(strengths),
    sign = ifelse(strengths > 0, "Positive", "Negative")
  )
  is_partial <- has_precision_matrix(fit$method)
  # Fitted correlations have a fixed scale, on which those of noise are faint.
  max_strength <- max(segments$strength, if (!is_partial) 1)
  list(
    ggplot2::geom_segment(
      ggplot2::aes(
        xend = .data$end.x, yend = .data$end.y, linetype = .data$sign,
        linewidth = .data$strength
      ),
      segments,
      colour = unname(sign_colours[segments$sign]),
      alpha = 0.3 + 0.4 * segments$strength / max_strength
    ),
    ggplot2::scale_linetype_manual(
      NULL,
      values = c(Negative = "solid", Positive = "solid"),
      limits = names(sign_colours),
      guide = ggplot2::guide_legend(order = 5, override.aes = list(
        colour = unname(sign_colours), linewidth = 1.2, alpha = 0.6
      ))
    ),
    ggplot2::labs(
      linewidth =
        if (is_partial) "Partial\ncorrelation" else "Fitted\ncorrelation"
    ),
    ggplot2::scale_linewidth(
      range = c(0.25, 1.6), limits = c(0, max_strength),
      breaks = function(limits) pretty(limits, 3)[-1],
      guide = ggplot2::guide_legend(
        order = 4, override.aes = list(colour = "grey20", alpha = 0.6)
      )
    )
  )
}

make_node_layers <- function(nodes, fit, colour, call) {
  view_names <- fit$data$view_names
  breaks <- intersect(view_names, nodes$view)
  nodes$view <- factor(nodes$view, view_names)
  annotation <- if (!is.null(colour)) {
    variables <- list_fit_variables(fit)
    annotate_variables(
      colour, fit$data, lapply(fit$weights, rownames),
      match(nodes$id, variables$id), call
    )
  }
  nodes$colour <- annotation$values %||% nodes$view
  list(
    ggplot2::geom_point(
      ggplot2::aes(
        colour = .data$colour, shape = .data$view, size = .data$degree
      ),
      nodes
    ),
    if (is.null(annotation)) {
      make_view_scale(
        "colour", view_names,
        breaks = breaks, guide = ggplot2::guide_legend(order = 1)
      )
    } else {
      list(
        make_annotation_scale(annotation),
        if (is.factor(annotation$values)) {
          ggplot2::guides(colour = make_node_legend(2))
        }
      )
    },
    make_view_scale(
      "shape", view_names, rep_len(c(16, 17, 15, 18), length(view_names)),
      breaks = breaks, guide = make_node_legend(1)
    ),
    set_scale_title("Degree", ggplot2::scale_size(
      range = c(2, 6), limits = c(1, max(8, nodes$degree)),
      breaks = unique(round(seq(1, max(nodes$degree), length.out = 3))),
      guide = ggplot2::guide_legend(
        order = 3, override.aes = list(colour = "grey55")
      )
    ))
  )
}

make_node_legend <- function(order) {
  ggplot2::guide_legend(order = order, override.aes = list(size = 3))
}

describe_network <- function(network, pairs, threshold, variable_test) {
  adjective <- if (is.null(variable_test)) "leading" else "significant"
  paste0(
    format_count(nrow(network$links), "link"),
    if (!is.null(threshold)) paste(" of strength at least", threshold),
    " among ", format_count(nrow(network$nodes), paste(adjective, "variable")),
    if (!is.null(pairs)) {
      paste0(" of pair", if (length(pairs) > 1) "s", " ", format_list(pairs))
    },
    "."
  )
}

theme_network <- function() {
  theme_tiles() +
    ggplot2::theme(
      panel.border = ggplot2::element_blank(),
      axis.title = ggplot2::element_blank(),
      axis.text.x = ggplot2::element_blank(),
      axis.text.y = ggplot2::element_blank(),
      legend.position = "right", legend.margin = ggplot2::margin(),
      legend.title = ggplot2::element_text(size = 9),
      legend.text = ggplot2::element_text(size = 8),
      legend.key.height = grid::unit(0.8, "lines"),
      legend.spacing.y = grid::unit(4, "pt")
    )
}
