# Counts and reports fits that failed or did not converge.

count_unconverged_fits <- function(search) {
  sum(!search$cells$status %in% c("converged", "degenerate", "skipped"))
}

describe_unconverged_fits <- function(count) {
  if (count > 0) paste(format_count(count, "fit"), "did NOT converge.")
}

unconverged_advice <- "Use a larger penalty, or raise {.arg max_iterations} or
  {.arg tolerance} in {.fn cca_control}."

warn_if_unconverged <- function(result) {
  if (!result$converged) {
    warn_ccalab("unconverged", c(
      "The solver did not converge in {result$iterations} iteration{?s}; its
       optimality residual is {signif(result$residual, 2)}.",
      i = unconverged_advice
    ))
  }
}

# The warning of a test, bootstrap or assessment about its refits. `consequence`
# is a sentence on what those refits mean for the result.
warn_unconverged_fits <- function(fit_count, consequence) {
  if (fit_count > 0) {
    warn_ccalab("unconverged", c(
      paste("{fit_count} fit{?s} failed or did not converge.", consequence),
      i = unconverged_advice
    ))
  }
}
