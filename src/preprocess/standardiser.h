#pragma once

#include <vector>

#include "preprocess/factor_regression.h"
#include "preprocess/preprocessing.h"

namespace ccalab {

// Returns the mean of the `size` entries of `values`.
double compute_mean(const double* values, Index size);

// Learns and applies a Standardisation, for a *panel* of adjacent columns at a
// time. A panel has no missing values, and `first_index` is the index of its
// first column in the standardisation.
class Standardiser {
 public:
  // The arguments are those of FactorRegression. The basis B starts empty.
  Standardiser(const Adjustment& adjustment, const Split& split,
               Correlation correlation, const Context& context);

  // The number of coefficients of a column.
  Index coefficient_count() const {
    return factors_.effect_count() + basis_size_;
  }

  // The rank of everything that is removed from the training rows.
  Index rank() const { return factors_.rank() + basis_size_; }

  // Appends a column to B, given by its `training` and `held_out` rows. The
  // training rows must be from learn(), and rescaled to unit norm.
  void extend_basis(const double* training, const double* held_out);

  // Standardises the panel `training`, and records how in `standardisation`,
  // whose entries for those columns must be 0.
  void learn(Block training, Standardisation& standardisation,
             Index first_index);

  // Applies `standardisation` to the panel `held_out`. Columns with a scale of
  // 0 become unspecified.
  void apply(Block held_out, const Standardisation& standardisation,
             Index first_index);

  // Replaces the panel `training` by the covariates' effect on it, which has
  // mean 0 in each group.
  void replace_by_fitted_values(Block training);

 private:
  void subtract_fit(Block training, Block coefficients);

  FactorRegression factors_;
  Index training_count_;
  Index held_out_count_;
  Index basis_size_ = 0;
  std::vector<double> training_basis_;  // column-major, and orthonormal
  std::vector<double> held_out_basis_;
};

}  // namespace ccalab
