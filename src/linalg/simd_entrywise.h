#pragma once

// Bodies of the entrywise kernels. kernels.h documents their parameters.

#include <algorithm>
#include <cmath>

#include "linalg/kernels.h"
#include "linalg/simd.h"

namespace ccalab::simd {

struct ComputeSum {
  template <Index LaneCount>
  static CCALAB_INLINE double run(const double* x, Index size) {
    Vector<LaneCount> sum = {};
    return reduce_from<LaneCount>(x, size, 0, sum);
  }

  template <Index LaneCount>
  static CCALAB_INLINE double reduce_from(const double* x, Index size, Index i,
                                          Vector<LaneCount>& sum) {
    for (; i + LaneCount <= size; i += LaneCount) {
      Vector<LaneCount> entry;
      load(entry, x + i);
      sum += entry;
    }
    if constexpr (LaneCount == 1) {
      return sum;
    } else {
      Vector<LaneCount / 2> half;
      add_halves<LaneCount>(half, sum);
      return reduce_from<LaneCount / 2>(x, size, i, half);
    }
  }
};

struct ComputeMaxAbs {
  template <Index LaneCount>
  static CCALAB_INLINE double run(const double* x, Index size, Index i = 0) {
    Vector<LaneCount> max_abs = {};
    for (; i + LaneCount <= size; i += LaneCount) {
      Vector<LaneCount> entry;
      load(entry, x + i);
      update_max_abs(max_abs, entry);
    }
    double result = reduce_max<LaneCount>(max_abs);
    if constexpr (LaneCount > 1) result = std::max(result, run<1>(x, size, i));
    return result;
  }
};

struct ShiftAndScale {
  double* x;
  double shift;
  double scale;

  template <Index LaneCount>
  CCALAB_INLINE void apply_at(Index i) const {
    Vector<LaneCount> entry;
    load(entry, x + i);
    entry = (entry - shift) * scale;
    store(x + i, entry);
  }

  template <Index LaneCount>
  static CCALAB_INLINE void run(double* x, Index size, double shift,
                                double scale) {
    const ShiftAndScale operation{x, shift, scale};
    for_each_vector<LaneCount>(0, size, operation);
  }
};

struct ComputeExcessMoments {
  template <Index LaneCount>
  static CCALAB_INLINE ExcessMoments run(const double* x, Index size,
                                         double threshold) {
    Vector<LaneCount> sums[3] = {};
    return reduce_from<LaneCount>(x, size, threshold, 0, sums);
  }

  template <Index LaneCount>
  static CCALAB_INLINE ExcessMoments reduce_from(const double* x, Index size,
                                                 double threshold, Index i,
                                                 Vector<LaneCount> (&sums)[3]) {
    const Vector<LaneCount> zero = {};
    for (; i + LaneCount <= size; i += LaneCount) {
      Vector<LaneCount> entry;
      load(entry, x + i);
      Vector<LaneCount> excess = zero + threshold;
      update_max_abs(excess, entry);
      excess -= threshold;
      sums[0] += excess > zero ? zero + 1 : zero;
      sums[1] += excess;
      sums[2] += excess * excess;
    }
    if constexpr (LaneCount == 1) {
      return {sums[0], sums[1], sums[2]};
    } else {
      Vector<LaneCount / 2> halves[3];
      CCALAB_UNROLL
      for (Index s = 0; s < 3; ++s) add_halves<LaneCount>(halves[s], sums[s]);
      return reduce_from<LaneCount / 2>(x, size, threshold, i, halves);
    }
  }
};

struct SoftThreshold {
  double* x;
  double threshold;
  double scale;

  template <Index LaneCount>
  CCALAB_INLINE void apply_at(Index i) const {
    Vector<LaneCount> entry;
    load(entry, x + i);
    const Vector<LaneCount> upper = Vector<LaneCount>{} + threshold;
    const Vector<LaneCount> lower = -upper;
    Vector<LaneCount> clipped = entry < upper ? entry : upper;
    clipped = clipped > lower ? clipped : lower;
    entry = (entry - clipped) * scale;
    store(x + i, entry);
  }

  template <Index LaneCount>
  static CCALAB_INLINE void run(double* x, Index size, double threshold,
                                double scale) {
    const SoftThreshold operation{x, threshold, scale};
    for_each_vector<LaneCount>(0, size, operation);
  }
};

// The last batch overlaps the previous one, so that no batch is partial.
struct CountSmallerEntries {
  template <Index LaneCount, Index BatchSize = 4>
  static CCALAB_INLINE void run(const double* x, Index size,
                                Index reference_count, double* counts) {
    if constexpr (BatchSize * LaneCount > 1) {
      if (size < BatchSize * LaneCount) {
        return run<1, 1>(x, size, reference_count, counts);
      }
    }
    for (Index next = 0; next < size; next += BatchSize * LaneCount) {
      const Index i = std::min(next, size - BatchSize * LaneCount);
      Vector<LaneCount> entries[BatchSize];
      Vector<LaneCount> sums[BatchSize] = {};
      CCALAB_UNROLL
      for (Index r = 0; r < BatchSize; ++r) {
        load(entries[r], x + i + r * LaneCount);
      }
      for (Index j = 0; j < reference_count; ++j) {
        CCALAB_UNROLL
        for (Index r = 0; r < BatchSize; ++r) {
          sums[r] = entries[r] > x[j] ? sums[r] + 1 : sums[r];
        }
      }
      CCALAB_UNROLL
      for (Index r = 0; r < BatchSize; ++r) {
        store(counts + i + r * LaneCount, sums[r]);
      }
    }
  }
};

// Large differences are rare, so a batch is scanned only if it contains one.
struct FindLargeDifferences {
  template <Index LaneCount, Index BatchSize = 2, typename Scalar>
  static CCALAB_INLINE void run(const Scalar* x, const Scalar* y, Index size,
                                Scalar bound, Indices* indices, Index i = 0) {
    for (; i + BatchSize * LaneCount <= size; i += BatchSize * LaneCount) {
      Vector<LaneCount, Scalar> max_abs = {};
      CCALAB_UNROLL
      for (Index r = 0; r < BatchSize; ++r) {
        Vector<LaneCount, Scalar> a;
        Vector<LaneCount, Scalar> b;
        load(a, x + i + r * LaneCount);
        load(b, y + i + r * LaneCount);
        a -= b;
        update_max_abs(max_abs, a);
      }
      if (reduce_max<LaneCount, Scalar>(max_abs) <= bound) continue;
      for (Index k = i; k < i + BatchSize * LaneCount; ++k) {
        if (std::abs(x[k] - y[k]) > bound) indices->push_back(k);
      }
    }
    if constexpr (LaneCount > 1) run<1, 1>(x, y, size, bound, indices, i);
  }
};

struct RelaxWithinBox {
  template <Index LaneCount, typename Scalar>
  static CCALAB_INLINE Scalar run(Scalar* x, const Scalar* target, Index size,
                                  Scalar factor, Box<Scalar> box, Index i = 0) {
    Vector<LaneCount, Scalar> max_abs = {};
    for (; i + LaneCount <= size; i += LaneCount) {
      Vector<LaneCount, Scalar> value;
      Vector<LaneCount, Scalar> difference;
      Vector<LaneCount, Scalar> centre;
      load(value, x + i);
      load(difference, target + i);
      load(centre, box.centre + i);
      difference -= value;
      update_max_abs(max_abs, difference);
      value += difference * factor;
      const Vector<LaneCount, Scalar> lower = centre - box.radius;
      const Vector<LaneCount, Scalar> upper = centre + box.radius;
      value = value > lower ? value : lower;
      value = value < upper ? value : upper;
      store(x + i, value);
    }
    Scalar max_difference = reduce_max<LaneCount, Scalar>(max_abs);
    if constexpr (LaneCount > 1) {
      max_difference =
          std::max(max_difference, run<1>(x, target, size, factor, box, i));
    }
    return max_difference;
  }
};

}  // namespace ccalab::simd
