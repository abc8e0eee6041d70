#pragma once

#include "core/armadillo.h"
#include "core/index.h"

namespace ccalab {

// An affine map from the columns of a table to unit variance, learnt from
// training rows. With D the indicators of each factor's levels and missing
// values, and B the basis of the numeric covariates, column j becomes
//   (x - centres[j] - centre_errors[j]) / scales[j] - [D B] coefficients(, j),
// and groups, if any, are centred before B's term is subtracted.
struct Standardisation {
  arma::vec centres;  // under Pearson, these also replace missing values
  // The rounding errors of `centres`, which matter in a nearly constant column.
  arma::vec centre_errors;
  arma::vec scales;  // 0 for a column that is constant once adjusted
  arma::mat coefficients;

  // Keeps the existing entries, and adds zeros.
  void resize(Index coefficient_count, Index column_count) {
    centres.resize(column_count);
    centre_errors.resize(column_count);
    scales.resize(column_count);
    coefficients.resize(coefficient_count, column_count);
  }
};

// What preprocessing learns from the training rows of one view. Under Spearman
// it applies to ranks, which are defined by the training values themselves.
struct Preprocessing {
  // Of the numeric covariate terms in order. Those that are not constant become
  // the columns of B. Each is adjusted for D and the terms before it, and
  // scaled to unit norm instead of unit variance, so B is orthonormal in the
  // training rows.
  Standardisation covariates;
  Standardisation variables;
};

}  // namespace ccalab
