#pragma once

#include <vector>

#include "core/armadillo.h"
#include "core/context.h"
#include "core/solver_report.h"
#include "linalg/kernels.h"

namespace ccalab {

// Up to this many columns, all responses share X's Gram matrix. A larger one
// would be mostly unused, so each response then has its own working set.
constexpr Index kMaxSharedGramSize = 1500;

// The lasso solutions for several responses at one penalty.
struct LassoSolutions {
  std::vector<SparseVector> coefficients;  // one per response
  SolverReport report;
};

// Minimises |y - x b|^2 / 2 + penalty * |b|_1 for each column y of `responses`,
// and returns the solutions for each of `penalties`, in their order. Responses
// run on the threads of `context`, each warm-started in order of decreasing
// penalty. The solver is exact, so `stopping_rule` only determines the status.
std::vector<LassoSolutions> solve_lasso_paths(const arma::mat& x,
                                              const arma::mat& responses,
                                              const arma::vec& penalties,
                                              const StoppingRule& stopping_rule,
                                              const Context& context);

}  // namespace ccalab
