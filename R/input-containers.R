# Opens the objects that hold a view together with tables about its samples and
# variables.

# `choices` is a list by view of the `experiment` and `assay` to read, and
# `args` has the views' names in messages.
open_views <- function(views, choices, args, call) {
  lapply(rlang::set_names(names(views)), function(view_name) {
    open_view(views[[view_name]], choices[[view_name]], args[[view_name]], call)
  })
}

# Returns the `table`, with samples in rows and sparse if it was, and any of:
# * `sheets`: a list of data frames about its rows;
# * `variables`: a data frame about its columns, with their names in `variable`;
# * whether it `has_declared_names`;
# * the `choice` that selected it;
# * the `subject_names` of a sample map, and their `subject_indices` in
#   `colData`;
# * the `composition` that made it, and each row's sequencing `depth`.
open_view <- function(view, choice, arg, call) {
  if (!isS4(view)) {
    open_composition(view, arg, call)
  } else if (is_multi_assay(view)) {
    open_multi_assay(view, choice, arg, call)
  } else if (is_experiment(view)) {
    open_experiment(view, choice["assay"], arg, call)
  } else if (inherits(view, c("phyloseq", "otu_table"))) {
    open_phyloseq(view, arg, call)
  } else {
    list(table = view)
  }
}

# A container's table about the columns of `table`, in their order, or NULL.
make_container_variables <- function(annotations, table, arg) {
  annotations <- Filter(is_vector, as.list(annotations))
  if (length(annotations) > 0) {
    prefix <- if (is.null(colnames(table))) arg else "..."
    names <- make_column_names(colnames(table), ncol(table), prefix)
    annotations$variable <- NULL
    list2DF(c(list(variable = names), lapply(annotations, unname)))
  }
}

open_phyloseq <- function(view, arg, call) {
  rlang::check_installed("phyloseq", call = call)
  counts <- phyloseq::otu_table(view)
  table <- methods::as(counts, "matrix")
  if (phyloseq::taxa_are_rows(counts)) table <- t(table)
  content <- list(table = table, has_declared_names = TRUE)
  if (!inherits(view, "phyloseq")) {
    return(content)
  }
  sheet <- as_base_table(phyloseq::sample_data(view, errorIfNULL = FALSE))
  if (!is.null(sheet)) {
    rows <- match(rownames(table), rownames(sheet))
    content$sheets <- list(take_frame_rows(sheet, rows))
  }
  taxonomy <- as_base_table(phyloseq::tax_table(view, errorIfNULL = FALSE))
  if (!is.null(taxonomy)) {
    taxonomy <- take_rows(taxonomy, match(colnames(table), rownames(taxonomy)))
    content$variables <- make_container_variables(
      c(as.data.frame(taxonomy), list(label = make_taxon_labels(taxonomy))),
      table, arg
    )
  }
  content
}

# Each taxon's last named rank, followed by its own name.
make_taxon_labels <- function(taxonomy) {
  is_named <- !is.na(taxonomy) & !grepl("^([a-z]__)?$", taxonomy)
  ranks <- taxonomy[cbind(seq_len(nrow(taxonomy)), max.col(is_named, "last"))]
  ifelse(rowSums(is_named) > 0, paste(ranks, rownames(taxonomy)), NA)
}

# Sets the row names of the tables in `contents` whose samples are named by
# columns of their sheets, or by a sample map.
name_container_rows <- function(contents, settings, call) {
  uses_subjects <- choose_sample_map_key(contents, settings, call) == "subject"
  Map(function(content, view_name) {
    columns <- do.call(c, lapply(content$sheets, as.list))
    id <- find_id_columns(names(columns), settings$id[view_name])
    names <- if (!is.null(id)) {
      join_labels(columns[id])
    } else if (uses_subjects) {
      content$subject_names
    }
    if (!is.null(names)) {
      rownames(content$table) <- names
      content$has_declared_names <- TRUE
    }
    content
  }, contents, names(contents))
}
