#pragma once

#include <cstdint>
#include <vector>

#include "linalg/block.h"

namespace ccalab {

// The Cholesky factor of a principal submatrix of a Gram matrix, updated as
// variables are appended and removed.
class UpdatableCholesky {
 public:
  enum class AppendResult : std::uint8_t {
    kAppended,
    kRegularised,  // appended with a small ridge
    kRejected,
  };

  // Factorises gram[indices, indices]. Returns false, leaving the factor empty,
  // unless that is positive definite.
  bool reset(ConstBlock gram, const Indices& indices);

  // Extends the factor of gram[indices, indices] by the variable `new_index`.
  // If that is linearly dependent on the others, it is regularised where
  // `can_regularise` and otherwise rejected. Returns which happened.
  AppendResult append(ConstBlock gram, const Indices& indices, Index new_index,
                      bool can_regularise);

  // Removes row and column `index` of the submatrix.
  void remove(Index index);

  // Overwrites `x` with inverse(submatrix) x.
  void solve(double* x) const;

 private:
  ConstBlock factor() const {
    return storage_.block().submatrix(0, 0, size_, size_);
  }

  AlignedMatrix storage_;
  Index size_ = 0;
  std::vector<double> scratch_;
};

}  // namespace ccalab
