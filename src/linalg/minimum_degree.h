#pragma once

#include <vector>

#include "core/context.h"
#include "linalg/kernels.h"

namespace ccalab {

// The symbolic part of a sparse Cholesky factorisation that stops once the
// Schur complement, called the core, is best treated as dense.
struct EliminationOrder {
  Indices indices;    // the eliminated variables in order, and then the core's
  Indices positions;  // the inverse permutation of `indices`
  // For each eliminated variable, the increasing positions of the non-zero
  // entries below the diagonal in its column of the factor.
  std::vector<Indices> patterns;

  Index core_size() const { return indices.size() - patterns.size(); }
};

// Returns an order that eliminates the variables of `matrix` by approximately
// minimum degree, for as long as that reduces the cost of the whole inverse.
// `context` can cancel it.
EliminationOrder order_by_minimum_degree(const SparseColumns& matrix,
                                         const Context& context);

}  // namespace ccalab
