#include "linalg/covariance.h"

#include <algorithm>
#include <cmath>
#include <cstdint>
#include <limits>
#include <numeric>

#include "core/runner.h"
#include "linalg/kernels.h"
#include "linalg/matrix.h"

namespace ccalab {

Covariance::Covariance(ConstBlock entries)
    : variances_(entries.row_count), borrowed_(entries) {
  for (Index j = 0; j < size(); ++j) variances_[j] = entries(j, j);
}

Covariance Covariance::from_columns(const arma::mat& data) {
  Covariance result;
  if (should_store(data.n_rows, data.n_cols)) {
    result.stored_ = compute_column_gram(data);
    result.variances_ = result.stored_.diag();
    return result;
  }
  result.variances_ = arma::square(compute_column_norms(data));
  result.root_.zeros(kPanelHeight, data.n_rows,
                     (data.n_cols + kPanelHeight - 1) / kPanelHeight);
  for (Index j = 0; j < data.n_cols; ++j) {
    for (Index i = 0; i < data.n_rows; ++i) {
      result.root_.at(j % kPanelHeight, i, j / kPanelHeight) = data.at(i, j);
    }
  }
  return result;
}

Covariance Covariance::extract_submatrix(const Indices& indices) const {
  if (!root_.is_empty()) return from_columns(extract_data(indices));
  const ConstBlock source = entries();
  Covariance result;
  result.stored_.set_size(indices.size(), indices.size());
  for (Index j = 0; j < indices.size(); ++j) {
    for (Index i = 0; i < indices.size(); ++i) {
      result.stored_.at(i, j) = source(indices[i], indices[j]);
    }
  }
  result.variances_ = result.stored_.diag();
  return result;
}

ConstBlock Covariance::entries() const {
  return borrowed_.value_or(make_block(stored_));
}

ConstBlock Covariance::get_root_band(Index band_index) const {
  return {root_.slice_memptr(band_index),
          std::min(kPanelHeight, size() - band_index * kPanelHeight),
          root_.n_cols, kPanelHeight};
}

// Returns the rows of the root at `indices`, as columns.
arma::mat Covariance::extract_data(const Indices& indices) const {
  arma::mat data(root_.n_cols, indices.size(), arma::fill::none);
  for (Index j = 0; j < data.n_cols; ++j) {
    const ConstBlock band = get_root_band(indices[j] / kPanelHeight);
    for (Index i = 0; i < data.n_rows; ++i) {
      data.at(i, j) = band(indices[j] % kPanelHeight, i);
    }
  }
  return data;
}

arma::mat Covariance::extract_data(IndexRange range) const {
  Indices indices(range.size);
  std::iota(indices.begin(), indices.end(), range.first);
  return extract_data(indices);
}

ConstBlock Covariance::get_panel(Index first_column, AlignedMatrix& buffer,
                                 const Context& context) const {
  constexpr Index kBandsPerTask = 8;
  const Index width = std::min(kPanelWidth, size() - first_column);
  if (root_.is_empty()) {
    return entries().submatrix(0, first_column, size(), width);
  }

  buffer.reserve(size(), width);
  const arma::mat right = extract_data(IndexRange{first_column, width});
  const auto fill_bands = [&](Index task_index) {
    const Index end =
        std::min<Index>(root_.n_slices, (task_index + 1) * kBandsPerTask);
    for (Index k = task_index * kBandsPerTask; k < end; ++k) {
      const ConstBlock band = get_root_band(k);
      const Block result =
          buffer.block().submatrix(k * kPanelHeight, 0, band.row_count, width);
      fill_with_zeros(result);
      gemm_kernel(1, band, as_stored(make_block(right)), result);
    }
  };
  run_tasks((root_.n_slices + kBandsPerTask - 1) / kBandsPerTask, fill_bands,
            context);
  return buffer.block().submatrix(0, 0, size(), width);
}

void Covariance::for_each_panel(
    const std::function<void(Index, ConstBlock)>& visit,
    const Context& context) const {
  constexpr Index kColumnsPerTask = 8 * kPanelWidth;  // which share one buffer
  const auto visit_panels = [&](Index task_index) {
    AlignedMatrix buffer;
    const Index end = std::min(size(), (task_index + 1) * kColumnsPerTask);
    for (Index j = task_index * kColumnsPerTask; j < end; j += kPanelWidth) {
      context.throw_if_cancelled();
      visit(j, get_panel(j, buffer, context));
    }
  };
  run_tasks_if(is_large(), (size() + kColumnsPerTask - 1) / kColumnsPerTask,
               visit_panels, context);
}

void Covariance::for_each_large_entry(
    const std::atomic<double>& threshold,
    const std::function<void(const UpperTriangle&)>& visit,
    const Context& context) const {
  if (!root_.is_empty()) return scan_root(threshold, visit, context);
  const std::vector<double> zeros(size());
  const auto scan_panel = [&](Index first_column, ConstBlock panel) {
    Indices rows;
    UpperTriangle batch;
    for (Index k = 0; k < panel.column_count; ++k) {
      rows.clear();
      batch.clear();
      const Index j = first_column + k;
      find_large_differences(panel.column(k), zeros.data(), j, threshold, rows);
      for (const Index i : rows) batch.push_back({i, j, std::abs(panel(i, k))});
      visit(batch);
    }
  };
  for_each_panel(scan_panel, context);
}

// As for_each_large_entry(), by products in single precision. The root is
// scaled so that they cannot overflow.
void Covariance::scan_root(
    const std::atomic<double>& threshold,
    const std::function<void(const UpperTriangle&)>& visit,
    const Context& context) const {
  constexpr Index kTileWidth = 64 * kPanelTileWidth;
  const Index depth = root_.n_cols;
  const double scale = max_variance();
  const double relative_error =
      static_cast<double>(depth + 4) * std::numeric_limits<float>::epsilon();
  const arma::vec norms = arma::sqrt(variances_);
  const auto convert_to_float = [&](const auto& values, Index padded_size) {
    std::vector<float> result(padded_size);
    std::transform(values.begin(), values.end(), result.begin(),
                   [factor = 1 / std::sqrt(scale)](double x) {
                     return static_cast<float>(factor * x);
                   });
    return result;
  };
  const std::vector<float> bands = convert_to_float(root_, root_.n_elem);

  const auto scan_columns = [&](Index task_index) {
    const Index first_column = task_index * kTileWidth;
    const IndexRange columns{first_column,
                             std::min(kTileWidth, size() - first_column)};
    const std::vector<float> right =
        convert_to_float(extract_data(columns), depth * kTileWidth);
    std::vector<float> tile(kPanelHeight * kTileWidth);
    std::vector<std::uint32_t> offsets(tile.size());
    UpperTriangle batch;
    for (Index first_row = 0; first_row < first_column + columns.size;
         first_row += kPanelHeight) {
      context.throw_if_cancelled();
      multiply_panel(&bands[first_row * depth],
                     {right.data(), depth, kTileWidth, depth},
                     {tile.data(), kPanelHeight, kTileWidth, kPanelHeight});
      const Index count = find_large_entries(
          tile.data(), kPanelHeight * columns.size,
          static_cast<float>(std::min(threshold / scale, 2.0) -
                             2 * relative_error),
          offsets.data());
      batch.clear();
      for (Index k = 0; k < count; ++k) {
        const Index i = first_row + offsets[k] % kPanelHeight;
        const Index j = first_column + offsets[k] / kPanelHeight;
        if (i >= j) continue;
        batch.push_back({i, j,
                         scale * std::abs(tile[offsets[k]]) +
                             relative_error * norms[i] * norms[j]});
      }
      visit(batch);
    }
  };
  run_tasks((size() + kTileWidth - 1) / kTileWidth, scan_columns, context);
}

}  // namespace ccalab
