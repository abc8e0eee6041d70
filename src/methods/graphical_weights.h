#pragma once

#include "core/endpoints.h"
#include "solvers/graphical_lasso.h"

namespace ccalab {

// Returns the weights of up to `pair_count` canonical pairs of the inverse of
// `solution.precision`, for views whose variables are `ranges`.
// `solution.covariance` must be the block of the view at `narrow_end`. Only
// variables with a link to the other view have non-zero weights. `context` can
// cancel it.
Endpoints<arma::mat> compute_graphical_weights(
    const GraphicalSolution& solution, const Endpoints<IndexRange>& ranges,
    End narrow_end, Index pair_count, const Context& context);

}  // namespace ccalab
