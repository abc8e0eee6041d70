#include "resample/cell.h"

#include <cmath>
#include <utility>

#include "linalg/sparse_symmetric.h"
#include "scoring/correlation_scorer.h"
#include "scoring/outcome_model.h"

namespace ccalab {
namespace {

// `row_indices` are the table columns of the rows of `weights`, or are empty if
// it has a row for every column.
CompactWeights drop_zero_rows(const arma::mat& weights,
                              const arma::uvec& row_indices) {
  const arma::uvec nonzero = arma::find(arma::any(weights, 1));
  if (nonzero.n_elem == weights.n_rows) return {row_indices, weights};
  return {row_indices.is_empty() ? nonzero : arma::uvec(row_indices(nonzero)),
          weights.rows(nonzero)};
}

CellView make_cell_view(const CanonicalPairs& pairs, const TrainingView& view,
                        Index view_index) {
  CellView cell_view{{}, view.constant_indices, {}};
  if (pairs.pair_count() > 0) {
    cell_view.weights = drop_zero_rows(
        view.convert_to_kept_columns(pairs.weights[view_index]),
        view.constant_indices.is_empty() ? arma::uvec() : view.kept_indices);
  }
  return cell_view;
}

// Returns the training variates of one view of `pairs`, as predict_outcome()
// takes them, with `pair_count` columns.
arma::mat compute_sample_variates(const CanonicalPairs& pairs,
                                  const TrainingSet& set, Index view_index,
                                  Index pair_count) {
  const PreparedView& view = set.get_uncompressed_view(view_index);
  arma::mat variates;
  if (pairs.pair_count() > 0) {
    variates = &view == set.views()[view_index].prepared.get()
                   ? pairs.variates[view_index]
                   : compute_sparse_product(
                         view.data(),
                         pairs.weights[view_index].each_col() / view.sd());
  }
  variates.resize(view.data().n_rows, pair_count);
  variates *= std::sqrt(static_cast<double>(view.sample_count() - 1));
  variates.rows(set.views()[view_index].absent_training_rows)
      .fill(arma::datum::nan);
  return variates;
}

// Returns Cell::predictions, from the `held_out` variates of `pairs` on `set`.
std::vector<arma::mat> predict_held_out_rows(const CanonicalPairs& pairs,
                                             const TrainingSet& set,
                                             PerView<arma::mat> held_out) {
  held_out.pop_back();  // the outcome's own variates
  const Index pair_count = held_out.front().n_cols;
  PerView<arma::mat> training = make_per_view(held_out.size(), [&](Index j) {
    return compute_sample_variates(pairs, set, j, pair_count);
  });
  std::vector<arma::mat> predictions(pair_count);
  for (Index k = pair_count; k > 0; --k) {
    for (arma::mat& view : training) view.resize(view.n_rows, k);
    for (arma::mat& view : held_out) view.resize(view.n_rows, k);
    predictions[k - 1] = predict_outcome(training, set.raw_outcome(), held_out);
  }
  return predictions;
}

// Renumbers `precision` from the variables of `set` to all its tables' columns.
// A whitened outcome is first mapped to its kept columns, as its weights are.
UpperTriangle index_by_table_columns(UpperTriangle precision,
                                     const TrainingSet& set) {
  arma::uvec column_indices;
  Index offset = 0;
  for (const TrainingView& view : set.views()) {
    if (!view.whitening.is_empty()) {
      precision = transform_last_variables(
          std::move(precision), column_indices.n_elem, view.whitening);
    }
    column_indices =
        arma::join_cols(column_indices, view.kept_indices + offset);
    offset += view.column_count();
  }
  for (SparseEntry& entry : precision) {
    entry = {column_indices[entry.row], column_indices[entry.column],
             entry.value};
  }
  return precision;
}

}  // namespace

void CompactWeights::expand_into(Block target) const {
  for (Index k = 0; k < values.n_cols; ++k) {
    for (Index i = 0; i < values.n_rows; ++i) {
      target(row_indices.is_empty() ? i : row_indices[i], k) = values.at(i, k);
    }
  }
}

void Cell::keep_only_pair(Index pair_index) {
  const bool has_pair = pair_index < correlations.n_elem;
  correlations = has_pair ? arma::vec{correlations[pair_index]} : arma::vec();
  for (CellView& view : views) {
    CompactWeights& weights = view.weights;
    if (!has_pair) {
      weights = {};
    } else if (weights.values.n_rows == 0) {
      weights.values.set_size(0, 1);  // col() would bind a null reference
    } else {
      weights =
          drop_zero_rows(weights.values.col(pair_index), weights.row_indices);
    }
  }
}

Cell make_cell(Estimate estimate, const TrainingSet& set, const Design& design,
               Index pair_count) {
  CanonicalPairs pairs = normalise_pairs(std::move(estimate.weights),
                                         estimate.has_fixed_signs, set, design);
  if (!estimate.has_fixed_signs) orient_pairs(pairs, set);

  Cell cell;
  cell.views = make_per_view(set.views().size(), [&](Index view_index) {
    return make_cell_view(pairs, set.views()[view_index], view_index);
  });
  cell.correlations = pairs.correlations;
  cell.report = estimate.report;
  if (set.held_out_row_count() > 0) {
    FoldVariates variates = compute_fold_variates(pairs, set, pair_count);
    cell.scores = CorrelationScorer::score(
        variates, set.held_out_degrees_of_freedom(), design);
    if (design.has_outcome()) {
      cell.predictions =
          predict_held_out_rows(pairs, set, std::move(variates.held_out));
    }
  } else if (!estimate.precision.empty()) {
    cell.precision = index_by_table_columns(std::move(estimate.precision), set);
  }
  return cell;
}

}  // namespace ccalab
