#pragma once

// Bodies of the product kernels. kernels.h documents their parameters.

#include "linalg/block.h"
#include "linalg/simd.h"

namespace ccalab::simd {

// Sets result[c] to the total of sums[c], plus the dot product of `x` and
// column c of `a` from row `i` on.
template <Index LaneCount, Index Width>
CCALAB_INLINE void accumulate_dot_products(ConstBlock a, const double* x,
                                           Index i,
                                           Vector<LaneCount> (&sums)[Width],
                                           double* result) {
  for (; i + LaneCount <= a.row_count; i += LaneCount) {
    Vector<LaneCount> right;
    load(right, x + i);
    CCALAB_UNROLL
    for (Index c = 0; c < Width; ++c) {
      Vector<LaneCount> left;
      load(left, a.column(c) + i);
      sums[c] += left * right;
    }
  }
  if constexpr (LaneCount == 1) {
    CCALAB_UNROLL
    for (Index c = 0; c < Width; ++c) result[c] = sums[c];
  } else {
    Vector<LaneCount / 2> halves[Width];
    CCALAB_UNROLL
    for (Index c = 0; c < Width; ++c) add_halves<LaneCount>(halves[c], sums[c]);
    accumulate_dot_products<LaneCount / 2, Width>(a, x, i, halves, result);
  }
}

struct GemvTransposed {
  template <Index LaneCount, Index Width = 8>
  static CCALAB_INLINE void run(ConstBlock a, const double* x, double* result) {
    Index j = 0;
    for (; j + Width <= a.column_count; j += Width) {
      Vector<LaneCount> sums[Width] = {};
      accumulate_dot_products<LaneCount, Width>(
          a.submatrix(0, j, a.row_count, Width), x, 0, sums, result + j);
    }
    if constexpr (Width > 1) {
      run<LaneCount, Width / 2>(
          a.submatrix(0, j, a.row_count, a.column_count - j), x, result + j);
    }
  }
};

// Computes result += sum of factors[c] * columns[c].
template <Index Width, typename Scalar = double>
struct AddScaledColumns {
  const Scalar* columns[Width];
  Scalar factors[Width];
  Scalar* result;

  template <Index LaneCount>
  CCALAB_INLINE void apply_at(Index i) const {
    Vector<LaneCount, Scalar> sum;
    load(sum, result + i);
    CCALAB_UNROLL
    for (Index c = 0; c < Width; ++c) {
      Vector<LaneCount, Scalar> entry;
      load(entry, columns[c] + i);
      sum += entry * factors[c];
    }
    store(result + i, sum);
  }
};

struct GemvSparse {
  template <Index LaneCount, Index Width = 8, typename Scalar>
  static CCALAB_INLINE void run(BasicBlock<const Scalar> a,
                                const Index* column_indices,
                                const double* factors, Index count,
                                Scalar* result) {
    Index k = 0;
    for (; k + Width <= count; k += Width) {
      AddScaledColumns<Width, Scalar> operation;
      operation.result = result;
      CCALAB_UNROLL
      for (Index c = 0; c < Width; ++c) {
        operation.columns[c] = a.column(column_indices[k + c]);
        operation.factors[c] = static_cast<Scalar>(factors[k + c]);
      }
      for_each_vector<LaneCount>(0, a.row_count, operation);
    }
    if constexpr (Width > 1) {
      run<LaneCount, Width / 2>(a, column_indices + k, factors + k, count - k,
                                result);
    }
  }
};

// Adds one tile of a * b to `sums`, which stay in registers: Height vectors
// from `first_row` on, by the first Width columns. `b` is a block or an
// operand.
template <Index LaneCount, Index Height, Index Width, typename Scalar,
          typename Right>
CCALAB_INLINE void accumulate_tile(
    BasicBlock<const Scalar> a, Right b, Index first_row,
    Vector<LaneCount, Scalar> (&sums)[Height][Width]) {
  for (Index k = 0; k < a.column_count; ++k) {
    Vector<LaneCount, Scalar> left[Height];
    CCALAB_UNROLL
    for (Index t = 0; t < Height; ++t) {
      load(left[t], &a(first_row + t * LaneCount, k));
    }
    CCALAB_UNROLL
    for (Index j = 0; j < Width; ++j) {
      const Scalar right = b(k, j);
      CCALAB_UNROLL
      for (Index t = 0; t < Height; ++t) sums[t][j] += left[t] * right;
    }
  }
}

// Computes one tile of c += factor * a * b, as accumulate_tile() defines it.
template <Index LaneCount, Index Height, Index Width>
CCALAB_INLINE void add_tile(double factor, ConstBlock a, Operand b, Block c,
                            Index first_row) {
  Vector<LaneCount> sums[Height][Width] = {};
  accumulate_tile<LaneCount>(a, b, first_row, sums);
  CCALAB_UNROLL
  for (Index j = 0; j < Width; ++j) {
    CCALAB_UNROLL
    for (Index t = 0; t < Height; ++t) {
      Vector<LaneCount> entry;
      load(entry, &c(first_row + t * LaneCount, j));
      entry += sums[t][j] * factor;
      store(&c(first_row + t * LaneCount, j), entry);
    }
  }
}

// As add_tile(), for all rows from `first_row` on, in the tallest tiles that
// fit.
template <Index LaneCount, Index Height, Index Width>
CCALAB_INLINE void add_panel(double factor, ConstBlock a, Operand b, Block c,
                             Index first_row = 0) {
  for (; first_row + Height * LaneCount <= c.row_count;
       first_row += Height * LaneCount) {
    add_tile<LaneCount, Height, Width>(factor, a, b, c, first_row);
  }
  if constexpr (Height > 1) {
    add_panel<LaneCount, Height - 1, Width>(factor, a, b, c, first_row);
  } else if constexpr (LaneCount > 1) {
    add_panel<LaneCount / 2, 1, Width>(factor, a, b, c, first_row);
  }
}

// Tiles of 3 x 4 vectors and their operands exactly fill 16 registers.
constexpr Index kTileHeight = 3;
constexpr Index kTileWidth = 4;

struct GemmKernel {
  template <Index LaneCount, Index Width = kTileWidth>
  static CCALAB_INLINE void run(double factor, ConstBlock a, Operand b, Block c,
                                Index j = 0) {
    for (; j + Width <= c.column_count; j += Width) {
      add_panel<LaneCount, kTileHeight, Width>(
          factor, a, b.submatrix(0, j, b.row_count, Width),
          c.submatrix(0, j, c.row_count, Width));
    }
    if constexpr (Width > 1) run<LaneCount, Width - 1>(factor, a, b, c, j);
  }
};

}  // namespace ccalab::simd
