#include "linalg/direct_inverse.h"

#include <algorithm>
#include <utility>

#include "core/runner.h"
#include "linalg/dense.h"

namespace ccalab {

DirectInverse::DirectInverse(const SparseColumns& matrix,
                             EliminationOrder order, const Context& context)
    : indices_(std::move(order.indices)),
      positions_(std::move(order.positions)),
      core_rows_(AlignedMatrix::make_uninitialised(
          matrix.size() - order.patterns.size(), matrix.size())) {
  for (Indices& pattern : order.patterns) {
    multipliers_.push_back({std::move(pattern), {}});
  }
  is_positive_definite_ = factorise_matrix(matrix, context) &&
                          invert_positive_definite(get_core_block(), context);
  if (is_positive_definite_) complete_core_rows(context);
}

Block DirectInverse::get_core_block() {
  const Block rows = core_rows_.block();
  return rows.submatrix(0, multipliers_.size(), rows.row_count, rows.row_count);
}

// A left-looking factorisation, which leaves the lower triangle of the Schur
// complement in the core block. Returns false if a pivot is not positive.
bool DirectInverse::factorise_matrix(const SparseColumns& matrix,
                                     const Context& context) {
  const Index size = matrix.size();
  const Index eliminated_count = multipliers_.size();
  // For each row of L, each entry's column and its offset within that column.
  std::vector<std::vector<std::pair<Index, Index>>> rows(size);
  std::vector<double> column(size);
  for (Index j = 0; j < size; ++j) {
    context.throw_if_cancelled();
    const SparseVector& entries = matrix[indices_[j]];
    for (Index k = 0; k < entries.size(); ++k) {
      column[positions_[entries.indices[k]]] = entries.values[k];
    }
    for (const auto& [earlier, offset] : rows[j]) {
      const auto& [pattern, values] = multipliers_[earlier];
      const double factor = values[offset] * pivots_[earlier];
      for (Index k = offset; k < pattern.size(); ++k) {
        column[pattern[k]] -= factor * values[k];
      }
    }
    if (j >= eliminated_count) {
      std::copy_n(&column[eliminated_count], size - eliminated_count,
                  core_rows_.block().column(j));
      std::fill_n(&column[j], size - j, 0.0);
      continue;
    }
    if (!(column[j] > 0)) return false;
    pivots_.push_back(column[j]);
    auto& [pattern, values] = multipliers_[j];
    for (const Index i : pattern) {
      rows[i].emplace_back(j, values.size());
      values.push_back(-std::exchange(column[i], 0) / column[j]);
    }
  }
  return true;
}

// Z L is upper triangular, so below its diagonal each column of Z is a
// combination of later columns (Takahashi, Fagan and Chen 1973).
void DirectInverse::complete_core_rows(const Context& context) {
  constexpr Index kBandHeight = 256;
  const Block rows = core_rows_.block();
  const auto complete_band = [&](Index band_index) {
    const Index first_row = band_index * kBandHeight;
    const Index height = std::min(kBandHeight, rows.row_count - first_row);
    const Block band = rows.submatrix(first_row, 0, height, rows.column_count);
    fill_with_zeros(band.submatrix(0, 0, height, multipliers_.size()));
    substitute_backward(band);
  };
  run_tasks((rows.row_count + kBandHeight - 1) / kBandHeight, complete_band,
            context);
}

// Adds column `position` of inverse(L D), without the core's entries, to `row`.
// Its non-zero entries are the ancestors in the elimination tree.
void DirectInverse::substitute_forward(Index position, Block row) const {
  const Index eliminated_count = multipliers_.size();
  if (position < eliminated_count) row(0, position) = 1;
  while (position < eliminated_count) {
    const auto& [pattern, values] = multipliers_[position];
    for (Index k = 0; k < pattern.size() && pattern[k] < eliminated_count;
         ++k) {
      row(0, pattern[k]) += values[k] * row(0, position);
    }
    row(0, position) /= pivots_[position];
    position = pattern.empty() ? eliminated_count : pattern.front();
  }
}

// Solves x L = y for each row y of `rows`, in which the core's entries are
// already those of x.
void DirectInverse::substitute_backward(Block rows) const {
  for (Index j = multipliers_.size(); j-- > 0;) {
    gemv_sparse(rows, multipliers_[j], rows.column(j));
  }
}

// The columns are computed as rows, so that each variable's entries are
// contiguous.
void DirectInverse::compute_columns(Index first_column, Block columns) const {
  constexpr Index kMaxBatchSize = 32;
  const Index size = columns.row_count;
  const Index eliminated_count = multipliers_.size();
  const ConstBlock core_rows = core_rows_.block();
  AlignedMatrix storage =
      AlignedMatrix::make_uninitialised(kMaxBatchSize, size);
  for (Index j = 0; j < columns.column_count; j += kMaxBatchSize) {
    const Index count = std::min(kMaxBatchSize, columns.column_count - j);
    const Index* batch_positions = &positions_[first_column + j];
    const Block rows = storage.block().submatrix(0, 0, count, size);
    fill_with_zeros(rows.submatrix(0, 0, count, eliminated_count));
    for (Index k = 0; k < count; ++k) {
      substitute_forward(batch_positions[k], rows.submatrix(k, 0, 1, size));
    }
    for (Index i = 0; i < core_rows.row_count; ++i) {
      for (Index k = 0; k < count; ++k) {
        rows(k, eliminated_count + i) = core_rows(i, batch_positions[k]);
      }
    }
    substitute_backward(rows);
    for (Index i = 0; i < size; ++i) {
      const double* entries = rows.column(positions_[i]);
      for (Index k = 0; k < count; ++k) columns(i, j + k) = entries[k];
    }
  }
}

}  // namespace ccalab
