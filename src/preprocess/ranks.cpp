#include "preprocess/ranks.h"

#include <algorithm>
#include <cmath>

#include "linalg/kernels.h"

namespace ccalab {

// Only the two order statistics around the quantile need to be in position.
double compute_quantile(std::vector<double>& values, double probability) {
  const double index = probability * static_cast<double>(values.size() - 1);
  const auto lower = values.begin() + static_cast<std::ptrdiff_t>(index);
  std::nth_element(values.begin(), lower, values.end());
  if (lower + 1 != values.end()) {
    std::iter_swap(lower + 1, std::min_element(lower + 1, values.end()));
  }
  return compute_sorted_quantile(values, probability);
}

double compute_sorted_quantile(const std::vector<double>& sorted,
                               double probability) {
  const double index = probability * static_cast<double>(sorted.size() - 1);
  const double fraction = index - std::floor(index);
  const auto lower = static_cast<Index>(index);
  if (fraction == 0) return sorted[lower];
  return sorted[lower] + fraction * (sorted[lower + 1] - sorted[lower]);
}

void RankTransform::apply(double* column, Index training_count, Index size) {
  count_smaller_values(column, training_count, size);
  const auto get_smaller_count = [&](Index i) {
    return static_cast<Index>(smaller_counts_[i]);
  };
  sorted_values_.resize(training_count);
  sorted_ranks_.resize(training_count);
  tie_counts_.assign(training_count, 0);
  for (Index i = 0; i < training_count; ++i)
    ++tie_counts_[get_smaller_count(i)];
  for (Index i = 0; i < training_count; ++i) {
    const Index first = get_smaller_count(i);
    const Index last = first + tie_counts_[first] - 1;
    sorted_values_[first] = sorted_values_[last] = column[i];
    column[i] = static_cast<double>(first + last + 2) / 2;
    sorted_ranks_[first] = sorted_ranks_[last] = column[i];
  }
  for (Index i = training_count; i < size; ++i) {
    column[i] = interpolate_rank(column[i], get_smaller_count(i));
  }
}

// Sorting mispredicts about half of its branches, so for a short column the
// vectorised comparison of all pairs is faster.
void RankTransform::count_smaller_values(const double* column,
                                         Index training_count, Index size) {
  constexpr Index kMaxPairwiseSize = 600;
  smaller_counts_.resize(size);
  if (training_count <= kMaxPairwiseSize) {
    count_smaller_entries(column, size, training_count, smaller_counts_.data());
    return;
  }
  indexed_values_.resize(size);
  for (Index i = 0; i < size; ++i) indexed_values_[i] = {column[i], i};
  std::sort(indexed_values_.begin(), indexed_values_.end(),
            [](const auto& a, const auto& b) { return a.first < b.first; });
  Index preceding_count = 0;  // of training values
  Index smaller_count = 0;
  for (Index k = 0; k < size; ++k) {
    const auto [value, index] = indexed_values_[k];
    if (k > 0 && value > indexed_values_[k - 1].first) {
      smaller_count = preceding_count;
    }
    smaller_counts_[index] = static_cast<double>(smaller_count);
    if (index < training_count) ++preceding_count;
  }
}

double RankTransform::interpolate_rank(double value,
                                       Index smaller_count) const {
  if (smaller_count == 0) return sorted_ranks_.front();
  if (smaller_count == sorted_ranks_.size()) return sorted_ranks_.back();
  const Index lower = smaller_count - 1;
  const Index upper = smaller_count;
  const double fraction = (value - sorted_values_[lower]) /
                          (sorted_values_[upper] - sorted_values_[lower]);
  return sorted_ranks_[lower] +
         fraction * (sorted_ranks_[upper] - sorted_ranks_[lower]);
}

// With knots t[1..K] and d(k) = ((r - t[k])+^3 - (r - t[K])+^3) / (t[K] -
// t[k]), the terms are d(k) - d(K - 1) for k = 1..K - 2.
std::vector<std::vector<double>> make_spline_terms(
    const std::vector<double>& ranks, Index training_count) {
  std::vector<double> training(ranks.data(), ranks.data() + training_count);
  std::vector<double> knots;
  for (const double probability : {0.05, 0.35, 0.65, 0.95}) {
    knots.push_back(compute_quantile(training, probability));
  }
  knots.erase(std::unique(knots.begin(), knots.end()), knots.end());

  const auto compute_truncated_cube = [](double rank, double knot) {
    const double distance = std::max(rank - knot, 0.0);
    return distance * distance * distance;
  };
  const auto d = [&](double rank, Index k) {
    return (compute_truncated_cube(rank, knots[k]) -
            compute_truncated_cube(rank, knots.back())) /
           (knots.back() - knots[k]);
  };
  std::vector<std::vector<double>> terms;
  for (Index k = 0; k + 2 < knots.size(); ++k) {
    std::vector<double>& term = terms.emplace_back();
    for (const double rank : ranks) {
      term.push_back(d(rank, k) - d(rank, knots.size() - 2));
    }
  }
  return terms;
}

}  // namespace ccalab
