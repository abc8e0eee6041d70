#include "scoring/instability_scorer.h"

#include <algorithm>
#include <array>

#include "linalg/matrix.h"

namespace ccalab {
namespace {

constexpr std::array<Criterion, 6> kInstabilityCriteria{{
    {"weight_pair", false},
    {"weight_subspace", false},
    {"variate_pair", false},
    {"variate_subspace", false},
    {"loading_pair", false},
    {"loading_subspace", false},
}};

// Returns `gram` as it is after Gram-Schmidt on each fold's `pair_count`
// vectors.
arma::mat compute_basis_cosines(const arma::mat& gram, Index pair_count) {
  arma::mat cosines = gram;
  for (Index first = 0; first < gram.n_cols; first += pair_count) {
    const arma::span fold(first, first + pair_count - 1);
    const arma::mat basis = compute_orthonormaliser(gram(fold, fold));
    cosines.cols(fold) = compute_product(cosines.cols(fold), basis);
    cosines.rows(fold) = compute_cross_product(basis, cosines.rows(fold));
  }
  return cosines;
}

// Adds the squared sines between every two folds' vectors in `gram` to both
// folds' `scores`: those of single pairs in `column`, and those of subspaces in
// the next column. A missing vector counts as orthogonal to every other.
void add_squared_sines(const arma::mat& gram, Index column,
                       std::vector<arma::mat>& scores) {
  const Index fold_count = scores.size();
  const Index pair_count = gram.n_cols / fold_count;
  const arma::mat squared_cosines =
      arma::square(compute_basis_cosines(gram, pair_count));
  for (Index fold = 0; fold < fold_count; ++fold) {
    for (Index other_fold = 0; other_fold < fold; ++other_fold) {
      double subspace_sine2 = 0;
      for (Index k = 0; k < pair_count; ++k) {
        const Index i = fold * pair_count + k;
        const Index j = other_fold * pair_count + k;
        const double squared_norms = gram(i, i) * gram(j, j);
        const double pair_sine2 =
            squared_norms > 0 ? 1 - gram(i, j) * gram(i, j) / squared_norms : 1;
        subspace_sine2 += 1 - squared_cosines(i, j);
        for (Index offset = 1; offset <= k; ++offset) {
          subspace_sine2 -=
              squared_cosines(i - offset, j) + squared_cosines(i, j - offset);
        }
        for (const Index target : {fold, other_fold}) {
          scores[target](k, column) += std::max(pair_sine2, 0.0);
          scores[target](k, column + 1) += std::max(subspace_sine2, 0.0);
        }
      }
    }
  }
}

}  // namespace

std::vector<Criterion> InstabilityScorer::get_criteria() const {
  return {kInstabilityCriteria.begin(), kInstabilityCriteria.end()};
}

std::vector<arma::mat> InstabilityScorer::score(const arma::mat& weights,
                                                Index pair_count,
                                                const TrainingView& all_rows) {
  const PreparedView& view = *all_rows.prepared;
  if (view.variable_count() == 0) {
    const arma::mat zeros(weights.n_cols, weights.n_cols, arma::fill::zeros);
    return score({zeros, zeros, zeros}, pair_count);
  }
  const arma::mat variates = compute_sparse_product(
      view.data(), all_rows.convert_to_prepared_units(weights));
  return score({compute_column_gram(weights), compute_column_gram(variates),
                view.compute_loading_gram(variates)},
               pair_count);
}

std::vector<arma::mat> InstabilityScorer::score(const FoldGrams& grams,
                                                Index pair_count) {
  const Index fold_count = grams.weights.n_cols / pair_count;
  std::vector<arma::mat> scores(
      fold_count,
      arma::mat(pair_count, kInstabilityCriteria.size(), arma::fill::zeros));
  add_squared_sines(grams.weights, 0, scores);
  add_squared_sines(grams.variates, 2, scores);
  add_squared_sines(grams.loadings, 4, scores);
  for (arma::mat& fold : scores) fold /= static_cast<double>(fold_count - 1);
  return scores;
}

}  // namespace ccalab
