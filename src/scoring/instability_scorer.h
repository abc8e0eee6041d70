#pragma once

#include <vector>

#include "preprocess/training_set.h"
#include "scoring/scorer.h"

namespace ccalab {

// The inner products among all folds' vectors of one view, in each of three
// spaces. Each fold has consecutive rows and columns, one per pair.
struct FoldGrams {
  arma::mat weights;
  arma::mat variates;
  arma::mat loadings;
};

// The criteria that measure how much one view's fits differ between folds. R's
// ?cca_criteria defines them. A fold's score is the mean over the other folds
// of the squared sines between its vectors and theirs.
class InstabilityScorer final : public Scorer {
 public:
  std::vector<Criterion> get_criteria() const override;

  // Returns each fold's scores. `weights` has `pair_count` consecutive columns
  // per fold, zero where a pair is missing. They are applied to `all_rows`.
  static std::vector<arma::mat> score(const arma::mat& weights,
                                      Index pair_count,
                                      const TrainingView& all_rows);

  // Returns each fold's scores from `grams`, with `pair_count` pairs per fold.
  static std::vector<arma::mat> score(const FoldGrams& grams, Index pair_count);
};

}  // namespace ccalab
