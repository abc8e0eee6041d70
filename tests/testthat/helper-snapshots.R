# Snapshots the class, call and text of every ccalab condition that `code`
# signals. Unlike testthat's own format for conditions, this one is the same in
# every version of testthat.
expect_condition_snapshot <- function(code) {
  withr::local_options(cli.condition_width = Inf, cli.unicode = FALSE)
  conditions <- list()
  record_condition <- function(condition) {
    conditions <<- c(conditions, list(condition))
    tryInvokeRestart("muffleMessage")
    tryInvokeRestart("muffleWarning")
  }
  tryCatch(
    withCallingHandlers(
      code,
      ccalab_message = record_condition, ccalab_warning = record_condition
    ),
    ccalab_error = function(error) conditions <<- c(conditions, list(error))
  )
  expect_gt(length(conditions), 0)
  expect_snapshot_output(writeLines(unlist(lapply(
    conditions, format_condition
  ))))
}

format_condition <- function(condition) {
  call <- conditionCall(condition)
  c(
    paste0(
      "<", class(condition)[1], ">",
      if (is.call(call)) paste0(" in ", deparse(call[[1]])[1], "()")
    ),
    conditionMessage(condition)
  )
}
