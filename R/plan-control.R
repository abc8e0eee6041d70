#' Set threads, accuracy and limits
#'
#' These settings change the time, memory and numerical accuracy of an analysis,
#' and not its definition. Results are identical for any number of threads.
#'
#' Any long run can be interrupted. It stops within a second, unless it is in
#' the middle of an eigenproblem, which can take longer once a view has
#' thousands of both rows and columns, or in a graphical fit, thousands of
#' columns.
#'
#' After 5 seconds, a tuning, test, bootstrap, nested assessment or large
#' graphical fit that will take over a minute estimates its duration, in a
#' message of class `ccalab_message_time`. The estimate is revised if it proves
#' wrong by more than a factor of 2. It does not depend on `progress`, so
#' scripts get it too.
#'
#' @param threads A whole number, by default the option `ccalab.threads`. `NULL`
#'   takes [parallelly::availableCores()] when the work starts. A forked child,
#'   as in [parallel::mclapply()], always uses one thread. Under a
#'   [future::plan()], workers on this machine share these threads, and a worker
#'   on another has this many to itself.
#' @param tolerance A positive number. The graphical and sparse solvers stop
#'   once their optimality conditions hold to this fraction of the penalty.
#'   Sparse PLS and resistant pairs stop once no entry of a unit weight vector
#'   changes by a thousandth of it.
#' @param max_iterations A whole number: the maximum number of sweeps of the
#'   graphical lasso, or of iterations for one pair. A solver that reaches it
#'   warns, and its result is marked as not converged.
#' @param max_memory A positive number of bytes. Fewer threads are used if that
#'   keeps the work within it, and work that would exceed it is an error before
#'   it starts. It applies to each worker of a `future` plan. The option
#'   `ccalab.max_memory` also limits functions without a `control` argument.
#' @param progress `TRUE` or `FALSE`: show a progress bar during long work?
#' @return A `cca_control` object: a list of the settings.
#' @export
#' @examples
#' cca_fit(
#'   nutrimouse[c("lipids", "genes")],
#'   penalty = 0.08, control = cca_control(tolerance = 1e-6)
#' )
cca_control <- function(threads = getOption("ccalab.threads"),
                        tolerance = 1e-3, max_iterations = 10000,
                        max_memory = getOption("ccalab.max_memory", 8e9),
                        progress = rlang::is_interactive()) {
  structure(
    list(
      threads = if (!is.null(threads)) check_count(threads),
      tolerance = check_positive(tolerance),
      max_iterations = check_count(max_iterations),
      max_memory = check_positive(max_memory, finite = FALSE),
      progress = check_flag(progress)
    ),
    class = "cca_control"
  )
}
