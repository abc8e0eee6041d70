#pragma once

#include <algorithm>
#include <memory>
#include <optional>
#include <vector>

#include "methods/sequential_method.h"
#include "preprocess/training_set.h"

namespace ccalab {

// How a grid is walked from its largest penalty down. See run_walk().
struct Walk {
  Index max_stalled_steps;  // as in StallDetector
  // Whether all training sets may be in memory at once. It changes no result.
  bool keeps_training_sets;
};

// A method with the penalties to try. Each of them makes one candidate.
struct Grid {
  std::unique_ptr<const Method> method;
  Correlation correlation;
  Penalties penalties;
  // In a per-pair search, the index of the pair that each penalty is tried for.
  // Empty in a joint search, which uses each penalty for all pairs.
  Indices pair_indices;
  // Only a joint search can have one. `penalties` are then in increasing order.
  std::optional<Walk> walk;

  bool is_per_pair() const { return !pair_indices.empty(); }

  // Returns the cost on one training set, in the unit of
  // Method::estimate_cost(), of the steps from `first_step` until `end_step`.
  // Step 0 is the last candidate. In a walk it includes the shared work.
  double estimate_step_cost(Index first_step, Index end_step) const {
    constexpr double kPathCost = 6;
    double cost = walk && first_step == 0 ? kPathCost : 0;
    for (Index i = first_step; i < std::min(end_step, penalties.size()); ++i) {
      cost += method->estimate_cost(penalties[penalties.size() - 1 - i]);
    }
    return cost;
  }

  // Returns the number of steps that time estimates assume at the start.
  Index estimate_step_count() const {
    return walk ? (2 * penalties.size() + 2) / 3 : penalties.size();
  }

  // Returns the expected cost of the grid on one training set.
  double estimate_cost() const {
    return estimate_step_cost(0, estimate_step_count());
  }

  // The method of a per-pair search. Throws if it is not sequential.
  const SequentialMethod& sequential_method() const {
    return dynamic_cast<const SequentialMethod&>(*method);
  }
};

// What a search, a permutation test or a bootstrap fits.
struct Plan {
  std::vector<Grid> grids;
  std::vector<Split> splits;
  // The indices of each repeat's splits, among which instability is measured.
  // If there are any, the first of `splits` must train on all rows.
  std::vector<Indices> repeats;
  Index pair_count;
  StoppingRule stopping_rule;
};

// Returns the cost of all grids of `plan` on all its splits.
double estimate_cost(const Plan& plan);

// Returns the problem that `plan` poses on `set`, for the edges of `design`.
// Its `pair_count` is 0 if the set can have no pair, and no method may then see
// it.
Problem make_problem(const TrainingSet& set, const Design& design,
                     const Plan& plan, const Context& context);

// Returns the estimates of `method` on `problem`, with each of `penalties` used
// for all pairs. A failure is recorded in the estimates' reports.
std::vector<Estimate> solve_jointly(const Method& method,
                                    const Problem& problem,
                                    const Penalties& penalties);

}  // namespace ccalab
