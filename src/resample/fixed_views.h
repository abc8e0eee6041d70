#pragma once

#include <map>
#include <memory>
#include <utility>

#include "core/lazy.h"
#include "preprocess/training_set.h"

namespace ccalab {

// A split's views that a test does not permute, with their factorisations. The
// permuted view's entry is empty.
using FixedViews = Lazy<PerView<TrainingView>>;

// Keeps the fixed views of one test between its chunks of permutations. It is
// not thread-safe, but the views are.
class FixedViewCache {
 public:
  // Returns the views of the split at `split_index` under `correlation`.
  std::shared_ptr<const FixedViews> get_views(Correlation correlation,
                                              Index split_index) {
    auto& views = views_[{correlation, split_index}];
    if (!views) views = std::make_shared<const FixedViews>();
    return views;
  }

 private:
  std::map<std::pair<Correlation, Index>, std::shared_ptr<const FixedViews>>
      views_;
};

}  // namespace ccalab
