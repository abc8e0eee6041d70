#pragma once

#include <vector>

#include "core/context.h"
#include "linalg/kernels.h"

namespace ccalab {

// Computes columns of a large sparse matrix's inverse by conjugate gradients,
// which avoids the fill-in of a factorisation.
class IterativeInverse {
 public:
  // `matrix` must have a positive diagonal. `context` can cancel any call, and
  // must outlive the object.
  IterativeInverse(SparseColumns matrix, const Context& context);

  bool is_positive_definite() const { return min_eigenvalue_ > 0; }

  // Refines `columns`, which approximate the inverse's columns from
  // `first_column` on, until the error of each entry in row i is at most
  // `tolerance` * sqrt(inverse(i, i)). Returns the bound attained, in the same
  // unit. Requires is_positive_definite().
  double refine_columns(Index first_column, Block columns,
                        double tolerance) const;

 private:
  double run_conjugate_gradients(Index first_column, Block columns,
                                 double tolerance) const;

  // Sets each row of `result` to `matrix_` times that row of `vectors`.
  void multiply_rows(ConstBlock vectors, Block result) const;

  SparseColumns matrix_;        // scaled symmetrically to a unit diagonal
  std::vector<double> scales_;  // the square roots of the original diagonal
  double min_eigenvalue_ = 0;   // of matrix_
  const Context& context_;
};

}  // namespace ccalab
