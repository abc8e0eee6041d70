#include "solvers/lasso_paths.h"

#include <algorithm>
#include <utility>

#include "core/runner.h"
#include "linalg/matrix.h"
#include "solvers/screened_lasso.h"

namespace ccalab {
namespace {

// The solver is exact, so a small slack costs nothing. It makes a solution
// independent of the warm start.
constexpr double kRelativePathSlack = 1e-9;

struct LassoSolution {
  SparseVector coefficients;
  double residual;
};

// One response's lasso, on the shared Gram matrix.
class GramPathSolver {
 public:
  GramPathSolver(const arma::mat& gram, arma::vec linear)
      : gram_(gram), linear_(std::move(linear)) {}

  LassoSolution solve(double penalty, const Context& context) {
    lasso_.solve({make_block(gram_), linear_.memptr(), penalty,
                  kRelativePathSlack * penalty},
                 context);
    gradient_ = lasso_.fitted();
    gradient_ -= linear_;
    const double excess =
        compute_max_abs(gradient_.memptr(), gradient_.n_elem) - penalty;
    return {lasso_.coefficients(), std::max(excess, lasso_.rounding_error())};
  }

 private:
  const arma::mat& gram_;
  arma::vec linear_;
  arma::vec gradient_;
  Lasso lasso_;
};

// One response's lasso, on a working set of the columns of a wide X.
class ScreenedPathSolver {
 public:
  ScreenedPathSolver(const arma::mat& x, arma::vec response)
      : response_(std::move(response)), lasso_(x, arma::mat(x.n_rows, 0), {}) {
    lasso_.set_target(response_);
  }

  // The solve ends with a scan that finds no violator outside the working set.
  LassoSolution solve(double penalty, const Context& context) {
    using Scope = ScreenedLasso::Scope;
    lasso_.set_options({penalty, kRelativePathSlack * penalty});
    lasso_.solve(/*multipliers=*/{}, Scope::kAllColumns, context);
    return {lasso_.coefficients(),
            lasso_.compute_violation(response_ - lasso_.fitted(),
                                     Scope::kWorkingSet)};
  }

 private:
  arma::vec response_;
  ScreenedLasso lasso_;
};

// Each response has a Solver, constructed from `design` and its column of
// `targets`.
template <typename Solver>
std::vector<LassoSolutions> solve_paths_with(const arma::mat& design,
                                             const arma::mat& targets,
                                             const arma::vec& penalties,
                                             const StoppingRule& stopping_rule,
                                             const Context& context) {
  std::vector<LassoSolutions> path(
      penalties.n_elem, {std::vector<SparseVector>(targets.n_cols), {}});
  arma::mat residuals(targets.n_cols, penalties.n_elem);
  const arma::uvec decreasing_order =
      arma::stable_sort_index(penalties, "descend");
  run_tasks(
      targets.n_cols,
      [&](Index j) {
        Solver solver(design, targets.col(j));
        for (const Index penalty_index : decreasing_order) {
          LassoSolution solution =
              solver.solve(penalties[penalty_index], context);
          path[penalty_index].coefficients[j] =
              std::move(solution.coefficients);
          residuals(j, penalty_index) = solution.residual;
        }
      },
      context);

  for (const Index penalty_index : decreasing_order) {
    const double residual = residuals.col(penalty_index).max();
    const bool is_optimal =
        residual <= stopping_rule.tolerance * penalties[penalty_index];
    path[penalty_index].report = {
        is_optimal ? Status::kConverged : Status::kUnconverged, residual, 1};
  }
  return path;
}

}  // namespace

std::vector<LassoSolutions> solve_lasso_paths(const arma::mat& x,
                                              const arma::mat& responses,
                                              const arma::vec& penalties,
                                              const StoppingRule& stopping_rule,
                                              const Context& context) {
  if (x.n_cols > kMaxSharedGramSize) {
    return solve_paths_with<ScreenedPathSolver>(x, responses, penalties,
                                                stopping_rule, context);
  }
  return solve_paths_with<GramPathSolver>(compute_column_gram(x),
                                          compute_cross_product(x, responses),
                                          penalties, stopping_rule, context);
}

}  // namespace ccalab
