#include "scoring/stall_detector.h"

#include <cmath>

namespace ccalab {

void StallDetector::add_step(const arma::vec& fold_scores, bool has_all_pairs) {
  constexpr double kMinRelativeGain = 0.01;
  constexpr double kNoiseInStandardErrors = 2;
  if (fold_scores.is_empty()) return;
  const double mean = arma::mean(fold_scores);
  const bool is_rising = mean > (1 + kMinRelativeGain) * best_mean_;
  stalled_step_count_ =
      is_counting_ && !is_rising ? stalled_step_count_ + 1 : 0;
  is_counting_ = is_counting_ || has_all_pairs;
  if (mean <= best_mean_) return;
  const auto fold_count = static_cast<double>(fold_scores.n_elem);
  const double std_error = arma::stddev(fold_scores) / std::sqrt(fold_count);
  best_mean_ = mean;
  is_best_above_noise_ =
      fold_count > 1 && mean > kNoiseInStandardErrors * std_error;
}

bool StallDetector::has_stalled() const {
  constexpr Index kExtraStepsInNoise = 2;
  return stalled_step_count_ >=
         max_stalled_steps_ + (is_best_above_noise_ ? 0 : kExtraStepsInNoise);
}

}  // namespace ccalab
