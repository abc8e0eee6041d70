#pragma once

// Bodies of the Cholesky kernels. kernels.h documents their parameters. All
// work on panels of a few columns: a small triangle in scalars, then the rows
// below it in vectors.

#include <algorithm>
#include <cmath>

#include "linalg/simd_products.h"

namespace ccalab::simd {

// Multiplies rows of a panel by the inverse transpose of its diagonal block.
template <Index Width>
struct PanelSolve {
  Block panel;
  double triangle[Width][Width];  // with reciprocals on the diagonal

  template <Index LaneCount>
  CCALAB_INLINE void apply_at(Index i) const {
    Vector<LaneCount> row[Width];
    CCALAB_UNROLL
    for (Index j = 0; j < Width; ++j) {
      load(row[j], &panel(i, j));
      CCALAB_UNROLL
      for (Index k = 0; k < j; ++k) row[j] -= row[k] * triangle[j][k];
      row[j] *= triangle[j][j];
      store(&panel(i, j), row[j]);
    }
  }

  // Factorises `diagonal_block` in place and into `triangle`. Returns false
  // unless it is positive definite.
  CCALAB_INLINE bool factorise_triangle(Block diagonal_block) {
    CCALAB_UNROLL
    for (Index i = 0; i < Width; ++i) {
      CCALAB_UNROLL
      for (Index j = 0; j <= i; ++j) {
        double remainder = diagonal_block(i, j);
        CCALAB_UNROLL
        for (Index k = 0; k < j; ++k) {
          remainder -= triangle[i][k] * triangle[j][k];
        }
        if (j < i) {
          triangle[i][j] = remainder * triangle[j][j];
        } else if (remainder > 0) {
          triangle[i][i] = std::sqrt(remainder) * (1 / remainder);
        } else {
          return false;
        }
        diagonal_block(i, j) = triangle[i][j];
      }
    }
    return true;
  }
};

struct FactoriseCholesky {
  template <Index LaneCount, Index Width = kTileWidth>
  static CCALAB_INLINE bool run(Block a, Index j = 0) {
    for (; j + Width <= a.column_count; j += Width) {
      PanelSolve<Width> operation;
      operation.panel = a.submatrix(0, j, a.row_count, Width);
      // Starting on a whole vector aligns every load, and the extra rows are
      // scratch space.
      add_panel<LaneCount, kTileHeight, Width>(
          -1, a.submatrix(0, 0, a.row_count, j),
          as_transposed(a.submatrix(j, 0, Width, j)), operation.panel,
          j - j % LaneCount);
      if (!operation.factorise_triangle(a.submatrix(j, j, Width, Width))) {
        return false;
      }
      for_each_aligned_vector<LaneCount>(j + Width, a.row_count, operation);
    }
    if constexpr (Width > 1) return run<LaneCount, Width - 1>(a, j);
    return true;
  }
};

struct SolveLowerTriangular {
  template <Index LaneCount, Index Width = kTileWidth>
  static CCALAB_INLINE void run(ConstBlock l, double* x, Index j = 0) {
    for (; j + Width <= l.column_count; j += Width) {
      AddScaledColumns<Width> operation;
      operation.result = x;
      CCALAB_UNROLL
      for (Index c = 0; c < Width; ++c) {
        double remainder = x[j + c];
        CCALAB_UNROLL
        for (Index k = 0; k < c; ++k) {
          remainder += l(j + c, j + k) * operation.factors[k];
        }
        x[j + c] = remainder * l(j + c, j + c);
        operation.factors[c] = -x[j + c];
        operation.columns[c] = l.column(j + c);
      }
      for_each_aligned_vector<LaneCount>(j + Width, l.row_count, operation);
    }
    if constexpr (Width > 1) run<LaneCount, 1>(l, x, j);
  }
};

struct SolveUpperTriangular {
  template <Index LaneCount, Index Width = kTileWidth>
  static CCALAB_INLINE void run(ConstBlock l, double* x, Index end) {
    for (; end >= Width; end -= Width) {
      const Index j = end - Width;
      Vector<LaneCount> sums[Width] = {};
      double dot_products[Width];
      // A vector load of the entries just stored would stall on store
      // forwarding, so they are read as scalars.
      const Index first_vector_row = std::min(end + Width, l.row_count);
      accumulate_dot_products<LaneCount, Width>(
          l.submatrix(0, j, l.row_count, Width), x, first_vector_row, sums,
          dot_products);
      for (Index i = first_vector_row; i-- > end;) {
        CCALAB_UNROLL
        for (Index c = 0; c < Width; ++c) dot_products[c] += l(i, j + c) * x[i];
      }
      CCALAB_UNROLL
      for (Index offset = 1; offset <= Width; ++offset) {
        const Index c = Width - offset;
        const double solution = (x[j + c] - dot_products[c]) * l(j + c, j + c);
        x[j + c] = solution;
        CCALAB_UNROLL
        for (Index k = 0; k < c; ++k) {
          dot_products[k] += l(j + c, j + k) * solution;
        }
      }
    }
    if constexpr (Width > 1) run<LaneCount, 1>(l, x, end);
  }
};

// Rotates the pair (`column`, `x`) into (`result`, `x`).
struct GivensRotation {
  double cosine;
  double sine;
  const double* column;
  double* x;
  double* result;

  template <Index LaneCount>
  CCALAB_INLINE void apply_at(Index i) const {
    Vector<LaneCount> a;
    Vector<LaneCount> b;
    load(a, column + i);
    load(b, x + i);
    const Vector<LaneCount> rotated_a = a * cosine + b * sine;
    const Vector<LaneCount> rotated_b = b * cosine - a * sine;
    store(result + i, rotated_a);
    store(x + i, rotated_b);
  }
};

struct UpdateCholeskyRankOne {
  template <Index LaneCount>
  static CCALAB_INLINE void run(ConstBlock l, double* x, Block result) {
    for (Index j = 0; j < l.column_count; ++j) {
      const double ratio = x[j] * l(j, j);
      const double cosine = 1 / std::sqrt(1 + ratio * ratio);
      result(j, j) = l(j, j) * cosine;
      GivensRotation operation{cosine, ratio * cosine, l.column(j), x,
                               result.column(j)};
      for_each_vector<LaneCount>(j + 1, l.row_count, operation);
    }
  }
};

}  // namespace ccalab::simd
