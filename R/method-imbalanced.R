#' Imbalanced sparse CCA
#'
#' For exactly two views, a wide \eqn{X} and a narrow \eqn{Y}, and no outcome.
#' Each variable of \eqn{Y} gets a lasso on \eqn{X}, whose coefficients
#' \eqn{\beta} minimise
#' \deqn{\beta^T S_{xx} \beta / 2 - \beta^T S_{xy_j} + \lambda \|\beta\|_1.}
#' With these as the columns of \eqn{B}, all pairs come from one eigenproblem
#' \eqn{M v = \rho^2 S_{yy} v}, and \eqn{u = B v}. It is also called isCCA.
#'
#' @section Penalty:
#' \eqn{\lambda} is above 0, and is one number for both views. A fit has no pair
#' once \eqn{\lambda} reaches the largest correlation between the views. Only
#' the wide view's weights are sparse.
#'
#' @section When to choose it:
#' When one view has few variables, or a few principal components summarise it.
#' The problem is convex, so it has no local optima, and further pairs take no
#' extra time.
#'
#' @param form A string. With `"explained"`,
#'   \eqn{M = S_{yy} - cov(Y - XB)}, so \eqn{\rho^2} is the share of a variate's
#'   variance that the lassos explain. With `"published"`, \eqn{M = cov(XB)}, as
#'   in the paper. That favours combinations of the narrow view with almost no
#'   variance, which compositions and other collinear data always have.
#' @param components A whole number: first replace the narrow view by this many
#'   principal components, found in each training set and scaled as variables
#'   would be. Weights are still those of the variables. `Inf` never does so.
#'   `NULL` does if the view has as many columns as a training set has rows, and
#'   takes half that many components, with a message. Training sets count as at
#'   most four fifths of the rows, so that a single fit matches a tuning's
#'   unless that holds out more than a fifth.
#' @param narrow A string: the name of the view that the lassos predict. `NULL`
#'   takes the one with fewer columns, or the second on a tie.
#' @inherit method_ridge params return
#' @references `r format_reference("imbalanced")`
#' @family methods
#' @export
#' @examples
#' views <- nutrimouse[c("lipids", "genes")]
#' cca_fit(views, method = method_imbalanced(), penalty = 0.1)
method_imbalanced <- function(correlation = c("pearson", "spearman"),
                              form = c("explained", "published"),
                              components = NULL, narrow = NULL) {
  correlation <- check_correlation(correlation)
  form <- check_choice(form, c("explained", "published"))
  if (!is.null(components) && !identical(components, Inf)) {
    components <- check_count(components)
  }
  if (!is.null(narrow)) narrow <- check_string(narrow)
  new_cca_method("imbalanced", correlation, list(
    form = form, components = components, narrow = narrow, scale = NULL
  ))
}

define_imbalanced_method <- function() {
  make_method_definition(
    title = "imbalanced CCA",
    make_reference = make_imbalanced_reference,
    make_default_grid = make_imbalanced_grid,
    allows_zero_penalty = FALSE,
    has_penalty_per_view = FALSE,
    describe_options = describe_imbalanced_options,
    resolve_options = resolve_imbalanced_options,
    migrate_options = migrate_imbalanced_options
  )
}

make_imbalanced_grid <- function(shape) {
  penalties <- compute_noise_level(shape) * 2^seq(-5, 1.5, by = 0.5)
  penalties <- pmin(penalties, 0.9) * compute_covariance_unit(shape)
  repeat_for_views(signif(penalties, 2), shape)
}

describe_imbalanced_options <- function(options) {
  c(
    if (options$form == "published") "published form",
    if (is.finite(options$components %||% Inf)) {
      format_count(options$components, "component")
    }
  )
}

# Sets `narrow` and `components` where they are NULL, and `scale`, which says
# whether principal components are scaled as the variables of `data` are.
resolve_imbalanced_options <- function(options, data, training_row_count,
                                       call) {
  variable_counts <- count_variables(data)
  narrow <- options$narrow
  if (is.null(narrow) || isTRUE(attr(narrow, "is_default"))) {
    narrow <- mark_as_default(names(which.min(rev(variable_counts))))
  }
  check_option_view_names(narrow, "narrow", data$view_names, call)
  row_count <- min(training_row_count, (4 * count_rows(data)) %/% 5)
  if (is.null(options$components) && variable_counts[[narrow]] >= row_count) {
    options$components <- max(1L, as.integer(row_count %/% 2))
    inform_ccalab("components", c(
      "The imbalanced method replaces {.arg {narrow}} by {options$components}
       principal component{?s}, because it has {variable_counts[[narrow]]}
       variable{?s} and a training set has {row_count} row{?s}.",
      i = "Set {.arg components} in {.fn method_imbalanced} to change that."
    ))
  }
  options$narrow <- narrow
  options$scale <- data$settings$scale
  options
}

# A fit's method can be reused on other data, where a default is resolved again.
mark_as_default <- function(value) {
  structure(value, is_default = TRUE)
}

# Before format 3, `components` and `narrow` were fields of the method, and the
# resolved narrow view was the flag `narrow_x`.
migrate_imbalanced_options <- function(method, format) {
  options <- method$options
  list(
    form = if (options$explained) "explained" else "published",
    components = method[["components"]],
    narrow = method[["narrow"]] %||% if (!is.null(options$narrow_x)) {
      mark_as_default(if (options$narrow_x) "x" else "y")
    },
    scale = options$scale
  )
}

make_imbalanced_reference <- function() {
  utils::bibentry(
    "Misc",
    author = "W. Wang and Y. H. Zhou", year = 2020,
    title = paste(
      "Eigenvector-based sparse canonical correlation analysis: fast",
      "computation for estimation of multiple canonical vectors"
    ),
    note = "arXiv:2004.10231"
  )
}
