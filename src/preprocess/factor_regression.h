#pragma once

#include <optional>
#include <vector>

#include "core/context.h"
#include "preprocess/factor.h"

namespace ccalab {

// Least squares on the indicators of the groups and of all categorical
// covariates, without forming them.
//
// The groups, or else the factor with the most levels, are *absorbed*: removed
// by centring within level. With M that centring and D the indicators of the
// other factors, the effects b of those solve D'M D b = D'M x (Frisch, Waugh
// and Lovell). That system has a row for each level of a factor that is
// *crossed* with the absorbed one, and none for a factor that it is nested in.
class FactorRegression {
 public:
  // Takes the groups and factors of `adjustment`, in the rows of `split`.
  // `correlation` is as for Factor. Throws if `context` is cancelled.
  FactorRegression(const Adjustment& adjustment, const Split& split,
                   Correlation correlation, const Context& context);

  // The length of an array of effects, which joins those of every factor.
  Index effect_count() const { return step_.size(); }

  // The rank of the indicators and an intercept in the training rows.
  Index rank() const;

  // Centres each group of the `training` rows, if there are groups.
  void centre_groups(double* training);

  // Replaces the centred `training` rows by their residuals, and adds the
  // factors' effects to `effects`.
  void fit(double* training, double* effects);

  // Subtracts `effects` from the `held_out` rows, and then centres each group
  // of those on its own mean.
  void apply(const double* effects, double* held_out);

 private:
  struct Term {
    Factor factor;
    Index offset;  // of its effects in the joined array
  };

  const Factor& get_absorbed_factor() const;
  ConstBlock get_cholesky_factor() const;
  void factorise(Index training_count, const Context& context);
  void append_unless_aliased(Index effect_index, double min_pivot);
  void absorb(double* training, double* effects);
  void subtract_means(const Term& term, double* training, double* effects);
  void compute_crossed_sums(const double* training);
  void subtract_step(const Term& term, double* training);
  void add_step(const Term& term, double* effects) const;

  std::optional<Factor> training_groups_;
  std::optional<Factor> held_out_groups_;
  std::vector<Term> terms_;  // by increasing number of present levels
  Indices crossed_term_indices_;
  // The effects in b that are not aliased, and the Cholesky factor of their
  // part of D'M D, as factorise_cholesky() stores it.
  Indices solved_indices_;
  AlignedMatrix cholesky_;

  std::vector<double> step_;      // a joined array of sums or effects
  std::vector<double> solution_;  // its entries at `solved_indices_`
  std::vector<double> group_means_;
};

}  // namespace ccalab
