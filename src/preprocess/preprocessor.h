#pragma once

#include <vector>

#include "core/context.h"
#include "preprocess/column_source.h"
#include "preprocess/dataset.h"
#include "preprocess/preprocessing.h"
#include "preprocess/ranks.h"
#include "preprocess/standardiser.h"

namespace ccalab {

// The columns of a table that vary in the training rows, after preprocessing.
struct PreparedTable {
  arma::mat training;  // has no rows if the preprocessing was supplied
  arma::mat held_out;
  arma::uvec kept_indices;      // those columns' indices in the table
  arma::uvec constant_indices;  // the indices of the table's other columns
  // For each kept column, the value that replaced missing ones, or NaN if there
  // were none. Under Spearman it is a rank.
  arma::vec imputed_values;
  Preprocessing preprocessing;
};

// Imputes, ranks, centres groups, adjusts for covariates and scales. Each step
// is learnt from the training rows alone. Held-out rows in cross-validation and
// new rows in prediction then pass through the same code.
class Preprocessor {
 public:
  // `adjustment` and `split` describe the rows of the tables to come, and
  // `correlation` says whether values become ranks. If `learnt_covariates` is
  // not null, nothing is learnt: the training rows then only define ranks, and
  // may be absent under Pearson. Every call throws if `context` is cancelled.
  Preprocessor(const Adjustment& adjustment, const Split& split,
               Correlation correlation, const Context& context,
               const Standardisation* learnt_covariates = nullptr);

  // Returns the prepared rows of `table`. `learnt` is the standardisation of
  // its columns if the covariates' was supplied, and is otherwise empty.
  PreparedTable preprocess_table(const ColumnSource& table,
                                 Standardisation learnt = {});

  // Returns the covariates' effect on each column of `table`, in its own units
  // and with mean 0. It is fitted to the imputed values, never to their ranks.
  // The split must have no held-out rows.
  arma::mat compute_fitted_values(ConstBlock table);

  // The number of distinct training rows, less the means and covariate terms.
  Index degrees_of_freedom() const;

 private:
  void preprocess_panel(const ColumnSource& table, IndexRange columns,
                        PreparedTable& result);
  void use_imputed_mean(Standardisation& standardisation, Index index,
                        double imputed_value) const;

  // These work on `column_`. `index` is that column's in `standardisation`.
  void gather_column(const double* source);
  Index impute_column(const Standardisation* standardisation, Index index);
  double get_value_or_nan(Index row_index) const;
  void add_covariate(const double* source);
  void add_covariate_term(double imputed_value);

  Correlation correlation_;
  const Context& context_;
  bool is_learning_;
  Index training_count_;  // the training rows come first in `row_indices_`
  Index held_out_count_;
  Index distinct_training_count_;
  Indices row_indices_;

  Standardiser standardiser_;
  Standardisation covariate_standardisation_;
  Index term_count_ = 0;

  std::vector<double> column_;
  std::vector<double> observed_values_;
  RankTransform rank_transform_;
};

}  // namespace ccalab
