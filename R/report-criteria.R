# The cross-validation criteria as noun phrases. R/tune-criteria.R defines them.

correlation_score_phrases <- c(
  captured = "the sum of the pairs' squared held-out correlations, each keeping
    its sign, after each view's variates were made uncorrelated in the training
    set",
  pair_r = "the sum of the pairs' held-out correlations",
  pair_r2 = "the sum of the pairs' squared held-out correlations",
  pair_info = "the sum of the pairs' held-out Gaussian mutual information",
  subspace_r = "the sum of the canonical correlations of the held-out variates",
  subspace_r2 = "the sum of the squared canonical correlations of the held-out
    variates",
  subspace_info = "the Gaussian mutual information of the held-out variates"
)

class_score_phrases <- c(
  log_loss = "the class-balanced held-out log loss",
  balanced_error = "the held-out balanced error rate",
  auc = "the mean held-out one-versus-rest area under the ROC curve"
)

describe_score <- function(criterion, data) {
  if (criterion %in% names(correlation_score_phrases)) {
    paste0(
      correlation_score_phrases[[criterion]],
      if (nrow(list_edges(data)) > 1) ", as a weighted mean over the edges"
    )
  } else if (criterion %in% names(class_score_phrases)) {
    paste(class_score_phrases[[criterion]], "of", describe_outcome_model(data))
  } else if (criterion == "r_squared") {
    paste("the held-out R-squared of", describe_outcome_model(data))
  } else {
    describe_instability(criterion, data)
  }
}

describe_outcome_model <- function(data) {
  if (is.null(get_outcome_classes(data))) {
    "least squares regression on the variates"
  } else {
    "linear discriminant analysis on the variates, with equal priors and
     probabilities calibrated on held-out samples"
  }
}

# `criterion` is a name such as "weight_pair" or "variate_subspace".
describe_instability <- function(criterion, data) {
  parts <- strsplit(criterion, "_")[[1]]
  sprintf(
    "the instability across folds of %s %ss of %s, measured by squared sines",
    c(pair = "the last pair's", subspace = "the span of the")[[parts[2]]],
    parts[1], data$view_names[[1]]
  )
}
