# Messages are cli templates. User text is interpolated through `{}` only, where
# cli never parses it as markup. `cause` is the suffix of the condition's
# subclass.

abort_ccalab <- function(cause, message, call, env = caller_env()) {
  cli::cli_abort(
    message,
    class = make_condition_classes("error", cause), call = call, .envir = env
  )
}

warn_ccalab <- function(cause, message, env = caller_env()) {
  cli::cli_warn(
    message,
    class = make_condition_classes("warning", cause), .envir = env
  )
}

inform_ccalab <- function(cause, message, env = caller_env()) {
  cli::cli_inform(
    message,
    class = make_condition_classes("message", cause), .envir = env
  )
}

make_condition_classes <- function(type, cause) {
  paste0("ccalab_", type, c(paste0("_", cause), ""))
}
