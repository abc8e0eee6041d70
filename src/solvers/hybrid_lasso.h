#pragma once

#include <vector>

#include "solvers/lasso.h"

namespace ccalab {

// Solves a sequence of similar lassos, each with its own G, to within their
// slack. Coordinate descent needs no factorisation, so it is several times
// faster than Lasso if the support is large and G is well conditioned, and far
// slower otherwise. It is tried first, with a budget, until it has failed
// often.
class HybridLasso {
 public:
  // Solves `problem`, starting from `coefficients` and overwriting them. Its G
  // must have a positive diagonal, and it may have no sign constraint. Returns
  // false as Lasso::solve() does. `context` can cancel it.
  bool solve(const LassoProblem& problem, SparseVector& coefficients,
             const Context& context);

  const std::vector<double>& fitted() const {  // G b
    return is_exact_ ? exact_lasso_.fitted() : fitted_;
  }

 private:
  Index compute_update_budget(const LassoProblem& problem) const;
  bool run_coordinate_descent(const LassoProblem& problem,
                              SparseVector& coefficients, Index max_updates,
                              const Context& context);

  Lasso exact_lasso_;
  bool is_exact_ = true;    // whether it found the last solution
  Index support_size_ = 0;  // expected of the next solution
  double failure_count_ =
      0;  // of coordinate descent, less a credit per success
  std::vector<double> dense_coefficients_;
  std::vector<double> fitted_;
};

}  // namespace ccalab
