#include "preprocess/preprocessor.h"

#include <algorithm>
#include <cmath>
#include <iterator>
#include <utility>

#include "linalg/kernels.h"
#include "linalg/matrix.h"

namespace ccalab {
namespace {

// The number of columns that share one pass over the covariate basis.
constexpr Index kColumnsPerPanel = 32;

bool has_three_distinct_values(const double* values, Index size) {
  std::vector<double> distinct;
  for (Index i = 0; i < size && distinct.size() < 3; ++i) {
    if (std::isnan(values[i])) continue;
    if (std::count(distinct.begin(), distinct.end(), values[i]) == 0) {
      distinct.push_back(values[i]);
    }
  }
  return distinct.size() == 3;
}

Index count_distinct_indices(Indices indices) {
  std::sort(indices.begin(), indices.end());
  return std::unique(indices.begin(), indices.end()) - indices.begin();
}

// Moves the columns of `values` at the increasing `indices` to the front, and
// drops the rest.
void keep_columns(arma::mat& values, const arma::uvec& indices) {
  for (Index k = 0; values.n_rows > 0 && k < indices.n_elem; ++k) {
    if (indices[k] != k) values.col(k) = values.col(indices[k]);
  }
  values.resize(values.n_rows, indices.n_elem);
}

}  // namespace

Preprocessor::Preprocessor(const Adjustment& adjustment, const Split& split,
                           Correlation correlation, const Context& context,
                           const Standardisation* learnt_covariates)
    : correlation_(correlation),
      context_(context),
      is_learning_(learnt_covariates == nullptr),
      training_count_(split.training.size()),
      held_out_count_(split.held_out.size()),
      distinct_training_count_(count_distinct_indices(split.training)),
      row_indices_(split.training),
      standardiser_(adjustment,
                    is_learning_ ? split : Split{{}, split.held_out},
                    correlation, context),
      column_(training_count_ + held_out_count_) {
  row_indices_.insert(row_indices_.end(), split.held_out.begin(),
                      split.held_out.end());
  if (!is_learning_) covariate_standardisation_ = *learnt_covariates;
  for (Index j = 0; j < adjustment.covariates.column_count; ++j) {
    if (adjustment.level_counts[j] > 0) continue;
    context.throw_if_cancelled();
    add_covariate(adjustment.covariates.column(j));
  }
  covariate_standardisation_.resize(standardiser_.coefficient_count(),
                                    term_count_);
}

Index Preprocessor::degrees_of_freedom() const {
  return distinct_training_count_ -
         std::min(distinct_training_count_, standardiser_.rank());
}

PreparedTable Preprocessor::preprocess_table(const ColumnSource& table,
                                             Standardisation learnt) {
  const Index column_count = table.column_count;
  PreparedTable result{
      arma::mat(is_learning_ ? training_count_ : 0, column_count,
                arma::fill::none),
      arma::mat(held_out_count_, column_count, arma::fill::none),
      {},
      {},
      arma::vec(column_count),
      {covariate_standardisation_, std::move(learnt)}};
  Standardisation& standardisation = result.preprocessing.variables;
  standardisation.resize(standardiser_.coefficient_count(), column_count);
  for (Index j = 0; j < column_count; j += kColumnsPerPanel) {
    preprocess_panel(table, {j, std::min(kColumnsPerPanel, column_count - j)},
                     result);
  }
  result.kept_indices = arma::find(standardisation.scales != 0);
  result.constant_indices = arma::find(standardisation.scales == 0);
  keep_columns(result.training, result.kept_indices);
  keep_columns(result.held_out, result.kept_indices);
  result.imputed_values = result.imputed_values(result.kept_indices);
  return result;
}

arma::mat Preprocessor::compute_fitted_values(ConstBlock table) {
  arma::mat fitted(training_count_, table.column_count, arma::fill::none);
  for (Index first = 0; first < fitted.n_cols; first += kColumnsPerPanel) {
    context_.throw_if_cancelled();
    const Index width =
        std::min<Index>(kColumnsPerPanel, fitted.n_cols - first);
    const Block panel =
        make_block(fitted).submatrix(0, first, training_count_, width);
    for (Index j = 0; j < width; ++j) {
      gather_column(table.column(first + j));
      impute_column(nullptr, 0);
      std::copy_n(column_.data(), training_count_, panel.column(j));
    }
    standardiser_.replace_by_fitted_values(panel);
  }
  return fitted;
}

// Fills in the `columns` of `result`, which still has all those of `table`.
void Preprocessor::preprocess_panel(const ColumnSource& table,
                                    IndexRange columns, PreparedTable& result) {
  Standardisation& standardisation = result.preprocessing.variables;
  const auto get_panel = [&](arma::mat& rows) {
    return make_block(rows).submatrix(0, columns.first, rows.n_rows,
                                      columns.size);
  };
  const Block training = get_panel(result.training);
  const Block held_out = get_panel(result.held_out);
  for (Index j = 0; j < columns.size; ++j) {
    context_.throw_if_cancelled();
    const Index index = columns.first + j;
    gather_column(table.read_column(index));
    const Index missing_index = impute_column(&standardisation, index);
    if (correlation_ == Correlation::kSpearman) {
      rank_transform_.apply(column_.data(), training_count_, column_.size());
    }
    result.imputed_values[index] = get_value_or_nan(missing_index);
    std::copy_n(column_.data(), training.row_count, training.column(j));
    std::copy_n(column_.data() + training_count_, held_out_count_,
                held_out.column(j));
  }
  if (is_learning_) {
    standardiser_.learn(training, standardisation, columns.first);
    for (Index index = columns.first; columns.contains(index); ++index) {
      use_imputed_mean(standardisation, index, result.imputed_values[index]);
    }
  }
  standardiser_.apply(held_out, standardisation, columns.first);
}

// Under Pearson, new rows are imputed by the stored centre. So that must equal
// any `imputed_value` of the training rows exactly, and not just to rounding.
void Preprocessor::use_imputed_mean(Standardisation& standardisation,
                                    Index index, double imputed_value) const {
  if (correlation_ != Correlation::kPearson || std::isnan(imputed_value))
    return;
  double& centre = standardisation.centres[index];
  standardisation.centre_errors[index] += centre - imputed_value;
  centre = imputed_value;
}

void Preprocessor::gather_column(const double* source) {
  for (Index i = 0; i < row_indices_.size(); ++i) {
    column_[i] = source[row_indices_[i]];
  }
}

// Replaces missing values by the training median under Spearman, and otherwise
// by the training mean, which is the stored centre. Returns the index of the
// first missing value, or the column's size if there is none.
Index Preprocessor::impute_column(const Standardisation* standardisation,
                                  Index index) {
  if (!std::isnan(compute_sum(column_.data(), column_.size()))) {
    return column_.size();
  }
  const auto is_missing = [](double value) { return std::isnan(value); };
  const auto first_missing =
      std::find_if(column_.begin(), column_.end(), is_missing);

  observed_values_.clear();
  std::remove_copy_if(column_.data(), column_.data() + training_count_,
                      std::back_inserter(observed_values_), is_missing);
  double replacement = 0;
  if (training_count_ == 0) {
    replacement = standardisation->centres[index];
  } else if (!observed_values_.empty()) {
    replacement =
        correlation_ == Correlation::kSpearman
            ? compute_quantile(observed_values_, 0.5)
            : compute_mean(observed_values_.data(), observed_values_.size());
  }
  std::replace_if(first_missing, column_.end(), is_missing, replacement);
  return first_missing - column_.begin();
}

double Preprocessor::get_value_or_nan(Index row_index) const {
  return row_index < column_.size() ? column_[row_index] : arma::datum::nan;
}

// A linear effect on values is a non-linear effect on their ranks. So under
// Spearman a continuous covariate also adds a spline of its own ranks.
void Preprocessor::add_covariate(const double* source) {
  gather_column(source);
  const bool has_spline =
      correlation_ == Correlation::kSpearman &&
      has_three_distinct_values(column_.data(), training_count_);
  const Index missing_index =
      impute_column(&covariate_standardisation_, term_count_);
  std::vector<double> ranks = column_;
  add_covariate_term(get_value_or_nan(missing_index));
  if (!has_spline) return;

  rank_transform_.apply(ranks.data(), training_count_, ranks.size());
  column_ = ranks;
  add_covariate_term(arma::datum::nan);
  for (const auto& term : make_spline_terms(ranks, training_count_)) {
    column_ = term;
    add_covariate_term(arma::datum::nan);
  }
}

// Appends `column_` to the basis, unless it is in the span of that already.
// `imputed_value` replaced its missing values, or is NaN.
void Preprocessor::add_covariate_term(double imputed_value) {
  Standardisation& standardisation = covariate_standardisation_;
  const Index index = term_count_++;
  double* training = column_.data();
  double* held_out = training + training_count_;
  if (is_learning_) {
    // Doubling keeps the total cost of resizing quadratic in the term count.
    if (index == standardisation.scales.n_elem) {
      standardisation.resize(standardiser_.coefficient_count() + term_count_,
                             2 * term_count_);
    }
    standardiser_.learn({training, training_count_, 1, training_count_},
                        standardisation, index);
    use_imputed_mean(standardisation, index, imputed_value);
    // Rescale from unit variance to unit norm.
    const double norm = std::sqrt(static_cast<double>(training_count_ - 1));
    shift_and_scale(training, training_count_, 0, 1 / norm);
    standardisation.scales[index] *= norm;
    standardisation.coefficients.col(index) /= norm;
  }
  if (standardisation.scales[index] == 0) return;
  standardiser_.apply({held_out, held_out_count_, 1, held_out_count_},
                      standardisation, index);
  standardiser_.extend_basis(training, held_out);
}

}  // namespace ccalab
