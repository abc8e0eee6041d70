#pragma once

#include <vector>

#include "linalg/block.h"

namespace ccalab {

// Anderson acceleration of a fixed-point iteration x -> f(x). Of the recent
// outputs, it takes the affine combination whose step f(x) - x is shortest.
class AndersonAccelerator {
 public:
  // Combines at most `history_size` steps.
  explicit AndersonAccelerator(Index history_size)
      : history_size_(history_size) {}

  void clear_history() { step_count_ = 0; }

  // Records the step from `input` to `output`, and replaces `output` by the
  // extrapolated iterate. Returns false, leaving `output` unchanged, if the
  // history has one step or is singular.
  bool extrapolate(const std::vector<double>& input,
                   std::vector<double>& output);

  // As extrapolate(), for an ascent. Extrapolation also converges to saddle
  // points, but only by opposing the step, so an iterate that does so is
  // rejected and the history is cleared.
  bool extrapolate_ascent(const std::vector<double>& input,
                          std::vector<double>& output);

 private:
  Index history_size_;
  Index step_count_ = 0;
  std::vector<double> extrapolated_;
  AlignedMatrix outputs_;  // a ring buffer of columns, as is steps_
  AlignedMatrix steps_;
  AlignedMatrix step_gram_;
};

}  // namespace ccalab
