#include "linalg/iterative_inverse.h"

#include <algorithm>
#include <cmath>
#include <utility>

#include "linalg/decompose.h"
#include "linalg/matrix.h"

namespace ccalab {
namespace {

// Enough columns to fill the vector registers, and few enough for the cache.
constexpr Index kColumnsPerSystem = 16;
constexpr Index kMaxCgIterations = 2000;

double compute_inner_product(const arma::mat& a, const arma::mat& b) {
  return dot(a.memptr(), b.memptr(), a.n_elem);
}

// Computes destination += factor * source.
void add_scaled(double factor, const arma::mat& source,
                arma::mat& destination) {
  gemv_sparse({source.memptr(), source.n_elem, 1, source.n_elem},
              {{0}, {factor}}, destination.memptr());
}

}  // namespace

IterativeInverse::IterativeInverse(SparseColumns matrix, const Context& context)
    : matrix_(std::move(matrix)), scales_(matrix_.size()), context_(context) {
  const Index size = matrix_.size();
  for (Index j = 0; j < size; ++j) {
    const auto& [indices, values] = matrix_[j];
    const auto diagonal = std::find(indices.begin(), indices.end(), j);
    scales_[j] = std::sqrt(*(values.begin() + (diagonal - indices.begin())));
  }
  double eigenvalue_bound = 0;  // an upper bound, by Gershgorin's theorem
  for (Index j = 0; j < size; ++j) {
    auto& [indices, values] = matrix_[j];
    for (Index k = 0; k < values.size(); ++k) {
      values[k] /= scales_[j] * scales_[indices[k]];
    }
    eigenvalue_bound =
        std::max(eigenvalue_bound,
                 compute_excess_moments(values.data(), values.size(), 0).sum);
  }
  const LinearOperator multiply_shifted = [&](const arma::vec& v) {
    arma::vec product(size);
    multiply_rows({v.memptr(), 1, size, 1}, {product.memptr(), 1, size, 1});
    return arma::vec(2 * eigenvalue_bound * v - product);
  };
  min_eigenvalue_ =
      2 * eigenvalue_bound -
      compute_leading_eigenpairs(multiply_shifted, size, 1, context).values[0];
}

double IterativeInverse::refine_columns(Index first_column, Block columns,
                                        double tolerance) const {
  double bound = 0;
  for (Index j = 0; j < columns.column_count; j += kColumnsPerSystem) {
    const Index width = std::min(kColumnsPerSystem, columns.column_count - j);
    const Block batch = columns.submatrix(0, j, columns.row_count, width);
    bound = std::max(
        bound, run_conjugate_gradients(first_column + j, batch, tolerance));
  }
  return bound;
}

// The columns are solved as one stacked system, with each variable's entries
// contiguous. For a residual r, the error's energy norm is at most
// e = |r| / sqrt(min_eigenvalue_), so the error in row i is at most
// e * sqrt(inverse(i, i)).
double IterativeInverse::run_conjugate_gradients(Index first_column,
                                                 Block columns,
                                                 double tolerance) const {
  arma::mat x(columns.column_count, columns.row_count, arma::fill::none);
  for (Index i = 0; i < columns.row_count; ++i) {
    for (Index j = 0; j < columns.column_count; ++j) {
      x.at(j, i) = columns(i, j) * scales_[i];
    }
  }
  arma::mat product(arma::size(x), arma::fill::none);
  multiply_rows(make_block(x), make_block(product));
  arma::mat residual = -product;
  for (Index j = first_column; j < first_column + columns.column_count; ++j) {
    residual.at(j - first_column, j) += 1 / scales_[j];
  }

  arma::mat direction = residual;
  double squared_norm = compute_inner_product(residual, residual);
  const auto compute_error_bound = [&] {
    return std::sqrt(squared_norm / min_eigenvalue_);
  };
  for (Index iteration = 0;
       iteration < kMaxCgIterations && compute_error_bound() > tolerance;
       ++iteration) {
    context_.throw_if_cancelled();
    multiply_rows(make_block(direction), make_block(product));
    const double step_size =
        squared_norm / compute_inner_product(direction, product);
    add_scaled(step_size, direction, x);
    add_scaled(-step_size, product, residual);
    const double previous_squared_norm =
        std::exchange(squared_norm, compute_inner_product(residual, residual));
    shift_and_scale(direction.memptr(), direction.n_elem, 0,
                    squared_norm / previous_squared_norm);
    add_scaled(1, residual, direction);
  }

  for (Index i = 0; i < columns.row_count; ++i) {
    for (Index j = 0; j < columns.column_count; ++j) {
      columns(i, j) = x.at(j, i) / scales_[i];
    }
  }
  return compute_error_bound();
}

void IterativeInverse::multiply_rows(ConstBlock vectors, Block result) const {
  for (Index j = 0; j < matrix_.size(); ++j) {
    std::fill_n(result.column(j), result.row_count, 0.0);
    gemv_sparse(vectors, matrix_[j], result.column(j));
  }
}

}  // namespace ccalab
