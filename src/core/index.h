#pragma once

#include <cstddef>
#include <vector>

namespace ccalab {

using Index = std::size_t;
using Indices = std::vector<Index>;

}  // namespace ccalab
