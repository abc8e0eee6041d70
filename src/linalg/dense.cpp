#include "linalg/dense.h"

#include <algorithm>

#include "core/runner.h"
#include "linalg/kernels.h"

namespace ccalab {
namespace {

// The size of a packed block of the left operand. It is a whole number of tiles
// for every instruction set, and stays in cache during a pass over the right.
constexpr Index kPackedHeight = 48;
constexpr Index kPackedDepth = 128;

// With at most this many columns on the right, packing costs more than it
// saves, for a column-major and a row-major left operand.
constexpr Index kMaxUnpackedColumns = 8;
constexpr Index kMaxDotProductColumns = 4;

// A factorisation or inverse of more variables than this uses threads.
constexpr Index kMaxSerialSize = 1000;

void pack_operand(Operand source, Block destination) {
  for (Index j = 0; j < source.column_count; ++j) {
    if (source.row_stride == 1) {
      std::copy_n(&source(0, j), source.row_count, destination.column(j));
    } else {
      for (Index i = 0; i < source.row_count; ++i) {
        destination(i, j) = source(i, j);
      }
    }
  }
}

void gemm_packed(double factor, Operand a, Operand b, Block c,
                 ProductShape shape) {
  AlignedMatrix buffer =
      AlignedMatrix::make_uninitialised(std::min(kPackedHeight, a.row_count),
                                        std::min(kPackedDepth, a.column_count));
  for (Index k = 0; k < a.column_count; k += kPackedDepth) {
    throw_if_job_cancelled();
    const Index depth = std::min(kPackedDepth, a.column_count - k);
    for (Index i = 0; i < a.row_count; i += kPackedHeight) {
      const Index height = std::min(kPackedHeight, a.row_count - i);
      const Index width = shape == ProductShape::kSymmetric
                              ? std::min(i + height, b.column_count)
                              : b.column_count;
      const Block packed = buffer.block().submatrix(0, 0, height, depth);
      pack_operand(a.submatrix(i, k, height, depth), packed);
      gemm_kernel(factor, packed, b.submatrix(k, 0, depth, width),
                  c.submatrix(i, 0, height, width));
    }
  }
}

// For a column-major `a`, which it reads sequentially, a few columns at a time.
void gemm_by_columns(double factor, Operand a, Operand b, Block c) {
  constexpr Index kColumnsPerPass = 16;
  for (Index k = 0; k < a.column_count; k += kColumnsPerPass) {
    const Index depth = std::min(kColumnsPerPass, a.column_count - k);
    gemm_kernel(factor, {&a(0, k), a.row_count, depth, a.column_stride},
                b.submatrix(k, 0, depth, b.column_count), c);
  }
}

// For a row-major `a` and a column-major `b`: every entry is a dot product.
void gemm_by_dot_products(double factor, Operand a, Operand b, Block c) {
  double sums[kPackedHeight];
  for (Index i = 0; i < a.row_count; i += kPackedHeight) {
    const Index height = std::min(kPackedHeight, a.row_count - i);
    for (Index j = 0; j < b.column_count; ++j) {
      gemv_transposed({&a(i, 0), a.column_count, height, a.row_stride},
                      &b(0, j), sums);
      for (Index r = 0; r < height; ++r) c(i + r, j) += factor * sums[r];
    }
  }
}

// As gemm(), on the threads of `context` if `c` has many rows.
void gemm_in_bands(double factor, Operand a, Operand b, Block c,
                   ProductShape shape, const Context& context) {
  constexpr Index kBandHeight = 4 * kPackedHeight;
  if (c.row_count <= kMaxSerialSize) return gemm(factor, a, b, c, shape);
  const Index band_count = (c.row_count + kBandHeight - 1) / kBandHeight;
  // The last band of a symmetric product is the widest, so it starts first.
  const auto multiply_band = [&](Index task_index) {
    const Index i = (band_count - 1 - task_index) * kBandHeight;
    const Index height = std::min(kBandHeight, c.row_count - i);
    const Index width =
        shape == ProductShape::kSymmetric ? i + height : c.column_count;
    gemm(factor, a.submatrix(i, 0, height, a.column_count),
         b.submatrix(0, 0, b.row_count, width),
         c.submatrix(i, 0, height, width));
  };
  run_tasks(band_count, multiply_band, context);
}

// The inverse transpose of a small factor `l` from factorise_cholesky().
AlignedMatrix invert_transposed(ConstBlock l) {
  AlignedMatrix inverse(l.row_count, l.column_count);
  for (Index j = 0; j < l.column_count; ++j) {
    double* column = inverse.block().column(j);
    column[j] = 1;
    solve_upper_triangular(l.submatrix(0, 0, j + 1, j + 1), column);
  }
  return inverse;
}

// Columns [j, j + width) of U = inverse(L'), from the earlier ones. U L' = I,
// and U is upper triangular, so each band of rows starts at its diagonal.
void extend_inverse(ConstBlock l, Index j, Index width, Block u,
                    const Context& context) {
  const AlignedMatrix diagonal_block =
      invert_transposed(l.submatrix(j, j, width, width));
  copy_block(diagonal_block.block(), u.submatrix(j, j, width, width));
  const auto extend_band = [&](Index band_index) {
    const Index i = band_index * kPackedHeight;
    AlignedMatrix sums(kPackedHeight, width);
    gemm_kernel(1, u.submatrix(i, i, kPackedHeight, j - i),
                as_transposed(l.submatrix(j, i, width, j - i)), sums.block());
    gemm_kernel(-1, sums.block(), as_stored(diagonal_block.block()),
                u.submatrix(i, j, kPackedHeight, width));
  };
  run_tasks_if(j > kMaxSerialSize, j / kPackedHeight, extend_band, context);
}

}  // namespace

void gemm(double factor, Operand a, Operand b, Block c, ProductShape shape) {
  if (c.row_count == 0 || c.column_count == 0 || a.column_count == 0) return;
  if (b.column_count <= kMaxDotProductColumns && a.column_stride == 1 &&
      b.row_stride == 1) {
    gemm_by_dot_products(factor, a, b, c);
  } else if (b.column_count <= kMaxUnpackedColumns && a.row_stride == 1) {
    gemm_by_columns(factor, a, b, c);
  } else {
    gemm_packed(factor, a, b, c, shape);
  }
}

bool factorise_cholesky_blocked(Block a, const Context& context) {
  for (Index j = 0; j < a.column_count; j += kPackedHeight) {
    context.throw_if_cancelled();
    const Index width = std::min(kPackedHeight, a.column_count - j);
    const Block panel = a.submatrix(j, j, a.row_count - j, width);
    gemm_in_bands(-1, as_stored(a.submatrix(j, 0, panel.row_count, j)),
                  as_transposed(a.submatrix(j, 0, width, j)), panel,
                  ProductShape::kGeneral, context);
    if (!factorise_cholesky(panel)) return false;
  }
  return true;
}

bool invert_positive_definite(Block a, const Context& context) {
  if (!factorise_cholesky_blocked(a, context)) return false;
  const Index size = a.row_count;
  AlignedMatrix storage(size, size);
  const Block u = storage.block();
  for (Index j = 0; j < size; j += kPackedHeight) {
    context.throw_if_cancelled();
    extend_inverse(a, j, std::min(kPackedHeight, size - j), u, context);
  }
  fill_with_zeros(a);
  for (Index k = 0; k < size; k += kPackedDepth) {  // the inverse is U U'
    context.throw_if_cancelled();
    const Index end = std::min(k + kPackedDepth, size);
    const ConstBlock columns = u.submatrix(0, k, end, end - k);
    AlignedMatrix rows = AlignedMatrix::make_uninitialised(end - k, end);
    transpose_panel(columns, rows.block());
    gemm_in_bands(1, as_stored(columns), as_stored(rows.block()),
                  a.submatrix(0, 0, end, end), ProductShape::kSymmetric,
                  context);
  }
  mirror_lower_triangle(a);
  return true;
}

}  // namespace ccalab
