#pragma once

#include "solvers/graphical_certificate.h"

namespace ccalab {

// Returns the graphical lasso's solution on `block`, by block coordinate
// descent on the covariance, and fills `block.inverse_submatrix`.
SparsePrecision solve_graphical_block(const GraphicalBlock& block);

}  // namespace ccalab
