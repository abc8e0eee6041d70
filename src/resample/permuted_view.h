#pragma once

#include <vector>

#include "core/context.h"
#include "preprocess/column_source.h"
#include "preprocess/dataset.h"

namespace ccalab {

// One sample from the null distribution. Row i of the permuted view gets the
// values of row `row_indices[i]`, with their deviation from that row's group
// mean multiplied by `signs[i]`, which is 1 or -1.
struct Permutation {
  Indices row_indices;
  std::vector<double> signs;
};

// What a permutation acts on.
struct PermutationScheme {
  Index view_index;
  // Whether the covariates' part of that view stays in its rows, so that only
  // residuals move and change sign (Freedman and Lane 1983).
  bool permutes_residuals;
  // Each row's group index. Empty if no sign ever flips.
  Indices sign_groups;
};

// One view of a data set under any permutation.
class PermutedView {
 public:
  // Takes the view of `data` that `scheme` names. Under Spearman `correlation`,
  // sign flips may apply to its ranks. Throws if `context` is cancelled.
  PermutedView(const Dataset& data, const PermutationScheme& scheme,
               Correlation correlation, const Context& context);
  PermutedView(const PermutedView&) = delete;
  PermutedView& operator=(const PermutedView&) = delete;

  // Returns the view's table under `permutation`. A missing value moves with
  // its row, and stays missing. The result refers to this object.
  ColumnSource apply(const Permutation& permutation) const;

 private:
  // Where a permutation moves a row, and what multiple of its deviations it
  // adds.
  struct RowTarget {
    Index row_index;
    double deviation_factor;
  };

  void permute_column(const std::vector<RowTarget>& targets, Index column_index,
                      double* result) const;

  ConstBlock values_;     // the view in `data`, or `ranks_`
  arma::mat ranks_;       // empty unless signs apply to ranks
  arma::mat fitted_;      // the covariates' part; empty unless it stays
  arma::mat deviations_;  // of the residuals from their group's mean
};

}  // namespace ccalab
