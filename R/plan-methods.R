# Leaves out the default methods that the data are too large for.

# Removes each method of `plan` that `is_optional` and exceeds a limit. If all
# methods do, they stay, and the search refuses them.
drop_unaffordable_methods <- function(plan, is_optional, data, control) {
  labels <- names(plan$methods)
  limits <- unlist(lapply(
    rlang::set_names(labels[is_optional]), find_exceeded_limit,
    plan, data, control
  ))
  if (length(limits) == length(labels)) {
    return(plan)
  }
  for (label in names(limits)) {
    inform_ccalab("left_out", c(
      "Omitted the {label} method from the default {.arg method}: with
       {sum(count_variables(data))} variables, its cheapest fit exceeds
       {limits[[label]]}.",
      i = "To run it, use fewer variables, or name it in {.arg method} and give
           it enough {.arg max_memory}."
    ))
  }
  subset_plan_methods(plan, setdiff(labels, names(limits)))
}

# The name of the limit that the cheapest fit of the method `label` exceeds,
# beside the results of `plan`, or NULL.
find_exceeded_limit <- function(label, plan, data, control) {
  budget <- make_plan_budget(control, subset_plan_methods(plan, label))
  resources <- compute_fit_resources(get_views(data), budget)
  bytes <- bytes_per_double * count_search_doubles(data, plan) + resources$bytes
  if (bytes > control$max_memory) {
    "`max_memory`"
  } else if (!resources$is_within_budget) {
    "the size budget"
  }
}
