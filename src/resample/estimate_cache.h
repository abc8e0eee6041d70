#pragma once

#include <map>
#include <memory>
#include <optional>
#include <vector>

#include "resample/plan.h"

namespace ccalab {

// The estimates of one grid's candidates on one training set, so far.
using StoredEstimates = std::vector<std::optional<Estimate>>;

// Returns the estimates of `count` candidates from `first_index` on: those in
// `stored`, or else those from `solve()`, which are then stored without their
// precision matrices. `stored` may be null.
template <typename Solve>
std::vector<Estimate> reuse_or_solve(StoredEstimates* stored, Index first_index,
                                     Index count, const Solve& solve) {
  if (stored == nullptr) return solve();
  std::vector<Estimate> estimates;
  for (Index i = first_index; i < first_index + count; ++i) {
    std::optional<Estimate>& slot = (*stored)[i];
    if (slot) estimates.push_back(*slot);
  }
  if (estimates.size() == count) return estimates;
  estimates = solve();
  for (Index i = 0; i < count; ++i) {
    estimates[i].precision = {};
    (*stored)[first_index + i] = estimates[i];
  }
  return estimates;
}

// Passes estimates between the searches of one nested assessment, which have
// the same data and grids. The rows outside folds f and g are a training set of
// both outer fold f and outer fold g. It is not thread-safe.
class EstimateCache {
 public:
  using SetEstimates = std::vector<StoredEstimates>;  // by grid

  // Removes and returns the estimates of `grids` on `training_rows`. If the
  // cache has none, it returns empty ones and keeps them for the next call.
  std::shared_ptr<SetEstimates> acquire(const Indices& training_rows,
                                        const std::vector<Grid>& grids) {
    if (auto node = sets_.extract(training_rows)) return node.mapped();
    auto estimates = std::make_shared<SetEstimates>();
    for (const Grid& grid : grids) {
      estimates->emplace_back(grid.penalties.size());
    }
    sets_.emplace(training_rows, estimates);
    return estimates;
  }

 private:
  std::map<Indices, std::shared_ptr<SetEstimates>> sets_;
};

}  // namespace ccalab
