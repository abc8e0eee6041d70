#include "solvers/graphical_screen.h"

#include <algorithm>

namespace ccalab {
namespace {

// A constraint is recorded if |W - S| exceeds this fraction of the penalty.
constexpr double kRecordedFraction = 0.9;

constexpr Index kMaxScreenedSweeps = 20;

// To bound their memory, at most one constraint in this many is recorded.
constexpr Index kMinScreeningRatio = 32;

}  // namespace

template <typename Scalar>
void ConstraintScreen<Scalar>::start_sweep(double max_change) {
  // An ignored constraint is unlikely to become active once W's change is below
  // its margin.
  const double margin = (1 - kRecordedFraction) * block_.penalty;
  if (is_valid_ && screened_sweep_count_ < kMaxScreenedSweeps &&
      max_change <= margin) {
    if (screened_sweep_count_++ == 0) symmetrise_records();
    return;
  }
  screened_sweep_count_ = 0;
  records_.assign(records_.size(), {});
  record_count_ = 0;
  is_valid_ = true;
}

// An entry can change between the updates of its two columns. If only one
// recorded it, they would solve different problems and never agree.
template <typename Scalar>
void ConstraintScreen<Scalar>::symmetrise_records() {
  std::vector<std::vector<Entry>> missing(records_.size());
  const auto precedes = [](const Entry& a, const Entry& b) {
    return a.row_index < b.row_index;
  };
  for (std::uint32_t j = 0; j < records_.size(); ++j) {
    block_.context.throw_if_cancelled();
    for (const auto& [i, value] : records_[j]) {
      const Entry transposed{j, value};
      if (!std::binary_search(records_[i].begin(), records_[i].end(),
                              transposed, precedes)) {
        missing[i].push_back(transposed);
      }
    }
  }
  for (Index j = 0; j < records_.size(); ++j) {
    records_[j].reserve(records_[j].size() + missing[j].size());
    records_[j].insert(records_[j].end(), missing[j].begin(), missing[j].end());
  }
}

template <typename Scalar>
void ConstraintScreen<Scalar>::load_panel(Index first_column) {
  if (screened_sweep_count_ > 0) return;
  for (Index j = first_column_; j < first_column; ++j) {
    record_count_ += records_[j].size();
  }
  const Index size = block_.s.size();
  if (record_count_ > size * size / kMinScreeningRatio) is_valid_ = false;
  first_column_ = first_column;
  panel_ = block_.s.get_panel(first_column, panel_buffer_, block_.context);
}

template <typename Scalar>
void ConstraintScreen<Scalar>::get_centre(Index j, const Scalar* w_column,
                                          Scalar* centre) const {
  if (screened_sweep_count_ == 0) {
    std::copy_n(panel_.column(j - first_column_), block_.s.size(), centre);
    return;
  }
  std::copy_n(w_column, block_.s.size(), centre);
  for (const auto& [i, value] : records_[j]) centre[i] = value;
}

template <typename Scalar>
void ConstraintScreen<Scalar>::record_column(Index j, const Scalar* w_column,
                                             const Scalar* centre) {
  if (screened_sweep_count_ > 0 || !is_valid_) return;
  Indices indices;
  find_large_differences(
      w_column, centre, block_.s.size(),
      static_cast<Scalar>(kRecordedFraction * block_.penalty), indices);
  records_[j].reserve(indices.size());
  for (const Index i : indices) {
    records_[j].push_back({static_cast<std::uint32_t>(i), centre[i]});
  }
}

template class ConstraintScreen<float>;
template class ConstraintScreen<double>;

}  // namespace ccalab
