#include "solvers/hybrid_lasso.h"

#include <algorithm>
#include <cmath>

namespace ccalab {
namespace {

// Below this size, the factorisation is a small part of an exact solve.
constexpr Index kMinSupportSize = 128;

constexpr double kMaxFailureCount = 8;
constexpr double kCreditPerSuccess = 1.0 / 16;

// Below this slack, relative to the penalty, the caller needs an exact
// solution.
constexpr double kMinRelativeSlack = 1e-7;

}  // namespace

bool HybridLasso::solve(const LassoProblem& problem, SparseVector& coefficients,
                        const Context& context) {
  if (coefficients.size() > 0) support_size_ = coefficients.size();
  const Index max_updates = compute_update_budget(problem);
  is_exact_ = max_updates == 0 || !run_coordinate_descent(problem, coefficients,
                                                          max_updates, context);
  if (max_updates > 0) {
    failure_count_ = is_exact_
                         ? failure_count_ + 1
                         : std::max(0.0, failure_count_ - kCreditPerSuccess);
  }
  if (is_exact_) {
    exact_lasso_.restart(problem.gram, coefficients);
    if (!exact_lasso_.solve(problem, context)) return false;
    coefficients = exact_lasso_.coefficients();
  }
  support_size_ = coefficients.size();
  return true;
}

// Returns the number of coordinate updates that take about twice as long as an
// exact solve, or 0 if coordinate descent should not be tried.
Index HybridLasso::compute_update_budget(const LassoProblem& problem) const {
  if (support_size_ < kMinSupportSize || failure_count_ >= kMaxFailureCount ||
      problem.slack < kMinRelativeSlack * problem.penalty) {
    return 0;
  }
  // In processor cycles, for a support of k: copying and factorising G's
  // submatrix takes about 2 k^2 + k^3 / 32, and an update a third of G's size.
  const Index k = support_size_;
  const Index exact_cost = 2 * k * k + k * k * k / 32;
  return 2 * exact_cost / (problem.gram.row_count / 3 + 1);
}

// Cycles until no optimality condition is violated by more than the slack.
// Returns false, leaving `coefficients` unchanged, if that takes more than
// `max_updates` updates.
bool HybridLasso::run_coordinate_descent(const LassoProblem& problem,
                                         SparseVector& coefficients,
                                         Index max_updates,
                                         const Context& context) {
  const Index size = problem.gram.row_count;
  const double penalty = problem.penalty;
  dense_coefficients_.assign(size, 0);
  for (Index k = 0; k < coefficients.size(); ++k) {
    dense_coefficients_[coefficients.indices[k]] = coefficients.values[k];
  }
  fitted_.assign(size, 0);
  gemv_sparse(problem.gram, coefficients, fitted_.data());

  SparseVector step{{0}, {0}};
  Index update_count = 0;
  Index optimal_count = 0;  // consecutive coordinates, up to the current one
  for (Index i = 0; optimal_count++ < size; i = i + 1 < size ? i + 1 : 0) {
    double& value = dense_coefficients_[i];
    const double gradient = problem.linear[i] - fitted_[i];
    const double violation =
        value == 0 ? std::abs(gradient) - penalty
                   : std::abs(gradient - std::copysign(penalty, value));
    if (violation <= problem.slack || i == problem.excluded_index) continue;
    if (update_count++ == max_updates) return false;
    context.throw_if_cancelled();

    const double curvature = problem.gram(i, i);
    const double target = gradient + curvature * value;
    const double optimum =
        (target - std::clamp(target, -penalty, penalty)) / curvature;
    step.indices[0] = i;
    step.values[0] = optimum - value;
    gemv_sparse(problem.gram, step, fitted_.data());
    value = optimum;
    optimal_count = 1;
  }
  coefficients.assign_nonzeros(dense_coefficients_.data(), size);
  return true;
}

}  // namespace ccalab
