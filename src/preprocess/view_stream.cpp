#include "preprocess/view_stream.h"

#include <algorithm>
#include <cmath>
#include <vector>

#include "linalg/matrix.h"

namespace ccalab {
namespace {

// The number of columns in a chunk, which is a whole number of the
// preprocessor's panels.
constexpr Index kColumnsPerChunk = 128;

// Returns the columns of `stream` at `column_indices` of its table, which start
// at position `first_index`.
ColumnSource make_chunk_source(const ViewStream& stream,
                               const arma::uvec& column_indices,
                               Index first_index) {
  const Index row_count = stream.table.row_count;
  const Index new_count = stream.new_rows.row_count;
  return {column_indices.n_elem,
          [&, first_index, row_count, new_count,
           column = std::vector<double>(row_count + new_count)](
              Index j) mutable -> const double* {
            const double* values = stream.table.column(column_indices[j]);
            if (new_count == 0) return values;
            std::copy_n(values, row_count, column.data());
            std::copy_n(stream.new_rows.column(first_index + j), new_count,
                        column.data() + row_count);
            return column.data();
          }};
}

}  // namespace

void for_each_chunk(const ViewStream& stream, const Context& context,
                    const ChunkCallback& consume) {
  const auto& learnt = stream.learnt;
  Preprocessor preprocessor(stream.adjustment, stream.split, stream.correlation,
                            context, learnt ? &learnt->covariates : nullptr);
  const Index column_count = stream.column_indices.size();
  for (Index first = 0; first == 0 || first < column_count;
       first += kColumnsPerChunk) {
    arma::uvec indices(std::min(kColumnsPerChunk, column_count - first));
    std::copy_n(stream.column_indices.data() + first, indices.n_elem,
                indices.begin());
    consume(preprocessor.preprocess_table(
                make_chunk_source(stream, indices, first),
                learnt ? learnt->select_variables(indices) : Standardisation{}),
            first);
  }
}

Preprocessing learn_preprocessing(const ViewStream& stream,
                                  const Context& context) {
  Preprocessing result;
  Standardisation& all = result.variables;
  for_each_chunk(stream, context, [&](const PreparedTable& chunk, Index first) {
    const Standardisation& part = chunk.preprocessing.variables;
    if (first == 0) {
      result.covariates = chunk.preprocessing.covariates;
      all.resize(part.coefficients.n_rows, stream.column_indices.size());
    }
    for (Index j = 0; j < part.scales.n_elem; ++j) {
      all.centres[first + j] = part.centres[j];
      all.centre_errors[first + j] = part.centre_errors[j];
      all.scales[first + j] = part.scales[j];
    }
    // Armadillo's column of a matrix without rows binds a null reference.
    std::copy(part.coefficients.begin(), part.coefficients.end(),
              all.coefficients.begin() + first * all.coefficients.n_rows);
  });
  return result;
}

SplitVariates compute_variates(const ViewStream& stream,
                               const arma::mat& weights,
                               const Context& context) {
  SplitVariates result{
      arma::zeros(stream.prepared_training_count(), weights.n_cols),
      arma::zeros(stream.split.held_out.size(), weights.n_cols)};
  for_each_chunk(stream, context, [&](const PreparedTable& chunk, Index first) {
    const arma::mat kept_weights = weights.rows(chunk.kept_indices + first);
    result.training += compute_product(chunk.training, kept_weights);
    result.held_out += compute_product(chunk.held_out, kept_weights);
  });
  return result;
}

arma::mat compute_inner_products(const ViewStream& stream,
                                 const arma::mat& variates,
                                 const Context& context) {
  arma::mat result = arma::zeros(stream.column_indices.size(), variates.n_cols);
  for_each_chunk(stream, context, [&](const PreparedTable& chunk, Index first) {
    result.rows(chunk.kept_indices + first) =
        compute_cross_product(chunk.training, variates);
  });
  return result;
}

void invert_ranks(const ViewStream& stream, Block ranks,
                  const Context& context) {
  const auto max_rank = static_cast<double>(stream.split.training.size());
  std::vector<double> observed;
  for (Index j = 0; j < ranks.column_count; ++j) {
    context.throw_if_cancelled();
    observed.clear();
    for (const Index row_index : stream.split.training) {
      const double value = stream.table(row_index, stream.column_indices[j]);
      if (!std::isnan(value)) observed.push_back(value);
    }
    std::sort(observed.begin(), observed.end());
    for (Index i = 0; i < ranks.row_count; ++i) {
      double& rank = ranks(i, j);
      if (std::isnan(rank)) continue;
      rank = compute_sorted_quantile(
          observed, std::clamp((rank - 1) / (max_rank - 1), 0.0, 1.0));
    }
  }
}

}  // namespace ccalab
