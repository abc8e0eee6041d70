# Prints the results as Markdown.

# Prints a table for each platform in `rows`, without its empty columns. Returns
# the printed rows, which include the means.
print_results <- function(rows, sections, has_targets) {
  columns <- setdiff(result_columns, if (!has_targets) c("target", "met"))
  do.call(rbind, lapply(unique(rows$platform), function(platform) {
    table <- insert_mean_rows(rows[rows$platform == platform, ], sections)
    cells <- Filter(function(column) any(nzchar(column)), table[columns])
    writeLines(c(
      "", platform, "",
      format_markdown_rows(rbind(names(cells), "---", as.matrix(cells)))
    ))
    table
  }))
}

# Groups `rows` by section, and appends the means of each complete section.
insert_mean_rows <- function(rows, sections) {
  benchmarks <- list_benchmarks(sections)
  section_names <- benchmarks$section[match(rows$id, benchmarks$id)]
  do.call(rbind, lapply(unique(section_names), function(name) {
    section_rows <- rows[section_names == name, ]
    is_complete <- all(benchmarks$id[benchmarks$section == name] %in% rows$id)
    target <- sections[[name]]$min_mean_speedup
    means <- if (is_complete && !is.null(target)) {
      make_mean_rows(section_rows, target)
    }
    rbind(section_rows[result_columns], means[result_columns])
  }))
}

# A row for each kind of work, or none if a benchmark failed.
make_mean_rows <- function(rows, min_speedup) {
  if (!anyNA(rows$ratio)) {
    do.call(rbind, lapply(split(rows, rows$work), make_mean_row, min_speedup))
  }
}

format_markdown_rows <- function(cells) {
  paste("|", apply(cells, 1, paste, collapse = " | "), "|")
}
