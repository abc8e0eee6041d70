# The methods section's sentences on the design, the estimators and their grids.

describe_model <- function(tuned) {
  settings <- tuned$settings
  data <- tuned$data
  c(
    sprintf(
      "The data were analysed by regularised canonical correlation analysis
       (CCA) in the R package ccalab (version %s, R %s), with a convergence
       tolerance of %s.",
      settings$version, settings$r_version, format(settings$tolerance)
    ),
    "CCA finds a weighted sum of each view's variables, called a variate, that
     correlates with those of the other views. One such set of variates is
     called a pair.",
    if (has_outcome(data)) {
      paste0(
        "The outcome entered as a further, unpenalised view",
        if (!is.null(get_outcome_classes(data))) " of class indicators", "."
      )
    },
    if (length(data$view_names) > 2) describe_design(data)
  )
}

describe_design <- function(data) {
  edges <- list_edges(data)
  edge_names <- paste(edges$from, edges$to, sep = "\u2013")
  edge_sets <- rev(split(edge_names, signif(edges$weight, 3)))
  is_complete <- nrow(edges) == choose(length(data$view_names), 2)
  c(
    paste0(
      "As in generalised CCA ", cite_reference("generalised"), ", the objective
       was a weighted sum over connections between two views, called edges."
    ),
    if (is_complete && length(edge_sets) == 1) {
      "Every two views were connected, with equal weights."
    } else {
      paste0("The weight was ", paste(
        names(edge_sets), "for", vapply(edge_sets, format_list, ""),
        collapse = "; and "
      ), ".")
    }
  )
}

# The methods of `tuned` that scored a candidate.
describe_tuned_methods <- function(tuned) {
  plan <- tuned$plan
  labels <- unique(tuned$candidates$method)
  scored_grids <- make_scored_plan(tuned)$grids
  unlist(lapply(labels, function(label) {
    method <- plan$methods[[label]]
    c(
      paste0(
        capitalise_first_letter(format_method_name(method, label)), " ",
        cite_reference(method$name), " ", describe_estimator(method), "."
      ),
      describe_method_options(method),
      describe_grid(plan$grids[[label]], scored_grids[[label]], method)
    )
  }))
}

format_method_name <- function(method, label = method$name) {
  paste0(
    get_method_definition(method)$title,
    if (label != method$name) paste0(" \u201c", label, "\u201d")
  )
}

# A predicate that defines the penalty of `method`.
describe_estimator <- function(method) {
  if (uses_counts(method)) {
    return("maximised the covariance of the variates, keeping a given number of
            each view's variables, or of its sets of variables")
  }
  switch(method$name,
    ridge = "replaced each view's covariance matrix S by (1 \u2212 c)S + cI, at
      penalty c",
    graphical = paste(
      "derived the pairs from a sparse precision matrix of all variables,
       estimated by the graphical lasso", cite_reference("graphical_lasso")
    ),
    sparse = "put an L1 penalty on each view's weights",
    sparse_pls = "maximised the covariance of the variates by partial least
      squares. At penalty t, the unit-length weight vector of a view with p
      variables had an L1 norm of at most p^((1 \u2212 t)/2)",
    resistant = "maximised the covariance of the variates, with each view's
      unit-length weight vector soft-thresholded at half the penalty",
    imbalanced = paste(
      "derived the pairs from lasso regressions of each variable of",
      method$options$narrow, "on the other view"
    ),
    "was fitted"
  )
}

describe_method_options <- function(method) {
  options <- method$options
  c(
    if (method$correlation == "spearman") {
      "It was applied to each variable's ranks."
    },
    if (has_sign_constraint(method)) {
      paste0("Its weights were ", describe_nonnegative(options), ".")
    },
    describe_weight_structure(options),
    switch(options[["deflation"]] %||% "none",
      projection = "Before each further pair, each view was replaced by its
        residuals on its earlier variates.",
      covariance = "Before each further pair, the previous pair's rank-one term
        was subtracted from the cross-covariance."
    ),
    if (identical(options[["form"]], "explained")) {
      "Unlike the published method, it maximised the share of a variate's
       variance that the regressions explain."
    },
    if (is.finite(options[["components"]] %||% Inf)) {
      paste0(
        "The view ", options$narrow, " was first reduced to ",
        format_count(options$components, "principal component"), "."
      )
    }
  )
}

describe_weight_structure <- function(options) {
  is_used <- function(selection) is.character(selection) || isTRUE(selection)
  format_views <- function(selection) {
    if (isTRUE(selection)) "every view" else format_list(selection)
  }
  c(
    if (is_used(options[["fused"]])) {
      sprintf(
        "The weights of %s were smoothed along each chromosome by a fused lasso
         penalty %s of %s times the standard error of a variable's covariance
         with the other variate.",
        format_views(options$fused), cite_reference("fused_lasso"),
        options$smoothing
      )
    },
    if (is_used(options[["group"]])) {
      sprintf(
        "The variables of %s were selected in predefined sets, with the group
         lasso norm %s in place of the L1 norm.",
        format_views(options$group), cite_reference("group_lasso")
      )
    }
  )
}

# `scored_grid` has the candidates of `grid` that the search reached.
describe_grid <- function(grid, scored_grid, method) {
  penalties <- unique(scored_grid$penalties)
  limits <- unique(format_penalty_value(range(penalties)))
  noun <- if (uses_counts(method)) "number kept" else "penalty"
  if (nrow(penalties) == 1) {
    return(paste0("The ", noun, " was ", format_penalty(penalties), "."))
  }
  paste0(
    "The ", noun,
    if (ncol(penalties) > 1 && all(penalties == penalties[, 1])) {
      ", the same for all views,"
    },
    " was searched ",
    if (is_per_pair_grid(grid)) "for each pair in turn ", "over ",
    nrow(penalties), " settings from ", paste(limits, collapse = " to "),
    if (is_walked_grid(grid)) {
      ", in decreasing order until the score stopped improving or a fit
       exceeded a size limit"
    },
    if (is_per_view_grid(grid)) {
      ", first jointly and then for each view in turn"
    }, "."
  )
}
