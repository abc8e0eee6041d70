#' Plot a fit
#'
#' Plots a fit's samples, its variables, or the correlations between its views.
#' An optional argument that the `type` does not use is an error.
#'
#' @section Samples:
#' * `"variates"` plots each pair's two variates against each other, from
#'   [cca_variates()]. Each panel gives its [cca_correlations()]. With over two
#'   views or an outcome there is a panel for each edge and pair.
#' * `"samples"` plots one pair against another, from
#'   [augment()][augment.cca_fit], with a panel for each view. A single pair is
#'   plotted against `colour`. The panel `"mean"` averages the variates of the
#'   views that a sample has and that take part in the pair. New samples are
#'   drawn over the training samples, in the views that they have, and take
#'   `colour` and `shape` from the same columns of their own sample sheet.
#' * `"sample_heatmap"` shows [cca_values()] of the leading variables, under a
#'   bar for each column of `colour`. Its colour scale is clipped at 3 standard
#'   deviations.
#'
#' @section Variables:
#' * `"weights"` and `"loadings"` show each pair's largest, from
#'   [tidy()][tidy.cca_fit]. Loadings are on the variate of a variable's own
#'   view.
#' * `"genome"` shows [cca_weights()] at the variables' `positions`, and counts
#'   the variables that have none. [cca_list()] collects one fit per chromosome
#'   for the same plot.
#'
#' @section Between views:
#' * `"edges"` shows each edge's [cca_correlations()], in-sample and, for a
#'   tuned fit, held-out. The plot of [cca_assess()] has the nested ones.
#' * `"heatmap"` shows [cca_cross_correlations()] between the leading variables
#'   of two views in one pair, with their weights along its margins.
#' * `"network"` shows [cca_network()]: links between the leading variables of
#'   different views, with nodes sized by degree. A link is a partial
#'   correlation in a graphical fit, and otherwise the part of a correlation
#'   that the pairs reproduce.
#'
#' @section Heatmaps:
#' The leading variables are those with the largest absolute loadings, and those
#' with a non-zero weight come first. With `variable_test` they are the
#' significant ones with the largest loadings. Rows and columns are clustered by
#' Ward's method on Euclidean distances. In `"heatmap"`, a view with `positions`
#' is in genomic order instead, with lines between chromosomes, unless
#' `positions = FALSE`.
#'
#' @param object,x A fit, from [cca_fit()], [cca_best()] or [cca_extract()].
#' @param type A string: one of the types below.
#' @param pairs Whole numbers: the pairs to show. `NULL` shows up to 3, the
#'   first two for `"samples"`, the first for `"heatmap"`, and all for
#'   `"network"`.
#' @param top A whole number: the maximum number of variables to show for a view
#'   and pair, or of links. `NULL` selects up to 10 for bars, 20 for
#'   `"heatmap"`, about 36 in all for `"sample_heatmap"`, and 48 links.
#' @param colour For the plots of samples, a value for each sample, such as its
#'   diagnosis: the name of a column of the sample sheet, a vector, or a table
#'   that is matched as in [cca_data()]. `NULL` for the outcome, if any. For
#'   `"network"`, an annotation of the variables, as in [cca_biplot()].
#' @param held_out For `"variates"` and `"samples"`, `TRUE` or `FALSE`: show
#'   held-out variates? In-sample variates correlate with each other and with an
#'   outcome, even for noise. So if the penalty was tuned, `NULL` is `TRUE` for
#'   `"variates"`, and for `"samples"` of a fit with an outcome.
#' @param positions For `"genome"` and `"heatmap"`, a list named by view of data
#'   frames with the columns `variable`, `chromosome` and `position`, in the
#'   same units. Column names such as `chr` and `pos_kb` are accepted, and the
#'   variables may be in a first column of any name. A view may be omitted, and
#'   a single data frame applies to every view. `NULL` takes them from the fit's
#'   `variables`.
#' @param views Names of views: two for `"variates"` and `"heatmap"`, and any
#'   number for the other types. `"samples"` also takes `"mean"`. `NULL` shows
#'   every edge or view, and the heatmap of the edge with the pair's largest
#'   correlation, if possible between measured views.
#' @param variable_test The result of [cca_test_variables()]. Variables that are
#'   not significant are faded among bars, and omitted from heatmaps and
#'   networks.
#' @param threshold For `"network"`, a number from 0 to 1: omit links that are
#'   weaker than this.
#' @param shape For `"samples"`, a category for each sample, in the forms of
#'   `colour`. Categories beyond 10 are pooled.
#' @param ellipses For `"samples"`, `TRUE`, `FALSE` or a probability: draw the
#'   contour of a normal distribution that encloses this probability, for each
#'   category of `colour` with at least 4 training samples? `TRUE` is 0.95, and
#'   `NULL` is `TRUE` for up to 6 categories. They describe the samples' spread,
#'   and are not confidence regions.
#' @param labels For `"samples"`, which samples to label: their names, `TRUE`
#'   for all, or a whole number for that many outliers in each panel, by their
#'   Mahalanobis distance from their category's mean. A label that would overlap
#'   another is omitted.
#' @param new_x,new_samples For `"samples"`, new samples' views and sample
#'   sheet, as in [predict()][predict.cca_fit].
#' @param ... For `plot()`, arguments of `autoplot()`. For `"samples"`, the
#'   other arguments of [predict()][predict.cca_fit] that describe new samples.
#'   Otherwise must be empty.
#' @return A ggplot object. The heatmaps are patchworks, in which `+` changes
#'   the tiles and `&` all parts. `plot()` also prints it.
#' @seealso [cca_biplot()]
#' @export
#' @examples
#' fit <- cca_fit(
#'   nutrimouse[c("lipids", "genes")],
#'   method = "graphical", penalty = 0.2, samples = nutrimouse$samples
#' )
#' autoplot(fit, colour = "diet")
#' autoplot(fit, "samples", colour = "genotype", shape = "diet", labels = 2)
#' autoplot(fit, "sample_heatmap", colour = c("genotype", "diet"))
#' autoplot(fit, "heatmap")
#' \donttest{
#' autoplot(fit, "loadings", pairs = 1:2)
#' autoplot(fit, "network")
#'
#' views <- list(
#'   markers = mouse_liver$markers,
#'   transcripts = mouse_liver$transcripts[, 1:15]
#' )
#' liver <- cca_fit(views, method = "imbalanced", penalty = 0.2)
#' autoplot(liver, "genome", positions = list(markers = mouse_liver$positions))
#' }
autoplot.cca_fit <- function(object,
                             type = c(
                               "variates", "weights", "loadings", "heatmap",
                               "network", "genome", "samples",
                               "sample_heatmap", "edges"
                             ),
                             pairs = NULL, top = NULL, colour = NULL,
                             held_out = NULL, positions = NULL, views = NULL,
                             variable_test = NULL, threshold = NULL,
                             shape = NULL, ellipses = NULL, labels = NULL,
                             new_x = NULL, new_samples = NULL, ...) {
  object <- upgrade_result(object)
  call <- current_env()
  plot_functions <- list_fit_plots()
  type <- check_choice(type, names(plot_functions))
  accepted <- names(formals(plot_functions[[type]]))
  if (!"..." %in% accepted) check_dots_empty(...)
  optional <- setdiff(names(formals()), c("object", "type", "..."))
  arguments <- mget(optional)
  used <- intersect(accepted, optional)
  check_plot_arguments(arguments, used, type, call)
  rlang::exec(
    plot_functions[[type]], object, !!!arguments[used], ...,
    call = call
  )
}

#' @rdname autoplot.cca_fit
#' @export
plot.cca_fit <- function(x, ...) {
  print_autoplot(x, ...)
}

# The function for each `type`. It takes the fit, `call`, and those optional
# arguments of autoplot() that its formals name, and it validates them.
list_fit_plots <- function() {
  list(
    variates = plot_variates, weights = make_variable_plotter("weight"),
    loadings = make_variable_plotter("loading"), heatmap = plot_heatmap,
    network = plot_network, genome = plot_fit_genome, samples = plot_samples,
    sample_heatmap = plot_sample_heatmap, edges = plot_edges
  )
}

make_variable_plotter <- function(quantity) {
  function(fit, pairs, top, variable_test, call) {
    top <- top %||% choose_variable_count(length(fit$weights))
    plot_leading_variables(
      fit, quantity, check_plot_pairs(pairs, fit, call),
      check_count(top, call = call),
      check_variable_test(variable_test, fit$data, call)
    )
  }
}

plot_fit_genome <- function(fit, pairs, positions, call) {
  plot_genome(list(fit), check_plot_pairs(pairs, fit, call), positions, call)
}
