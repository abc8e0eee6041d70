#pragma once

#include <limits>
#include <utility>
#include <vector>

#include "core/context.h"
#include "linalg/cholesky.h"
#include "linalg/kernels.h"

namespace ccalab {

// Minimise b'Gb / 2 - c'b + penalty * |b|_1.
struct LassoProblem {
  static constexpr Index kNoIndex = std::numeric_limits<Index>::max();

  ConstBlock gram;       // G, positive semi-definite
  const double* linear;  // c
  double penalty;
  double slack;  // by which a zero coefficient's gradient may exceed `penalty`
  Index excluded_index = kNoIndex;  // a coefficient that is fixed at zero
  bool is_nonnegative = false;      // whether b is constrained to b >= 0
};

// An exact active-set solver. It solves the normal equations for the current
// signs, steps to the first sign change, and adds the largest violators of the
// optimality conditions in batches. Each solve is warm-started from the
// previous solution and factor, so between solves G may only gain rows and
// columns.
class Lasso {
 public:
  // Warm-starts the next solve from `coefficients`, with `gram` as its G. It
  // starts from zero if G is singular on their support.
  void restart(ConstBlock gram, const SparseVector& coefficients);

  // Solves `problem`. Returns false if rounding error made the active set cycle
  // before the optimum. `context` can cancel it.
  bool solve(const LassoProblem& problem, const Context& context);

  const SparseVector& coefficients() const { return active_; }
  const std::vector<double>& fitted() const { return fitted_; }  // G b

  // The maximum residual of the active set's normal equations.
  double rounding_error() const { return rounding_error_; }

  // The number of additions to and removals from the active set, in all solves.
  Index change_count() const { return change_count_; }

 private:
  void minimise_on_active_set(const LassoProblem& problem);
  bool step_towards_target();
  void find_violators(const LassoProblem& problem);
  void add_violators(const LassoProblem& problem);
  void remove_variable(Index active_index);

  SparseVector active_;
  std::vector<double> signs_;
  UpdatableCholesky factor_;
  std::vector<double> fitted_;
  double rounding_error_ = 0;
  Index change_count_ = 0;

  std::vector<double> target_;  // the solution of the normal equations
  Indices large_gradient_indices_;
  std::vector<std::pair<double, Index>> violators_;  // -|gradient| and index
};

}  // namespace ccalab
