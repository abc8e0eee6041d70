#pragma once

// Preprocesses a view a few columns at a time, so that products with it need no
// prepared copy of the whole.

#include <functional>
#include <optional>

#include "preprocess/preprocessor.h"

namespace ccalab {

// Some columns of a view, and how to preprocess them.
struct ViewStream {
  ConstBlock table;
  Indices column_indices;  // of `table`
  // Further rows of just those columns, whose indices follow those of `table`.
  ConstBlock new_rows;
  Adjustment adjustment;
  Split split;
  Correlation correlation;

  // A preprocessing to apply to the held-out rows, instead of learning one.
  struct Learnt {
    Standardisation covariates;
    // Returns the standardisation of the given columns of `table`.
    std::function<Standardisation(const arma::uvec&)> select_variables;
  };
  std::optional<Learnt> learnt;

  Index prepared_training_count() const {
    return learnt ? 0 : split.training.size();
  }
};

// Receives consecutive chunks of a stream, each with the position of its first
// column among the stream's. A chunk's indices count from that column.
using ChunkCallback =
    std::function<void(const PreparedTable& chunk, Index first_index)>;

// Passes every chunk of `stream` to `consume`, and at least one. This and the
// functions below throw if `context` is cancelled.
void for_each_chunk(const ViewStream& stream, const Context& context,
                    const ChunkCallback& consume);

// Returns the preprocessing that `stream` learns.
Preprocessing learn_preprocessing(const ViewStream& stream,
                                  const Context& context);

struct SplitVariates {
  arma::mat training;  // has no rows if the preprocessing was supplied
  arma::mat held_out;
};

// Returns the prepared rows times `weights`, which has a row for each column of
// `stream`.
SplitVariates compute_variates(const ViewStream& stream,
                               const arma::mat& weights,
                               const Context& context);

// Returns the inner products of the prepared training rows with `variates`, in
// a row for each column of `stream`. Those of a constant column are 0.
arma::mat compute_inner_products(const ViewStream& stream,
                                 const arma::mat& variates,
                                 const Context& context);

// Replaces each column of `ranks` by the values that have those ranks among the
// training rows of that column of `stream`, by linear interpolation.
void invert_ranks(const ViewStream& stream, Block ranks,
                  const Context& context);

}  // namespace ccalab
