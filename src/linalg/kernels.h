#pragma once

// The hot loops. They do not depend on R's BLAS, and they use the widest vector
// instructions that the processor supports. Unless stated otherwise, a pointer
// argument is an array of `size` entries.

#include <cstdint>
#include <vector>

#include "linalg/block.h"

namespace ccalab {

enum class InstructionSet : std::uint8_t { kBaseline, kAvx2, kAvx512 };

// Restricts the kernels of this process to at most `limit`, so that tests can
// reach every code path. Returns the instruction set now in use.
InstructionSet limit_instruction_set(InstructionSet limit);

// A vector's non-zero entries, in any order.
struct SparseVector {
  Indices indices;
  std::vector<double> values;

  Index size() const { return indices.size(); }

  // Replaces the contents by the non-zero entries of `dense`, which has
  // `dense_size` entries, in index order.
  void assign_nonzeros(const double* dense, Index dense_size);
};

// The columns of a sparse symmetric matrix, with both triangles.
using SparseColumns = std::vector<SparseVector>;

// Products. The arrays' sizes follow from the matrices'.

// Computes result = a'x.
void gemv_transposed(ConstBlock a, const double* x, double* result);

// Computes result += a * x.
void gemv_sparse(ConstBlock a, const SparseVector& x, double* result);
void gemv_sparse(BasicBlock<const float> a, const SparseVector& x,
                 float* result);

// Computes c += factor * a * b, for an `a` that fits in the cache.
void gemm_kernel(double factor, ConstBlock a, Operand b, Block c);

// Returns x'y.
inline double dot(const double* x, const double* y, Index size) {
  double result = 0;
  gemv_transposed({x, size, 1, size}, y, &result);
  return result;
}

// Returns x'y, where `y` is dense.
template <typename Scalar>
double compute_sparse_dot(const SparseVector& x, const Scalar* y) {
  double sum = 0;
  for (Index k = 0; k < x.size(); ++k) sum += x.values[k] * y[x.indices[k]];
  return sum;
}

// Entrywise operations and reductions.

// Returns the sum of x[i].
double compute_sum(const double* x, Index size);

// Returns the maximum of |x[i]|, or 0 if `size` is 0.
double compute_max_abs(const double* x, Index size);

// Computes x = (x - shift) * scale.
void shift_and_scale(double* x, Index size, double shift, double scale);

struct ExcessMoments {
  double count;
  double sum;
  double sum_of_squares;
};

// Returns the moments of the excesses |x[i]| - threshold that are positive.
ExcessMoments compute_excess_moments(const double* x, Index size,
                                     double threshold);

// Computes x = sign(x) * max(|x| - threshold, 0) * scale.
void soft_threshold(double* x, Index size, double threshold, double scale);

// Sets counts[i] to the number of j < `reference_count` with x[j] < x[i].
void count_smaller_entries(const double* x, Index size, Index reference_count,
                           double* counts);

// Appends every i with |x[i] - y[i]| > bound to `indices`.
void find_large_differences(const double* x, const double* y, Index size,
                            double bound, Indices& indices);
void find_large_differences(const float* x, const float* y, Index size,
                            float bound, Indices& indices);

// The points within `radius` of `centre` in every coordinate.
template <typename Scalar>
struct Box {
  const Scalar* centre;
  Scalar radius;
};

// Computes x += factor * (target - x), clipped to `box`. Returns the maximum of
// |target[i] - x[i]| before the update.
double relax_within_box(double* x, const double* target, Index size,
                        double factor, Box<double> box);
float relax_within_box(float* x, const float* target, Index size, float factor,
                       Box<float> box);

// Single precision, which has twice the throughput.

// A panel is a column-major matrix with this many rows, and no padding.
constexpr Index kPanelHeight = 48;
constexpr Index kPanelTileWidth = 4;

// Computes c = panel * b. The column count of `b` must be a multiple of
// kPanelTileWidth.
void multiply_panel(const float* panel, BasicBlock<const float> b,
                    BasicBlock<float> c);

// Writes every i with |x[i]| > bound to `indices`, in an unspecified order, and
// returns their count.
Index find_large_entries(const float* x, Index size, float bound,
                         std::uint32_t* indices);

// Operations on a lower Cholesky factor L. Its block `l` holds the reciprocals
// of L's diagonal, and its upper triangle is scratch space.

// Overwrites the lower triangle of `a` with L. Returns false unless `a` is
// positive definite. Any rows below the leading square are multiplied by
// inverse(L').
bool factorise_cholesky(Block a);

// Computes x = inverse(L) x.
void solve_lower_triangular(ConstBlock l, double* x);

// Computes x = inverse(L') x.
void solve_upper_triangular(ConstBlock l, double* x);

// Writes the factor of LL' + xx' to `result` by Givens rotations, overwriting
// `x`. `result` may overlap `l`, starting one row and one column before it.
void update_cholesky_rank_one(ConstBlock l, double* x, Block result);

}  // namespace ccalab
