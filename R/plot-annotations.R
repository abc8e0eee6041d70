# Annotations: the values that the `colour` argument of a plot assigns to
# samples or variables.

# Returns the `values`, as doubles or a factor, and their `title`. Up to
# `max_level_count` distinct whole numbers, such as chromosomes, or times are
# categories. More times are numbers, with a function `format_breaks`.
make_annotation <- function(values, title = NULL, max_level_count = 25) {
  distinct <- unique(values[!is.na(values)])
  has_many_values <- length(distinct) > max_level_count
  is_time <-
    has_many_values && inherits(values, c("Date", "POSIXct", "difftime"))
  is_continuous <- is_time ||
    is.numeric(values) && (has_many_values || any(distinct != trunc(distinct)))
  if (!is_continuous) {
    values <- as_pooled_factor(values, max_level_count)
    return(list(values = values, title = title))
  }
  numbers <- as.double(values)
  list(
    values = replace(numbers, !is.finite(numbers), NA), title = title,
    format_breaks = if (is_time) {
      function(breaks) format(distinct[1] + (breaks - as.double(distinct[1])))
    }
  )
}

# Pools the least frequent categories, to leave at most `max_level_count`.
as_pooled_factor <- function(values, max_level_count) {
  categories <- as_categories(values)
  levels <- levels(categories)
  if (is.character(values)) levels <- levels[order_naturally(levels)]
  if (length(levels) <= max_level_count) {
    return(factor(categories, levels))
  }
  frequent <- names(sort(-table(categories)))[seq_len(max_level_count - 1)]
  pooled <- paste("The other", length(levels) - length(frequent))
  factor(
    ifelse(categories %in% c(frequent, NA), as.character(categories), pooled),
    c(intersect(levels, frequent), pooled)
  )
}

# Orders "chr2" before "chr10", and both before "chrX".
order_naturally <- function(text) {
  numbers <- suppressWarnings(as.double(sub("^[^0-9]*", "", text)))
  prefixes <- ifelse(is.na(numbers), text, sub("[0-9].*", "", text))
  order(prefixes, numbers, method = "radix")
}

# The legend's labels of `categories`, which may be NA.
format_categories <- function(categories) {
  ifelse(is.na(categories), "Missing", shorten_names(categories))
}

# The scale of `aesthetic`, "colour" or "fill". Categories take the colours that
# follow the first `colour_offset`.
make_annotation_scale <- function(annotation, aesthetic = "colour",
                                  colour_offset = 0, na_colour = missing_colour,
                                  guide = make_category_guide(annotation)) {
  if (is.numeric(annotation$values)) {
    scale <- ggplot2::scale_colour_viridis_c(
      end = 0.9, na.value = na_colour, n.breaks = 4, aesthetics = aesthetic,
      labels = annotation$format_breaks %||% ggplot2::waiver()
    )
    return(set_scale_title(format_annotation_title(annotation), scale))
  }
  indices <- colour_offset + seq_len(max(1, nlevels(annotation$values)))
  make_category_scale(
    annotation, aesthetic, make_category_colours(max(indices))[indices],
    na_colour, guide
  )
}

# Maps the categories of `annotation` to `values` by index.
make_category_scale <- function(annotation, aesthetic, values, missing_value,
                                guide = make_category_guide(annotation)) {
  levels <- levels(annotation$values)
  scale <- ggplot2::scale_discrete_manual(
    aesthetic,
    values = values, limits = c(levels, if (anyNA(annotation$values)) NA),
    labels = format_categories, na.value = missing_value, guide = guide
  )
  set_scale_title(format_annotation_title(annotation), scale)
}

# A legend below the panels, which is about 64 characters wide. A key takes 6.
make_category_guide <- function(annotation, order = 0,
                                overrides = list(size = 2.2, alpha = 1)) {
  levels <- levels(annotation$values)
  title_width <- sum(nchar(format_annotation_title(annotation)))
  max_width <- max(1, nchar(shorten_names(levels)))
  column_count <- min(length(levels) + 1, max(2, 64 %/% (max_width + 6)))
  ggplot2::guide_legend(
    ncol = column_count, byrow = TRUE, keyheight = 0.8, order = order,
    title.position = if (title_width + column_count * (max_width + 6) > 80) {
      "top"
    } else {
      "left"
    },
    override.aes = overrides
  )
}

format_annotation_title <- function(annotation) {
  if (!is.null(annotation$title)) shorten_names(annotation$title)
}

# The annotation of the training rows of `fit`. Without `colour` it is the
# outcome, or NULL.
annotate_samples <- function(colour, fit, call) {
  column <- read_sample_colours(colour, fit, call)
  if (!is.null(column)) make_annotation(column$values, column$title)
}

# The `values` of the training rows, their `title`, and the `sheet_columns` that
# they were read from, if any.
read_sample_colours <- function(colour, fit, call) {
  data <- fit$data
  if (!is.null(colour) || !has_outcome(data)) {
    return(read_sample_column(colour, fit, "colour", call))
  }
  sheet_columns <- data$layouts$outcome$sheet_columns
  list(
    values = unname(get_outcome_values(data)[fit$rows]),
    title = toString(sheet_columns %||% "Outcome"),
    sheet_columns = sheet_columns
  )
}

# The same for the argument `arg`, or NULL if its `values` are.
read_sample_column <- function(values, fit, arg, call) {
  if (is.null(values)) {
    return(NULL)
  }
  column <- read_sample_values(values, fit$data, arg, call)
  list(
    values = column$values[fit$rows], title = column$title,
    sheet_columns = if (is_column_selection(values, fit$data)) values
  )
}

# `variables` is a list by view of names, and `is_shown` selects from their
# concatenation. A string names a column of the `variables` of `data`.
annotate_variables <- function(colour, data, variables, is_shown, call) {
  colour <- select_variable_columns(colour, data, call)
  values <- Map(
    read_variable_values, colour, variables, names(variables), list(call)
  )
  if (all(is.na(unlist(values)))) {
    abort_no_matching_variable("colour", unlist(variables), call)
  }
  tables <- Filter(is.data.frame, colour)
  titles <- unique(vapply(tables, function(table) rev(names(table))[[1]], ""))
  make_annotation(
    concatenate_view_values(values)[is_shown], if (length(titles) == 1) titles
  )
}

# Returns `colour` as a list by view, in which a string is replaced by a data
# frame of the variables and that column. Some view must have the column.
select_variable_columns <- function(colour, data, call) {
  colour <- as_per_view_list(colour, data$view_names, "colour", call)
  tables <- data[["variables"]]
  is_column <- vapply(colour, function(value) {
    rlang::is_string(value) && !rlang::is_named(value)
  }, NA) & (count_variables(data) > 1 | !is.null(tables))
  selected <- lapply(names(which(is_column)), function(view_name) {
    table <- tables[[view_name]]
    name <- colour[[view_name]]
    if (name %in% names(table)) table[c("variable", name)]
  })
  if (any(is_column) && all(lengths(selected) == 0)) {
    names <- setdiff(unlist(lapply(tables[is_column], names)), "variable")
    abort_ccalab("annotation", c(
      "{.arg colour} is {.val {colour[is_column][[1]]}}, which is not a column
       of the fit's {.arg variables}.",
      i = if (length(names) > 0) {
        "The columns are {format_truncated_list(names, 10)}."
      } else {
        "Pass a table of variables as {.arg variables} when fitting."
      }
    ), call)
  }
  colour[is_column] <- selected
  colour
}

# c() keeps a factor only if every element is one. So a view whose values are
# all missing takes another view's type, and mixed types become text.
concatenate_view_values <- function(values) {
  is_missing <- vapply(values, function(values) all(is.na(values)), NA)
  values[is_missing] <- lapply(lengths(values)[is_missing], function(count) {
    values[!is_missing][[1]][rep(NA_integer_, count)]
  })
  if (length(unique(vapply(values, is.factor, NA))) > 1) {
    values <- lapply(values, as.character)
  }
  unname(do.call(c, unname(values)))
}

# The element of `values` for each of one view's `variables`.
read_variable_values <- function(values, variables, view_name, call) {
  if (is.null(values)) {
    return(rep(NA, length(variables)))
  }
  if (is.data.frame(values)) values <- read_annotation_table(values, call)
  if (!is_vector(values)) {
    abort_argument(
      values, "colour",
      "a named vector, or a data frame of variables and one annotation", call
    )
  }
  if (!is.null(names(values))) {
    indices <- match_variables(variables, names(values), values, "colour", call)
    return(values[indices])
  }
  if (length(values) != length(variables)) {
    abort_ccalab("annotation", c(
      "{.arg colour} has {length(values)} value{?s} without names, and view
       {.val {view_name}} has {length(variables)} variable{?s}.",
      i = "Name the values by variable, or supply a list named by view."
    ), call)
  }
  values
}

# The last column of `table`, named by the first column or by the row names.
read_annotation_table <- function(table, call) {
  if (!ncol(table) %in% 1:2) {
    abort_ccalab("argument", c(
      "A data frame given as {.arg colour} must have 1 or 2 columns, not
       {ncol(table)}.",
      i = "Select the variables' names and one annotation."
    ), call)
  }
  names <- if (ncol(table) == 2) table[[1]] else rownames(table)
  stats::setNames(table[[ncol(table)]], as_label(names))
}
