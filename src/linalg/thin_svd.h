#pragma once

#include "linalg/data_matrix.h"

namespace ccalab {

// A = U diag(d) V', without the singular values that are numerically zero. If
// A's columns have similar norms, it is computed from the smaller of A'A and
// A A', and V is never formed for a wide A.
class ThinSvd {
 public:
  // Decomposes `matrix`, which must outlive it and have no zero column.
  explicit ThinSvd(const DataMatrix& matrix);

  Index rank() const { return values_.n_elem; }
  const arma::vec& values() const { return values_; }              // d
  const arma::mat& left_vectors() const { return left_vectors_; }  // U

  // Returns V times `coordinates`, which has rank() rows.
  arma::mat multiply_right_vectors(const arma::mat& coordinates) const;

 private:
  void decompose_directly(Index rank);

  const arma::mat* matrix_;
  arma::vec values_;
  arma::mat left_vectors_;
  arma::mat right_vectors_;
};

}  // namespace ccalab
