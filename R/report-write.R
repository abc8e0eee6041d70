#' Write the analysis as one HTML file
#'
#' The report opens with its findings: the number of significant pairs, their
#' assessed correlations, their leading variables, any outcome's prediction
#' error, and one figure. Then come the data's dimensions, the tuning, each
#' result that you pass, and a methods section for a paper, with its references.
#' It opens offline in any browser.
#'
#' Nothing is refitted, and no random numbers are used. It needs the packages
#' htmltools and base64enc. With plotly `r min_plotly_version` or later, it also
#' has an interactive biplot.
#'
#' @section What counts as a finding:
#' A pair is a finding on an edge if its interval in `assessment` lies above 0.
#' Of those, an edge keeps at most as many as are significant in `test`. With
#' only one of the two results, the report uses that one and says so. With
#' neither, its findings name only the significant variables of any
#' `variable_test`.
#'
#' @section What the file contains:
#' It names views, variables, covariates, classes and subgroups. It has no
#' sample names, and no sample's value of a variable or covariate. Its images
#' show each sample as an unlabelled point at its variates, coloured by the
#' outcome or by `sample_colour`, whose categories are in the legend. So those
#' two can be read from an image, without the sample's name.
#'
#' @param tuned The result of [cca_tune()].
#' @param file A string: the path to write. An existing report there is replaced
#'   once the new one is complete, and any other existing file is an error.
#' @param test The result of [cca_test()] for `tuned`, or for a fit taken from
#'   it. With `NULL` the report states that nothing was tested.
#' @param assessment The result of [cca_assess()] for `fit`, or a list of them,
#'   such as a nested one and a cohort's, or one of each `type`. The first with
#'   correlations determines the findings. With `NULL` the report states that
#'   nothing was assessed.
#' @param colour An annotation to colour the biplots' variables by, as in
#'   [cca_biplot()].
#' @param title A string: the report's heading. `NULL` for one that fits the
#'   number of views.
#' @param variable_test The result of [cca_test_variables()] for `fit`. The
#'   report then lists the significant variables, and fades the others.
#' @param fit The fit to report, taken from `tuned` by [cca_best()] or
#'   [cca_extract()]. `NULL` for `cca_best(tuned)`.
#' @param bootstrap The result of [cca_bootstrap()] for `fit`.
#' @param sample_colour A value for each sample to colour it by, as `colour` in
#'   [autoplot()][autoplot.cca_fit]. `NULL` for the outcome, if any.
#' @return `file`, invisibly.
#' @export
#' @examplesIf rlang::is_installed(c("htmltools", "base64enc"))
#' \donttest{
#' set.seed(1)
#' views <- nutrimouse[c("lipids", "genes")]
#' tuned <- cca_tune(
#'   views,
#'   method = "ridge", repeats = 1, samples = nutrimouse$samples
#' )
#' test <- cca_test(tuned, permutations = 99)
#' fit <- cca_best(tuned, rule = "one_se")
#' cca_report(
#'   tuned, tempfile(fileext = ".html"), test, cca_assess(fit),
#'   variable_test = cca_test_variables(fit, test), fit = fit,
#'   sample_colour = "diet"
#' )
#' }
cca_report <- function(tuned, file, test = NULL, assessment = NULL,
                       colour = NULL, title = NULL, variable_test = NULL,
                       fit = NULL, bootstrap = NULL, sample_colour = NULL) {
  call <- current_env()
  tuned <- check_result_class(tuned, "cca_tune")
  check_report_file(check_string(file), call)
  title <- title %||% make_report_title(tuned$data)
  check_string(title)
  report <- make_report(
    tuned, fit, test, assessment, variable_test, bootstrap, colour,
    sample_colour, call
  )
  rlang::check_installed(c("htmltools", "base64enc"), "for a report.")
  write_atomically(render_page(render_sections(report), title), file, call)
  invisible(file)
}

make_report_title <- function(data) {
  view_count <- length(get_measured_view_names(data))
  if (has_outcome(data)) {
    verb <- if (view_count == 1) "shares" else "share"
    paste("What", format_count(view_count, "view"), verb, "with an outcome")
  } else {
    paste("What", if (view_count == 2) "two" else view_count, "views share")
  }
}

# Requires a writable path whose file is absent, empty or a report.
check_report_file <- function(file, call) {
  directory <- dirname(file)
  problem <- if (dir.exists(file)) {
    "It is a directory."
  } else if (!dir.exists(directory)) {
    "The directory {.val {directory}} does not exist."
  } else if (any(file.access(c(directory, file[file.exists(file)]), 2) != 0)) {
    "It or its directory has no write permission."
  }
  if (!is.null(problem)) {
    abort_ccalab(
      "file", c("Cannot write {.arg file} {.val {file}}.", x = problem), call
    )
  }
  if (isTRUE(file.size(file) > 0) && !is_report_file(file)) {
    abort_ccalab("file", c(
      "{.arg file} {.val {file}} exists, and is not a ccalab report.",
      i = "Choose another {.arg file}, or remove that one."
    ), call)
  }
}

is_report_file <- function(file) {
  header <- readBin(file, "raw", 500)
  length(grepRaw(generator_tag, header, fixed = TRUE)) > 0
}

# Writes a temporary file in the same directory and renames it, so that a
# failure leaves an existing `file` unchanged. R signals a full disk and a
# failed rename as warnings.
write_atomically <- function(lines, file, call) {
  force(lines)
  target_file <- normalizePath(file, mustWork = FALSE) # resolves symbolic links
  temporary_file <- tempfile(".ccalab-", dirname(target_file))
  on.exit(unlink(temporary_file))
  condition <- rlang::catch_cnd(classes = c("error", "warning"), {
    writeLines(enc2utf8(lines), temporary_file, useBytes = TRUE)
    if (file.exists(target_file)) {
      Sys.chmod(temporary_file, file.mode(target_file), use_umask = FALSE)
    }
    file.rename(temporary_file, target_file)
  })
  if (!is.null(condition)) {
    abort_ccalab("file", c(
      "Could not write {.arg file} {.val {file}}. Any existing file there is
       unchanged.",
      x = "{conditionMessage(condition)}"
    ), call)
  }
}
