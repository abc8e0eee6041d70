#pragma once

#include <utility>

#include "core/armadillo.h"
#include "core/per_view.h"
#include "core/solver_report.h"
#include "core/upper_triangle.h"

namespace ccalab {

// Appends each view's columns in `columns` to its matrix in `target`. Either
// may be empty, which stands for no columns.
inline void append_columns(PerView<arma::mat>& target,
                           const PerView<arma::mat>& columns) {
  if (target.empty()) target.resize(columns.size());
  for (Index view_index = 0; view_index < columns.size(); ++view_index) {
    target[view_index] =
        arma::join_rows(target[view_index], columns[view_index]);
  }
}

// What a method finds at one penalty.
struct Estimate {
  // Variables by pairs, in any scale and sign. May be empty if there is no
  // pair.
  PerView<arma::mat> weights;
  SolverReport report;
  // Over all views' variables in order, if the method estimates one.
  UpperTriangle precision;
  // Whether a constraint fixes the weights' signs, so that they may not flip.
  bool has_fixed_signs = false;
  // Whether this fit's size shows that the next penalty of a walk would exceed
  // the method's budget.
  bool is_at_budget = false;

  Index pair_count() const {
    return weights.empty() ? 0 : weights.front().n_cols;
  }

  // Appends the pairs of `later`, and merges its report.
  void append(const Estimate& later) {
    append_columns(weights, later.weights);
    report.merge(later.report);
    has_fixed_signs = has_fixed_signs || later.has_fixed_signs;
  }
};

// Returns an estimate with `weights`, and the `report` of their solver.
inline Estimate make_estimate(PerView<arma::mat> weights,
                              const SolverReport& report = {}) {
  return {std::move(weights), report, {}};
}

// Returns an estimate without pairs, whose `status` gives the reason.
inline Estimate make_empty_estimate(Status status) {
  return make_estimate({}, {status});
}

}  // namespace ccalab
