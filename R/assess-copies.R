# Finds the rows of a cohort that are copies, or near copies, of training rows.

# The expected number of independent rows that are misclassified as copies.
false_copy_rate <- 1e-4

# The indices of the rows of `new` that are closer to a row of `training` than
# independent samples are, in the standardised variables of all views.
find_training_copies <- function(new, training) {
  tables <- unname(
    Map(select_informative_columns, get_views(training), get_views(new))
  )
  training_values <- do.call(cbind, lapply(tables, `[[`, "training"))
  new_values <- do.call(cbind, lapply(tables, `[[`, "new"))
  if (ncol(training_values) == 0) {
    return(integer())
  }
  standardise_values <- make_standardiser(training_values)
  standardised <- standardise_values(training_values)
  nearest <- find_nearest_rows(standardise_values(new_values), standardised)
  distances <- compute_unit_distances(standardised, get_unit_indices(training))
  max_probability <- false_copy_rate / nrow(training_values) / nrow(new_values)
  near_rows <- which(
    nearest$distances < compute_copy_radius(distances, max_probability)
  )
  if (length(near_rows) == 0) {
    return(near_rows)
  }
  tie_probabilities <- compute_tie_probabilities(training_values, distances)
  near_rows[tie_probabilities[nearest$indices[near_rows]] < max_probability]
}

# The distances between independent rows: the first rows of up to `max_count`
# units.
compute_unit_distances <- function(values, unit_indices, max_count = 500) {
  rows <- which(!duplicated(unit_indices))
  rows <- rows[get_evenly_spaced_indices(length(rows), max_count)]
  c(stats::dist(values[rows, , drop = FALSE]))
}

# Up to `max_count` columns that both tables have: of an evenly spaced subset of
# them, those with the most distinct values.
select_informative_columns <- function(training, new, max_count = 50) {
  observed_names <- colnames(new)[!is.nan(colMeans(new, na.rm = TRUE))]
  names <- intersect(observed_names, colnames(training))
  names <- names[get_evenly_spaced_indices(length(names), 10 * max_count)]
  value_counts <- count_distinct_values(training[, names, drop = FALSE])
  names <- names[order(-value_counts)][seq_len(sum(value_counts > 1))]
  lapply(list(training = training, new = new), function(values) {
    values[, utils::head(names, max_count), drop = FALSE]
  })
}

# Returns a function that centres and scales by the means and mean absolute
# deviations of `training`, imputes the mean, and clamps extreme values.
make_standardiser <- function(training) {
  centre <- colMeans(training, na.rm = TRUE)
  scale <- rowMeans(abs(t(training) - centre), na.rm = TRUE)
  function(values) {
    values <- t((t(values) - centre) / scale)
    pmin(pmax(replace(values, is.na(values), 0), -1e6), 1e6)
  }
}

# For each row of `new`, the nearest row of `training`, as `indices` and
# `distances`. The nearest row t maximises 2 <new, t> - |t|^2. Blocks of rows
# limit each product to about a million entries.
find_nearest_rows <- function(new, training) {
  coefficients <- t(cbind(2 * training, -rowSums(training^2)))
  rows <- seq_len(nrow(new))
  blocks <- split(rows, rows %/% ceiling(1e6 / nrow(training)))
  indices <- unlist(lapply(blocks, function(block) {
    max.col(cbind(new[block, , drop = FALSE], 1) %*% coefficients, "first")
  }), use.names = FALSE)
  list(
    indices = indices,
    distances = sqrt(rowSums((new - training[indices, , drop = FALSE])^2))
  )
}

# The distance within which two independent samples lie with `probability`,
# capped at a third of the smallest of the `distances` between independent rows.
#
# The proportion of distances below d grows as d^D, for an unknown dimension D.
# With the k smallest distances d[1..k] and S = sum(log(d[k] / d[i])), D has a
# gamma posterior, and the expected count below d is
# k (1 + log(d[k] / d) / S)^(1 - k).
compute_copy_radius <- function(distances, probability) {
  min_radius <- 1e-8 # allows for rounding error in an exact copy
  d <- utils::head(sort(distances[distances > 0]), 20)
  k <- length(d)
  if (k < 2) {
    return(min_radius)
  }
  count_ratio <- k / (probability * length(distances))
  log_ratio <- sum(log(d[k] / d)) * (count_ratio^(1 / (k - 1)) - 1)
  max(min_radius, min(d[1] / 3, d[k] * exp(-log_ratio)))
}

# For each row of `values`, the probability that an independent sample equals
# it: the product of its values' relative frequencies in their columns. In a
# column of n values without ties, each has a frequency of about 1 / n^2 at
# most.
#
# Discrete columns and frequent values, such as zeros, are often dependent, and
# the product then underestimates the probability. So they count only if the
# `distances` between independent rows show that all rows are well separated.
compute_tie_probabilities <- function(values, distances) {
  row_count <- nrow(values)
  frequencies <- apply(values, 2, function(column) {
    codes <- match(column, column)
    has_ties <- anyDuplicated(codes) > 0
    counts <- if (has_ties) tabulate(codes)[codes] else 1 / row_count
    ifelse(is.na(column), 1, counts / row_count)
  })
  are_separated <- length(distances) > 0 &&
    min(distances) > stats::median(distances) / 2
  if (!are_separated) {
    is_discrete <- count_distinct_values(values) <= min(12, row_count / 2)
    frequencies[, is_discrete] <- 1
    frequencies[frequencies > 0.25] <- 1
  }
  exp(rowSums(log(frequencies)))
}
