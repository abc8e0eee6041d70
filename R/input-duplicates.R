# Checks that no column is in two views, and that no sample is in two units.
# Either would produce a pair from unrelated views.

check_no_shared_column <- function(samples, call) {
  check_no_equal_column(samples, call)
  for (view_names in utils::combn(samples$view_names, 2, simplify = FALSE)) {
    check_no_recoded_column(samples, view_names, call)
    if (any(lengths(lapply(samples$layouts[view_names], `[[`, "levels")) > 0)) {
      check_no_recoded_column(samples, rev(view_names), call)
    }
  }
}

check_no_equal_column <- function(samples, call) {
  # Equal columns have equal sums, in a few rows and in all, so few columns need
  # a full comparison.
  row_count <- count_rows(samples)
  row_sets <- list(get_evenly_spaced_indices(row_count, 8), seq_len(row_count))
  for (rows in row_sets) {
    sums <- lapply(get_views(samples), function(values) {
      colSums(take_rows(values, rows), na.rm = TRUE)
    })
    if (!anyDuplicated(unlist(lapply(sums, unique), use.names = FALSE))) {
      return()
    }
  }
  columns_by_view <- lapply(seq_along(sums), function(view_index) {
    other_sums <- unlist(sums[-view_index], use.names = FALSE)
    get_distinct_columns(
      samples[[samples$view_names[view_index]]],
      which(sums[[view_index]] %in% other_sums)
    )
  })
  columns <- unlist(columns_by_view, recursive = FALSE)
  duplicate_index <- anyDuplicated(columns)
  if (duplicate_index > 0) {
    is_equal <- vapply(columns, identical, NA, columns[[duplicate_index]])
    view_names <- rep(samples$view_names, lengths(columns_by_view))
    abort_shared_column(
      names(columns)[is_equal], view_names[is_equal], "has the same values as",
      call
    )
  }
}

# A named list of the non-constant columns at `indices`, without duplicates.
get_distinct_columns <- function(values, indices) {
  columns <- lapply(indices, function(index) unname(values[, index]))
  names(columns) <- colnames(values)[indices]
  value_counts <- count_distinct_values(values[, indices, drop = FALSE])
  columns[value_counts > 1 & !duplicated(columns)]
}

# Compares each column of the first of two views with the first of its name in
# the other. Below 10 rows, a correlation of 0.99 can be chance.
check_no_recoded_column <- function(samples, view_names, call) {
  keys <- lapply(view_names, get_column_keys, samples)
  matches <- match(keys[[1]], keys[[2]])
  indices <- which(!is.na(matches))
  if (length(indices) == 0 || count_rows(samples) < 10) {
    return()
  }
  from <- samples[[view_names[1]]]
  to <- samples[[view_names[2]]]
  indices <- indices[!is_default_column_name(colnames(from))[indices]]
  if (length(indices) <= 10 && samples$settings$rows != "position") {
    check_no_permuted_column(
      from[, indices, drop = FALSE], to[, matches[indices], drop = FALSE],
      view_names, call
    )
  }
  # A few rows rule out most columns.
  rows <- get_evenly_spaced_indices(nrow(from), 16)
  estimates <- correlate_paired_columns(
    from[rows, indices, drop = FALSE], to[rows, matches[indices], drop = FALSE]
  )
  indices <- indices[is.na(estimates) | abs(estimates) > 0.7]
  from <- from[, indices, drop = FALSE]
  to <- to[, matches[indices], drop = FALSE]
  for (index in which(abs(correlate_paired_columns(from, to)) > 0.99)) {
    # One outlier in both columns gives such a correlation too, but not in
    # ranks.
    rank_correlation <- stats::cor(
      from[, index], to[, index], "complete.obs", "spearman"
    )
    if (abs(rank_correlation) > 0.9) {
      abort_shared_column(
        c(colnames(from)[index], colnames(to)[index]), view_names,
        "has a correlation above 0.99 in size with", call
      )
    }
  }
}

# A column of `from` with the whole numbers of the same column of `to` in
# another order is a key, by which the rows should have been matched. Ranks are
# exempt.
check_no_permuted_column <- function(from, to, view_names, call) {
  for (index in seq_len(ncol(from))) {
    values <- sort(unname(from[, index]))
    is_key <- identical(values, sort(unname(to[, index]))) &&
      rlang::is_integerish(values) && length(unique(values)) >= min_key_size &&
      !all(colSums(from) == sum(values) & ncol(from) > 1, na.rm = TRUE)
    if (is_key) {
      abort_id_column(
        colnames(from)[index], view_names[1],
        "has the values of that column of {.arg {view_names[2]}} in another
         order, so it appears to identify the samples.",
        "If it is a variable, rename it in one view.", call
      )
    }
  }
}

# The name of the variable behind each column of a view, in lower case, or NULL
# if the user gave none.
get_column_keys <- function(view_name, samples) {
  layout <- samples$layouts[[view_name]]
  names <- colnames(samples[[view_name]])
  if (length(layout$levels) > 0) names <- sub("=.*", "", names)
  if (layout$has_column_names) tolower(names)
}

# The correlation of each column of `from` with the same column of `to`, in the
# rows where both have a value.
correlate_paired_columns <- function(from, to) {
  is_missing <- is.na(from) | is.na(to)
  centred <- lapply(list(from, to), function(values) {
    values[is_missing] <- NA
    values - rep(colMeans(values, na.rm = TRUE), each = nrow(values))
  })
  sum_products <- function(i, j) {
    colSums(centred[[i]] * centred[[j]], na.rm = TRUE)
  }
  sum_products(1, 2) / sqrt(sum_products(1, 1)) / sqrt(sum_products(2, 2))
}

abort_shared_column <- function(column_names, view_names, relation, call) {
  abort_ccalab("shared_column", c(
    "Column {.val {column_names[1]}} of {.arg {view_names[1]}} {relation} column
     {.val {column_names[2]}} of {.arg {view_names[2]}}, so it would be the
     first pair.",
    i = "Remove it from one view, or move it to {.arg covariates}. If it
         identifies the samples, name it in {.arg id}.",
    i = if (!startsWith(relation, "has the same")) {
      "If they are different measurements, rename one."
    }
  ), call)
}

check_no_repeated_sample <- function(samples, call) {
  names <- get_sample_names(samples)
  index <- anyDuplicated(names, incomparables = c(NA, ""))
  if (index > 0 && is.null(samples$groups) &&
    samples$settings$rows != "position") {
    abort_repeated_sample(
      "More than one row is named {.val {names[index]}}", call
    )
  }
  rows <- find_repeated_row(samples)
  if (!is.null(rows)) {
    abort_repeated_sample(
      "Rows {format_truncated_list((if (index == 0) names[rows]) %||%
       samples$source$kept[rows])} have the same values in every view", call
    )
  }
}

abort_repeated_sample <- function(problem, call, env = caller_env()) {
  abort_ccalab("rows", c(
    paste0(problem, ", so one sample could be both trained on and held out."),
    i = "Give the rows of one sample or subject the same label in
         {.arg groups}, or remove the repeats."
  ), call, env)
}

# The indices of two equal rows in different units, or NULL. Discrete rows can
# be equal by chance, and do not count.
find_repeated_row <- function(samples) {
  views <- unname(get_views(samples))
  # Most data have no two rows with the same sum of a few columns.
  for (view in views) {
    columns <- view[, get_evenly_spaced_indices(ncol(view), 4), drop = FALSE]
    if (!anyDuplicated(rowSums(columns, na.rm = TRUE))) {
      return(NULL)
    }
  }
  sums <- lapply(views, rowSums, na.rm = TRUE)
  if (!all(vapply(sums, anyDuplicated, 0L) > 0)) {
    return(NULL)
  }
  values <- do.call(cbind, lapply(views, function(view) {
    select_informative_columns(view, view)$training
  }))
  keys <- do.call(paste, c(sums, unname(as.data.frame(values))))
  first_rows <- match(keys, keys)
  units <- get_unit_indices(samples)
  rows <- which(units != units[first_rows])
  if (length(rows) == 0 || ncol(values) == 0) {
    return(NULL)
  }
  probabilities <- compute_tie_probabilities(values, distances = numeric())
  row <- rows[probabilities[rows] < false_copy_rate / nrow(values)^2][1]
  if (!is.na(row)) c(first_rows[row], row)
}
