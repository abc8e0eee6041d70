# A report's methods section, in prose for a paper, with its references.
# `report` is from make_report().

render_methods_section <- function(report) {
  paragraphs <- describe_analysis(report)
  figures <- describe_figure_methods(report)
  list(
    lapply(paragraphs, render_paragraph),
    if (length(figures) > 0) render_paragraph(figures),
    htmltools::h3("References"),
    render_references(list_cited_keys(join_sentences(paragraphs, figures)))
  )
}

# A string for each paragraph.
describe_analysis <- function(report) {
  tuned <- report$tuned
  data <- tuned$data
  paragraphs <- list(
    c(describe_study(data), describe_preprocessing(data, tuned$plan$methods)),
    c(describe_model(tuned), describe_tuned_methods(tuned)),
    describe_model_selection(tuned, report$fit),
    if (!is.null(report$test)) describe_test_procedure(report$test),
    describe_assessment_procedures(report$assessments, report$fit),
    if (!is.null(report$variable_test)) {
      describe_variable_procedure(report$variable_test, data)
    },
    if (!is.null(report$bootstrap)) {
      describe_bootstrap_procedure(report$bootstrap, data)
    }
  )
  vapply(Filter(length, paragraphs), join_sentences, "")
}

describe_figure_methods <- function(report) {
  c(
    if (nrow(report$tuned$candidates) > 1) {
      paste0(
        "Fits were compared by the squared sines of the principal angles
         between the spans of their variates ", cite_reference("graphical"), "."
      )
    },
    if (!is.null(count_biplot_pairs(report$fit))) {
      paste0(
        "Biplots show each variable's correlations with one view's
         orthogonalised variates ", cite_reference("biplot"), "."
      )
    }
  )
}

render_references <- function(keys) {
  references <- format_reference(keys, "html")
  references <- unname(references[order(tolower(references), method = "radix")])
  htmltools::tags$ul(lapply(references, function(reference) {
    htmltools::tags$li(htmltools::HTML(reference))
  }))
}

describe_study <- function(data) {
  summary <- summarise_data(data)
  counts <- summary$variable_counts
  absent_counts <- summary$absent_counts
  c(
    paste0(
      "The analysis included ", summary$sample_count, " samples",
      if (summary$group_count > 0) {
        paste(" from", summary$group_count, "independent groups")
      },
      if (length(data$settings$group_columns) > 0) {
        paste0(" (defined by ", format_list(data$settings$group_columns), ")")
      },
      " and ", format_count(length(counts), "set"), " of variables, or ",
      if (length(counts) == 1) "view" else "views", ": ",
      format_list(paste0(
        names(counts), " (", vapply(counts, format_count, "", "variable"), ")"
      )), "."
    ),
    if (has_outcome(data)) describe_study_outcome(summary$outcome$class_counts),
    if (!is.null(absent_counts)) {
      paste0(
        "Of the samples, ",
        format_list(paste(absent_counts, "lacked", names(absent_counts))),
        ". Such a sample contributed only through the views that it had."
      )
    }
  )
}

describe_study_outcome <- function(class_counts) {
  if (is.null(class_counts)) {
    return("The outcome was numeric.")
  }
  paste0(
    "The outcome had ", length(class_counts), " classes: ",
    format_list(paste0(names(class_counts), " (n = ", class_counts, ")")), "."
  )
}

describe_preprocessing <- function(data, methods) {
  uses_ranks <- any(vapply(methods, `[[`, "", "correlation") == "spearman")
  steps <- c(
    if (has_imputed_values(data)) {
      paste0(
        "missing values were imputed by the variable's mean",
        if (uses_ranks) " (its median for methods on ranks)"
      )
    },
    if (data$settings$within) "each group's mean was subtracted",
    if (ncol(data$covariates) > 0) "the covariates were regressed out",
    if (data$settings$scale) {
      "variables were standardised to mean 0 and variance 1"
    } else {
      "variables were centred but not scaled"
    }
  )
  c(
    unlist(lapply(data$view_names, describe_composition, data)),
    if (data$settings$missing == "drop") {
      "Samples with missing values were excluded."
    },
    describe_covariates(summarise_data(data)),
    paste0("Separately in each training set, ", format_list(steps), ".")
  )
}

# `summary` is from summarise_data().
describe_covariates <- function(summary) {
  names <- summary$covariate_names
  if (length(names) > 0) {
    is_category <- names %in% summary$category_names
    names[is_category] <- paste(names[is_category], "(categorical)")
    paste0("The analysis was adjusted for ", format_list(names), ".")
  }
}

# A row that lacks a whole view is not imputed.
has_imputed_values <- function(data) {
  anyNA(data$covariates) || any(vapply(data$view_names, function(view_name) {
    rows <- which(find_present_rows(data, view_name))
    anyNA(take_rows(data[[view_name]], rows))
  }, NA))
}

# NULL for a view that is not from cca_composition().
describe_composition <- function(view_name, data) {
  composition <- data$layouts[[view_name]]$composition
  transforms <- c(log = "logarithms", clr = "centred log-ratios")
  if (!is.null(composition)) {
    sprintf(
      "Variables of %s that were positive in %s of the samples were kept,
       normalised to proportions and transformed to %s, after each zero was
       replaced by half its variable's minimum positive proportion.",
      view_name,
      if (composition$prevalence == 1) {
        "all"
      } else {
        paste("at least", format_percentage(composition$prevalence))
      },
      transforms[[composition$transform]]
    )
  }
}
