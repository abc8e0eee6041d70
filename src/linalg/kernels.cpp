#include "linalg/kernels.h"

#include <algorithm>
#include <atomic>
#include <cmath>
#include <numeric>

#include "linalg/simd_entrywise.h"
#include "linalg/simd_products.h"
#include "linalg/simd_single.h"
#include "linalg/simd_triangular.h"

// On Windows GCC misaligns spilled AVX registers.
#if defined(__x86_64__) && !defined(_WIN32)
#define CCALAB_HAS_AVX
#endif

namespace ccalab {
namespace {

InstructionSet detect_instruction_set() noexcept {
#ifdef CCALAB_HAS_AVX
  __builtin_cpu_init();
  if (__builtin_cpu_supports("avx512vl")) return InstructionSet::kAvx512;
  if (__builtin_cpu_supports("avx2") && __builtin_cpu_supports("fma")) {
    return InstructionSet::kAvx2;
  }
#endif
  return InstructionSet::kBaseline;
}

std::atomic<InstructionSet> active_instruction_set{detect_instruction_set()};

#ifdef CCALAB_HAS_AVX
template <typename Kernel, typename... Args>
__attribute__((target("avx2,fma"))) auto run_with_avx2(Args... args) {
  return Kernel::template run<4>(args...);
}

template <typename Kernel, typename... Args>
__attribute__((target("avx512f,avx512vl,avx2,fma"))) auto run_with_avx512(
    Args... args) {
  return Kernel::template run<8>(args...);
}
#endif

template <typename Kernel, typename... Args>
auto dispatch_kernel(Args... args) {
#ifdef CCALAB_HAS_AVX
  const InstructionSet instruction_set =
      active_instruction_set.load(std::memory_order_relaxed);
  if (instruction_set == InstructionSet::kAvx512) {
    return run_with_avx512<Kernel>(args...);
  }
  if (instruction_set == InstructionSet::kAvx2) {
    return run_with_avx2<Kernel>(args...);
  }
#endif
  return Kernel::template run<2>(args...);
}

// Runs `Kernel` on floats, of which a register holds twice as many.
template <typename Kernel>
struct SinglePrecision {
  template <Index LaneCount, typename... Args>
  static CCALAB_INLINE auto run(Args... args) {
    return Kernel::template run<2 * LaneCount>(args...);
  }
};

}  // namespace

InstructionSet limit_instruction_set(InstructionSet limit) {
  active_instruction_set = std::min(limit, detect_instruction_set());
  return active_instruction_set;
}

void gemv_transposed(ConstBlock a, const double* x, double* result) {
  dispatch_kernel<simd::GemvTransposed>(a, x, result);
}

// Branch-free, because the indices of the zeros are unpredictable.
void SparseVector::assign_nonzeros(const double* dense, Index dense_size) {
  indices.resize(
      static_cast<Index>(compute_excess_moments(dense, dense_size, 0).count));
  if (indices.size() == dense_size) {
    std::iota(indices.begin(), indices.end(), 0);
    values.assign(dense, dense + dense_size);
    return;
  }
  values.resize(indices.size());
  for (Index i = 0, k = 0; k < indices.size(); ++i) {
    indices[k] = i;
    values[k] = dense[i];
    k += static_cast<Index>(std::abs(dense[i]) > 0);
  }
}

void gemv_sparse(ConstBlock a, const SparseVector& x, double* result) {
  dispatch_kernel<simd::GemvSparse>(a, x.indices.data(), x.values.data(),
                                    x.size(), result);
}

void gemv_sparse(BasicBlock<const float> a, const SparseVector& x,
                 float* result) {
  dispatch_kernel<SinglePrecision<simd::GemvSparse>>(
      a, x.indices.data(), x.values.data(), x.size(), result);
}

void gemm_kernel(double factor, ConstBlock a, Operand b, Block c) {
  dispatch_kernel<simd::GemmKernel>(factor, a, b, c);
}

double compute_sum(const double* x, Index size) {
  return dispatch_kernel<simd::ComputeSum>(x, size);
}

double compute_max_abs(const double* x, Index size) {
  return dispatch_kernel<simd::ComputeMaxAbs>(x, size);
}

void shift_and_scale(double* x, Index size, double shift, double scale) {
  dispatch_kernel<simd::ShiftAndScale>(x, size, shift, scale);
}

ExcessMoments compute_excess_moments(const double* x, Index size,
                                     double threshold) {
  return dispatch_kernel<simd::ComputeExcessMoments>(x, size, threshold);
}

void soft_threshold(double* x, Index size, double threshold, double scale) {
  dispatch_kernel<simd::SoftThreshold>(x, size, threshold, scale);
}

void count_smaller_entries(const double* x, Index size, Index reference_count,
                           double* counts) {
  dispatch_kernel<simd::CountSmallerEntries>(x, size, reference_count, counts);
}

void find_large_differences(const double* x, const double* y, Index size,
                            double bound, Indices& indices) {
  dispatch_kernel<simd::FindLargeDifferences>(x, y, size, bound, &indices);
}

void find_large_differences(const float* x, const float* y, Index size,
                            float bound, Indices& indices) {
  dispatch_kernel<SinglePrecision<simd::FindLargeDifferences>>(x, y, size,
                                                               bound, &indices);
}

double relax_within_box(double* x, const double* target, Index size,
                        double factor, Box<double> box) {
  return dispatch_kernel<simd::RelaxWithinBox>(x, target, size, factor, box);
}

void multiply_panel(const float* panel, BasicBlock<const float> b,
                    BasicBlock<float> c) {
  dispatch_kernel<simd::MultiplyPanel>(panel, b, c);
}

Index find_large_entries(const float* x, Index size, float bound,
                         std::uint32_t* indices) {
  return dispatch_kernel<simd::FindLargeEntries>(x, size, bound, indices);
}

float relax_within_box(float* x, const float* target, Index size, float factor,
                       Box<float> box) {
  return dispatch_kernel<SinglePrecision<simd::RelaxWithinBox>>(x, target, size,
                                                                factor, box);
}

bool factorise_cholesky(Block a) {
  return dispatch_kernel<simd::FactoriseCholesky>(a);
}

void solve_lower_triangular(ConstBlock l, double* x) {
  dispatch_kernel<simd::SolveLowerTriangular>(l, x);
}

void solve_upper_triangular(ConstBlock l, double* x) {
  dispatch_kernel<simd::SolveUpperTriangular>(l, x, l.column_count);
}

void update_cholesky_rank_one(ConstBlock l, double* x, Block result) {
  dispatch_kernel<simd::UpdateCholeskyRankOne>(l, x, result);
}

}  // namespace ccalab
