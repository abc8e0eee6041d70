# The calls of ccalab that several sections make. `data` is a case.

# The default methods without the graphical one.
non_graphical_methods <- c("ridge", "sparse", "sparse_pls")

# A seeded tuning. `...` is for cca_tune().
tune_case <- function(data, thread_count, ...) {
  # Loading a case uses random numbers, so it must precede the seed.
  force(data)
  set.seed(1)
  suppressMessages(ccalab::cca_tune(
    data$x, data$y, ...,
    covariates = data$covariates, groups = data$groups,
    control = ccalab::cca_control(threads = thread_count)
  ))
}

fit_case <- function(data, thread_count, method, penalty) {
  ccalab::cca_fit(
    data$x, data$y, method, penalty,
    control = ccalab::cca_control(threads = thread_count)
  )
}

# The whole grids of `plan`, as cca_tune()'s `penalty`. A tuning may stop before
# the end of a default grid, but tries all of one that it is given.
get_grids <- function(plan) {
  lapply(plan$grids, function(grid) as.data.frame(grid$penalties))
}

find_default_grids <- function(data, methods) {
  get_grids(tune_case(data, 2, methods)$plan)
}

# The rows of a tidy tuning for the criterion that the baselines compute.
get_pair_r_scores <- function(tuned) {
  scores <- ccalab::tidy(tuned)
  scores[scores$criterion == "pair_r" & scores$pairs == 3, ]
}

test_all_candidates <- function(tuned, permutation_count) {
  ccalab::cca_test(
    tuned, permutation_count,
    candidates = "all", control = one_thread
  )
}

compute_joint_correlations <- function(data) {
  cor(cbind(data$x, data$y))
}
