#include "solvers/graphical_start.h"

#include <algorithm>

namespace ccalab {

template <typename Scalar>
BasicAlignedMatrix<Scalar> make_shrunken_covariance(
    const GraphicalBlock& block) {
  const Index size = block.s.size();
  auto storage = BasicAlignedMatrix<Scalar>::make_uninitialised(size, size);
  const BasicBlock<Scalar> w = storage.block();
  std::vector<double> column_maxima(size);
  const auto copy_panel = [&](Index first_column, ConstBlock s) {
    copy_block(s, w.submatrix(0, first_column, size, s.column_count));
    for (Index k = 0; k < s.column_count; ++k) {
      column_maxima[first_column + k] =
          compute_max_abs(s.column(k), first_column + k);
    }
  };
  block.s.for_each_panel(copy_panel, block.context);
  const double max_covariance = compute_max_abs(column_maxima.data(), size);
  const auto scale = static_cast<Scalar>(
      1 - block.penalty / std::max(max_covariance, block.penalty));
  for (Index j = 0; j < size; ++j) {
    block.context.throw_if_cancelled();
    const Scalar variance = w(j, j);
    for (Index i = 0; i < size; ++i) w(i, j) *= scale;
    w(j, j) = variance;
  }
  return storage;
}

template BasicAlignedMatrix<float> make_shrunken_covariance(
    const GraphicalBlock&);
template AlignedMatrix make_shrunken_covariance(const GraphicalBlock&);

}  // namespace ccalab
