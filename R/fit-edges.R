# Quantities of a fit that depend on the edges of its design.

# The correlations of `variates`, as a matrix of pairs by `edges`.
compute_edge_correlations <- function(fit, variates = cca_variates(fit),
                                      edges = list_edges(fit$data)) {
  do.call(cbind, unname(Map(function(from, to) {
    diag(correlate_columns(variates[[from]], variates[[to]]), names = FALSE)
  }, edges$from, edges$to)))
}

compute_mean_edge_correlations <- function(fit, correlations =
                                             compute_edge_correlations(fit)) {
  weights <- list_edges(fit$data)$weight
  c(correlations %*% weights) / sum(weights)
}

list_edge_correlations <- function(fit, correlations) {
  edges <- list_edges(fit$data)
  data.frame(
    pair = rep(seq_len(count_pairs(fit)), each = nrow(edges)),
    from = edges$from, to = edges$to, correlation = c(t(correlations))
  )
}

# The design-weighted sum of the `variates` of the views other than `view_name`,
# with unit variance. A row is NA if it lacks all of those.
combine_other_variates <- function(variates, view_name, data) {
  weights <- data$design[, view_name]
  others <- variates[names(weights)[weights > 0]]
  if (length(others) == 1) {
    return(others[[1]])
  }
  sums <- Reduce(`+`, Map(function(values, weight) {
    weight * replace(values, is.na(values), 0)
  }, others, weights[names(others)]))
  is_present <- Reduce(`|`, lapply(others, function(view) !is.na(view[, 1])))
  sums <- standardise_columns(take_rows(sums, which(is_present)))
  expand_rows(sums, is_present)
}
