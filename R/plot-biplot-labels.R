# Which variables of a biplot have a label: those that the user names, or else
# the furthest from the origin.

# `labels` is NULL, a count, names of variables, or a list of those by view.
check_biplot_labels <- function(labels, view_names, call) {
  if (is.null(labels)) {
    return(NULL)
  }
  if (is.numeric(labels)) {
    return(check_count(labels, min_value = 0, call = call))
  }
  is_valid <- function(names) is.null(names) || is_text(names) && !anyNA(names)
  name_sets <- as_per_view_list(labels, view_names, "labels", call)
  if (!all(vapply(name_sets, is_valid, NA))) {
    abort_argument(labels, "labels", "a count, or names of variables", call)
  }
  labels
}

# Whether each row of `variables` is in `labels` by its name or either label.
find_named_variables <- function(labels, variables, call) {
  if (is.null(labels) || is.numeric(labels)) {
    return(logical(nrow(variables)))
  }
  keys <- as.matrix(variables[c("variable", "plain_label", "variable_label")])
  match_names <- function(names, arg, is_candidate) {
    unknown <- setdiff(as.character(names), keys[is_candidate, ])
    if (length(unknown) > 0) {
      abort_unknown_labels(unknown, keys[is_candidate, ], arg, call)
    }
    is_candidate & rowSums(array(keys %in% names, dim(keys))) > 0
  }
  if (!is.list(labels)) {
    return(match_names(labels, "labels", TRUE))
  }
  Reduce(`|`, Map(function(names, view_name) {
    is_in_view <- variables$view == view_name
    match_names(names, paste0("labels$", view_name), is_in_view)
  }, labels, names(labels)))
}

abort_unknown_labels <- function(unknown, known, arg, call) {
  abort_ccalab("annotation", c(
    "{.arg {arg}} must have names or labels of variables, not
     {format_truncated_list(unknown, conjunction = 'or')}.",
    i = "The nearest to {.val {unknown[1]}} is
         {.val {find_nearest_name(unknown[1], known)}}."
  ), call)
}

find_nearest_name <- function(name, names) {
  names <- unique(c(names))
  names[which.min(utils::adist(name, names, ignore.case = TRUE))]
}

# Each variable's label, or NA. Without named variables, the first panel
# determines which have one, and `labels` may be their number per view.
make_point_labels <- function(biplot, labels) {
  variables <- biplot$variables
  rows <- if (is.null(labels) || is.numeric(labels)) {
    is_eligible <- !variables$is_faded
    row_sets <- split(which(is_eligible), variables$view[is_eligible])
    unlist(lapply(row_sets, choose_labelled_rows, biplot, labels))
  } else {
    which(variables$is_named)
  }
  text <- rep(NA_character_, nrow(variables))
  replace(text, rows, wrap_labels(get_point_labels(variables[rows, ])))
}

# A label that variables share is followed by the name only if several of
# `points` have it.
get_point_labels <- function(points) {
  labels <- points$plain_label
  is_plain <- labels != points$variable &
    !labels %in% labels[duplicated(labels)]
  replace(points$variable_label, is_plain, labels[is_plain])
}

# Up to `count` of one view's `rows`, of which selected ones come first.
choose_labelled_rows <- function(rows, biplot, count) {
  variables <- biplot$variables
  count <- count %||% choose_label_count(
    variables$variable_label[rows], length(biplot$coordinates),
    nlevels(variables$view)
  )
  points <- take_rows(biplot$coordinates[[1]], rows)
  angles <- atan2(points[, 2], points[, 1])
  scores <- score_labels(variables$radius[rows], angles)
  utils::head(rows[order(!biplot$selections[[1]][rows], -scores)], count)
}

# A small panel has room for about 340 characters, in 20 labels. A view with up
# to 10 short names, such as an outcome's classes, is labelled in full.
choose_label_count <- function(names, panel_count, view_count) {
  mean_width <- max(1, mean(pmin(nchar(names), 48)), na.rm = TRUE)
  max_count <- min(10, 170 %/% mean_width)
  is_complete <- length(names) <= max_count
  count <- if (is_complete) max_count else ceiling(max_count * 2 / view_count)
  if (panel_count > 1) ceiling(count / 2) else count
}

# Multiplies each of `radii` by 0.8 for every larger one in its octant. That
# spreads the labels over clusters.
score_labels <- function(radii, angles) {
  ranks <- stats::ave(-radii, floor(4 * angles / pi), FUN = function(values) {
    rank(values, ties.method = "first")
  })
  radii * 0.8^(ranks - 1)
}

# A label of 29 to 72 characters takes more lines if it has spaces at which to
# break. Other long labels are shortened.
wrap_labels <- function(labels) {
  lines <- strwrap(shorten_labels(labels, 72), 27, simplify = FALSE)
  is_wrapped <- nchar(labels) %in% 29:72 &
    vapply(lines, function(lines) max(nchar(lines)) <= 28, NA)
  wrapped <- vapply(lines, paste, "", collapse = "\n")
  ifelse(is_wrapped, wrapped, shorten_labels(labels, 28))
}
