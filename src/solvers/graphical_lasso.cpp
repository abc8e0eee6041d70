#include "solvers/graphical_lasso.h"

#include <algorithm>
#include <cmath>
#include <cstdint>
#include <optional>
#include <utility>

#include "linalg/dense.h"
#include "solvers/graphical_block.h"

namespace ccalab {
namespace {

// Adjacent variables are often correlated, and such columns cannot be updated
// in one group. Sorting by Fibonacci hash separates them.
void sort_by_hash(Indices& indices) {
  constexpr std::uint64_t kFibonacciMultiplier = 0x9E3779B97F4A7C15;
  std::sort(indices.begin(), indices.end(), [](Index a, Index b) {
    return a * kFibonacciMultiplier < b * kFibonacciMultiplier;
  });
}

// Reorders a block's `indices` for solving, with those in `covariance_range`
// first and those in `unpenalised` adjacent. Returns the offsets within
// `covariance_range` of the former.
Indices reorder_block(Indices& indices, IndexRange covariance_range,
                      IndexRange unpenalised) {
  if (indices.size() > Covariance::kLargeSize) {
    sort_by_hash(indices);
    std::stable_partition(indices.begin(), indices.end(),
                          [&](Index i) { return !unpenalised.contains(i); });
  }
  const auto end = std::stable_partition(
      indices.begin(), indices.end(),
      [&](Index i) { return covariance_range.contains(i); });
  Indices offsets(indices.begin(), end);
  for (Index& offset : offsets) offset -= covariance_range.first;
  return offsets;
}

// Returns the positions of the `indices` in `range`, which must be adjacent.
IndexRange find_positions(const Indices& indices, IndexRange range) {
  const auto is_in_range = [&](Index i) { return range.contains(i); };
  const auto first = std::find_if(indices.begin(), indices.end(), is_in_range);
  const auto end = std::find_if_not(first, indices.end(), is_in_range);
  return {static_cast<Index>(first - indices.begin()),
          static_cast<Index>(end - first)};
}

SparsePrecision solve_singleton_block(const GraphicalBlock& block) {
  const double variance = block.s.entries()(0, 0);
  // After an overflow the covariances can be NaN, which links no variables.
  if (!std::isfinite(variance)) return {{}, {Status::kFailed}};
  for (const Index i : block.inverse_submatrix.indices) {
    block.inverse_submatrix.matrix(i, i) = variance;
  }
  return {{{0, 0, 1 / variance}}, {}};
}

}  // namespace

GraphicalPath::GraphicalPath(const Covariance& s,
                             const std::vector<double>& penalties,
                             IndexRange covariance_range,
                             const StoppingRule& stopping_rule,
                             const Context& context, double max_sweep_cost,
                             Index unpenalised_count)
    : s_(s),
      covariance_range_(covariance_range),
      unpenalised_{s.size() - unpenalised_count, unpenalised_count},
      stopping_rule_(stopping_rule),
      context_(context),
      partitions_(
          find_independent_blocks(s, penalties, max_sweep_cost, context)) {}

Index GraphicalPath::get_max_block_size(double penalty) const {
  Index size = 0;
  for (const Indices& block : partitions_.at(penalty)) {
    size = std::max<Index>(size, block.size());
  }
  return size;
}

GraphicalSolution GraphicalPath::solve(double penalty) {
  GraphicalSolution result{
      {}, AlignedMatrix(covariance_range_.size, covariance_range_.size), {}};
  for (Indices indices : partitions_.at(penalty)) {
    InverseSubmatrix inverse{
        result.covariance.block(),
        reorder_block(indices, covariance_range_, unpenalised_)};
    std::optional<Covariance> submatrix;
    if (indices.size() < s_.size() ||
        !std::is_sorted(indices.begin(), indices.end())) {
      submatrix = s_.extract_submatrix(indices);
    }
    const GraphicalBlock block{submatrix ? *submatrix : s_,
                               penalty,
                               find_positions(indices, unpenalised_),
                               stopping_rule_,
                               std::move(inverse),
                               context_};
    const SparsePrecision solution = indices.size() == 1
                                         ? solve_singleton_block(block)
                                         : solve_graphical_block(block);
    for (const auto& [i, j, value] : solution.entries) {
      const auto [row, column] = std::minmax(indices[i], indices[j]);
      result.precision.push_back({row, column, value});
    }
    result.report.merge(solution.report);
  }
  return result;
}

bool is_semidefinite(ConstBlock s, double tolerance, const Context& context) {
  constexpr double kMinTolerance = 1e-8;
  AlignedMatrix storage(s.row_count, s.column_count);
  const Block regularised = storage.block();
  copy_block(s, regularised);
  for (Index j = 0; j < s.column_count; ++j) {
    regularised(j, j) *= 1 + std::max(tolerance, kMinTolerance);
  }
  return factorise_cholesky_blocked(regularised, context);
}

}  // namespace ccalab
