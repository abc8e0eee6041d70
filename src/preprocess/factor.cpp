#include "preprocess/factor.h"

#include <algorithm>
#include <utility>

#include "linalg/kernels.h"

namespace ccalab {
namespace {

Indices gather_levels(const Indices& levels, const Indices& row_indices) {
  Indices result(row_indices.size());
  for (Index i = 0; i < result.size(); ++i) result[i] = levels[row_indices[i]];
  return result;
}

void subtract_effects(const double* effects, const Indices& levels,
                      double* values) {
  for (Index i = 0; i < levels.size(); ++i) values[i] -= effects[levels[i]];
}

}  // namespace

Factor::Factor(const Indices& levels, Index level_count, const Split& split,
               Correlation correlation)
    : training_levels_(gather_levels(levels, split.training)),
      held_out_levels_(gather_levels(levels, split.held_out)),
      sizes_(level_count + 1) {
  for (const Index level : training_levels_) ++sizes_[level];
  observed_count_ = compute_sum(sizes_.data(), level_count);
  for (Index level = 0; level < level_count; ++level) {
    if (sizes_[level] > 0) present_levels_.push_back(level);
  }
  if (correlation == Correlation::kSpearman || observed_count_ == 0) {
    impute_medians();
  }
}

// An indicator's median is 1 for a level that most rows have. Otherwise all are
// 0, which makes missing values a level, except that for two levels of one size
// they equal the means.
void Factor::impute_medians() {
  const Index missing = missing_level();
  const auto largest = std::max_element(sizes_.begin(), sizes_.end() - 1);
  if (observed_count_ > 0 && 2 * *largest > observed_count_) {
    imputed_level_ = largest - sizes_.begin();
    std::replace(training_levels_.begin(), training_levels_.end(), missing,
                 *imputed_level_);
    *largest += std::exchange(sizes_[missing], 0);
  } else if (present_levels_.size() != 2) {
    if (sizes_[missing] > 0) present_levels_.push_back(missing);
    imputed_level_ = present_levels_.empty() ? missing : present_levels_.back();
  }
}

bool Factor::is_spanned_by(const Factor& other) const {
  if (!other.imputed_level_ && other.sizes_.back() > 0) return false;
  const Index unset = effect_count();
  Indices enclosing_levels(other.effect_count(), unset);
  for (Index i = 0; i < training_levels_.size(); ++i) {
    Index& level = enclosing_levels[other.training_levels_[i]];
    if (level == unset) level = training_levels_[i];
    if (level != training_levels_[i]) return false;
  }
  return true;
}

void Factor::compute_sums(const double* training, double* sums) const {
  sum_by_level(training, sums);
  if (imputed_level_) return;
  const double missing_share = sums[missing_level()] / observed_count_;
  for (const Index level : present_levels_) {
    sums[level] += sizes_[level] * missing_share;
  }
}

// Rows with imputed means are 0 in the centred indicators. So their fitted
// value is the mean of all rows, to which the others add the difference between
// their level's mean and that of the observed rows.
void Factor::subtract_means(double* training, double* effects) const {
  sum_by_level(training, effects);
  double shift = 0;
  if (!imputed_level_ && sizes_.back() > 0) {
    const double observed_sum = compute_sum(effects, missing_level());
    shift = (observed_sum + effects[missing_level()]) /
                (observed_count_ + sizes_.back()) -
            observed_sum / observed_count_;
  }
  for (const Index level : present_levels_) {
    effects[level] = effects[level] / sizes_[level] + shift;
  }
  complete_effects(effects);
  subtract_from_training(effects, training);
}

void Factor::complete_effects(double* effects) const {
  if (present_levels_.empty()) return;
  const Index missing = missing_level();
  const double last_effect = effects[present_levels_.back()];
  for (Index level = 0; level < missing; ++level) {
    effects[level] = sizes_[level] > 0 ? effects[level] : last_effect;
  }
  effects[missing] =
      imputed_level_ ? effects[*imputed_level_]
                     : dot(sizes_.data(), effects, missing) / observed_count_;
}

void Factor::subtract_from_training(const double* effects,
                                    double* training) const {
  subtract_effects(effects, training_levels_, training);
}

void Factor::subtract_from_held_out(const double* effects,
                                    double* held_out) const {
  subtract_effects(effects, held_out_levels_, held_out);
}

void Factor::sum_by_level(const double* training, double* sums) const {
  std::fill_n(sums, effect_count(), 0.0);
  for (Index i = 0; i < training_levels_.size(); ++i) {
    sums[training_levels_[i]] += training[i];
  }
}

}  // namespace ccalab
