#include "linalg/thin_svd.h"

#include <utility>

#include "core/numerical_error.h"

namespace ccalab {
namespace {

Eigenpairs compute_gram_eigenpairs(const DataMatrix& matrix) {
  if (!matrix.is_wide()) return matrix.column_eigenpairs();
  return compute_leading_eigenpairs(matrix.row_gram(), matrix.values().n_rows);
}

}  // namespace

ThinSvd::ThinSvd(const DataMatrix& matrix) : matrix_(&matrix.values()) {
  constexpr double kMaxNormRatio = 100;
  const arma::mat& a = matrix.values();
  const arma::vec norms = compute_column_norms(a);
  if (norms.max() > kMaxNormRatio * norms.min()) {
    const DataMatrix normalised(a.each_row() / norms.t());
    decompose_directly(compute_gram_eigenpairs(normalised).values.n_elem);
    return;
  }
  Eigenpairs eigenpairs = compute_gram_eigenpairs(matrix);
  values_ = arma::sqrt(eigenpairs.values);
  if (matrix.is_wide()) {
    left_vectors_ = std::move(eigenpairs.vectors);
  } else {
    right_vectors_ = std::move(eigenpairs.vectors);
    left_vectors_ = compute_product(a, right_vectors_);
    left_vectors_.each_row() /= values_.t();
  }
}

// In a Gram matrix, the rounding error of large columns would exceed the small
// ones. It would in an SVD too, unless the columns are sorted by decreasing
// norm.
void ThinSvd::decompose_directly(Index rank) {
  const arma::uvec order =
      arma::sort_index(compute_column_norms(*matrix_), "descend");
  if (!arma::svd_econ(left_vectors_, values_, right_vectors_,
                      matrix_->cols(order), "both", "std")) {
    throw NumericalError("singular values did not converge");
  }
  right_vectors_.rows(order) = arma::mat(right_vectors_);
  left_vectors_.resize(left_vectors_.n_rows, rank);
  values_.resize(rank);
  right_vectors_.resize(right_vectors_.n_rows, rank);
}

arma::mat ThinSvd::multiply_right_vectors(const arma::mat& coordinates) const {
  if (!right_vectors_.is_empty()) {
    return compute_product(right_vectors_, coordinates);
  }
  return compute_cross_product(
      *matrix_,
      compute_product(left_vectors_, coordinates.each_col() / values_));
}

}  // namespace ccalab
