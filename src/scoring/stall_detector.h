#pragma once

#include "core/armadillo.h"
#include "core/index.h"

namespace ccalab {

// Decides when the held-out score along a sequence of decreasing penalties has
// stopped rising.
class StallDetector {
 public:
  // The score has stalled after `max_stalled_steps` consecutive steps that do
  // not raise the best mean by 1%. Two more are allowed while that mean is
  // within two standard errors of 0, since noise then decides which is best.
  explicit StallDetector(Index max_stalled_steps)
      : max_stalled_steps_(max_stalled_steps) {}

  // Records the next step's `fold_scores`. Steps are counted after the first in
  // which every fold `has_all_pairs`: until then, a flat score may only
  // mean that the next pair has yet to appear.
  void add_step(const arma::vec& fold_scores, bool has_all_pairs);

  bool has_stalled() const;

 private:
  Index max_stalled_steps_;
  Index stalled_step_count_ = 0;
  bool is_counting_ = false;
  double best_mean_ = 0;
  bool is_best_above_noise_ = false;
};

}  // namespace ccalab
