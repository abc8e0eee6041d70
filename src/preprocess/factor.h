#pragma once

#include <optional>
#include <vector>

#include "preprocess/dataset.h"

namespace ccalab {

// A categorical covariate in the rows of a split. It stands for a matrix D with
// an indicator column per level, which is never formed. A missing value is
// imputed as it would be in those columns.
//
// An array of *effects* has effect_count() entries: one per level, and a last
// one for a missing value.
class Factor {
 public:
  // `levels` has the level index of each row of the data, below `level_count`,
  // or equal to it for a missing value. `correlation` says whether indicators
  // are imputed by their training means or medians.
  Factor(const Indices& levels, Index level_count, const Split& split,
         Correlation correlation);

  Index effect_count() const { return sizes_.size(); }

  // The levels that the training rows have, in order. Their number is the rank
  // of D.
  const Indices& present_levels() const { return present_levels_; }

  // Whether each level of `other` lies within one level of this factor in the
  // training rows, so that its indicators span these.
  bool is_spanned_by(const Factor& other) const;

  // Sets the present levels' entries of the effects `sums` to D' `training`.
  void compute_sums(const double* training, double* sums) const;

  // Replaces `training` by its residuals from D, and writes the `effects`.
  void subtract_means(double* training, double* effects) const;

  // Derives the other `effects` from those of the present levels. An absent
  // level has no estimate, and takes the last present level's effect, as it
  // does in least squares on D with aliased columns dropped.
  void complete_effects(double* effects) const;

  // Subtract its entry of `effects` from each of the `training` or `held_out`
  // rows.
  void subtract_from_training(const double* effects, double* training) const;
  void subtract_from_held_out(const double* effects, double* held_out) const;

 private:
  Index missing_level() const { return sizes_.size() - 1; }
  void impute_medians();
  void sum_by_level(const double* training, double* sums) const;

  Indices training_levels_;
  Indices held_out_levels_;
  std::vector<double> sizes_;  // the number of training rows, by effect
  double observed_count_;      // of training rows that are not missing
  Indices present_levels_;
  // The level that a missing value counts as, which may be missing_level().
  // Without one, its effect is the mean of the training rows' effects.
  std::optional<Index> imputed_level_;
};

}  // namespace ccalab
