#include "solvers/graphical_column.h"

#include <algorithm>
#include <cmath>
#include <numeric>
#include <utility>

namespace ccalab {

template <typename Scalar>
bool ColumnLasso<Scalar>::solve(const Problem& problem, Regression& regression,
                                const Context& context) {
  SparseVector& b = regression.coefficients;
  indices_ = b.indices;
  linear_.clear();
  extend_submatrix(problem);
  std::iota(b.indices.begin(), b.indices.end(), 0);
  lasso_.restart(gram_.block(), b);
  do {
    extend_submatrix(problem);
    const Index size = indices_.size();
    if (!lasso_.solve({gram_.block().submatrix(0, 0, size, size),
                       linear_.data(), problem.box.radius, problem.slack},
                      context)) {
      return false;
    }
    b = lasso_.coefficients();
    for (Index& index : b.indices) index = indices_[index];
    compute_fitted(problem, b);
  } while (add_violators(problem));

  const Index j = problem.column_index;
  regression.residual_variance =
      problem.w(j, j) -
      compute_sparse_dot(lasso_.coefficients(), lasso_.fitted().data());
  return regression.residual_variance > 0;
}

// Copies the entries of W and S for the new elements of `indices_`.
template <typename Scalar>
void ColumnLasso<Scalar>::extend_submatrix(const Problem& problem) {
  gram_.reserve(indices_.size(), indices_.size());
  const Block gram = gram_.block();
  for (Index k = linear_.size(); k < indices_.size(); ++k) {
    const Index j = indices_[k];
    linear_.push_back(problem.box.centre[j]);
    for (Index other = 0; other <= k; ++other) {
      const Index i = indices_[other];
      gram(other, k) = gram(k, other) =
          problem.panel.contains(i) ? problem.w(j, i) : problem.w(i, j);
    }
  }
}

template <typename Scalar>
void ColumnLasso<Scalar>::compute_fitted(const Problem& problem,
                                         const SparseVector& b) {
  fitted_.resize(problem.w.row_count);
  std::fill(fitted_.begin(), fitted_.end(), Scalar{0});
  gemv_sparse(problem.w, b, fitted_.data());
  for (const Index i : problem.stale_rows) {
    fitted_[i] =
        static_cast<Scalar>(compute_sparse_dot(b, problem.w.column(i)));
  }
  const Index j = problem.column_index;
  fitted_[j] = problem.w(j, j);
}

// Appends a batch of the largest violators to `indices_`. Returns false if
// there is none.
template <typename Scalar>
bool ColumnLasso<Scalar>::add_violators(const Problem& problem) {
  constexpr Index kMinBatchSize = 32;
  const Scalar* s = problem.box.centre;
  violators_.clear();
  find_large_differences(
      s, fitted_.data(), fitted_.size(),
      static_cast<Scalar>(problem.box.radius + problem.slack), violators_);
  // Rounding to Scalar can make a variable of the submatrix a violator.
  const auto is_in_submatrix = [&](Index i) {
    return std::find(indices_.begin(), indices_.end(), i) != indices_.end();
  };
  const auto is_larger = [&](Index a, Index b) {
    return std::pair(-std::abs(s[a] - fitted_[a]), a) <
           std::pair(-std::abs(s[b] - fitted_[b]), b);
  };
  const auto end =
      std::remove_if(violators_.begin(), violators_.end(), is_in_submatrix);
  const auto batch_end =
      violators_.begin() +
      std::min(end - violators_.begin(),
               static_cast<std::ptrdiff_t>(kMinBatchSize + indices_.size()));
  std::partial_sort(violators_.begin(), batch_end, end, is_larger);
  indices_.insert(indices_.end(), violators_.begin(), batch_end);
  return batch_end != violators_.begin();
}

template class ColumnLasso<float>;
template class ColumnLasso<double>;

}  // namespace ccalab
