#pragma once

// Bodies of the single-precision kernels. kernels.h documents their parameters.
// A register of `LaneCount` doubles holds twice as many floats.

#include <cmath>
#include <cstdint>

#include "linalg/kernels.h"
#include "linalg/simd_products.h"

namespace ccalab::simd {

struct MultiplyPanel {
  template <Index LaneCount>
  static CCALAB_INLINE void run(const float* panel, BasicBlock<const float> b,
                                BasicBlock<float> c) {
    const BasicBlock<const float> a{panel, kPanelHeight, b.row_count,
                                    kPanelHeight};
    for (Index j = 0; j < b.column_count; j += kPanelTileWidth) {
      for (Index i = 0; i < kPanelHeight; i += kTileHeight * 2 * LaneCount) {
        store_tile<2 * LaneCount>(
            a, b.submatrix(0, j, b.row_count, kPanelTileWidth),
            c.submatrix(0, j, kPanelHeight, kPanelTileWidth), i);
      }
    }
  }

 private:
  // As add_tile(), for c = a * b and vectors of `Size` floats.
  template <Index Size>
  static CCALAB_INLINE void store_tile(BasicBlock<const float> a,
                                       BasicBlock<const float> b,
                                       BasicBlock<float> c, Index first_row) {
    Vector<Size, float> sums[kTileHeight][kPanelTileWidth] = {};
    accumulate_tile<Size>(a, b, first_row, sums);
    CCALAB_UNROLL
    for (Index j = 0; j < kPanelTileWidth; ++j) {
      CCALAB_UNROLL
      for (Index t = 0; t < kTileHeight; ++t) {
        const Vector<Size, float> sum = sums[t][j];
        store(&c(first_row + t * Size, j), sum);
      }
    }
  }
};

// Each lane collects its comparisons in a bit mask, so the number of branches
// depends on the number of large entries, and not on `size`.
struct FindLargeEntries {
  template <Index LaneCount>
  static CCALAB_INLINE Index run(const float* x, Index size, float bound,
                                 std::uint32_t* indices) {
    constexpr Index kSize = 2 * LaneCount;
    using Floats = Vector<kSize, float>;
    using Bits = Vector<kSize, std::int32_t>;
    constexpr Index kMaxBitCount = 31;
    Index count = 0;
    Index i = 0;
    while (i + kSize <= size) {
      const Index first = i;
      Bits masks = {};
      for (Index bit = 0; bit < kMaxBitCount && i + kSize <= size;
           ++bit, i += kSize) {
        Floats values;
        load(values, x + i);
        const Floats negated = -values;
        const Floats magnitudes = values > negated ? values : negated;
        masks |= (magnitudes > bound) & (std::int32_t{1} << bit);
      }
      for (Index lane = 0; lane < kSize; ++lane) {
        for (std::uint32_t mask = masks[lane]; mask != 0; mask &= mask - 1) {
          indices[count++] = first + lane + kSize * __builtin_ctz(mask);
        }
      }
    }
    for (; i < size; ++i) {
      if (std::abs(x[i]) > bound) indices[count++] = i;
    }
    return count;
  }
};

}  // namespace ccalab::simd
