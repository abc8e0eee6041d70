#pragma once

#include <cstdint>
#include <vector>

#include "solvers/graphical_certificate.h"

namespace ccalab {

// Supplies a descent with the columns of S, which centre the constraints
// |W - S| <= penalty. Computing S costs as much as the rest of a sweep, and few
// constraints are nearly active. So a full sweep records those, and the
// screened sweeps that follow it ignore the others.
template <typename Scalar>
class ConstraintScreen {
 public:
  // `block` must outlive the object.
  explicit ConstraintScreen(const GraphicalBlock& block)
      : block_(block), records_(block.s.size()) {}

  // Starts a sweep, after one in which W changed by at most `max_change`.
  void start_sweep(double max_change);

  // Makes the next sweep a full one.
  void invalidate_records() { is_valid_ = false; }

  // Prepares for calls about the panel that starts at `first_column`.
  void load_panel(Index first_column);

  // Writes column `j` of S to `centre`. In a screened sweep, an ignored entry
  // is that of `w_column`, W's column `j`, which makes its constraint inactive.
  void get_centre(Index j, const Scalar* w_column, Scalar* centre) const;

  // Records the nearly active constraints of column `j`, after its update.
  // Calls for different columns may be concurrent.
  void record_column(Index j, const Scalar* w_column, const Scalar* centre);

 private:
  struct Entry {
    std::uint32_t row_index;
    Scalar value;
  };

  void symmetrise_records();

  const GraphicalBlock& block_;
  std::vector<std::vector<Entry>> records_;  // by column
  bool is_valid_ = false;  // whether `records_` is complete, or is becoming so
  Index screened_sweep_count_ = 0;  // since the last full sweep, so 0 in one
  Index record_count_ = 0;          // before the current panel

  AlignedMatrix panel_buffer_;
  ConstBlock panel_{};
  Index first_column_ = 0;
};

}  // namespace ccalab
