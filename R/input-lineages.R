# Variable names that are lineages, such as "k__Bacteria|p__Firmicutes".

# read.csv() replaces the separators by dots, so a dot counts before a rank.
rank_separator <- "[.;| ]+(?=(?:[a-z]|D_\\d+)__)"
lineage_separator <- paste0(rank_separator, "|\\s*[;|]\\s*")

is_lineage <- function(names) {
  grepl(paste0(".", rank_separator), names, perl = TRUE) |
    grepl("^[^;]+;[^;]+;[^;]+;|^[^|]+[|][^|]+[|][^|]+[|]", names)
}

are_lineages <- function(names) {
  mean(is_lineage(utils::head(as_trimmed_text(names), 200))) > 0.5
}

# Replaces each lineage among `names` by its last named rank, preceded by as
# many ancestors as make it unique.
shorten_lineages <- function(names) {
  indices <- which(is_lineage(names))
  ranks <- lapply(
    strsplit(names[indices], lineage_separator, perl = TRUE),
    function(ranks) ranks[!grepl("^(([a-z]|D_\\d+)?__[._]*|NA|)$", ranks)]
  )
  labels <- names
  rank_count <- 1
  is_pending <- lengths(ranks) > 0
  while (any(is_pending)) {
    labels[indices[is_pending]] <- vapply(ranks[is_pending], function(ranks) {
      paste(utils::tail(ranks, rank_count), collapse = " ")
    }, "")
    is_pending <- lengths(ranks) > rank_count &
      labels[indices] %in% labels[duplicated(labels)]
    rank_count <- rank_count + 1
  }
  labels
}

# A parent's reads are also those of its children, so a table with both counts
# them twice. With ";" for a separator, a shorter lineage may instead hold the
# unclassified reads, so it is a parent only if it equals its children's sum.
check_single_level <- function(counts, call) {
  names <- colnames(counts)
  last_rank <- sprintf("^(.+)(?:%s).+$", lineage_separator)
  ancestors <- names
  repeat {
    is_child <- grepl(last_rank, ancestors, perl = TRUE)
    if (!any(is_child)) break
    ancestors <- ifelse(
      is_child, sub(last_rank, "\\1", ancestors, perl = TRUE), NA
    )
    ancestors <- sub("[.;| ]+$", "", ancestors)
    parent <- Find(function(parent) {
      children <- which(ancestors == parent)
      !any(grepl(";", names[children], fixed = TRUE)) || isTRUE(all.equal(
        rowSums(counts[, children, drop = FALSE]), counts[, parent], 0.01
      ))
    }, intersect(ancestors, names))
    if (!is.null(parent)) {
      abort_ccalab("counts", c(
        "{.arg counts} has the column {.val {parent}} beside its child
         {.val {names[match(parent, ancestors)]}}, so reads are counted twice.",
        i = "Keep one level. For MetaPhlAn's species, keep the columns that
             match {.code \"s__[^|]*$\"}. For HUMAnN's totals, keep those
             without {.code \"|\"}."
      ), call)
    }
  }
}
