#pragma once

#include <cstdint>

namespace ccalab {

// One of the two views that an edge joins.
enum class End : std::uint8_t { kFrom, kTo };

// Returns the end of an edge that is not `end`.
constexpr End get_opposite(End end) {
  return end == End::kFrom ? End::kTo : End::kFrom;
}

// One value for each end of an edge.
template <typename T>
struct Endpoints {
  T from;
  T to;

  T& operator[](End end) { return end == End::kFrom ? from : to; }
  const T& operator[](End end) const { return end == End::kFrom ? from : to; }
};

}  // namespace ccalab
