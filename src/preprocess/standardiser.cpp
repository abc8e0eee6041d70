#include "preprocess/standardiser.h"

#include <algorithm>
#include <cmath>
#include <limits>

#include "linalg/dense.h"
#include "linalg/kernels.h"
#include "linalg/matrix.h"

namespace ccalab {
namespace {

// A column is constant if its standard deviation is below this fraction of its
// largest magnitude, which is rounding error.
constexpr double kConstantTolerance =
    4 * std::numeric_limits<double>::epsilon();

// It is also constant if adjusting leaves less than this fraction of its
// standard deviation.
constexpr double kMinResidualFraction = 1e-9;

double compute_centred_sd(const double* values, Index size) {
  return std::sqrt(dot(values, values, size) / static_cast<double>(size - 1));
}

struct CentredColumn {
  double magnitude;  // the largest absolute value, which became the unit
  double sd;         // in that unit
};

// Centres `column`, and records its centre in entry `index` of
// `standardisation`. In units of the largest magnitude, no square overflows.
// The second centring removes the rounding error of a large mean.
CentredColumn centre_column(double* column, Index size,
                            Standardisation& standardisation, Index index) {
  const double magnitude = compute_max_abs(column, size);
  if (magnitude < std::numeric_limits<double>::min()) return {0, 0};
  const double mean = compute_mean(column, size);
  shift_and_scale(column, size, mean, 1 / magnitude);
  const double mean_error = compute_mean(column, size);
  shift_and_scale(column, size, mean_error, 1);
  standardisation.centres[index] = mean;
  standardisation.centre_errors[index] = mean_error * magnitude;
  return {magnitude, compute_centred_sd(column, size)};
}

}  // namespace

double compute_mean(const double* values, Index size) {
  return compute_sum(values, size) / static_cast<double>(size);
}

Standardiser::Standardiser(const Adjustment& adjustment, const Split& split,
                           Correlation correlation, const Context& context)
    : factors_(adjustment, split, correlation, context),
      training_count_(split.training.size()),
      held_out_count_(split.held_out.size()) {}

void Standardiser::extend_basis(const double* training,
                                const double* held_out) {
  training_basis_.insert(training_basis_.end(), training,
                         training + training_count_);
  held_out_basis_.insert(held_out_basis_.end(), held_out,
                         held_out + held_out_count_);
  ++basis_size_;
}

void Standardiser::learn(Block training, Standardisation& standardisation,
                         Index first_index) {
  const Index size = training_count_;
  const Index width = training.column_count;
  const Block coefficients =
      make_block(standardisation.coefficients)
          .submatrix(0, first_index, coefficient_count(), width);
  std::vector<CentredColumn> centred(width);
  for (Index j = 0; j < width; ++j) {
    centred[j] = centre_column(training.column(j), size, standardisation,
                               first_index + j);
  }
  subtract_fit(training, coefficients);
  for (Index j = 0; j < width; ++j) {
    double* column = training.column(j);
    double sd = compute_centred_sd(column, size);
    // A second pass removes the rounding error of a large effect. It is needed
    // only after cancellation (Daniel, Gragg, Kaufman and Stewart 1976).
    if (sd < centred[j].sd / 2) {
      subtract_fit(training.submatrix(0, j, size, 1),
                   coefficients.submatrix(0, j, coefficient_count(), 1));
      sd = compute_centred_sd(column, size);
    }
    const double min_sd =
        std::max(kConstantTolerance, kMinResidualFraction * centred[j].sd);
    if (!(sd > min_sd)) continue;
    shift_and_scale(column, size, 0, 1 / sd);
    shift_and_scale(coefficients.column(j), coefficient_count(), 0, 1 / sd);
    standardisation.scales[first_index + j] = sd * centred[j].magnitude;
  }
}

void Standardiser::apply(Block held_out, const Standardisation& standardisation,
                         Index first_index) {
  const Index size = held_out_count_;
  if (size == 0) return;
  const ConstBlock coefficients = make_block(standardisation.coefficients);
  for (Index j = 0; j < held_out.column_count; ++j) {
    const Index index = first_index + j;
    if (standardisation.scales[index] == 0) continue;
    double* column = held_out.column(j);
    // The reciprocal of a subnormal scale can overflow, and that of its root
    // not.
    const double factor = 1 / std::sqrt(standardisation.scales[index]);
    shift_and_scale(column, size, standardisation.centres[index], factor);
    shift_and_scale(column, size, standardisation.centre_errors[index] * factor,
                    factor);
    factors_.apply(coefficients.column(index), column);
  }
  if (basis_size_ == 0) return;
  gemm(-1, as_stored({held_out_basis_.data(), size, basis_size_, size}),
       as_stored(coefficients.submatrix(factors_.effect_count(), first_index,
                                        basis_size_, held_out.column_count)),
       held_out);
}

void Standardiser::replace_by_fitted_values(Block training) {
  const Index size = training_count_;
  for (Index j = 0; j < training.column_count; ++j) {
    double* column = training.column(j);
    shift_and_scale(column, size, compute_mean(column, size), 1);
    factors_.centre_groups(column);
  }
  arma::mat residuals = copy_to_matrix(training);
  arma::mat coefficients(coefficient_count(), training.column_count,
                         arma::fill::zeros);
  subtract_fit(make_block(residuals), make_block(coefficients));
  for (Index j = 0; j < training.column_count; ++j) {
    for (Index i = 0; i < size; ++i) training(i, j) -= residuals.at(i, j);
  }
}

// Replaces the centred panel `training` by its residuals, and adds to its
// `coefficients`. B is orthogonal to the factors, so it is fitted separately.
void Standardiser::subtract_fit(Block training, Block coefficients) {
  for (Index j = 0; j < training.column_count; ++j) {
    factors_.fit(training.column(j), coefficients.column(j));
  }
  if (basis_size_ == 0) return;
  const ConstBlock basis{training_basis_.data(), training_count_, basis_size_,
                         training_count_};
  const arma::mat step =
      compute_product(as_transposed(basis), as_stored(training));
  gemm(-1, as_stored(basis), as_stored(make_block(step)), training);
  for (Index j = 0; j < step.n_cols; ++j) {
    for (Index k = 0; k < basis_size_; ++k) {
      coefficients(factors_.effect_count() + k, j) += step.at(k, j);
    }
  }
}

}  // namespace ccalab
