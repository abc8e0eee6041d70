#include "solvers/working_set.h"

#include <algorithm>
#include <utility>

#include "linalg/dense.h"
#include "linalg/kernels.h"
#include "linalg/matrix.h"

namespace ccalab {

WorkingSet::WorkingSet(const arma::mat& x, arma::mat constraints,
                       const arma::mat* x_gram)
    : x_(x),
      x_gram_(x_gram),
      constraints_(std::move(constraints)),
      is_member_(x.n_cols, 0) {}

ConstBlock WorkingSet::design() const {
  return design_.block().submatrix(0, 0, x_.n_rows + constraints_.n_cols,
                                   size());
}

ConstBlock WorkingSet::constraint_rows() const {
  return design().submatrix(x_.n_rows, 0, constraints_.n_cols, size());
}

ConstBlock WorkingSet::gram() const {
  return gram_.block().submatrix(0, 0, size(), size());
}

void WorkingSet::append_columns(const Indices& column_indices) {
  const Index old_size = size();
  const Index new_size = old_size + column_indices.size();
  design_.reserve(x_.n_rows + constraints_.n_cols, new_size);
  gram_.reserve(new_size, new_size);

  for (const Index j : column_indices) {
    double* column = design_.block().column(size());
    std::copy_n(x_.colptr(j), x_.n_rows, column);
    gemv_transposed(make_block(constraints_), column, column + x_.n_rows);
    indices_.push_back(j);
    is_member_[j] = 1;
  }
  extend_gram(old_size);
}

void WorkingSet::clear() {
  for (const Index j : indices_) is_member_[j] = 0;
  indices_.clear();
  gram_ = AlignedMatrix();
}

// Fills the rows and columns of D'D that follow the first `old_size`.
void WorkingSet::extend_gram(Index old_size) {
  const Index added_count = size() - old_size;
  const Block entries = gram_.block();
  ConstBlock rows = design();  // those whose inner products are not known
  if (x_gram_ != nullptr) {
    for (Index j = old_size; j < size(); ++j) {
      const double* source = x_gram_->colptr(indices_[j]);
      for (Index i = 0; i < size(); ++i) entries(j, i) = source[indices_[i]];
    }
    rows = constraint_rows();
  }
  gemm(1,
       as_transposed(rows.submatrix(0, old_size, rows.row_count, added_count)),
       as_stored(rows), entries.submatrix(old_size, 0, added_count, size()));
  for (Index i = old_size; i < size(); ++i) {
    for (Index j = 0; j < i; ++j) entries(j, i) = entries(i, j);
  }
}

}  // namespace ccalab
