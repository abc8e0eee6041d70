#pragma once

#include <functional>

#include "resample/plan.h"

namespace ccalab {

// A candidate's next pair on one split.
struct Proposal {
  Index candidate_index;
  Index split_index;
  const TrainingSet& set;
  const Estimate& earlier;  // as many of the chosen pairs as this split found
  const Estimate& next;     // one pair, or none
};

// The caller's evaluation of a proposal.
struct CandidateScore {
  bool has_pair;  // whether the split may continue from this pair
  double value;   // summed over splits; -infinity excludes the candidate
};

// What a per-pair search needs from its caller. Several threads call these at
// once, for different splits.
struct PerPairCallbacks {
  std::function<TrainingSet(Index split_index)> preprocess_split;
  std::function<CandidateScore(const Proposal&)> score_candidate;
};

// Tries the first pair's penalties in `grid` on every split of `plan`, fixes
// the one with the highest score from `callbacks`, and repeats for each later
// pair. Each split of `data` continues from its own earlier pairs. Returns the
// index of each pair's chosen candidate, with ties going to the later one.
Indices run_per_pair_search(const Dataset& data, const Plan& plan,
                            const Grid& grid, const PerPairCallbacks& callbacks,
                            const Context& context);

}  // namespace ccalab
