#pragma once

// Feasible, positive definite starting values of W for a descent.

#include "solvers/graphical_certificate.h"

namespace ccalab {

// Returns the S of `block`, shrunk towards its diagonal as far as is feasible.
template <typename Scalar>
BasicAlignedMatrix<Scalar> make_shrunken_covariance(
    const GraphicalBlock& block);

}  // namespace ccalab
