#pragma once

#include <vector>

#include "core/index.h"

namespace ccalab {

// One value for each view, in the order of the data's views.
template <typename T>
using PerView = std::vector<T>;

// Returns `make_value(view_index)` for each of `view_count` views, in order.
template <typename MakeValue>
auto make_per_view(Index view_count, const MakeValue& make_value) {
  PerView<decltype(make_value(view_count))> values;
  values.reserve(view_count);
  for (Index view_index = 0; view_index < view_count; ++view_index) {
    values.push_back(make_value(view_index));
  }
  return values;
}

}  // namespace ccalab
