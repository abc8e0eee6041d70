#include "methods/sequential_method.h"

namespace ccalab {
namespace {

// Appends pairs to `estimate`, with pair k at `pair_penalties[k]`, until one is
// missing or every penalty has its pair.
void append_remaining_pairs(Estimate& estimate,
                            const NextPairSolver& solve_next_pair,
                            const Penalties& pair_penalties) {
  for (Index k = estimate.pair_count();
       k < pair_penalties.size() && estimate.pair_count() == k; ++k) {
    estimate.append(solve_next_pair(estimate, {pair_penalties[k]}).front());
  }
}

}  // namespace

std::vector<Estimate> SequentialMethod::solve(
    const Problem& problem, const Penalties& penalties) const {
  const NextPairSolver solve_next_pair = make_next_pair_solver(problem);
  // The first pairs share a start and a covariance, so they are one batch.
  std::vector<Estimate> estimates = solve_next_pair({}, penalties);
  if (problem.pair_count == 1) return estimates;
  for (Index i = 0; i < estimates.size(); ++i) {
    if (estimates[i].pair_count() == 0) continue;
    append_remaining_pairs(estimates[i], solve_next_pair,
                           Penalties(problem.pair_count, penalties[i]));
  }
  return estimates;
}

PathSolver SequentialMethod::make_path_solver(
    const Problem& problem, const Penalties& /*penalties*/) const {
  return [solve_next_pair = make_next_pair_solver(problem),
          pair_count = problem.pair_count](const Penalty& penalty) {
    Estimate estimate;
    append_remaining_pairs(estimate, solve_next_pair,
                           Penalties(pair_count, penalty));
    return estimate;
  };
}

Estimate SequentialMethod::solve_per_pair(
    const Problem& problem, const Penalties& pair_penalties) const {
  Estimate estimate;
  append_remaining_pairs(estimate, make_next_pair_solver(problem),
                         pair_penalties);
  return estimate;
}

}  // namespace ccalab
