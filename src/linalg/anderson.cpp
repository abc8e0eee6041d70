#include "linalg/anderson.h"

#include <algorithm>
#include <numeric>

#include "linalg/kernels.h"

namespace ccalab {
namespace {

// The coefficients c, summing to 1, that minimise c'Gc, where G is `gram`.
// Empty if G is singular.
SparseVector compute_min_norm_combination(ConstBlock gram) {
  constexpr double kRidge = 1e-10;  // steps become collinear near convergence
  const Index size = gram.row_count;
  AlignedMatrix storage(size, size);
  const Block factor = storage.block();
  copy_block(gram, factor);
  for (Index k = 0; k < size; ++k) factor(k, k) *= 1 + kRidge;
  if (!factorise_cholesky(factor)) return {};

  SparseVector coefficients{Indices(size), std::vector<double>(size, 1.0)};
  std::iota(coefficients.indices.begin(), coefficients.indices.end(), 0);
  solve_lower_triangular(factor, coefficients.values.data());
  solve_upper_triangular(factor, coefficients.values.data());
  const double sum = std::accumulate(coefficients.values.begin(),
                                     coefficients.values.end(), 0.0);
  for (double& value : coefficients.values) value /= sum;
  return coefficients;
}

}  // namespace

bool AndersonAccelerator::extrapolate(const std::vector<double>& input,
                                      std::vector<double>& output) {
  const Index size = input.size();
  if (outputs_.block().row_count != size) {
    outputs_ = AlignedMatrix(size, history_size_);
    steps_ = AlignedMatrix(size, history_size_);
    step_gram_ = AlignedMatrix(history_size_, history_size_);
    clear_history();
  }
  const Index buffer_index = step_count_++ % history_size_;
  const Index stored_count = std::min(step_count_, history_size_);
  double* step = steps_.block().column(buffer_index);
  std::copy(output.begin(), output.end(),
            outputs_.block().column(buffer_index));
  for (Index i = 0; i < size; ++i) step[i] = output[i] - input[i];
  const Block gram =
      step_gram_.block().submatrix(0, 0, stored_count, stored_count);
  gemv_transposed(steps_.block().submatrix(0, 0, size, stored_count), step,
                  gram.column(buffer_index));
  for (Index k = 0; k < stored_count; ++k) {
    gram(buffer_index, k) = gram(k, buffer_index);
  }
  if (stored_count < 2) return false;

  const SparseVector coefficients = compute_min_norm_combination(gram);
  if (coefficients.size() == 0) return false;
  std::fill(output.begin(), output.end(), 0.0);
  gemv_sparse(outputs_.block(), coefficients, output.data());
  return true;
}

bool AndersonAccelerator::extrapolate_ascent(const std::vector<double>& input,
                                             std::vector<double>& output) {
  extrapolated_ = output;
  if (!extrapolate(input, extrapolated_)) return false;
  double inner_product = 0;
  for (Index i = 0; i < input.size(); ++i) {
    inner_product += (output[i] - input[i]) * (extrapolated_[i] - input[i]);
  }
  if (inner_product > 0) {
    output.swap(extrapolated_);
  } else {
    clear_history();
  }
  return inner_product > 0;
}

}  // namespace ccalab
