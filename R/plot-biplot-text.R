# The title, axis titles and caption of a biplot from make_biplot_data().

describe_biplot <- function(biplot, fits, variable_test) {
  is_list <- length(fits) > 1
  has_true_pairs <- is_true_pairs(fits[[1]])
  list(
    title = if (!is_list) format_biplot_title(fits[[1]]),
    short_axes = format_biplot_axes(biplot$axes, is_short = TRUE),
    axes = format_biplot_axes(biplot$axes),
    caption = c(
      describe_biplot_axes(biplot$axes, has_true_pairs, is_list),
      describe_shown_variables(biplot, is_list),
      if (!is_list) describe_selected_variables(biplot),
      if (is_list) {
        reference <- if (has_true_pairs) "true pairs." else "first."
        paste("Fits are registered to the", reference)
      },
      describe_faded_variables(variable_test)
    )
  )
}

format_biplot_title <- function(fit) {
  if (!is_true_pairs(fit)) {
    return(format_fit_title(fit))
  }
  wrap_text(paste("True pairs:", format_model_heading(fit$model)), width = 62)
}

format_biplot_axes <- function(axes, is_short = FALSE) {
  indices <- axes$pair_indices
  titles <- if (is_short) {
    list(
      loadings = paste("Variate", indices), weights = paste("Weight", indices)
    )
  } else {
    view <- format_view_names(axes$view_name)
    list(
      loadings = paste("Correlation with variate", indices, "of", view),
      weights = paste("Weight in pair", indices)
    )
  }
  unlist(titles[list_axis_types(axes)], use.names = FALSE)
}

describe_biplot_axes <- function(axes, has_true_pairs, is_list) {
  sentences <- c(
    loadings = paste0(
      if (has_true_pairs) "True" else "In-sample",
      if (has_true_pairs && is_list) " and in-sample",
      " loadings on the variates of ", format_view_names(axes$view_name),
      if (!has_true_pairs) ", which can be large even for unrelated views", "."
    ),
    weights = "Weights are relative to each view's largest."
  )
  unname(sentences[list_axis_types(axes)])
}

describe_shown_variables <- function(biplot, is_list) {
  variables <- biplot$variables
  if (nrow(variables) == biplot$variable_count) {
    return(NULL)
  }
  is_nearer <- variables$radius < biplot$threshold
  paste0(
    "Shows the ", format_thousands(sum(!is_nearer)), " of ",
    format_thousands(biplot$variable_count), " variables at least ",
    signif(biplot$threshold, 3), " from ",
    if (has_one_pair(biplot$axes)) "0" else "the origin",
    if (is_list) " in any panel",
    if (any(is_nearer)) {
      paste0(", and ", format_count(sum(is_nearer), "nearer one"))
    }, "."
  )
}

describe_selected_variables <- function(biplot) {
  if (is.null(biplot$selected_counts)) {
    return(NULL)
  }
  shown_count <- sum(biplot$selections[[1]])
  paste0(
    "Variables with a non-zero weight: ",
    format_thousands(biplot$selected_counts),
    if (shown_count < biplot$selected_counts) {
      paste0(", with ", format_thousands(shown_count), " shown")
    }, "."
  )
}

format_thousands <- function(values) {
  format(values, big.mark = ",", scientific = FALSE, trim = TRUE)
}
