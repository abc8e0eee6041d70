# What the plot() and autoplot() methods of all classes share.

print_autoplot <- function(x, ...) {
  print(autoplot(x, ...))
}

# Requires NULL for each of `arguments` that is not among the `used` names.
check_plot_arguments <- function(arguments, used, type, call) {
  unused <- setdiff(names(Filter(Negate(is.null), arguments)), used)
  if (length(unused) > 0) {
    abort_ccalab("argument", c(
      "{.arg {unused}} must be {.code NULL} for {.code type = {.val {type}}}.",
      i = "That type uses {.arg {used}}."
    ), call)
  }
}

# Fits in one plot share a legend of views, which are matched by name.
check_same_view_names <- function(fits, arg, call) {
  name_sets <- lapply(fits, function(fit) fit$data$view_names)
  expected <- name_sets[[1]]
  index <- Position(function(names) !setequal(names, expected), name_sets)
  if (!is.na(index)) {
    abort_ccalab("argument", c(
      "The fits in {.arg {arg}} must have the same view names.",
      x = "{.val {names(fits)[1]}} has {.val {expected}}, and
           {.val {names(fits)[index]}} has {.val {name_sets[[index]]}}."
    ), call)
  }
}

# `NULL` is the first pairs of `fit`, up to `default_count`.
check_plot_pairs <- function(pairs, fit, call, default_count = 3) {
  pair_count <- count_pairs(fit)
  pairs <- pairs %||% seq_len(min(pair_count, default_count))
  check_pair_indices(pairs, pair_count, call = call)
}

# Two of the views of `fit`, or NULL.
check_plot_edge <- function(views, fit, call) {
  if (!is.null(views)) check_view_pair(views, list(), fit$data$view_names, call)
}

# Returns the argument `views`: any of `view_names` that take part in one of
# `pair_indices`, which is also the default, or of `other_choices`.
check_plot_views <- function(views, fit, pair_indices,
                             view_names = get_measured_view_names(fit$data),
                             other_choices = NULL, call) {
  view_names <- unname(view_names)
  is_member <- find_participation(fit)[pair_indices, view_names, drop = FALSE]
  members <- view_names[colSums(is_member) > 0]
  views <- views %||% if (length(members) > 0) members else view_names
  choices <- union(view_names, other_choices)
  if (!is.character(views) || length(views) == 0 || !all(views %in% choices)) {
    expected <- cli::format_inline("any of {.val {choices}}")
    abort_argument(views, "views", expected, call)
  }
  absent_names <- intersect(views, setdiff(view_names, members))
  check_participation(fit, absent_names, pair_indices, "views", call)
  unique(unname(views))
}

# Offsets from -0.3 to 0.3 that spread points without random numbers.
# Multiples of the golden ratio put consecutive `indices` far apart.
compute_strip_offsets <- function(indices) {
  0.6 * ((indices * (1 + sqrt(5)) / 2) %% 1 - 0.5)
}
