#' @section Terms:
#' Samples are rows, and each table is a *view*. Views have the names that you
#' give them in a list, or else `x` and `y`. An *outcome* is one more view, to
#' be predicted from the *measured* ones, and an *edge* is two views. A *pair*
#' is one canonical pair, with one variate per view. *Weights* define it,
#' *variates* are the samples' scores, and *loadings* are the correlations
#' between variables and variates.
#'
#' @section Workflow:
#' 1. [cca_data()] checks the views and matches their samples.
#' 2. [cca_tune()] compares methods and penalties by cross-validation, and
#'    [cca_best()] takes the chosen fit.
#' 3. [cca_test()] counts the significant pairs, and [cca_test_variables()]
#'    lists their variables.
#' 4. [cca_assess()] estimates the correlations and the outcome's error.
#' 5. [autoplot()][autoplot.cca_fit] and [cca_biplot()] plot the fit, and
#'    [cca_report()] writes the analysis to a file.
#'
#' See `vignette("ccalab")`, and `vignette("multi-view")` for more views and an
#' outcome.
#'
#' @section Conditions:
#' Errors, warnings and messages have the classes `ccalab_error`,
#' `ccalab_warning` and `ccalab_message`, and a subclass that names the cause,
#' such as `ccalab_error_missing` or `ccalab_warning_unconverged`.
#'
#' @section Saved results:
#' Results are plain R data, so [saveRDS()] keeps them whole. Each records its
#' format. Every function accepts the results of earlier versions, which keep
#' their numbers and their meaning, and rejects those of a later format.
#'
#' @keywords internal
#' @useDynLib ccalab, .registration = TRUE
#' @importFrom Rcpp sourceCpp
#' @importFrom RcppParallel RcppParallelLibs
#' @importFrom rlang %||% .data caller_arg caller_env current_env
#' @importFrom stats coef predict
"_PACKAGE"

#' @importFrom ggplot2 autoplot
#' @export
ggplot2::autoplot

#' @importFrom generics tidy
#' @export
generics::tidy

#' @importFrom generics glance
#' @export
generics::glance

#' @importFrom generics augment
#' @export
generics::augment
