# The sections of a report, and those on its data, tuning, test and assessments.
# `report` is from make_report().

render_sections <- function(report) {
  tuned <- report$tuned
  Filter(length, list(
    Findings = render_findings_section(report),
    Data = render_data_section(tuned$data),
    Tuning = render_tuning_section(tuned),
    Test = if (!is.null(report$test)) render_test_section(report),
    Assessment = lapply(report$assessments, render_assessment),
    Comparison = if (nrow(tuned$candidates) > 1) {
      render_comparison_section(tuned, report$fits)
    },
    "Reported fit" = render_fit_section(report),
    Variables = if (!is.null(report$variable_test)) {
      render_variable_section(report$variable_test)
    },
    Bootstrap = if (!is.null(report$bootstrap)) {
      render_bootstrap_section(report)
    },
    Biplots = render_biplot_section(report),
    Methods = render_methods_section(report)
  ))
}

render_data_section <- function(data) {
  views <- get_views(data)[get_measured_view_names(data)]
  present_rows <- lapply(names(views), find_present_rows, data = data)
  list(
    render_paragraph(describe_data(summarise_data(data), Inf, quote = "")),
    render_table(list(
      view = names(views), variables = vapply(views, ncol, 0L),
      samples = if (is_multi_view(data)) vapply(present_rows, sum, 0L),
      "missing values" = unlist(Map(function(values, is_present) {
        sum(is.na(values)) - ncol(values) * sum(!is_present)
      }, views, present_rows)),
      "first variables" = vapply(views, function(values) {
        format_truncated_list(colnames(values), 3, quote = "")
      }, "")
    )),
    if (is_multi_view(data)) {
      render_table(list_edges(data), "The edges of the design")
    }
  )
}

render_tuning_section <- function(tuned) {
  data <- tuned$data
  criterion <- get_default_criterion(data)
  is_crossed <- vapply(make_scored_plan(tuned)$grids, has_heatmap, NA)
  list(
    render_paragraph(
      "Each candidate, a method at a penalty, was scored on held-out samples.",
      paste0("The score is ", describe_score(criterion, data), "."),
      if (!is_criterion_maximised[[criterion]]) "Lower is better.",
      if (has_outcome(data)) {
        "The best of many scores beats chance even for an unrelated outcome."
      } else {
        "The maximum of many scores is above zero even for unrelated views."
      },
      describe_walk_stops(list_walk_stops(tuned)),
      describe_unconverged_fits(count_unconverged_fits(tuned))
    ),
    render_table(make_best_table(summarise_best_by_method(tuned))),
    render_details("Each method's penalties", make_grid_table(tuned$plan)),
    render_figure(
      autoplot(tuned),
      paste(
        if (has_outcome(data)) "The score" else "Signal",
        "and instability against the penalty. Instability is 0 when all folds",
        "give the same variates."
      ),
      height = 5.5 * (sum(is_crossed) + !all(is_crossed))
    ),
    render_figure(
      autoplot(tuned, "decay") + ggplot2::labs(caption = NULL),
      "Each pair's held-out correlation, at each method's best penalty. Points
       are folds, and bars their mean.",
      height = if (length(tuned$plan$methods) > 3) 5.5 else 3.5
    )
  )
}

make_grid_table <- function(plan) {
  is_per_pair <- vapply(plan$grids, is_per_pair_grid, NA)
  list(
    name = names(plan$methods),
    method = vapply(plan$methods, describe_method, ""),
    search = paste0(
      ifelse(is_per_pair, "per pair", "joint"),
      ifelse(find_walked_grids(plan), ", walked", ""),
      ifelse(vapply(plan$grids, is_per_view_grid, NA), ", then per view", "")
    ),
    penalties = unlist(Map(function(grid, method) {
      penalties <- format_penalty(grid$penalties, uses_counts(method))
      paste(unique(penalties), collapse = "; ")
    }, plan$grids, plan$methods))
  )
}

render_test_section <- function(report) {
  test <- report$test
  pairs <- bind_edge_tables(test, function(test) {
    format_columns(make_test_table(test))
  })
  list(
    render_paragraph(format_test_conclusion(test)),
    if (is_multi_view_test(test)) {
      list(
        render_table(make_edge_test_table(test)),
        render_details("Each pair of each edge", pairs)
      )
    } else {
      render_table(pairs)
    },
    render_later_figure(report, "test")
  )
}

render_assessment <- function(assessment) {
  outcome <- attr(assessment, "outcome")
  correlations <- name_interval_columns(tidy(assessment))
  list(
    render_paragraph(describe_assessment(assessment)),
    if (has_edge_rows(assessment)) {
      list(
        render_figure(
          autoplot(assessment) + ggplot2::labs(caption = NULL),
          "Each edge's correlation, with its interval.",
          height = 1.8 + 0.3 * nrow(correlations) / min(5, max(assessment$pair))
        ),
        render_details("Each edge's correlations", correlations)
      )
    } else if (!has_metrics(assessment)) {
      render_table(correlations)
    },
    if (!is.null(outcome)) {
      render_table(
        name_interval_columns(outcome$table), "Prediction of the outcome"
      )
    },
    if (!is.null(outcome$confusion)) {
      list(
        render_figure(
          autoplot(assessment, "confusion"),
          "The confusion matrix of the held-out predictions."
        ),
        render_figure(
          autoplot(assessment, "roc"),
          "ROC curves of the held-out predictions."
        )
      )
    }
  )
}

name_interval_columns <- function(table) {
  stats::setNames(table, sub("conf_", "interval, ", names(table)))
}

render_comparison_section <- function(tuned, fits) {
  all_fits <- suppressMessages(extract_all_fits(tuned, 3), "ccalab_message")
  shown_fits <- all_fits[get_evenly_spaced_indices(length(all_fits), 100)]
  other_count <- length(fits) - 1
  list(
    render_paragraph(
      "Interpret the results that are stable across methods and penalties."
    ),
    render_figure(
      autoplot(cca_distance(shown_fits)),
      "Distances between the candidates' variates. Light tiles mark similar
       fits.",
      height = 8.5
    ),
    if (other_count > 0) {
      render_figure(
        autoplot(cca_overlap(fits[[1]], fits[-1], orthogonalise = TRUE)),
        "The reported fit's variates, in rows, against those of the other
         methods' best fits. A variate whose row sums to 1 lies in the span of
         the other fit's.",
        height = if (other_count > 3) 7.5 else 4.2
      )
    }
  )
}
