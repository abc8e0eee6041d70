#pragma once

#include <vector>

#include "core/armadillo.h"
#include "linalg/block.h"

namespace ccalab {

// Some columns of D, which is X stacked on E'X, with their Gram matrix.
class WorkingSet {
 public:
  // Starts empty. `x` is X, and `constraints` is E, which may have no columns.
  // `x_gram` is null or X'X. `x` and `x_gram` must outlive the object.
  WorkingSet(const arma::mat& x, arma::mat constraints,
             const arma::mat* x_gram);

  const arma::mat& constraints() const { return constraints_; }  // E

  // The set's columns of X, in the order of the matrices below.
  const Indices& indices() const { return indices_; }
  Index size() const { return indices_.size(); }
  bool contains(Index column_index) const {
    return is_member_[column_index] != 0;
  }

  ConstBlock design() const;           // the set's columns of D
  ConstBlock constraint_rows() const;  // those of E'X
  ConstBlock gram() const;             // of design()

  // Appends the columns at `column_indices`, which must not be in the set.
  void append_columns(const Indices& column_indices);

  void clear();

 private:
  void extend_gram(Index old_size);

  const arma::mat& x_;
  const arma::mat* x_gram_;
  arma::mat constraints_;

  Indices indices_;
  std::vector<char> is_member_;
  AlignedMatrix design_;
  AlignedMatrix gram_;
};

}  // namespace ccalab
