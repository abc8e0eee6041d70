# The classes `cca_bootstrap` and `cca_bootstrap_summary`: constructors and
# migrations.

# `estimates` is tidy()'s table without `label`. `method` and `penalty` are the
# fit's, for format_fit_heading(), and `data` is from summarise_data().
# `incomplete_count` is the number of replicates with fewer pairs than the fit,
# and `labels` is from get_user_labels().
new_cca_bootstrap <- function(estimates, resample_count, level, method, penalty,
                              data, incomplete_count, unconverged_count,
                              labels = NULL) {
  view_names <- names(data$variable_counts)
  check_fields(
    "cca_bootstrap",
    data = is_data_summary(data),
    estimates = has_columns(estimates, estimate_columns) &&
      identical(unique(estimates$view), list_summary_views(data)),
    resample_count = is_count(resample_count, 2),
    level = is_number(level),
    method = inherits(method, "cca_method"),
    penalty = is.null(penalty) || is_per_view(penalty, view_names, is.numeric),
    incomplete_count = is_count(incomplete_count),
    unconverged_count = is_count(unconverged_count),
    labels = is.null(labels) || is_per_view(labels, list_summary_views(data))
  )
  new_result(
    "cca_bootstrap",
    estimates = estimates, resample_count = resample_count, level = level,
    method = method, penalty = penalty, data = data,
    incomplete_count = incomplete_count, unconverged_count = unconverged_count,
    labels = labels
  )
}

estimate_columns <- c(
  "view", "variable", "pair", "quantity", "estimate", "conf_low", "conf_high",
  "selected"
)

migrate_bootstrap <- function(bootstrap, format) {
  heading <- parse_fit_heading(bootstrap$title, format)
  new_cca_bootstrap(
    bootstrap$estimates, bootstrap$times, bootstrap$level, heading$method,
    heading$penalty, parse_data_summary(bootstrap$description),
    incomplete_count = bootstrap$incomplete,
    unconverged_count = bootstrap$troubled
  )
}

new_cca_bootstrap_summary <- function(bootstrap, counts, leading) {
  check_fields(
    "cca_bootstrap_summary",
    bootstrap = inherits(bootstrap, "cca_bootstrap"),
    counts = has_columns(counts, c("pair", "view", "variables", "clear")),
    leading = has_columns(leading, estimate_columns)
  )
  new_result(
    "cca_bootstrap_summary",
    bootstrap = bootstrap, counts = counts, leading = leading
  )
}

migrate_bootstrap_summary <- function(summary, format) {
  new_cca_bootstrap_summary(
    upgrade_result(summary$bootstrap), summary$counts, summary$leading
  )
}
