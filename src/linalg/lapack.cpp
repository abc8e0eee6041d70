#include "linalg/lapack.h"

#include <algorithm>
#include <vector>

#define USE_FC_LEN_T
#include <R_ext/Lapack.h>

namespace ccalab::lapack {
namespace {

// A symmetric tridiagonal matrix.
struct Tridiagonal {
  std::vector<double> diagonal;
  std::vector<double> off_diagonal;
};

// Whether the symmetric `a` needs no reduction, as in the Lanczos method.
bool is_tridiagonal(ConstBlock a) {
  for (Index j = 0; j < a.column_count; ++j) {
    for (Index i = j + 2; i < a.row_count; ++i) {
      if (a(i, j) != 0) return false;
    }
  }
  return true;
}

// Returns at least the `count` largest eigenvalues of a tridiagonal matrix, in
// increasing order, or none if they do not converge. For a small matrix, QR
// computes all of them faster than bisection computes `count`.
std::vector<double> compute_tridiagonal_eigenvalues(
    std::vector<double> diagonal, std::vector<double> off_diagonal, int count) {
  const auto size = static_cast<int>(diagonal.size());
  int info = 0;
  if (size <= 16 * count) {
    F77_CALL(dsterf)(&size, diagonal.data(), off_diagonal.data(), &info);
    return info == 0 ? diagonal : std::vector<double>();
  }
  const int first_index = size - count + 1;
  const double unused = 0;
  std::vector<double> values(size);
  std::vector<double> work(4 * diagonal.size());
  std::vector<int> block_indices(size);
  std::vector<int> block_ends(size);
  std::vector<int> integer_work(3 * diagonal.size());
  int found_count = 0;
  int block_count = 0;
  F77_CALL(dstebz)
  ("I", "E", &size, &unused, &unused, &first_index, &size, &unused,
   diagonal.data(), off_diagonal.data(), &found_count, &block_count,
   values.data(), block_indices.data(), block_ends.data(), work.data(),
   integer_work.data(), &info FCONE FCONE);
  values.resize(info == 0 && found_count >= count ? found_count : 0);
  return values;
}

// As compute_largest_eigenpairs(), for `matrix`.
bool compute_tridiagonal_eigenpairs(const Tridiagonal& matrix, double* values,
                                    Block vectors) {
  const auto size = static_cast<int>(matrix.diagonal.size());
  const auto count = static_cast<int>(vectors.column_count);
  const auto vector_stride = static_cast<int>(vectors.stride);
  const std::vector<double> eigenvalues = compute_tridiagonal_eigenvalues(
      matrix.diagonal, matrix.off_diagonal, count);
  if (eigenvalues.empty()) return false;
  std::copy(eigenvalues.end() - count, eigenvalues.end(), values);

  // The matrix is treated as one block, which ends at `size`.
  const std::vector<int> block_indices(size, 1);
  std::vector<double> work(5 * matrix.diagonal.size());
  std::vector<int> integer_work(size);
  std::vector<int> failures(count);
  int info = 0;
  F77_CALL(dstein)
  (&size, matrix.diagonal.data(), matrix.off_diagonal.data(), &count, values,
   block_indices.data(), &size, vectors.data, &vector_stride, work.data(),
   integer_work.data(), failures.data(), &info);
  return info == 0;
}

}  // namespace

// These are the steps of dsyevr and dsyevx with RANGE = "I", except that those
// use bisection at every size. For 3 to 5 vectors of size 20 to 40 they are 10%
// to 60% slower, which adds 4% to the instruction count of a ridge tuning.
bool compute_largest_eigenpairs(Block a, double* values, Block vectors) {
  const auto size = static_cast<int>(a.row_count);
  const auto stride = static_cast<int>(a.stride);
  const auto count = static_cast<int>(vectors.column_count);
  const auto vector_stride = static_cast<int>(vectors.stride);
  Tridiagonal tridiagonal{std::vector<double>(size), std::vector<double>(size)};
  if (is_tridiagonal(a)) {
    for (Index j = 0; j < a.row_count; ++j) {
      tridiagonal.diagonal[j] = a(j, j);
      if (j > 0) tridiagonal.off_diagonal[j - 1] = a(j, j - 1);
    }
    return compute_tridiagonal_eigenpairs(tridiagonal, values, vectors);
  }

  const int work_size = 32 * size;  // a block of columns
  std::vector<double> work(work_size);
  std::vector<double> reflectors(size);
  int info = 0;
  F77_CALL(dsytrd)
  ("L", &size, a.data, &stride, tridiagonal.diagonal.data(),
   tridiagonal.off_diagonal.data(), reflectors.data(), work.data(), &work_size,
   &info FCONE);
  if (!compute_tridiagonal_eigenpairs(tridiagonal, values, vectors))
    return false;
  F77_CALL(dormtr)
  ("L", "L", "N", &size, &count, a.data, &stride, reflectors.data(),
   vectors.data, &vector_stride, work.data(), &work_size,
   &info FCONE FCONE FCONE);
  return true;
}

Index factorise_pivoted_cholesky(Block a, Indices& order) {
  const auto size = static_cast<int>(a.row_count);
  const auto stride = static_cast<int>(a.stride);
  double default_tolerance = -1;
  std::vector<int> pivots(a.row_count);
  std::vector<double> work(2 * a.row_count);
  int rank = 0;
  int info = 0;  // positive only indicates rank deficiency
  F77_CALL(dpstrf)
  ("U", &size, a.data, &stride, pivots.data(), &rank, &default_tolerance,
   work.data(), &info FCONE);
  order.clear();
  for (const int pivot : pivots) order.push_back(pivot - 1);
  return rank;
}

}  // namespace ccalab::lapack
