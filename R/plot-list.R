#' Plot several results together
#'
#' Tests are shown by their adjusted p-values, and overlaps in adjacent panels.
#' Fits with `type = "genome"` get a track each, which suits one fit per
#' chromosome. Any other list gives a patchwork of the elements' own plots.
#'
#' @param object,x The result of [cca_list()] or [cca_extract()].
#' @param type A string: the type of each element's plot. `NULL` for its
#'   default.
#' @param ... Other arguments of the elements' `autoplot()`. For `"genome"` they
#'   are `positions` and `pairs`, which defaults to 1.
#' @return A ggplot object, or a patchwork of them. `plot()` also prints it.
#' @seealso [cca_biplot()] for registered biplots of a list of fits.
#' @export
#' @examples
#' positions <- mouse_liver$positions
#' markers <- split(positions$variable, positions$chromosome)[1:4]
#' fits <- cca_list(lapply(markers, function(names) {
#'   views <- list(
#'     markers = mouse_liver$markers[, names],
#'     transcripts = mouse_liver$transcripts
#'   )
#'   cca_fit(views, method = "sparse_pls", penalty = 0.5, pairs = 1)
#' }))
#' autoplot(fits, "genome", positions = list(markers = positions))
autoplot.cca_list <- function(object, type = NULL, ...) {
  object <- upgrade_result(object)
  call <- current_env()
  object <- as_result_list(object, result_classes, "results", call, "object")
  if (identical(type, "genome")) {
    check_dots_names(..., allowed = c("pairs", "positions"))
    return(plot_genome_list(as_fits(object, "object", call), ..., call = call))
  }
  arguments <- c(if (!is.null(type)) list(type = type), list(...))
  if (length(arguments) == 0 && has_only_class(object, "cca_test")) {
    rows <- make_test_list_data(object)
    return(plot_test_list(rows, are_jointly_adjusted(object)))
  }
  if (length(arguments) == 0 && are_comparable_overlaps(object)) {
    return(plot_overlaps(object))
  }
  plots <- Map(function(result, name) {
    plot <- with_element_context(
      rlang::exec(autoplot, result, !!!arguments), name, call
    )
    add_title(plot, shorten_names(name))
  }, object, names(object))
  patchwork::wrap_plots(unname(plots), ncol = if (length(plots) <= 3) 1)
}

#' @rdname autoplot.cca_list
#' @export
plot.cca_list <- function(x, ...) {
  print_autoplot(x, ...)
}

plot_genome_list <- function(fits, pairs = NULL, positions = NULL, call) {
  check_same_view_names(fits, "object", call)
  max_pair_count <- max(vapply(fits, count_pairs, 0L))
  pairs <- check_pair_indices(pairs %||% 1, max_pair_count, call = call)
  plot_genome(fits, pairs, positions, call)
}

# A nested patchwork loses its title and caption unless it is wrapped.
add_title <- function(plot, title) {
  if (!inherits(plot, "patchwork")) {
    return(plot + ggplot2::labs(title = title))
  }
  patchwork::wrap_elements(plot + patchwork::plot_annotation(title = title))
}
