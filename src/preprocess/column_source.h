#pragma once

#include <functional>

#include "linalg/block.h"

namespace ccalab {

// A table that is read one column at a time, so that it need not be stored.
struct ColumnSource {
  Index column_count;
  // Returns the values of a column, which are valid until the next call.
  std::function<const double*(Index column_index)> read_column;
};

// Returns a source that refers to the memory of `table`.
inline ColumnSource make_column_source(ConstBlock table) {
  return {table.column_count, [table](Index j) { return table.column(j); }};
}

}  // namespace ccalab
