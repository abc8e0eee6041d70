#pragma once

#include <vector>

#include "solvers/graphical_certificate.h"
#include "solvers/lasso.h"

namespace ccalab {

// The lasso of one column of the graphical lasso's dual, for a W too large for
// the cache. It is solved on a copied submatrix of W, which grows until no
// other variable violates the optimality conditions. So W's columns are
// usually read once.
template <typename Scalar>
class ColumnLasso {
 public:
  struct Problem {
    // In the rows of `panel`, W's other columns are stale, and the transposed
    // entries apply instead.
    BasicBlock<const Scalar> w;
    IndexRange panel;
    const Indices& stale_rows;  // the rows of `panel` that differ
    Index column_index;
    Box<Scalar> box;  // the column of S, and the penalty
    double slack;     // as in LassoProblem
  };

  // Solves `problem`, starting from `regression` and overwriting it. Returns
  // false if it finds that W is indefinite. `context` can cancel it.
  bool solve(const Problem& problem, Regression& regression,
             const Context& context);

  const Scalar* fitted() const { return fitted_.data(); }  // W b

 private:
  void extend_submatrix(const Problem& problem);
  void compute_fitted(const Problem& problem, const SparseVector& b);
  bool add_violators(const Problem& problem);

  Indices indices_;  // of the submatrix
  AlignedMatrix gram_;
  std::vector<double> linear_;
  Lasso lasso_;
  std::vector<Scalar> fitted_;
  Indices violators_;
};

}  // namespace ccalab
