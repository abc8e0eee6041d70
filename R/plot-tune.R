#' Plot a tuning
#'
#' @section Trajectories:
#' These show each method's held-out signal at each penalty, and its instability
#' across folds, for the first 1, 3 and 5 pairs where there are that many, and
#' for all. Bars are one standard error. A vertical line marks each method's
#' best penalty, or each pair's in a per-pair search. Prefer a penalty whose
#' signal is near the maximum and whose instability is low.
#'
#' Candidates are evenly spaced in the order of their penalties, so that the
#' axis can include 0 and 1, and round ticks are interpolated between them. A
#' grid that crosses two views' penalties is shown as heatmaps, with the best
#' candidate outlined. One that crosses more, or a per-view search, has a curve
#' for each view through the best candidate at each of its penalties, for all
#' pairs. The numbers come from [tidy()][tidy.cca_tune], and the oracle's from
#' [cca_oracle()].
#'
#' With an outcome of classes, the default criterion is the log loss, for which
#' lower is better.
#'
#' @section Decay:
#' This shows each pair's held-out correlation in each fold, at each method's
#' best penalty. A sharp decrease suggests how many pairs to keep, and
#' [cca_test()] tests how many are significant. The numbers are the `folds` of
#' [summary()][summary.cca_tune].
#'
#' @param object,x The result of [cca_tune()].
#' @param type A string: `"trajectory"` or `"decay"`.
#' @param criterion A string: the held-out one of the [cca_criteria] that
#'   selects the best penalty, and that a trajectory shows. `NULL` is as in
#'   [cca_best()].
#' @param instability A string: the instability of the [cca_criteria] that a
#'   trajectory shows.
#' @param view A string: the name of the view whose instability to show. `NULL`
#'   for the first view.
#' @param model The population that the data were simulated from, such as
#'   [model_pairs()] returns, to add the oracle's trajectories. `NULL` for none.
#' @param ... For `plot()`, arguments of `autoplot()`. Otherwise must be empty.
#' @return A ggplot object, or with heatmaps a patchwork of them. `plot()` also
#'   prints it.
#' @export
#' @examples
#' set.seed(1)
#' views <- nutrimouse[c("lipids", "genes")]
#' tuned <- cca_tune(views, method = "ridge", pairs = 5)
#' autoplot(tuned)
#' autoplot(tuned, "decay")
#'
#' model <- model_pairs()
#' tuned <- cca_tune(cca_simulate(model, 100), method = "sparse_pls", pairs = 1)
#' autoplot(tuned, model = model)
autoplot.cca_tune <- function(object, type = c("trajectory", "decay"),
                              criterion = NULL,
                              instability = "variate_subspace", view = NULL,
                              model = NULL, ...) {
  object <- upgrade_result(object)
  call <- current_env()
  check_dots_empty(...)
  criterion <- criterion %||% get_default_criterion(object$data)
  type <- check_choice(type, c("trajectory", "decay"))
  correlations <- get_held_out_criteria(object)
  criteria <- c(
    check_choice(criterion, correlations),
    check_choice(instability, setdiff(get_all_criteria(object), correlations))
  )
  view <- check_view(view, object$data$view_names)
  if (type == "decay") {
    check_plot_arguments(list(model = model), "criterion", type, call)
    return(plot_decay(object, criteria[1], call))
  }
  if (!is.null(model)) model <- check_model(model, call)
  plot_trajectory(object, criteria, view, model, call)
}

#' @rdname autoplot.cca_tune
#' @export
plot.cca_tune <- function(x, ...) {
  print_autoplot(x, ...)
}
