#pragma once

#include <cstring>

#include "core/index.h"

// Kernel bodies take their instruction set from the function they are inlined
// into, so they must always be inlined, and their short loops unrolled so that
// arrays of vectors become registers.
#define CCALAB_INLINE __attribute__((always_inline)) inline
#define CCALAB_UNROLL _Pragma("GCC unroll 16")

namespace ccalab::simd {

template <Index LaneCount, typename Scalar>
struct VectorTraits {
  // NOLINTNEXTLINE(modernize-use-using): GCC drops the attribute from an alias
  typedef Scalar Type __attribute__((vector_size(LaneCount * sizeof(Scalar))));
};

template <typename Scalar>
struct VectorTraits<1, Scalar> {
  using Type = Scalar;
};

template <Index LaneCount, typename Scalar = double>
using Vector = typename VectorTraits<LaneCount, Scalar>::Type;

// Vectors are passed by reference: by value, their ABI would depend on the
// target.

// Reads `destination` from `source`, which need not be aligned.
template <typename V, typename Scalar>
CCALAB_INLINE void load(V& destination, const Scalar* source) {
  std::memcpy(&destination, source, sizeof(V));
}

// Writes `source` to `destination`, which need not be aligned.
template <typename V, typename Scalar>
CCALAB_INLINE void store(Scalar* destination, const V& source) {
  std::memcpy(destination, &source, sizeof(V));
}

// Sets `sum` to the sum of the two halves of `vector`.
template <Index LaneCount>
CCALAB_INLINE void add_halves(Vector<LaneCount / 2>& sum,
                              const Vector<LaneCount>& vector) {
  Vector<LaneCount / 2> halves[2];
  std::memcpy(&halves, &vector, sizeof(vector));
  sum = halves[0] + halves[1];
}

// Calls operation.apply_at<N>(i) over the indices [begin, end), with N =
// LaneCount while that fits, and then with N halved repeatedly.
template <Index LaneCount, typename Operation>
CCALAB_INLINE void for_each_vector(Index begin, Index end,
                                   Operation& operation) {
  for (; begin + LaneCount <= end; begin += LaneCount) {
    operation.template apply_at<LaneCount>(begin);
  }
  if constexpr (LaneCount > 1) {
    for_each_vector<LaneCount / 2>(begin, end, operation);
  }
}

// As for_each_vector(), for successive calls that advance `begin` by half a
// vector. Starting whole vectors at multiples of LaneCount lets the processor
// forward each store to the next call's load.
template <Index LaneCount, typename Operation>
CCALAB_INLINE void for_each_aligned_vector(Index begin, Index end,
                                           Operation& operation) {
  constexpr Index kHalf = LaneCount / 2;
  if (begin % LaneCount == kHalf && begin + kHalf <= end) {
    operation.template apply_at<kHalf>(begin);
    begin += kHalf;
  }
  for_each_vector<LaneCount>(begin, end, operation);
}

// Returns the maximum entry of `vector`.
template <Index LaneCount, typename Scalar = double>
CCALAB_INLINE Scalar reduce_max(const Vector<LaneCount, Scalar>& vector) {
  if constexpr (LaneCount == 1) {
    return vector;
  } else {
    Vector<LaneCount / 2, Scalar> halves[2];
    std::memcpy(&halves, &vector, sizeof(vector));
    halves[0] = halves[0] > halves[1] ? halves[0] : halves[1];
    return reduce_max<LaneCount / 2, Scalar>(halves[0]);
  }
}

// Computes max_abs = max(max_abs, |x|), entrywise.
template <typename V>
CCALAB_INLINE void update_max_abs(V& max_abs, const V& x) {
  const V negated = -x;
  const V magnitude = x > negated ? x : negated;
  max_abs = max_abs > magnitude ? max_abs : magnitude;
}

}  // namespace ccalab::simd
