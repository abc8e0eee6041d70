# The text of a test, for printouts, plots and reports.

procedure_labels <- c(stepdown = "Step-down", per_rank = "Per-rank")

format_p_values <- function(p_values) {
  formatC(p_values, digits = 3, format = "fg")
}

format_test_conclusion <- function(test) {
  if (is_multi_view_test(test)) {
    return(format_edge_conclusion(test))
  }
  predicates <- if (test$procedure == "per_rank") {
    c("passes the per-rank test", "pass the per-rank test")
  } else {
    c("is significant", "are significant")
  }
  conclusion <- if (test$real == 0) {
    "No pair is significant"
  } else {
    paste(
      test$real, "of", format_count(nrow(test$pairs), "pair"), "tested",
      predicates[min(test$real, 2)]
    )
  }
  paste0(conclusion, " at level ", test$level, ".")
}

# As in "999 permutations", or "104 to 999 permutations per edge".
format_permutation_count <- function(test) {
  counts <- range(test$permutations, na.rm = TRUE)
  paste0(
    if (counts[1] < counts[2]) paste(counts[1], "to "),
    format_count(counts[2], "permutation"),
    if (is_multi_view_test(test)) " per edge"
  )
}

# The null hypothesis after the words `prefix`, and how the scheme samples from
# it.
describe_test_null <- function(test, prefix = "Null hypothesis:") {
  sentences <- if (is_multi_view_test(test)) {
    describe_each_edge(test, function(test) {
      describe_scheme(test, "an edge's two views", "its narrower view", prefix)
    })
  } else {
    view_names <- format_list(list_summary_views(test$data))
    describe_scheme(test, view_names, test$scheme$permuted_view_name, prefix)
  }
  paste(sentences, collapse = " ")
}

# The sentences call the views of `test` `views`, and one `permuted_view`.
describe_scheme <- function(test, views, permuted_view, prefix) {
  scheme <- test$scheme
  permuted_values <- paste(
    if (scheme$permutes_residuals) "residuals" else "rows", "of", permuted_view
  )
  c(
    paste(prefix, describe_null_hypothesis(test$data, scheme, views)),
    if (scheme$flips_signs) {
      paste0(
        "In the ", permuted_values, ", each group's deviations from its mean ",
        "were multiplied by a random sign."
      )
    },
    if (scheme$permutes_blocks) {
      describe_block_permutation(scheme, permuted_values, test$data)
    },
    switch(scheme$strata_mode,
      centred = paste(
        "The strata are small, so each was centred on its own mean, and new",
        "folds were sampled that divide no stratum."
      ),
      covariates = paste(
        "Stratum indicators were added to the covariates, also for the",
        "observed statistics."
      )
    )
  )
}

describe_null_hypothesis <- function(data, scheme, views) {
  conditions <- c(
    if (data$covariate_count > 0) "the covariates",
    if (scheme$strata_mode != "none") "the strata"
  )
  paste0(
    views, " are unrelated",
    if (data$is_within) " within groups",
    if (length(conditions) > 0) paste(", given", format_list(conditions)), "."
  )
}

describe_block_permutation <- function(scheme, permuted_values, data) {
  has_groups <- data$group_count > 0
  paste0(
    "The ", permuted_values, " were permuted",
    if (scheme$strata_mode != "none") " within strata",
    if (has_groups) " in blocks of one group, among blocks of equal size",
    if (scheme$movable_block_count < scheme$block_count) {
      paste(
        ";", scheme$movable_block_count, "of", scheme$block_count,
        if (has_groups) "blocks" else "rows", "are exchangeable with another"
      )
    },
    "."
  )
}

format_candidate_count <- function(search) {
  paste0(
    if (isTRUE(search$is_walked)) "up to ",
    format_count(search$candidate_count, "candidate")
  )
}

describe_test_search <- function(test) {
  describe_each_edge(test, describe_edge_search)
}

describe_edge_search <- function(test) {
  search <- test$search
  candidates <- if (search$is_tuned) {
    paste0(
      format_candidate_count(search),
      " (", toString(names(test$methods)), ")"
    )
  } else {
    "one model"
  }
  paste0(
    "The data and every permutation had the same search: ", candidates, " on ",
    format_folds(search$folds), ".",
    if (!search$is_tuned) {
      " The test is valid only if the penalty was not chosen from these data."
    }
  )
}

describe_test_columns <- function(test) {
  paste0(
    procedure_labels[[test$procedure]], " p-values from ",
    format_permutation_count(test),
    if (test$stopped_early) ", stopped early",
    if (!is.null(test$test_count)) {
      paste(", adjusted across", format_count(test$test_count, "test"))
    },
    ". ",
    if (test$search$candidate_count > 1) {
      paste0(
        "`held-out r` is that of the best of ",
        format_candidate_count(test$search), ", so it is biased upward. "
      )
    },
    "cca_assess() estimates the correlations to report."
  )
}

describe_test_caveats <- function(test) {
  c(
    if (is_multi_view_test(test)) describe_omissions(test$edges),
    describe_each_edge(test, describe_edge_caveats)
  )
}

describe_edge_caveats <- function(test) {
  min_p_value <- compute_min_p_value(
    if (test$stopped_early) Inf else test$permutations,
    test$scheme$distinct_permutation_count, test$test_count %||% 1
  )
  c(
    if (test$real == nrow(test$pairs) && !isTRUE(test$search$has_all_pairs)) {
      "The views may share more pairs than were tested."
    },
    if (test$procedure == "per_rank") {
      "The per-rank procedure is valid for the first pair only. A later pair can
       pass because of residual signal from the first."
    },
    if (min_p_value > test$level) {
      "There were too few distinct permutations to reach the level."
    },
    if (has_constant_null(test)) {
      "The null distribution is constant: every permutation gave the same
       statistic."
    },
    describe_unconverged_fits(test$unconverged_count)
  )
}
