# Makes the rows of the table of results.

result_columns <- c(
  "work", "case", "ccalab", "against", "result", "target", "met", "accuracy"
)

# `ccalab` and `against` are the measurements of ccalab and of the baseline.
# `is_met` is NA if the measurements do not decide it, or NULL without a
# condition. `ratio` is the speed-up, if any.
make_result_row <- function(work, case, ccalab = "", against = "", result,
                            target = "", is_met = NULL, accuracy = "",
                            ratio = NA, is_lower_bound = FALSE) {
  data.frame(
    work, case, ccalab, against, result, target,
    met = format_met(is_met), accuracy, ratio, is_lower_bound
  )
}

# `seconds` has the time of ccalab and then of the baseline. If the baseline
# `has_timed_out`, the speed-up is a lower bound. `min_speedup` is NULL where
# only a mean has a target.
make_speedup_row <- function(work, case, seconds, baseline_name,
                             min_speedup = NULL, is_accurate = TRUE,
                             accuracy = "", has_timed_out = FALSE) {
  ratio <- seconds[[2]] / seconds[[1]]
  make_result_row(
    work, case,
    ccalab = format_seconds(seconds[[1]]),
    against = paste0(
      format_seconds(seconds[[2]]), " (", baseline_name,
      if (has_timed_out) " timed out", ")"
    ),
    result = format_ratio(ratio, has_timed_out),
    target = if (is.null(min_speedup)) "" else format_ratio(min_speedup),
    is_met = is_accurate && is_fast_enough(ratio, min_speedup, has_timed_out),
    accuracy = accuracy, ratio = ratio, is_lower_bound = has_timed_out
  )
}

# The geometric mean of the speed-up `rows` of one kind of work.
make_mean_row <- function(rows, min_speedup) {
  ratio <- exp(mean(log(rows$ratio)))
  is_lower_bound <- any(rows$is_lower_bound)
  make_result_row(
    rows$work[1], "geometric mean",
    result = format_ratio(ratio, is_lower_bound),
    target = format_ratio(min_speedup),
    is_met = is_fast_enough(ratio, min_speedup, is_lower_bound)
  )
}

# NA for a lower bound that is below `min_speedup`.
is_fast_enough <- function(ratio, min_speedup, is_lower_bound) {
  is_reached <- is.null(min_speedup) || ratio >= min_speedup
  if (is_lower_bound && !is_reached) NA else is_reached
}

format_met <- function(is_met) {
  if (is.null(is_met)) {
    return("")
  }
  if (is.na(is_met)) "unknown" else if (is_met) "yes" else "NO"
}

format_ratio <- function(ratio, is_lower_bound = FALSE) {
  paste0(if (is_lower_bound) "over ", signif(ratio, 3), "x")
}

format_seconds <- function(seconds) {
  if (seconds < 1) {
    paste(signif(1000 * seconds, 3), "ms")
  } else {
    paste(signif(seconds, 3), "s")
  }
}

format_megabytes <- function(megabytes) {
  ifelse(
    megabytes < 1000,
    sprintf("%.0f MB", megabytes), sprintf("%.1f GB", megabytes / 1000)
  )
}

# The message of `error` on one line. ccalab's own errors are refusals.
format_error <- function(error) {
  paste(
    if (inherits(error, "ccalab_error")) "refused:" else "failed:",
    gsub("[[:space:]|]+", " ", cli::ansi_strip(conditionMessage(error)))
  )
}
