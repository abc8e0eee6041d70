# The sections of a report about its fit and that fit's variables. `report` is
# from make_report().

render_fit_section <- function(report) {
  fit <- report$fit
  list(
    render_pair_caution(report),
    render_paragraph(
      paste0("The fit is ", format_fit_heading(fit), "."),
      if (!fit$converged) "The solver did not converge.",
      "In-sample correlations can be near 1 even for noise, and the held-out",
      "ones are biased upward because they selected the penalty.",
      if (nrow(list_edges(fit$data)) > 1) {
        "Both are weighted means over the edges."
      }
    ),
    render_table(make_pair_table(fit)),
    render_later_figure(report, choose_correlation_figure(fit$data)),
    if (has_outcome(fit$data) || !is.null(report$sample_colour)) {
      render_later_figure(report, "samples")
    },
    render_figure(
      remove_plot_title(
        autoplot(fit, "loadings", variable_test = report$variable_test)
      ),
      "The variables with the largest absolute loading on each variate.",
      height = compute_variable_plot_height(fit)
    ),
    render_leading_variables(fit),
    render_heatmap_figure(report)
  )
}

# In inches, for make_variable_panels() on the first 3 pairs.
compute_variable_plot_height <- function(fit) {
  view_count <- length(fit$weights)
  0.8 + 1.8 * if (view_count > 2) view_count else min(count_pairs(fit), 3)
}

# The rows of tidy(fit) with the `count` largest absolute loadings of each
# measured view in each pair that it takes part in, with their `variable_label`.
select_leading_loadings <- function(fit, count, variable_test = NULL) {
  view_names <- get_measured_view_names(fit$data)
  table <- list_eligible_variables(fit, view_names, variable_test)
  # Significance is not by pair, so a variable is listed where it loads most.
  # The test's own `pair` is the folds', which may order their pairs otherwise.
  if (!is.null(variable_test)) {
    sizes <- abs(table$loading)
    keys <- paste(match(table$view, view_names), table$variable)
    table <- table[sizes == stats::ave(sizes, keys, FUN = max), ]
  }
  table <- select_largest_by_pair(table, table$loading, count)
  table$variable_label <-
    get_variable_labels(fit$data, table$view, table$variable)
  table
}

render_leading_variables <- function(fit) {
  table <- select_leading_loadings(fit, 5)
  table$variable_label <- NULL
  names(table) <- sub("_", "-", names(table))
  render_details("The leading variables, with their full names", table)
}

# For the first finding that joins two measured views, if any. With a variable
# test, both need a significant variable.
render_heatmap_figure <- function(report) {
  test <- report$variable_test
  view_names <- test$view[test$significant] %||%
    get_measured_view_names(report$fit$data)
  findings <- report$findings
  findings <-
    findings[findings$from %in% view_names & findings$to %in% view_names, ]
  if (nrow(findings) == 0) {
    return(NULL)
  }
  finding <- findings[which.min(findings$pair), ]
  render_figure(
    autoplot(
      report$fit, "heatmap", finding$pair,
      views = c(finding$from, finding$to), variable_test = test
    ),
    paste0("Correlations of the leading variables of pair ", finding$pair, "."),
    height = 7
  )
}

render_variable_section <- function(test) {
  list(
    render_paragraph(
      format_variable_conclusion(test), describe_variable_test_limits(test),
      "The rate is controlled in simulations, not by a proof."
    ),
    if (any(test$significant)) {
      render_details(
        "Up to 10 significant variables of each view and pair",
        make_leading_variable_table(test, 10)
      )
    }
  )
}

render_bootstrap_section <- function(report) {
  bootstrap <- first_pairs <- report$bootstrap
  first_pairs$estimates <- bootstrap$estimates[bootstrap$estimates$pair <= 3, ]
  list(
    render_pair_caution(report),
    render_paragraph(describe_bootstrap_caveats(bootstrap)),
    render_table(
      make_bootstrap_count_table(bootstrap),
      paste(
        "Variables whose", format_percentage(bootstrap$level),
        "interval for the out-of-bag cross-loading excludes 0"
      )
    ),
    render_figure(
      remove_plot_title(autoplot(first_pairs)),
      "The largest out-of-bag cross-loadings of each view, in up to 3 pairs.",
      height = compute_variable_plot_height(report$fit)
    )
  )
}
