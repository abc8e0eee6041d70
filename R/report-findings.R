# The first section of a report. `report` is from make_report().

render_findings_section <- function(report) {
  conclusions <- c(
    join_sentences(describe_significance(report$test)),
    unlist(lapply(report$assessments, describe_prediction, report$fit))
  )
  list(
    htmltools::div(class = "conclusion", lapply(conclusions, render_paragraph)),
    render_paragraph(describe_reported_fit(report)),
    lapply(report$assessments, render_correlation_table, report$fit),
    render_found_variables(report),
    render_report_figure(report, choose_findings_figure(report))
  )
}

describe_significance <- function(test) {
  if (is.null(test)) {
    return("No permutation test was run, so no pair is shown to be
            significant.")
  }
  counts <- unique(test$real)
  has_one_count <- is_multi_view_test(test) && isTRUE(counts > 0)
  c(format_test_conclusion(test), if (has_one_count) {
    paste0("The views of each share ", format_count(counts, "pair"), ".")
  } else {
    describe_shared_pairs(test)
  })
}

# The outcome's error in `assessment`, beside that of a prediction that ignores
# the views. NULL if it has none.
describe_prediction <- function(assessment, fit) {
  metrics <- attr(assessment, "outcome")$overall
  if (is.null(metrics)) {
    return(NULL)
  }
  row <- metrics[metrics$metric %in% c("balanced_error", "r_squared"), ]
  if (row$metric == "balanced_error") {
    noun <- "a balanced error"
    chance <- compute_chance_error(attr(assessment, "outcome")$confusion)
    beats_chance <- row$conf_high < chance
  } else {
    noun <- "an R-squared"
    chance <- 0
    beats_chance <- row$conf_low > chance
  }
  sprintf(
    "%s, the outcome is predicted with %s of %s (%s interval %s), %s %s.",
    format_assessed_samples(assessment, fit), noun,
    format_estimate(row$estimate),
    format_percentage(attr(assessment, "level")), format_interval(row),
    if (isTRUE(beats_chance)) {
      "against a chance level of"
    } else {
      "which is not shown to be better than the chance level of"
    },
    format_estimate(chance)
  )
}

# The expected balanced error if the predictions in `confusion` were shuffled.
# That is 1 - 1/K for K classes, unless the assessed samples lack some.
compute_chance_error <- function(confusion) {
  is_observed <- rowSums(confusion) > 0
  1 - mean(colSums(confusion)[is_observed]) / sum(confusion)
}

format_assessed_samples <- function(assessment, fit) {
  if (assesses_other_fit(assessment, fit)) {
    "In nested cross-validation of the whole search"
  } else if (is_nested_assessment(assessment)) {
    "In nested cross-validation"
  } else {
    paste(
      "In an independent cohort of",
      attr(assessment, "evaluation")$sample_count, "samples"
    )
  }
}

describe_reported_fit <- function(report) {
  assessment <- get_pair_assessment(report)
  c(
    "A pair is a weighted sum of each view's variables, chosen so that these",
    "sums, its variates, correlate.",
    if (length(report$fit$weights) > 2) "An edge joins two views.",
    if (!is.null(report$test)) describe_test_caveats(report$test),
    paste0("The reported fit is ", format_fit_heading(report$fit), "."),
    if (is.null(assessment)) {
      describe_missing_assessment(report)
    } else if (!has_negative_test(report)) {
      c(
        describe_pair_support(assessment),
        describe_surplus_pairs(report, assessment)
      )
    }
  )
}

describe_missing_assessment <- function(report) {
  assessment <- Find(Negate(has_metrics), report$assessments)
  c(
    if (is.null(assessment)) {
      "Its correlations were not assessed on samples excluded from its
       selection, so those in this report are biased upward and should not be
       quoted."
    } else if (assesses_other_fit(assessment, report$fit)) {
      "It was taken from the tuning without a selection rule. The nested
       estimates are those of the whole search, which selects another fit."
    } else {
      "Its assessment is from ccalab 0.1.0, in which a later pair can repeat an
       earlier one. Assess it again before you quote the correlations."
    },
    if (nrow(report$findings) > 0) {
      "The test counts the pairs in the data, which need not be this fit's first
       pairs."
    }
  )
}

# A row per pair, and a column per edge.
render_correlation_table <- function(assessment, fit) {
  overall <- get_overall_correlations(assessment)
  if (is.null(overall)) {
    return(NULL)
  }
  cells <- ifelse(
    is.na(overall$correlation), "none",
    paste0(
      format_estimate(overall$correlation), " (", format_interval(overall), ")"
    )
  )
  edges <- if (has_edge_rows(assessment)) overall else list_edges(fit$data)
  headings <- as_factor_in_order(paste(edges$from, "and", edges$to))
  render_table(
    c(list(pair = unique(overall$pair)), split(cells, headings)),
    paste0(
      format_assessment_kind(assessment), "s",
      if (assesses_other_fit(assessment, fit)) " of the whole search",
      ", with ", format_percentage(attr(assessment, "level")),
      " confidence intervals"
    )
  )
}

render_found_variables <- function(report) {
  variable_test <- report$variable_test
  variables <- select_found_variables(report, 5)
  list(
    if (!is.null(variable_test)) {
      render_paragraph(c(
        format_variable_conclusion(variable_test),
        describe_unit_limit(variable_test)
      ))
    },
    if (nrow(variables) > 0) {
      render_table(
        make_variable_list_table(variables),
        paste(
          if (is.null(variable_test)) {
            "Leading variables, not tested individually,"
          } else {
            "Leading significant variables,"
          },
          "with their in-sample loadings: correlations with their own view's",
          "variate"
        )
      )
    } else if (is.null(variable_test)) {
      render_paragraph("No pair is a finding, so no variable is listed here.")
    }
  )
}

# The `count` leading variables of each view in each pair that is a finding: a
# data frame of `pair`, `view`, `variable_label` and `loading`.
select_found_variables <- function(report, count) {
  variables <- select_leading_loadings(report$fit, count, report$variable_test)
  # A variable test includes a test of the pairs.
  has_pair_results <- !is.null(report$test %||% get_pair_assessment(report))
  if (!is.null(report$variable_test) && !has_pair_results) {
    return(variables)
  }
  findings <- report$findings
  found <- paste(findings$pair, c(findings$from, findings$to))
  variables[paste(variables$pair, variables$view) %in% found, ]
}

# A row per pair and view, whose variables are in one cell.
make_variable_list_table <- function(variables) {
  keys <- as_factor_in_order(format_pair_and_view(variables))
  entries <- paste0(
    variables$variable_label, "\u00a0(", format_estimate(variables$loading), ")"
  )
  c(
    variables[!duplicated(keys), c("pair", "view")],
    list(variables = vapply(split(entries, keys), paste, "", collapse = "; "))
  )
}
