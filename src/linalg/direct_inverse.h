#pragma once

#include <vector>

#include "linalg/minimum_degree.h"

namespace ccalab {

// Computes columns of a sparse matrix's inverse Z, from a partial factorisation
// L D L' and the dense inverse of its core. It stores the core's rows of Z, and
// finds the other rows by substitution.
class DirectInverse {
 public:
  // Factorises `matrix` in `order`, on the threads of `context`.
  DirectInverse(const SparseColumns& matrix, EliminationOrder order,
                const Context& context);

  bool is_positive_definite() const { return is_positive_definite_; }

  // Overwrites `columns` with those of Z from `first_column` on. Requires
  // is_positive_definite().
  void compute_columns(Index first_column, Block columns) const;

 private:
  bool factorise_matrix(const SparseColumns& matrix, const Context& context);
  Block get_core_block();
  void complete_core_rows(const Context& context);
  void substitute_forward(Index position, Block row) const;
  void substitute_backward(Block rows) const;

  Indices indices_;  // as in EliminationOrder
  Indices positions_;

  // These are indexed by position.
  std::vector<double> pivots_;             // D, for the eliminated variables
  std::vector<SparseVector> multipliers_;  // their columns of I - L
  AlignedMatrix core_rows_;
  bool is_positive_definite_ = false;
};

}  // namespace ccalab
