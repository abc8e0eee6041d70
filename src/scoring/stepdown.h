#pragma once

#include "core/design.h"
#include "scoring/fold_variates.h"

namespace ccalab {

// Returns the step-down statistics of one fold's `variates` on `edge`. Entry
// k - 1 is the minimum, over the first k pairs, of the studentised held-out
// covariance of a pair after the earlier pairs are removed from it. `units` has
// the index of each held-out row's independent unit, counted from 0.
arma::vec compute_stepdown_statistics(const FoldVariates& variates,
                                      const Edge& edge, const Indices& units);

}  // namespace ccalab
