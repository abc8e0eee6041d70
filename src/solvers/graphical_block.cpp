#include "solvers/graphical_block.h"

#include <algorithm>
#include <limits>
#include <type_traits>
#include <utility>

#include "solvers/graphical_descent.h"
#include "solvers/graphical_panel_descent.h"

namespace ccalab {
namespace {

constexpr DescentOptions kOverRelaxed{
    /*relaxation=*/1.4, /*relative_slack=*/0.05, /*is_extrapolated=*/true};
constexpr DescentOptions kUnaccelerated{
    /*relaxation=*/1.0, /*relative_slack=*/0.0, /*is_extrapolated=*/false};

// Stop after this many sweeps without a decrease in the maximum change:
// floating-point error dominates.
constexpr Index kMaxStalledSweeps = 100;

// Sweeps until the solution is certified, the descent stalls, or `sweep_count`,
// which accumulates over calls, reaches the iteration limit.
template <typename Descent>
SparsePrecision run_descent(Descent descent, const GraphicalBlock& block,
                            Index& sweep_count) {
  const double tolerance = block.stopping_rule.tolerance * block.penalty;
  // Certification costs an inverse, so it is deferred until the residual,
  // predicted as a multiple of the change, is within `tolerance`. For a large
  // block it costs several sweeps, so a second failure is made unlikely.
  const double retry_factor = block.s.is_large() ? 2 : 0.7;
  double residual_per_change = 5;
  double min_change = std::numeric_limits<double>::infinity();
  Index stalled_count = 0;

  while (descent.run_sweep()) {
    stalled_count = descent.max_change() < min_change ? 0 : stalled_count + 1;
    min_change = std::min(min_change, descent.max_change());
    const bool is_last = ++sweep_count >= block.stopping_rule.max_iterations ||
                         stalled_count > kMaxStalledSweeps;
    if (is_last || residual_per_change * descent.max_change() <= tolerance) {
      SparsePrecision solution =
          certify_precision(descent.regressions(), descent.covariance(), block);
      const SolverReport report = solution.report;
      if (is_last && report.status == Status::kFailed) {
        return compute_fallback_precision(descent.covariance(), block);
      }
      if (is_last || report.status == Status::kConverged) return solution;
      residual_per_change =
          report.status == Status::kFailed
              ? 10 * residual_per_change
              : retry_factor * report.residual / descent.max_change();
      if constexpr (!std::is_same_v<Descent, GraphicalDescent>) {
        descent.reset_screening();
      }
    }
  }
  return {{}, {Status::kFailed}};
}

// Whether floats represent W with errors far below the tolerance.
bool is_single_precision_sufficient(const GraphicalBlock& block) {
  constexpr double kMinRelativeTolerance = 5e-5;
  constexpr double kMaxScale = 1e15;  // far from overflow and underflow
  const double scale = block.s.max_variance();
  return block.stopping_rule.tolerance * block.penalty >=
             kMinRelativeTolerance * scale &&
         scale < kMaxScale && scale > 1 / kMaxScale;
}

SparsePrecision run_accelerated_descent(const GraphicalBlock& block,
                                        Index& sweep_count) {
  if (!block.s.is_large()) {
    return run_descent(GraphicalDescent(block, kOverRelaxed), block,
                       sweep_count);
  }
  return is_single_precision_sufficient(block)
             ? run_descent(PanelDescent<float>(block), block, sweep_count)
             : run_descent(PanelDescent<double>(block), block, sweep_count);
}

}  // namespace

SparsePrecision solve_graphical_block(const GraphicalBlock& block) {
  Index sweep_count = 0;
  SparsePrecision solution = run_accelerated_descent(block, sweep_count);
  if (solution.report.is_unconverged() &&
      sweep_count < block.stopping_rule.max_iterations) {
    SparsePrecision retry = run_descent(GraphicalDescent(block, kUnaccelerated),
                                        block, sweep_count);
    if (retry.report.status != Status::kFailed) solution = std::move(retry);
  }
  solution.report.iteration_count = sweep_count;
  return solution;
}

}  // namespace ccalab
