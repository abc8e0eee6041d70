#' Plot a biplot
#'
#' Shows the variables of every view at their correlations with the variates of
#' one view. Variables near the unit circle are well explained by those pairs.
#' Among them, those at a small angle are positively correlated, and those
#' opposite each other are negatively correlated. In a sparse fit, a variable
#' with a non-zero weight in any of the plotted pairs has a filled symbol, and
#' the others have small open ones.
#'
#' The variates are first made uncorrelated, so a point's squared distance from
#' the origin is the proportion of its variance that they explain. The
#' coordinates are `cca_loadings(fit, view, orthogonalise = TRUE)`. They are
#' in-sample: a biplot describes a fit, and does not show that its pairs are
#' significant.
#'
#' With `type = "weights"` the coordinates are [cca_weights()], scaled so that
#' each view's largest lies on the circle. Fits with nearly the same loadings
#' can have very different weights.
#'
#' One pair has no circle. Its plot has the loadings, from
#' `cca_loadings(fit, view)`, on one axis and the scaled weights on the other.
#' So it shows which variables define the pair, and which only correlate with
#' it. `type` is then the horizontal axis, to which `threshold` applies.
#'
#' @param fit A fit, from [cca_fit()], [cca_best()] or [cca_extract()]. A list
#'   of fits gives a panel for each, registered to the first. All panels show
#'   the same variables: those that reach the `threshold` in any. A population,
#'   such as [model_pairs()] returns, gives the biplot of its true pairs.
#' @param pairs Up to three whole numbers: the pairs for the axes. `NULL` for
#'   the first two, or the first if a fit has no other.
#' @param view A string: the name of the view whose variates to use. `NULL` for
#'   the first view that takes part in all of `pairs`.
#' @param threshold A number from 0 to 1: omit variables nearer the origin than
#'   this. 0 shows them all. `NULL` starts from 0.5 for loadings, which is a
#'   quarter of a variable's variance, or 0.25 for weights. It lowers that until
#'   each view shows 10 variables, raises it until none shows over 500, and then
#'   adds each view's 10 furthest variables, and its selected ones if a sparse
#'   fit has up to 100.
#' @param colour An annotation to colour the variables by, such as their pathway
#'   or chromosome: the name of a column of the fit's `variables`, a vector
#'   named by variable, a data frame of the variables' names and one more
#'   column, or a list of these named by view. In a list, a vector without
#'   names is in the order of its view's columns. Up to 25
#'   distinct whole numbers are treated as categories, and categories beyond 25
#'   are pooled. `NULL` colours by view.
#' @param interactive `TRUE` or `FALSE`: return a plotly widget, with names on
#'   hover? Three pairs always do.
#' @param type A string: `"loadings"` or `"weights"`.
#' @param labels The variables to label: a character vector of their names or of
#'   their `label` in the fit's `variables`, or a list of such vectors named by
#'   view. Every variable that matches is drawn and labelled, whatever the
#'   `threshold`.
#'
#'   Or a whole number: how many variables of each view to label in a static
#'   plot. They are the furthest from the origin, spread over the angles, with
#'   selected ones first. `NULL` labels up to 10, and fewer if the names are
#'   long or there are several panels. Of these, a label that would overlap
#'   another is omitted.
#' @param register A string: the `type` of [cca_register()] for a list of fits.
#' @param variable_test The result of [cca_test_variables()]. Variables that are
#'   not significant are faded, and get no label unless named in `labels`.
#' @param model The population that the fits' data were simulated from, to add
#'   a first panel of its true pairs. `NULL` for none.
#' @return A ggplot object, or a plotly widget, which needs the plotly package.
#'   [htmlwidgets::saveWidget()] saves one.
#' @references `r format_reference("biplot")`
#' @export
#' @examples
#' views <- nutrimouse[c("lipids", "genes")]
#' ridge <- cca_fit(views, method = "ridge", penalty = 0.1)
#' cca_biplot(ridge)
#'
#' sparse <- cca_fit(views, method = "sparse", penalty = 0.08)
#' cca_biplot(sparse, labels = c("CYP3A11", "PMDCI", "C22.6n.3"))
#' cca_biplot(sparse, pairs = 1)
#'
#' fats <- colnames(views$lipids)
#' family <- ifelse(grepl("n", fats), sub(".*n.", "omega-", fats), "saturated")
#' cca_biplot(list(ridge, sparse), colour = list(lipids = family))
#'
#' set.seed(1)
#' model <- model_pairs(correlations = c(0.9, 0.8), covariance = "toeplitz")
#' cca_biplot(model)
#' fit <- cca_fit(cca_simulate(model, 200), penalty = 0.1, pairs = 2)
#' cca_biplot(fit, model = model)
cca_biplot <- function(fit, pairs = NULL, view = NULL, threshold = NULL,
                       colour = NULL, interactive = FALSE,
                       type = c("loadings", "weights"), labels = NULL,
                       register = "orthogonal", model = NULL,
                       variable_test = NULL) {
  call <- current_env()
  check_required(fit)
  fits <- list_biplot_panels(fit, model, call)
  check_same_view_names(fits, "fit", call)
  view_names <- fits[[1]]$data$view_names
  pairs <- check_biplot_pairs(pairs, fits, call)
  view_name <- check_view(
    view %||% Find(nzchar, list_participating_views(fits[[1]], pairs)),
    view_names, "view"
  )
  type <- check_choice(type, c("loadings", "weights"))
  axes <- list(pair_indices = pairs, view_name = view_name, type = type)
  has_loadings <- "loadings" %in% list_axis_types(axes)
  if (has_loadings) {
    check_participation(fits[[1]], view_name, pairs, "view", call)
  }
  register <- check_choice(register, registrations)
  if (!is.null(threshold)) threshold <- check_proportion(threshold)
  labels <- check_biplot_labels(labels, view_names, call)
  interactive <- check_flag(interactive) || length(pairs) == 3
  if (interactive) {
    rlang::check_installed(
      "plotly", "for interactive biplots.",
      version = min_plotly_version
    )
  }

  # The axes are the variates of one view, so loadings are registered by it.
  if (has_loadings || !is_multi_view(fits[[1]]$data)) view <- view_name
  fits[-1] <- lapply(fits[-1], register_fit, fits[[1]], register, view, call)
  variable_test <- check_variable_test(
    variable_test, Find(Negate(is_true_pairs), fits)$data, call
  )
  biplot <- make_biplot_data(fits, axes, threshold, colour, labels, call)
  biplot$text <- describe_biplot(biplot, fits, variable_test)
  biplot$variables$is_faded <- find_faded_rows(biplot$variables, variable_test)
  if (interactive) make_biplot_widget(biplot) else plot_biplot(biplot, labels)
}

# A named list of the true pairs of any population, and then the fits.
list_biplot_panels <- function(fit, model, call) {
  list_true_pairs <- function(model, arg) {
    stats::setNames(list(as_true_pairs(model, arg, call)), true_pairs_label)
  }
  if (inherits(fit, "cca_model") && is.null(model)) {
    return(list_true_pairs(fit, "fit"))
  }
  if (!is_result_list(fit)) check_fit(fit, call = call)
  fits <- as_fits(fit, "fit", call)
  panels <- c(if (!is.null(model)) list_true_pairs(model, "model"), fits)
  stats::setNames(panels, make.unique(names(panels)))
}

check_biplot_pairs <- function(pairs, fits, call) {
  pair_counts <- vapply(fits, count_pairs, 0L)
  pairs <- check_pair_indices(
    pairs %||% seq_len(min(2, pair_counts)), max(pair_counts), 1:3,
    "up to three different whole numbers", call
  )
  if (max(pairs) > min(pair_counts)) {
    abort_ccalab(
      "argument", "{.arg pairs} includes {max(pairs)}, and
      {.val {names(which.min(pair_counts))}} has {min(pair_counts)} pair{?s}.",
      call
    )
  }
  pairs
}
