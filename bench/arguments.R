# The command line of bench/run.R.

# Returns the `selectors`, the `timeout` or NULL, and a logical for each flag.
parse_arguments <- function(arguments) {
  flags <- c(list = "--list", saved = "--saved", docs = "--docs")
  is_option <- startsWith(arguments, "--")
  is_timeout <- grepl("^--timeout=[1-9][0-9]*$", arguments)
  unknown <- setdiff(arguments[is_option & !is_timeout], flags)
  if (length(unknown) > 0) {
    stop(
      "Invalid option ", unknown[1], ". The options are ", toString(flags),
      " and --timeout=<seconds>.",
      call. = FALSE
    )
  }
  timeouts <- as.double(sub(".*=", "", arguments[is_timeout]))
  c(lapply(flags, `%in%`, arguments), list(
    selectors = arguments[!is_option],
    timeout = if (any(is_timeout)) timeouts[1]
  ))
}

# The seconds from --timeout, or else `default`.
get_timeout <- function(default) {
  getOption("bench.timeout", default)
}

# The rows of list_benchmarks() that `selectors` match, in that order.
select_benchmarks <- function(sections, selectors) {
  if (length(selectors) == 0) selectors <- setdiff(names(sections), "shapes")
  benchmarks <- list_benchmarks(sections)
  indices <- lapply(selectors, match_selector, benchmarks)
  benchmarks[unique(unlist(indices)), ]
}

match_selector <- function(selector, benchmarks) {
  section <- sub(":.*", "", selector)
  pattern <- sub("^[^:]*:?", "", selector)
  is_match <- benchmarks$section == section & grepl(pattern, benchmarks$name)
  if (!any(is_match)) {
    stop(
      "No benchmark matches \"", selector, "\". The sections are ",
      toString(unique(benchmarks$section)),
      ", and `--list <section>` names their benchmarks.",
      call. = FALSE
    )
  }
  which(is_match)
}
