#pragma once

// Order statistics of a column whose first `training_count` values are those of
// the training rows. Only those values determine a transformation.

#include <utility>
#include <vector>

#include "core/index.h"

namespace ccalab {

// Returns the quantile at `probability`, of R's default type. Reorders
// `values`, which must not be empty.
double compute_quantile(std::vector<double>& values, double probability);

// The same for values that are `sorted`, in constant time.
double compute_sorted_quantile(const std::vector<double>& sorted,
                               double probability);

// Maps each training value to its mid-rank. Other values are interpolated
// linearly, and clamped outside the training range.
class RankTransform {
 public:
  // Replaces all `size` values of `column` by their ranks among the first
  // `training_count`.
  void apply(double* column, Index training_count, Index size);

 private:
  void count_smaller_values(const double* column, Index training_count,
                            Index size);
  double interpolate_rank(double value, Index smaller_count) const;

  // For each value, the number of training values below it.
  std::vector<double> smaller_counts_;
  std::vector<std::pair<double, Index>> indexed_values_;
  Indices tie_counts_;
  // The sorted training values and their ranks. Only the first and last entries
  // of a run of ties are set.
  std::vector<double> sorted_values_;
  std::vector<double> sorted_ranks_;
};

// Returns columns that, with a constant and `ranks` itself, span the natural
// cubic splines of `ranks`. The knots are the 5, 35, 65 and 95% quantiles of
// the first `training_count` ranks, without duplicates.
std::vector<std::vector<double>> make_spline_terms(
    const std::vector<double>& ranks, Index training_count);

}  // namespace ccalab
