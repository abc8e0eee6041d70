# Each check returns its argument in canonical form, or signals a
# `ccalab_error_argument` from `call`.

# `expected` completes the sentence "`arg` must be".
abort_argument <- function(value, arg, expected, call) {
  is_printable <- is_vector(value) && length(value) %in% 1:5 &&
    !is.object(value)
  actual <- if (is_printable) {
    "{.val {value}}"
  } else {
    "{.obj_type_friendly {value}}"
  }
  abort_ccalab(
    "argument", paste0("{.arg {arg}} must be {expected}, not ", actual, "."),
    call
  )
}

# Evaluates one of rlang's checks, and adds ccalab's classes to its error.
with_argument_class <- function(check) {
  withCallingHandlers(check, rlang_error = function(error) {
    class(error) <- c(make_condition_classes("error", "argument"), class(error))
    rlang::cnd_signal(error)
  })
}

check_required <- function(value, arg = caller_arg(value),
                           call = caller_env()) {
  if (missing(value)) {
    with_argument_class(rlang::check_required(value, arg, call))
  }
}

check_dots_empty <- function(..., call = caller_env()) {
  if (...length() > 0) {
    with_argument_class(rlang::check_dots_empty0(..., call = call))
  }
}

# Requires every argument in `...` to have one of the `allowed` names in full.
check_dots_names <- function(..., allowed, call = caller_env()) {
  supplied <- ...names() %||% rep("", ...length())
  supplied[is.na(supplied) | supplied == ""] <- "(unnamed)"
  unknown <- setdiff(supplied, allowed)
  if (length(unknown) > 0) {
    abort_ccalab("argument", c(
      "Unknown argument{?s}: {.arg {unknown}}.",
      i = if (any(unknown %in% list_method_arguments())) {
        "Pass a method's options to its constructor, as in
         {.code method = method_sparse(nonnegative = TRUE)}."
      } else {
        "Check the spelling, and name every optional argument."
      }
    ), call)
  }
}

# As in match.arg(), a `value` equal to all the `choices` selects the first.
check_choice <- function(value, choices, arg = caller_arg(value),
                         call = caller_env()) {
  if (identical(value, choices)) {
    return(choices[[1]])
  }
  if (!rlang::is_string(value)) {
    expected <- paste("one of", format_truncated_list(choices, Inf, "or"))
    abort_argument(value, arg, expected, call)
  }
  with_argument_class(rlang::arg_match0(value, choices, arg, call))
}

is_vector <- function(value) {
  is.atomic(value) && !is.null(value) && length(dim(value)) < 2
}

is_number <- function(value) {
  is.numeric(value) && length(value) == 1 && !is.na(value)
}

are_counts <- function(values, min_value = 1,
                       max_value = .Machine$integer.max) {
  is.numeric(values) && length(values) > 0 &&
    rlang::is_integerish(unclass(values), finite = TRUE) &&
    all(values >= min_value & values <= max_value)
}

check_count <- function(value, min_value = 1, max_value = .Machine$integer.max,
                        arg = caller_arg(value), call = caller_env()) {
  if (length(value) != 1 || !are_counts(value, min_value, max_value)) {
    expected <- if (max_value < .Machine$integer.max) {
      paste("a whole number from", min_value, "to", max_value)
    } else {
      paste("a whole number of at least", min_value)
    }
    abort_argument(value, arg, expected, call)
  }
  as.integer(value)
}

# Requires distinct indices up to `pair_count`, in one of `allowed_lengths`.
check_pair_indices <- function(pairs, pair_count,
                               allowed_lengths = seq_len(pair_count),
                               expected = "distinct whole numbers",
                               call = caller_env()) {
  if (!length(pairs) %in% allowed_lengths ||
    !are_counts(pairs, max_value = pair_count) || anyDuplicated(pairs)) {
    expected <- paste(expected, "from 1 to", pair_count)
    abort_argument(pairs, "pairs", expected, call)
  }
  as.integer(pairs)
}

check_string <- function(value, arg = caller_arg(value), call = caller_env()) {
  check_required(value, arg, call)
  if (!rlang::is_string(value) || !nzchar(value)) {
    abort_argument(value, arg, "a string", call)
  }
  value
}

check_flag <- function(value, arg = caller_arg(value), call = caller_env()) {
  if (!rlang::is_bool(value)) {
    abort_argument(value, arg, "`TRUE` or `FALSE`", call)
  }
  value
}

check_positive <- function(value, finite = TRUE, arg = caller_arg(value),
                           call = caller_env()) {
  if (!is_number(value) || value <= 0) {
    abort_argument(value, arg, "a number above 0", call)
  }
  if (finite && !is.finite(value)) {
    abort_argument(value, arg, "a finite number above 0", call)
  }
  as.double(value)
}

# Requires a number in [0, 1].
check_proportion <- function(value, arg = caller_arg(value),
                             call = caller_env()) {
  if (!is_number(value) || value < 0 || value > 1) {
    abort_argument(value, arg, "a number from 0 to 1", call)
  }
  as.double(value)
}

# Requires a number in (0, 1).
check_open_proportion <- function(value, arg = caller_arg(value),
                                  call = caller_env()) {
  if (!is_number(value) || value <= 0 || value >= 1) {
    abort_argument(value, arg, "a number between 0 and 1", call)
  }
  as.double(value)
}

# Requires an object of `class`, which the function `function_name` returns.
# Returns it in the current format.
check_result_class <- function(value, function_name, class = function_name,
                               arg = caller_arg(value), call = caller_env()) {
  check_required(value, arg, call)
  if (!inherits(value, class)) {
    expected <- paste0("the result of `", function_name, "()`")
    abort_argument(value, arg, expected, call)
  }
  upgrade_result(value, call)
}

check_fit <- function(fit, arg = caller_arg(fit), call = caller_env()) {
  check_required(fit, arg, call)
  if (inherits(fit, "cca_tune")) {
    abort_ccalab("argument", c(
      "{.arg {arg}} must be one fit, not a tuning.",
      i = "Choose one with {.fn cca_best} or {.fn cca_extract}."
    ), call)
  }
  check_result_class(fit, "cca_fit", arg = arg, call = call)
}
