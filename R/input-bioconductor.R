# Reads Bioconductor containers, which store variables in rows, may hold several
# tables, and describe their samples in `colData`.

is_multi_assay <- function(table) {
  inherits(table, "MultiAssayExperiment")
}

# This includes subclasses, such as SingleCellExperiment.
is_experiment <- function(table) {
  inherits(table, "SummarizedExperiment")
}

has_assays <- function(table) {
  isS4(table) && (is_experiment(table) || is_multi_assay(table))
}

get_col_data <- function(container) {
  as_base_table(SummarizedExperiment::colData(container))
}

# Returns a list by view of the `experiment` and `assay` to read from `views`.
check_container_choices <- function(experiment, assay, views, call) {
  experiment <- check_container_choice(experiment, views, "experiment", call)
  assay <- check_container_choice(assay, views, "assay", call)
  lapply(rlang::set_names(names(views)), function(view_name) {
    list(experiment = experiment[[view_name]], assay = assay[[view_name]])
  })
}

check_container_choice <- function(choices, tables, arg, call) {
  choices <- as_per_view_strings(choices, names(tables), arg, call)
  if (!is.null(choices) && !any(vapply(tables, has_assays, NA))) {
    abort_ccalab(
      "argument", "{.arg {arg}} is {.val {unique(unlist(choices))}}, but no
      table is a {.cls SummarizedExperiment} or a {.cls MultiAssayExperiment}.",
      call
    )
  }
  choices
}

# The names of the views of one MultiAssayExperiment.
get_experiment_view_names <- function(experiment, call) {
  view_names <- if (is.character(experiment) && length(experiment) > 1) {
    names(experiment) %||% if (length(experiment) > 2) experiment
  }
  if (is.null(view_names) || identical(view_names, c("y", "x"))) {
    return(c("x", "y"))
  }
  check_view_names(view_names, "experiment", call)
  view_names
}

# Two views of one object with two experiments are those experiments, in order
# unless the views are named after them.
get_default_experiments <- function(views) {
  first <- views[[1]]
  if (is_multi_assay(first) && length(first) == 2 && length(views) == 2 &&
    identical(first, views[[2]])) {
    is_named_alike <- setequal(names(views), names(first)) &&
      !identical(names(views), c("x", "y"))
    if (is_named_alike) names(views) else names(first)
  }
}

has_experiment <- function(table, experiment) {
  is_multi_assay(table) && isTRUE(experiment %in% names(table))
}

# See open_view().
open_experiment <- function(experiment, choice, arg, call) {
  assays <- rlang::names2(SummarizedExperiment::assays(experiment, FALSE))
  assay <- choose_container_element(assays, choice$assay, "assay", arg, call)
  values <- SummarizedExperiment::assay(experiment, match(assay, assays))
  content <- open_composition(Matrix::t(values), arg, call)
  annotations <- as.list(SummarizedExperiment::rowData(experiment))
  ranges <- if (inherits(experiment, "RangedSummarizedExperiment")) {
    SummarizedExperiment::rowRanges(experiment)
  }
  if (inherits(ranges, "GRanges")) {
    annotations <- utils::modifyList(list(
      chromosome = as.character(SummarizedExperiment::seqnames(ranges)),
      position = SummarizedExperiment::start(ranges)
    ), annotations)
  }
  content$variables <- make_container_variables(annotations, content$table, arg)
  content$sheets <- list(get_col_data(experiment))
  content$has_declared_names <- TRUE
  content$choice <- list(assay = assay)
  content
}

# See open_view(). The sheets have the subjects' `colData`, their names as
# `primary`, and the experiment's own `colData`.
open_multi_assay <- function(container, choice, arg, call) {
  name <- choose_container_element(
    names(container), choice$experiment, "experiment", arg, call
  )
  experiment <- container[[name]]
  content <- if (is_experiment(experiment)) {
    open_experiment(experiment, choice, arg, call)
  } else {
    open_composition(
      Matrix::t(SummarizedExperiment::assay(experiment)), arg, call
    )
  }
  sample_map <- MultiAssayExperiment::sampleMap(container)
  sample_map <- sample_map[sample_map$assay == name, ]
  subject_names <-
    sample_map$primary[match(colnames(experiment), sample_map$colname)]
  subjects <- get_col_data(container)
  content$subject_indices <- match(subject_names, rownames(subjects))
  sheet <- take_frame_rows(subjects, content$subject_indices)
  sheet$primary <- subject_names
  content$sheets <- c(list(sheet), content$sheets)
  content$subject_names <- subject_names
  content$has_declared_names <- TRUE
  content$choice <- c(list(experiment = name), content$choice)
  content
}

# `type` is "experiment" or "assay". Several elements have no default, since the
# first assay is often raw counts. A single unnamed one matches any request.
choose_container_element <- function(available, requested, type, arg, call) {
  if (identical(available, "") || identical(requested, "")) requested <- NULL
  matches <- available
  if (!is.null(requested)) matches <- available[available == requested]
  if (length(matches) == 1) {
    return(matches)
  }
  abort_ccalab(type, c(
    if (is.null(requested)) {
      "{.arg {arg}} has {length(available)} {type}s, but a view needs one."
    } else {
      "{.arg {arg}} has no {type} named {.val {requested}}."
    },
    i = if (length(available) > 0) {
      "Select {format_truncated_list(available, 10, 'or')} with {.arg {type}}
       when fitting, or subset the object."
    }
  ), call)
}

# Whether the experiments among `contents` are matched by "subject", or by the
# names of each "sample" because some subject has several.
choose_sample_map_key <- function(contents, settings, call) {
  contents <- Filter(function(view) !is.null(view$subject_names), contents)
  subject_sets <- lapply(contents, `[[`, "subject_names")
  repeated <- Find(anyDuplicated, subject_sets)
  key <- if (is.null(repeated)) "subject" else "sample"
  if (length(contents) < 2 || settings$rows == "position" ||
    !is.null(settings$id)) {
    return(key)
  }
  if (length(Reduce(intersect, subject_sets)) == 0) {
    abort_ccalab(
      "rows", "Experiments {.val {get_experiment_names(contents)}} have no
      sample in common.", call
    )
  }
  if (key == "sample" && !do_sample_names_agree(contents)) {
    abort_ccalab("rows", c(
      "Subject {.val {repeated[anyDuplicated(repeated)]}} has several samples in
       one experiment, and {.val {get_experiment_names(contents)}} name their
       samples differently.",
      i = "If they are replicates, average them with
           {.fn MultiAssayExperiment::mergeReplicates}.",
      i = "If they are repeated measures, name a column of each experiment's
           {.field colData} that tells them apart, as in
           {.code id = c(\"primary\", \"visit\")}."
    ), call)
  }
  key
}

get_experiment_names <- function(contents) {
  vapply(contents, function(view) view$choice$experiment, "", USE.NAMES = FALSE)
}

# Whether each sample name that the experiments share is of one subject, and
# those names cover most of the subjects that they share.
do_sample_names_agree <- function(contents) {
  name_sets <- lapply(contents, function(view) rownames(view$table))
  subject_sets <- lapply(contents, `[[`, "subject_names")
  shared_names <- Reduce(intersect, name_sets)
  subjects <- Map(function(subjects, names) {
    subjects[match(shared_names, names)]
  }, subject_sets, name_sets)
  length(unique(subjects)) == 1 && length(unique(subjects[[1]])) >
    length(Reduce(intersect, subject_sets)) / 2
}
