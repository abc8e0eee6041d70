#pragma once

#include <cstdint>
#include <functional>
#include <memory>
#include <vector>

#include "resample/estimate_cache.h"
#include "resample/plan.h"

namespace ccalab {

// Why a walk ended.
enum class WalkEnd : std::uint8_t {
  kComplete,    // it reached the smallest penalty
  kStalled,     // the held-out score stopped rising
  kOverBudget,  // a fit at the next penalty would exceed the method's budget
};

struct WalkResult {
  // The number of candidates at the start of the grid, which has the smallest
  // penalties, that are not part of the search.
  Index skipped_count = 0;
  WalkEnd end = WalkEnd::kComplete;
};

// Returns the criterion that a walk follows, `captured` for all pairs, from the
// `scores` of CorrelationScorer. It is NaN if they are empty.
double get_walk_score(const arma::mat& scores);

// One training set of a walk. Several threads call these functions at once, for
// different sets.
struct WalkSplit {
  std::function<std::shared_ptr<const TrainingSet>()> get_training_set;
  // Receives the estimate of the candidate at `candidate_index` on `set`, also
  // for some candidates that end up skipped. Returns its get_walk_score().
  std::function<double(Index candidate_index, const TrainingSet& set,
                       Estimate estimate)>
      score_candidate;
  // The estimates that another search shares with this one, or null.
  StoredEstimates* stored_estimates;
};

// Fits the candidates of `grid` on each of `splits`, for the edges of `design`
// and the pairs of `plan`. It starts at the last candidate, which has the
// largest penalty, and ends by the rule of StallDetector or at the method's
// budget. The result depends only on the data. It uses the threads of
// `context`, whose progress must have Grid::estimate_cost() planned for each
// split.
WalkResult run_walk(const Plan& plan, const Grid& grid, const Design& design,
                    const std::vector<WalkSplit>& splits,
                    const Context& context);

}  // namespace ccalab
