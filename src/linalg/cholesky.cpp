#include "linalg/cholesky.h"

#include <algorithm>
#include <cmath>

#include "linalg/kernels.h"

namespace ccalab {
namespace {

// A variable is linearly dependent on the others if its pivot is below this
// fraction of its variance, which is the order of the rounding error.
constexpr double kMinRelativePivot = 1e-13;

}  // namespace

bool UpdatableCholesky::reset(ConstBlock gram, const Indices& indices) {
  const Index size = indices.size();
  storage_.reserve(size, size);
  const Block block = storage_.block().submatrix(0, 0, size, size);
  for (Index j = 0; j < size; ++j) {
    const double* source = gram.column(indices[j]);
    double* destination = block.column(j);
#pragma GCC unroll 4
    for (Index i = j; i < size; ++i) destination[i] = source[indices[i]];
  }
  const bool is_definite = factorise_cholesky(block);
  size_ = is_definite ? size : 0;
  return is_definite;
}

UpdatableCholesky::AppendResult UpdatableCholesky::append(
    ConstBlock gram, const Indices& indices, Index new_index,
    bool can_regularise) {
  const double* column = gram.column(new_index);
  scratch_.resize(size_);
  for (Index i = 0; i < size_; ++i) scratch_[i] = column[indices[i]];
  solve_lower_triangular(factor(), scratch_.data());
  const double pivot =
      column[new_index] - dot(scratch_.data(), scratch_.data(), size_);
  const double min_pivot = kMinRelativePivot * column[new_index];
  const bool is_independent = pivot > min_pivot;
  if (!is_independent && !can_regularise) return AppendResult::kRejected;

  storage_.reserve(size_ + 1, size_ + 1);
  const Block l = storage_.block();
  for (Index j = 0; j < size_; ++j) l(size_, j) = scratch_[j];
  l(size_, size_) = 1 / std::sqrt(is_independent ? pivot : min_pivot);
  ++size_;
  return is_independent ? AppendResult::kAppended : AppendResult::kRegularised;
}

void UpdatableCholesky::remove(Index index) {
  const Block l = storage_.block();
  const Index next_index = index + 1;
  const Index trailing_count = size_ - next_index;
  scratch_.assign(l.column(index) + next_index, l.column(index) + size_);
  for (Index j = 0; j < index; ++j) {
    std::copy_n(l.column(j) + next_index, trailing_count, l.column(j) + index);
  }
  if (trailing_count > 0) {
    update_cholesky_rank_one(
        l.submatrix(next_index, next_index, trailing_count, trailing_count),
        scratch_.data(),
        l.submatrix(index, index, trailing_count, trailing_count));
  }
  --size_;
}

void UpdatableCholesky::solve(double* x) const {
  solve_lower_triangular(factor(), x);
  solve_upper_triangular(factor(), x);
}

}  // namespace ccalab
