# Which pairs of a report's fit its test and its assessment support. `report` is
# from make_report().

# The table of correlations of `assessment`, without subgroups. NULL for an
# outcome's metrics, and for format 1, in which a pair can repeat an earlier
# one.
get_overall_correlations <- function(assessment) {
  if (!has_metrics(assessment)) attr(assessment, "overall")
}

# Whether `assessment` repeated a search that selects another fit than `fit`.
assesses_other_fit <- function(assessment, fit) {
  is_nested_assessment(assessment) && !fit$search$is_best
}

# The first assessment with intervals for the fit's own pairs, or NULL.
get_pair_assessment <- function(report) {
  Find(function(assessment) {
    !is.null(get_overall_correlations(assessment)) &&
      !assesses_other_fit(assessment, report$fit)
  }, report$assessments)
}

# Whether there is a test, and it found no pair.
has_negative_test <- function(report) {
  !is.null(report$test) && !any(report$test$real > 0, na.rm = TRUE)
}

is_above_zero <- function(estimates) {
  !is.na(estimates$conf_low) & estimates$conf_low > 0
}

# A data frame of the `pair`, `from` and `to` of each finding, as defined on the
# help page of cca_report().
list_findings <- function(report) {
  edges <- list_edges(report$fit$data)
  assessment <- get_pair_assessment(report)
  max_counts <- report$test$real %||% if (is.null(assessment)) 0 else Inf
  pair_sets <- Map(function(from, to, max_count) {
    pair_indices <- list_edge_pairs(report$fit, assessment, from, to)
    pair_indices[which(seq_along(pair_indices) <= max_count)]
  }, edges$from, edges$to, max_counts)
  data.frame(
    pair = unlist(pair_sets, use.names = FALSE),
    from = rep(edges$from, lengths(pair_sets)),
    to = rep(edges$to, lengths(pair_sets))
  )
}

# The pairs in which the views `from` and `to` both take part, and whose
# interval on that edge lies above 0 in any `assessment`.
list_edge_pairs <- function(fit, assessment, from, to) {
  participation <- find_participation(fit)
  pair_indices <- unname(which(participation[, from] & participation[, to]))
  if (is.null(assessment)) {
    return(pair_indices)
  }
  overall <- get_overall_correlations(assessment)
  is_supported <- is_above_zero(overall)
  if (has_edge_rows(assessment)) {
    is_supported <- is_supported & overall$from == from & overall$to == to
  }
  intersect(pair_indices, overall$pair[is_supported])
}

has_edge_rows <- function(assessment) {
  "from" %in% names(assessment)
}

list_found_pairs <- function(report) {
  sort(unique(report$findings$pair))
}

# As in "pair 1" or "pairs 1, 2 and 4".
format_pair_list <- function(pair_indices) {
  paste(
    if (length(pair_indices) == 1) "pair" else "pairs",
    format_list(pair_indices)
  )
}

describe_pair_support <- function(assessment) {
  overall <- get_overall_correlations(assessment)
  is_supported <- as.vector(tapply(is_above_zero(overall), overall$pair, any))
  paste0(
    "The ", format_percentage(attr(assessment, "level")),
    " interval of this fit's ", tolower(format_assessment_kind(assessment)),
    " lies above 0", if (anyDuplicated(overall$pair)) " on some edge",
    " for ",
    if (any(is_supported)) format_pair_list(which(is_supported)) else "no pair",
    if (any(is_supported) && !all(is_supported)) {
      paste(", and not for", format_pair_list(which(!is_supported)))
    }, "."
  )
}

# NULL unless a pair has an interval above 0 in `assessment` and is not a
# finding.
describe_surplus_pairs <- function(report, assessment) {
  overall <- get_overall_correlations(assessment)
  pair_indices <-
    setdiff(overall$pair[is_above_zero(overall)], report$findings$pair)
  if (length(pair_indices) > 0) {
    paste0(
      "The test found fewer pairs, so the findings omit ",
      format_pair_list(sort(pair_indices)),
      ": a later pair can contain residual signal of an earlier one."
    )
  }
}

# A caution for the sections on the fit. NULL if it was tested and assessed, and
# every pair is a finding.
render_pair_caution <- function(report) {
  test <- report$test
  assessment <- get_pair_assessment(report)
  other_pairs <-
    setdiff(seq_len(count_pairs(report$fit)), list_found_pairs(report))
  reasons <- c(
    if (is.null(test)) "These pairs were not tested.",
    if (is.null(assessment)) "This fit's pairs were not assessed.",
    if (has_negative_test(report)) {
      "The test found no significant pair."
    } else if (length(other_pairs) > 0 && !is.null(test %||% assessment)) {
      paste0("The findings do not include ", format_pair_list(other_pairs), ".")
    }
  )
  if (length(reasons) > 0) {
    render_paragraph(
      reasons,
      "Unrelated views also give weights, loadings and plots like those below.",
      class = "caution"
    )
  }
}
