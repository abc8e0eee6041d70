#' Validate and align views
#'
#' Checks the views, matches their samples, and records the covariates, groups
#' and outcome. [cca_fit()] and [cca_tune()] pass their `...` to it, and accept
#' its result, so that the data need be checked only once.
#'
#' @section Named views:
#' Results, printouts and plots use the names in the list of views, as do
#' arguments that select a view. `cca_data(x, y)` is identical to
#' `cca_data(list(x = x, y = y))`, and an unnamed list of two also gets those
#' names.
#'
#' Names must be unique, and these are reserved: `covariate_layout`,
#' `covariates`, `depths`, `design`, `fitted_correlation`, `format`, `groups`,
#' `layouts`, `outcome`, `partial_correlation`, `prob`, `samples`, `settings`,
#' `source`, `unselected`, `variables`, `variates` and `view_names`.
#'
#' @section More than two views:
#' An *edge* is two views, and `design` gives each a weight. Every method but
#' the imbalanced one maximises the weighted sum over the edges of what it
#' maximises for two views, and criteria are weighted means over the edges. A
#' pair has one variate per view. A view whose weights are all zero takes no
#' part in that pair, and one edge of a pair can correlate negatively.
#' [cca_test()] says which views share how many pairs.
#'
#' With three or more views or an outcome, `missing = "impute"` keeps a sample
#' that lacks a whole view, whether its row is absent or empty. That view is not
#' imputed. Each view is preprocessed on its own samples, each edge counts only
#' those that have both its views, and the sample's variates in that view are
#' `NA`. A missing outcome is treated in the same way. Samples that the first
#' view lacks come last, and every per-sample argument then needs sample names.
#'
#' @section An outcome:
#' A factor, text, a logical vector or a number with two values gives classes,
#' and any other number is numeric. The printout says which. A class needs at
#' least two independent samples. Text such as `"NA"` or `"#N/A"` is missing.
#'
#' The outcome becomes the last view, called `outcome`: its class indicators or
#' its values, adjusted like the other views and then whitened. It has no
#' penalty, and is never ranked. [cca_tune()] stratifies its folds by the
#' outcome and scores how well it is predicted. [predict()][predict.cca_fit]
#' predicts it for new samples, and [cca_assess()] estimates the error.
#'
#' @section Tables:
#' A view is a matrix, a data frame, a sparse `Matrix`, a vector or a container,
#' with samples in rows.
#'
#' * Sample names are the row names, or a text column of unique values, or the
#'   columns in `id`. A column of whole numbers that looks like an identifier is
#'   an error unless `id` names it. That is one with a name such as `id` or
#'   `sample`, or with distinct values that another table has too.
#' * Factors and categorical text become indicator columns, named
#'   `column=level`, and dates become numbers of days. In haven's labelled
#'   columns, declared missing codes are missing, and a column is categorical if
#'   all its other codes have labels.
#' * Rows and columns without any value are dropped, with a message.
#' * These are errors: numbers that were read as text (`"1,5"`, `"<LOD"`) or as
#'   a factor, a long or transposed table, a taxonomy among the counts, and a
#'   last row that is the sum or mean of the others.
#' * So is duplication that would produce a pair by itself: a column in two
#'   views, with equal values or with one name and a correlation above 0.99 in
#'   size, and a sample that is repeated outside its group.
#'
#' @section Matching samples:
#' One rule matches everything that has a value per sample: the views,
#' `samples`, `covariates`, `groups`, `outcome`, the arguments `folds`,
#' `strata`, `by`, `colour` and `shape` of other functions, and new data.
#'
#' * If both have names, they are matched by name, in any order. A sample that a
#'   view lacks is dropped, and one that anything else lacks is an error. Names
#'   that differ only in case, white space, punctuation or leading zeros match,
#'   with a message.
#' * If both have names and share none, that is an error.
#' * If one has no names, it must have the rows of the first view as that was
#'   passed, and is matched by position. Increasing row numbers beside sample
#'   names count as no names. A column that was taken out of a sample sheet in
#'   another order, as in `sheet$subject`, is an error: name the column instead.
#' * Row names that are numbers may be left over from sorting or subsetting. If
#'   they differ between tables, that is an error until you set `rows`. Numbers
#'   above ten times the row count are names if the tables share most of them.
#'
#' The result has the first view's row order.
#'
#' @section The sample sheet:
#' Pass one table about the samples as `samples`, in any order and with any
#' extra rows. Every argument that takes a value per sample can then name its
#' columns, as in `groups = "subject"` or `autoplot(fit, colour = "diagnosis")`.
#' The sheet also gains the views' `id` columns and their containers' sample
#' data. Fits and tunings hold its rows for their samples, so omit any column
#' that must not be saved with them.
#'
#' @section Covariates:
#' In a table, a column is adjusted for as categories if it is a factor, if it
#' is text, even of digits, or if it has from 3 to 12 different whole numbers in
#' at least three times as many independent samples, as a site code does. The
#' printout names those columns. In a formula a number is always a number, so
#' write `~ age + factor(site)`. A formula may have interactions and terms such
#' as `splines::ns(age, 3)`, whose knots come from all samples' covariates.
#' A term that pools the rows in another way, as `age > median(age)` does,
#' cannot be applied to new samples.
#'
#' A factor, or an interaction of factors, is removed by centring within its
#' levels, so thousands of levels cost no more time than a few. The result is
#' that of least squares on its indicators. A second factor is as cheap if the
#' first is nested in it, as plates are in sites. If it is crossed with the
#' first, or with `groups` when `within = TRUE`, its k levels need a k by k
#' matrix for each training set. An interaction of a factor with a number still
#' has a column per level. A held-out row whose level the training rows lack
#' gets the effect of the last level that they have.
#'
#' @section Containers:
#' A view may be a `SummarizedExperiment`, a subclass of it such as
#' `SingleCellExperiment`, a `phyloseq` object or an `otu_table`. Their
#' `colData` or `sample_data` join `samples`, and their `rowData`, genomic
#' ranges or taxonomy join `variables`. [cca_composition()] passes those on.
#'
#' A `MultiAssayExperiment` as `x` supplies all views. They are named `x` and
#' `y`, unless `experiment` has names, or has more than two elements, which then
#' name the views. Samples are matched by their subject in the sample map, which
#' is the sheet's column `primary`. If a subject has several samples in one
#' experiment, they are matched by their own names or by `id`, and `groups`
#' defaults to `"primary"`. New data are read with the fit's experiment and
#' assay.
#'
#' @section Preprocessing:
#' Each training set is preprocessed separately, in this order. Held-out and new
#' rows are transformed with the parameters estimated from the training set.
#'
#' 1. Missing values become the column's mean, or its median under Spearman.
#' 2. Under Spearman, values become mid-ranks. A new value's rank is
#'    interpolated.
#' 3. With `within = TRUE`, each group is centred on its own mean.
#' 4. The least-squares fit on the covariates is subtracted. Under Pearson that
#'    removes linear effects only, so a non-linear effect on two views still
#'    produces a pair, unless a formula gives the covariate a spline. Under
#'    Spearman a covariate with more than two values is expanded with a natural
#'    cubic spline of its ranks.
#' 5. With `scale = TRUE`, columns are scaled to unit variance. A column that is
#'    constant, or that the covariates explain fully, has weight 0.
#'
#' @param x,y The views: a named list of two or more tables on the same samples
#'   as `x`, with `y` omitted; or two tables. With an `outcome`, one view is
#'   enough.
#' @param covariates Effects to remove from every view, such as age or batch: a
#'   one-sided formula of columns of `samples`, their names, a table or a
#'   vector. `NULL` for none.
#' @param groups A label for each sample: a vector, a table of one column, or
#'   names of columns of `samples`, whose values are combined. Rows with the
#'   same label, such as a subject, family or cage, are not independent.
#'   Cross-validation never splits a group.
#' @param within `TRUE` or `FALSE`: analyse only the variation *within* groups?
#'   Groups of one row are then dropped.
#' @param scale `TRUE` or `FALSE`: scale every variable to unit variance? If
#'   not, penalties act on the variables' own units.
#' @param missing A string: whether a missing value is an `"error"`, or to
#'   `"impute"` it, or to `"drop"` its row.
#' @param rows A string. By default rows are matched by name. An explicit
#'   `"name"` confirms that row names which are numbers name the samples.
#'   `"position"` ignores all names, in every argument and in new data.
#' @param id The column that holds the sample names: a string, or one per view,
#'   in the views' order or named by view. Several columns that the views all
#'   have, as in `c("subject", "visit")`, are joined.
#' @param experiment The experiment of a `MultiAssayExperiment` for each view,
#'   in the same form as `id`. Required if it has more than two.
#' @param assay The assay for each view, in the same form as `id`. Required if a
#'   `SummarizedExperiment` has more than one.
#' @param samples A data frame with a row per sample: the sample sheet.
#' @param variables A list named by view of data frames with a row per variable,
#'   or one data frame for all views. The variables' names are in the column
#'   `variable`, or else the first column or the row names. Plots and
#'   printouts show `label` in place of the name, or before it if variables
#'   share a label, and [cca_biplot()] can colour by any column. Genome plots
#'   and fused weights read `chromosome` and `position`, and group weights read
#'   `set`: see [method_sparse_pls()]. Variables may be left out.
#' @param depth `TRUE` or `FALSE`: if at least two views are results of
#'   [cca_composition()] on whole counts, add the logs of their sequencing
#'   depths to the covariates, and from 50 samples their squares too? Zeros
#'   reflect depth, so views that were sequenced together otherwise have a pair
#'   even if they are unrelated. If new data lack a view, its depth is predicted
#'   from the others'.
#' @param outcome Classes or a number to predict for each sample: a vector, a
#'   table of one column, or the name of a column of `samples`. `NULL` for none.
#' @param design The weights of the edges between the views, each 0 or more: one
#'   number, or a symmetric matrix with a row per view, in order or by name,
#'   whose diagonal is ignored. `NULL` is 1, or 0.1 with an outcome. Each edge
#'   to an outcome has weight 1, unless the matrix has a row for it too.
#' @param ... Must be empty.
#' @return A `cca_data` object. Each view's aligned matrix is the element with
#'   its name. The elements `samples` and `variables` have those tables in the
#'   same order.
#' @export
#' @examples
#' data <- cca_data(nutrimouse[c("lipids", "genes")])
#' data
#' dim(data$genes)
#'
#' cca_data(
#'   list(
#'     pathways = cca_composition(hmp2$pathways, prevalence = 0.9),
#'     metabolites = cca_composition(hmp2$metabolites, prevalence = 1)
#'   ),
#'   samples = hmp2$samples[order(hmp2$samples$site), ],
#'   covariates = ~ site + antibiotics, groups = "subject"
#' )
#'
#' cca_data(nutrimouse$genes, samples = nutrimouse$samples, outcome = "diet")
cca_data <- function(x, y, covariates = NULL, groups = NULL, within = FALSE,
                     scale = TRUE, missing = c("error", "impute", "drop"),
                     rows = c("name", "position"), id = NULL,
                     experiment = NULL, assay = NULL, samples = NULL,
                     variables = NULL, depth = TRUE, outcome = NULL,
                     design = NULL, ...) {
  check_dots_empty(...)
  make_data(
    x, y, covariates, groups, within, scale, missing, rows, id, experiment,
    assay, samples, variables, depth, outcome, design,
    call = current_env()
  )
}

# The data for an estimator, whose `x` may be the result of cca_data().
as_data <- function(x, y, ..., budget, call) {
  check_dots_names(..., allowed = names(formals(cca_data)), call = call)
  if (missing(x) || !inherits(x, "cca_data")) {
    return(make_data(x, y, ..., budget = budget, call = call))
  }
  check_no_extra_y(x, y, call)
  extra_args <- ...names()
  if (length(extra_args) > 0) {
    abort_ccalab("argument", c(
      "{.arg {extra_args}} cannot be set when {.arg x} comes from
       {.fn cca_data}.",
      i = "Pass {cli::qty(extra_args)}{?it/them} to {.fn cca_data}."
    ), call)
  }
  upgrade_result(x, call)
}

make_data <- function(x, y, covariates = NULL, groups = NULL, within = FALSE,
                      scale = TRUE, missing = "error",
                      rows = c("name", "position"), id = NULL,
                      experiment = NULL, assay = NULL, samples = NULL,
                      variables = NULL, depth = TRUE, outcome = NULL,
                      design = NULL, budget = make_memory_budget(), call) {
  views <- as_view_list(x, y, experiment, !is.null(outcome), call)
  depth <- check_flag(depth, call = call)
  args <- list(
    views = rlang::set_names(names(views)), samples = "samples",
    covariates = "covariates", groups = "groups"
  )
  experiment <- experiment %||% get_default_experiments(views)
  choices <- check_container_choices(experiment, assay, views, call)
  inputs <- list(
    contents = open_views(views, choices, args$views, call), samples = samples,
    covariates = covariates, groups = groups
  )
  settings <- list(
    within = check_flag(within, call = call),
    scale = check_flag(scale, call = call),
    missing = check_missing_action(missing, call),
    rows = check_row_rule(rows, call),
    id = check_id(id, inputs$contents, call, inputs[c("samples", "covariates")])
  )
  if (can_lack_views(settings$missing, length(views), !is.null(outcome))) {
    settings$allows_absent_views <- TRUE
  }
  aligned <- read_samples(inputs, args, settings, call, budget = budget)
  if (within && is.null(aligned$groups)) {
    abort_ccalab(
      "argument", "{.arg groups} is required when {.code within = TRUE}.", call
    )
  }
  if (depth) aligned <- add_depth_covariates(aligned)
  if (!is.null(outcome)) {
    aligned <- add_outcome(aligned, outcome, call)
    args$views <- get_view_names(aligned)
  }
  aligned$design <- read_design(design, aligned, call)
  aligned <- select_training_rows(aligned, args, call)
  if (!is.null(outcome)) aligned <- encode_outcome(aligned, call)
  check_training_samples(aligned, budget, call)
  aligned["variables"] <-
    list(read_variables(variables, inputs$contents, aligned, call))
  new_cca_data(aligned)
}

# Drops the rows of `aligned` that its settings exclude.
select_training_rows <- function(aligned, args, call) {
  settings <- aligned$settings
  aligned <- handle_missing_values(aligned, settings$missing, args, call)
  if (isTRUE(settings$allows_absent_views)) {
    aligned <- drop_unusable_samples(aligned)
    check_edge_sizes(aligned, call)
    inform_absent_views(aligned)
  }
  if (settings$within) drop_singleton_groups(aligned) else aligned
}
