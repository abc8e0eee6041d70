#pragma once

#include <array>
#include <cstdint>
#include <vector>

#include "resample/fixed_views.h"
#include "resample/permuted_view.h"
#include "resample/plan.h"

namespace ccalab {

enum class TestProcedure : std::uint8_t {
  kStepdown,  // the statistic is from compute_stepdown_statistics()
  kPerRank,   // the statistic is the held-out correlation
};

// How a permutation test changes the data, and what it measures.
struct PermutationTest {
  PermutationScheme scheme;
  TestProcedure procedure;
  Edge edge;  // whose association is tested
  // For each split, the index of each held-out row's independent unit.
  std::vector<Indices> units;
  // Shared by calls with the same data, splits and scheme. If it is null, a
  // split's fixed views are freed after their last use.
  FixedViewCache* cache;
};

// The test statistic, and the held-out and in-sample correlations.
constexpr std::array<const char*, 3> kStatisticNames{"statistic", "held_out",
                                                     "in_sample"};

// The result of a whole search on one permutation of the rows.
struct PermutationResult {
  // Means over the splits, with a column for each of kStatisticNames. There is
  // a row for each grid, candidate and pair that the candidate is tried for,
  // with the pair varying fastest. They are -infinity where a walk skipped it.
  arma::mat statistics;
  Index unconverged_count = 0;  // fits that failed or did not converge
};

// Runs `plan` on `data` under each of `permutations`, and returns the results
// of `test`. Every split must hold rows out.
std::vector<PermutationResult> run_permutations(
    const Dataset& data, const Plan& plan, const PermutationTest& test,
    const std::vector<Permutation>& permutations, const Context& context);

}  // namespace ccalab
