#' Log-transform compositional data
#'
#' Transforms one view of compositional data, such as microbial abundances. It
#' drops rare columns, divides each row by its total, replaces each zero by half
#' its column's smallest positive proportion, and takes logs.
#'
#' This step precedes cross-validation. It uses one view only, so it leaks no
#' information about the association between the views.
#'
#' If the counts are whole numbers, the result keeps each row's total: its
#' sequencing depth, which [cca_data()] adjusts for by default when two or more
#' views have one. The table must have one taxonomic level, so a lineage beside
#' its children, as in MetaPhlAn's and HUMAnN's output, is an error.
#'
#' @param counts A table of non-negative numbers with samples in rows, in any
#'   form that [cca_data()] takes for one view.
#' @param prevalence A number from 0 to 1: keep the columns that are positive in
#'   at least this proportion of the samples.
#' @param transform A string: `"log"` for the logs of the proportions, or
#'   `"clr"` for centred log-ratios, which subtract each row's mean log.
#' @param reference An earlier result of this function, whose columns, zero
#'   replacements and transform are applied to a new cohort.
#' @param id Strings: the columns that hold the sample names.
#' @param experiment,assay Strings: the experiment and assay to read from a
#'   Bioconductor container that has several.
#' @return A numeric matrix of class `cca_composition`. It keeps the depths, a
#'   container's tables of samples and variables, and what `reference` reads.
#'   Subsetting with `[` preserves those, and converting or binding it does not.
#' @export
#' @examples
#' first <- cca_composition(hmp2$species[1:300, ], prevalence = 0.5)
#' later <- cca_composition(hmp2$species[301:460, ], reference = first)
#' dim(first)
#' dim(later)
cca_composition <- function(counts, prevalence = 0.1,
                            transform = c("log", "clr"), reference = NULL,
                            id = NULL, experiment = NULL, assay = NULL) {
  call <- current_env()
  check_required(counts)
  composition <- get_reference_composition(
    reference, if (!missing(transform)) transform, call
  )
  prevalence <- check_proportion(prevalence)
  transform <- composition$transform %||%
    check_choice(transform, c("log", "clr"))
  table <- read_counts(counts, id, experiment, assay, call)
  counts <- table$values
  if (is.null(composition)) {
    column_names <- find_prevalent_columns(counts, prevalence, call)
  } else {
    column_names <- names(composition$zeros)
    counts <- match_reference_columns(table, composition, call)
  }
  proportions <- compute_row_proportions(counts, column_names, call)
  replacements <- composition$zeros %||%
    apply(proportions, 2, function(column) min(column[column > 0]) / 2)
  zero_indices <- which(proportions == 0, arr.ind = TRUE)
  proportions[zero_indices] <- replacements[zero_indices[, "col"]]

  logs <- log(proportions)
  if (transform == "clr") logs <- logs - rowMeans(logs)
  new_cca_composition(logs, list(
    zeros = replacements, transform = transform,
    prevalence = composition$prevalence %||% prevalence,
    depth = if (rlang::is_integerish(c(counts))) unname(rowSums(counts)),
    sheets = table$sheets, has_declared_names = table$has_declared_names,
    variables = table$variables[table$variables$variable %in% column_names, ],
    repeated_names = table$repeated_names
  ))
}

# `transform` is NULL unless the user set it, and must then equal `reference`'s.
get_reference_composition <- function(reference, transform, call) {
  composition <- attr(reference, "composition")
  if (!is.null(reference) && is.null(composition)) {
    expected <- "a result of `cca_composition()`"
    abort_argument(reference, "reference", expected, call)
  }
  if (!is.null(composition) && !is.null(transform)) {
    check_choice(transform, composition$transform, call = call)
  }
  composition
}

# Returns read_view()'s result without its empty rows, and with the `variables`
# of a container.
read_counts <- function(counts, id, experiment, assay, call) {
  views <- list(counts = counts)
  choices <- check_container_choices(experiment, assay, views, call)
  contents <- open_views(views, choices, list(counts = "counts"), call)
  settings <- list(id = check_id(id, contents, call), rows = "auto")
  content <- name_container_rows(contents, settings, call)$counts
  check_table_memory(list(content$table), make_memory_budget(), call)
  table <- read_view(content, settings$id$counts, NULL, "counts", call)
  if (length(table$layout$levels) > 0) {
    abort_ccalab("column", c(
      "Column {.val {names(table$layout$levels)[1]}} of {.arg counts} is
       categorical, but must be numeric.",
      i = "Remove it, or name it in {.arg id} if it holds the sample names."
    ), call)
  }
  inform_empty_rows(table)
  rows <- get_nonempty_rows(table)
  check_samples_in_rows(table$names, call)
  check_no_summary_row(table, rows, call)
  table$values <- check_count_values(take_rows(table$values, rows), call)
  check_single_level(table$values, call)
  table$sheets <- lapply(table$sheets, take_frame_rows, rows)
  table$variables <- content$variables
  table
}

check_samples_in_rows <- function(names, call) {
  if (length(names) > 0 && are_lineages(names)) {
    abort_ccalab("transposed", c(
      "{.arg counts} appears to be transposed: its row names are lineages, such
       as {.val {shorten_names(names[is_lineage(names)][1], 48)}}.",
      i = "Samples must be rows. Transpose a matrix with {.fn t}."
    ), call)
  }
}

check_count_values <- function(counts, call) {
  if (anyNA(counts)) {
    abort_ccalab("missing", c(
      "{.arg counts} has {sum(is.na(counts))} missing value{?s}, the first in
       {format_first_cell(is.na(counts))}.",
      i = "If they are below the detection limit, replace them by 0."
    ), call)
  }
  if (any(counts < 0)) {
    abort_ccalab("counts", c(
      "{.arg counts} has the negative value {counts[which.max(counts < 0)]} in
       {format_first_cell(counts < 0)}.",
      i = "Pass counts or proportions, not their logs."
    ), call)
  }
  counts
}

find_prevalent_columns <- function(counts, min_prevalence, call) {
  prevalences <- colSums(counts > 0) / nrow(counts)
  is_prevalent <- prevalences >= min_prevalence & prevalences > 0
  if (sum(is_prevalent) < 2) {
    abort_ccalab("counts", c(
      "{.arg counts} has {sum(is_prevalent)} column{?s} with positive values in
       at least {100 * min_prevalence}% of the samples, but a composition needs
       at least 2.",
      i = "Lower {.arg prevalence}."
    ), call)
  }
  colnames(counts)[is_prevalent]
}

# The `values` of `table`, with the spelling of the reference's column names.
match_reference_columns <- function(table, composition, call) {
  column_names <- names(composition$zeros)
  counts <- match_column_spelling(table$values, column_names, "counts")
  absent_names <- setdiff(column_names, colnames(counts))
  if (length(absent_names) > 0) {
    abort_ccalab("columns", c(
      "{length(absent_names)} column{?s} of {.arg reference} {?is/are} absent
       from {.arg counts}: {format_truncated_list(absent_names)}.",
      i = "Proportions are comparable only over the same columns. Keep the
           shared columns in both cohorts, and recompute {.arg reference}."
    ), call)
  }
  is_known <- sub("[.][0-9]+$", "", colnames(counts)) %in%
    setdiff(table$repeated_names, composition$repeated_names)
  check_repeated_columns(
    colnames(counts)[is_known | colnames(counts) %in% column_names],
    table$repeated_names,
    list(columns = column_names, repeated_names = composition$repeated_names),
    "counts", call
  )
  counts
}

# Selects `column_names`, and divides each row by its total.
compute_row_proportions <- function(counts, column_names, call) {
  counts <- counts[, column_names, drop = FALSE]
  totals <- rowSums(counts)
  zero_rows <- which(totals == 0)
  if (length(zero_rows) > 0) {
    abort_ccalab("counts", c(
      "{.arg counts} has {length(zero_rows)} row{?s} with only zeros in the kept
       columns: {format_truncated_list(names(zero_rows) %||% zero_rows)}.",
      i = "Remove those samples, or lower {.arg prevalence}."
    ), call)
  }
  counts / totals
}
