#pragma once

#include <atomic>
#include <functional>
#include <optional>

#include "core/armadillo.h"
#include "core/context.h"
#include "core/upper_triangle.h"
#include "linalg/block.h"

namespace ccalab {

// A covariance matrix that is read one panel of columns at a time, so that a
// large one need not be stored.
class Covariance {
 public:
  static constexpr Index kPanelWidth = 64;

  // Above this many variables, solvers use threads and avoid dense temporaries.
  static constexpr Index kLargeSize = 2000;

  // Whether from_columns() stores the matrix of data with these dimensions.
  template <typename Size>
  static bool should_store(Size row_count, Size column_count) {
    constexpr Size kMaxStoredAspectRatio = 20;
    return column_count <= kLargeSize ||
           column_count <= kMaxStoredAspectRatio * row_count;
  }

  // Refers to `entries`, which must outlive it.
  explicit Covariance(ConstBlock entries);

  // Returns the Gram matrix of the columns of `data`. If it is large and `data`
  // has few rows, panels are recomputed on demand instead of stored.
  static Covariance from_columns(const arma::mat& data);

  // Returns the covariance of the variables at `indices`, in that order.
  Covariance extract_submatrix(const Indices& indices) const;

  Index size() const { return variances_.n_elem; }
  bool is_large() const { return size() > kLargeSize; }

  double max_variance() const { return variances_.max(); }

  // The whole matrix. It must be stored, which holds unless is_large().
  ConstBlock entries() const;

  // Returns up to kPanelWidth columns, starting at `first_column`. If they are
  // not stored, they are computed into `buffer` on the threads of `context`.
  ConstBlock get_panel(Index first_column, AlignedMatrix& buffer,
                       const Context& context) const;

  // Calls visit(first_column, panel) for every panel, on the threads of
  // `context` if is_large().
  void for_each_panel(const std::function<void(Index, ConstBlock)>& visit,
                      const Context& context) const;

  // Calls `visit` with batches that include every entry above the diagonal
  // whose magnitude exceeds `threshold`, which `visit` may raise. Each value is
  // an upper bound on that magnitude, within the rounding error of a float. It
  // uses the threads of `context` if is_large().
  void for_each_large_entry(
      const std::atomic<double>& threshold,
      const std::function<void(const UpperTriangle&)>& visit,
      const Context& context) const;

 private:
  Covariance() = default;

  ConstBlock get_root_band(Index band_index) const;
  arma::mat extract_data(const Indices& indices) const;
  arma::mat extract_data(IndexRange range) const;
  void scan_root(const std::atomic<double>& threshold,
                 const std::function<void(const UpperTriangle&)>& visit,
                 const Context& context) const;

  arma::vec variances_;

  // Exactly one of these is in use.
  std::optional<ConstBlock> borrowed_;
  arma::mat stored_;
  // R, with a row per variable, where the matrix is R R'. Each slice is a band
  // of rows, so that products need not pack it.
  arma::cube root_;
};

}  // namespace ccalab
