#pragma once

#include <algorithm>
#include <memory>

#include "core/index.h"

namespace ccalab {

// The indices [first, first + size).
struct IndexRange {
  Index first;
  Index size;

  bool contains(Index i) const { return i >= first && i < first + size; }
};

// A non-owning reference to a column-major matrix.
template <typename Scalar>
struct BasicBlock {
  Scalar* data;
  Index row_count;
  Index column_count;
  Index stride;  // the offset from one column to the next

  Scalar* column(Index j) const { return data + j * stride; }
  Scalar& operator()(Index i, Index j) const { return column(j)[i]; }

  // Returns the `height` by `width` block whose first entry is (i, j).
  BasicBlock submatrix(Index i, Index j, Index height, Index width) const {
    return {column(j) + i, height, width, stride};
  }

  // NOLINTNEXTLINE(google-explicit-constructor): as from T* to const T*
  operator BasicBlock<const Scalar>() const {
    return {data, row_count, column_count, stride};
  }
};

using Block = BasicBlock<double>;
using ConstBlock = BasicBlock<const double>;

// A factor of a matrix product: a block that is read as stored or transposed,
// without a copy.
struct Operand {
  const double* data;
  Index row_count;
  Index column_count;
  Index row_stride;
  Index column_stride;

  const double& operator()(Index i, Index j) const {
    return data[i * row_stride + j * column_stride];
  }

  // Returns the `height` by `width` operand whose first entry is (i, j).
  Operand submatrix(Index i, Index j, Index height, Index width) const {
    return {&(*this)(i, j), height, width, row_stride, column_stride};
  }
};

// Returns the operand `a`.
inline Operand as_stored(ConstBlock a) {
  return {a.data, a.row_count, a.column_count, 1, a.stride};
}

// Returns the operand that is the transpose of `a`.
inline Operand as_transposed(ConstBlock a) {
  return {a.data, a.column_count, a.row_count, a.stride, 1};
}

// A matrix whose columns start on cache lines. The stride is an odd number of
// lines, so that a row never maps to a single cache set.
template <typename Scalar>
class BasicAlignedMatrix {
 public:
  BasicAlignedMatrix() = default;

  // Allocates `row_count` by `column_count` zeros.
  BasicAlignedMatrix(Index row_count, Index column_count);

  // Returns a `row_count` by `column_count` matrix for the caller to fill.
  static BasicAlignedMatrix make_uninitialised(Index row_count,
                                               Index column_count);

  BasicBlock<Scalar> block() { return block_; }
  BasicBlock<const Scalar> block() const { return block_; }

  // Grows to at least `row_count` by `column_count`. Existing entries are kept,
  // and new ones are zero.
  void reserve(Index row_count, Index column_count);

 private:
  std::unique_ptr<Scalar[]> storage_;
  BasicBlock<Scalar> block_{nullptr, 0, 0, 0};
};

using AlignedMatrix = BasicAlignedMatrix<double>;

// Copies `source` into the leading rows and columns of `destination`.
template <typename Source, typename Scalar = double>
void copy_block(BasicBlock<Source> source, BasicBlock<Scalar> destination) {
  for (Index j = 0; j < source.column_count; ++j) {
    std::copy_n(source.column(j), source.row_count, destination.column(j));
  }
}

// Sets every entry of `a` to zero.
inline void fill_with_zeros(Block a) {
  for (Index j = 0; j < a.column_count; ++j) {
    std::fill_n(a.column(j), a.row_count, 0.0);
  }
}

// Overwrites `destination` with the transpose of `source`, which has few
// columns.
template <typename Scalar>
void transpose_panel(BasicBlock<const Scalar> source,
                     BasicBlock<Scalar> destination);

// Overwrites the upper triangle of `square` with the transpose of the lower.
void mirror_lower_triangle(Block square);

}  // namespace ccalab
