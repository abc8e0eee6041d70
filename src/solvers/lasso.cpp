#include "solvers/lasso.h"

#include <algorithm>
#include <cmath>

namespace ccalab {
namespace {

template <typename T>
void erase_element(std::vector<T>& values, Index index) {
  values.erase(values.begin() + static_cast<std::ptrdiff_t>(index));
}

}  // namespace

void Lasso::restart(ConstBlock gram, const SparseVector& coefficients) {
  const bool is_definite = factor_.reset(gram, coefficients.indices);
  active_ = is_definite ? coefficients : SparseVector{};
  signs_.resize(active_.size());
  std::transform(active_.values.begin(), active_.values.end(), signs_.begin(),
                 [](double value) { return std::copysign(1.0, value); });
}

bool Lasso::solve(const LassoProblem& problem, const Context& context) {
  const Index max_iterations = 100 + 10 * problem.gram.column_count;
  fitted_.resize(problem.gram.row_count);
  for (Index iteration = 0;; ++iteration) {
    context.throw_if_cancelled();
    minimise_on_active_set(problem);
    std::fill(fitted_.begin(), fitted_.end(), 0.0);
    gemv_sparse(problem.gram, active_, fitted_.data());
    find_violators(problem);
    if (violators_.empty()) return true;
    if (iteration == max_iterations) return false;
    add_violators(problem);
  }
}

void Lasso::minimise_on_active_set(const LassoProblem& problem) {
  do {
    target_.resize(active_.size());
    for (Index k = 0; k < active_.size(); ++k) {
      target_[k] =
          problem.linear[active_.indices[k]] - problem.penalty * signs_[k];
    }
    factor_.solve(target_.data());
  } while (!step_towards_target());
}

// Moves towards `target_` up to the first sign change, and removes the
// variables that become zero. Returns whether it reached `target_`.
bool Lasso::step_towards_target() {
  std::vector<double>& values = active_.values;
  const auto changes_sign = [&](Index k) {
    return target_[k] * signs_[k] <= 0;
  };
  const auto compute_step_to_zero = [&](Index k) {
    return values[k] == 0 ? 0 : values[k] / (values[k] - target_[k]);
  };

  double step = 2;
  for (Index k = 0; k < values.size(); ++k) {
    if (changes_sign(k)) step = std::min(step, compute_step_to_zero(k));
  }
  if (step > 1) {
    values = target_;
    return true;
  }
  for (Index k = values.size(); k-- > 0;) {
    const double updated = values[k] + step * (target_[k] - values[k]);
    if (changes_sign(k) &&
        (compute_step_to_zero(k) <= step || updated * signs_[k] <= 0)) {
      remove_variable(k);
    } else {
      values[k] = updated;
    }
  }
  return false;
}

void Lasso::find_violators(const LassoProblem& problem) {
  // The normal equations give these entries exactly. Using them prevents
  // rounding error from making an active variable a violator.
  rounding_error_ = 0;
  for (Index k = 0; k < active_.size(); ++k) {
    const Index i = active_.indices[k];
    const double exact = problem.linear[i] - problem.penalty * signs_[k];
    rounding_error_ = std::max(rounding_error_, std::abs(fitted_[i] - exact));
    fitted_[i] = exact;
  }
  large_gradient_indices_.clear();
  find_large_differences(problem.linear, fitted_.data(), fitted_.size(),
                         problem.penalty + problem.slack,
                         large_gradient_indices_);
  violators_.clear();
  for (const Index i : large_gradient_indices_) {
    if (i == problem.excluded_index) continue;
    if (problem.is_nonnegative && problem.linear[i] < fitted_[i]) continue;
    violators_.emplace_back(-std::abs(problem.linear[i] - fitted_[i]), i);
  }
}

// The largest violator is always added, which guarantees progress. If it is
// linearly dependent on the active set it is added alone: the next step then
// follows the null space until another variable is removed.
void Lasso::add_violators(const LassoProblem& problem) {
  using AppendResult = UpdatableCholesky::AppendResult;
  const Index batch_size = std::min(violators_.size(), 8 + active_.size() / 8);
  const auto batch_end =
      violators_.begin() + static_cast<std::ptrdiff_t>(batch_size);
  std::partial_sort(violators_.begin(), batch_end, violators_.end());
  for (Index k = 0; k < batch_size; ++k) {
    const Index i = violators_[k].second;
    const AppendResult result = factor_.append(problem.gram, active_.indices, i,
                                               /*can_regularise=*/k == 0);
    if (result == AppendResult::kRejected) continue;
    active_.indices.push_back(i);
    active_.values.push_back(0);
    signs_.push_back(std::copysign(1.0, problem.linear[i] - fitted_[i]));
    ++change_count_;
    if (result == AppendResult::kRegularised) return;
  }
}

void Lasso::remove_variable(Index active_index) {
  factor_.remove(active_index);
  erase_element(active_.indices, active_index);
  erase_element(active_.values, active_index);
  erase_element(signs_, active_index);
  ++change_count_;
}

}  // namespace ccalab
