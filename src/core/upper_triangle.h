#pragma once

#include <vector>

#include "core/index.h"

namespace ccalab {

// An entry of a sparse matrix.
struct SparseEntry {
  Index row;
  Index column;
  double value;
};

// The non-zero entries of a symmetric matrix that have row <= column.
using UpperTriangle = std::vector<SparseEntry>;

}  // namespace ccalab
