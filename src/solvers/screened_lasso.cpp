#include "solvers/screened_lasso.h"

#include <algorithm>
#include <cmath>
#include <utility>

#include "linalg/matrix.h"

namespace ccalab {

ScreenedLasso::ScreenedLasso(const arma::mat& x, arma::mat constraints,
                             const Options& options, const arma::mat* x_gram)
    : x_(x),
      x_gram_(x_gram),
      working_set_(x, std::move(constraints), x_gram),
      constraint_products_(
          x_gram == nullptr
              ? arma::mat()
              : compute_cross_product(x, working_set_.constraints())),
      options_(options),
      fitted_(working_set_.design().row_count) {}

void ScreenedLasso::set_target(arma::vec target, arma::vec products) {
  target_ = std::move(target);
  products_ = std::move(products);
  working_products_.clear();
  extend_target_products();
}

void ScreenedLasso::extend_target_products() {
  const Index old_size = working_products_.size();
  const Index size = working_set_.size();
  working_products_.resize(size);
  if (products_.is_empty()) {
    gemv_transposed(working_set_.design().submatrix(0, old_size, x_.n_rows,
                                                    size - old_size),
                    target_.memptr(), working_products_.data() + old_size);
    return;
  }
  for (Index k = old_size; k < size; ++k) {
    working_products_[k] = products_[working_set_.indices()[k]];
  }
}

void ScreenedLasso::solve(const arma::vec& multipliers, Scope scope,
                          const Context& context) {
  do {
    const Index size = working_set_.size();
    linear_.resize(size);
    gemv_transposed(working_set_.constraint_rows(), multipliers.memptr(),
                    linear_.data());
    for (Index k = 0; k < size; ++k) linear_[k] += working_products_[k];
    // If it cycles, the caller's optimality check fails.
    lasso_.solve(
        {working_set_.gram(), linear_.data(), options_.penalty, options_.slack,
         LassoProblem::kNoIndex, options_.is_nonnegative},
        context);
    fitted_.zeros();
    gemv_sparse(working_set_.design(), lasso_.coefficients(), fitted_.memptr());
  } while (
      (scope == Scope::kAllColumns || lasso_.coefficients().size() == 0) &&
      add_violators(project_gradient(compute_current_gradient(multipliers))));
}

SparseVector ScreenedLasso::coefficients() const {
  SparseVector active = lasso_.coefficients();
  for (Index& index : active.indices) index = working_set_.indices()[index];
  return active;
}

double ScreenedLasso::l1_norm() const {
  double sum = 0;
  for (const double value : lasso_.coefficients().values) {
    sum += std::abs(value);
  }
  return sum;
}

double ScreenedLasso::compute_violation(const arma::vec& residual,
                                        Scope scope) const {
  arma::vec gradient(working_set_.size());
  gemv_transposed(working_set_.design(), residual.memptr(), gradient.memptr());
  double max_violation = 0;
  const SparseVector& active = lasso_.coefficients();
  for (Index k = 0; k < active.size(); ++k) {
    max_violation =
        std::max(max_violation,
                 compute_active_violation(k, gradient[active.indices[k]]));
  }
  gradient =
      project_gradient(scope == Scope::kAllColumns ? compute_gradient(residual)
                                                   : std::move(gradient));
  return std::max(
      max_violation,
      compute_max_abs(gradient.memptr(), gradient.n_elem) - options_.penalty);
}

bool ScreenedLasso::has_active_violation(const arma::vec& residual,
                                         double tolerance) const {
  const SparseVector& active = lasso_.coefficients();
  for (Index k = 0; k < active.size(); ++k) {
    const double gradient = dot(working_set_.design().column(active.indices[k]),
                                residual.memptr(), residual.n_elem);
    if (compute_active_violation(k, gradient) > tolerance) return true;
  }
  return false;
}

double ScreenedLasso::compute_active_violation(Index active_index,
                                               double gradient) const {
  const double coefficient = lasso_.coefficients().values[active_index];
  return std::abs(gradient - std::copysign(options_.penalty, coefficient));
}

arma::vec ScreenedLasso::compute_gradient(const arma::vec& residual) const {
  const arma::mat& constraints = working_set_.constraints();
  return compute_cross_product(
      x_, residual.head(x_.n_rows) +
              compute_product(constraints, residual.tail(constraints.n_cols)));
}

// As above, for the last solution's residual. With `products_`, the rows of X
// contribute X'y - X'X b.
arma::vec ScreenedLasso::compute_current_gradient(
    const arma::vec& multipliers) const {
  const arma::vec residual = arma::join_cols(target_, multipliers) - fitted_;
  if (products_.is_empty()) return compute_gradient(residual);
  arma::vec explained(x_.n_cols, arma::fill::zeros);
  gemv_sparse(make_block(*x_gram_), coefficients(), explained.memptr());
  return products_ - explained +
         compute_product(constraint_products_,
                         residual.tail(multipliers.n_elem));
}

// Zeroes the entries of `gradient` that the sign constraint blocks.
arma::vec ScreenedLasso::project_gradient(arma::vec gradient) const {
  if (options_.is_nonnegative) gradient.clamp(0, arma::datum::inf);
  return gradient;
}

// Returns whether any column outside the working set violates its bound. If so,
// adds a batch of the columns with the largest gradients, down to
// kScreeningFraction of the penalty, which saves later scans.
bool ScreenedLasso::add_violators(const arma::vec& gradient) {
  constexpr double kScreeningFraction = 0.8;
  constexpr Index kMinBatchSize = 24;
  constexpr Index kMaxInactiveBatches = 3;
  const double bound = options_.penalty + options_.slack;
  if (find_inactive_violators(gradient, bound).empty()) return false;

  Index batch_size = kMinBatchSize + lasso_.coefficients().size();
  if (working_set_.size() >
      lasso_.coefficients().size() + kMaxInactiveBatches * batch_size) {
    prune_working_set();
    batch_size *= 2;
  }
  Indices columns =
      find_inactive_violators(gradient, kScreeningFraction * options_.penalty);
  batch_size = std::min(batch_size, columns.size());
  const auto batch_end =
      columns.begin() + static_cast<std::ptrdiff_t>(batch_size);
  std::partial_sort(columns.begin(), batch_end, columns.end(),
                    [&](Index a, Index b) {
                      return std::pair(-std::abs(gradient[a]), a) <
                             std::pair(-std::abs(gradient[b]), b);
                    });
  columns.resize(batch_size);
  working_set_.append_columns(columns);
  extend_target_products();
  return true;
}

Indices ScreenedLasso::find_inactive_violators(const arma::vec& gradient,
                                               double bound) const {
  Indices indices;
  for (Index i = 0; i < gradient.n_elem; ++i) {
    if (std::abs(gradient[i]) > bound && !working_set_.contains(i)) {
      indices.push_back(i);
    }
  }
  return indices;
}

// Removes the columns with zero coefficients, which accumulate as the target
// changes.
void ScreenedLasso::prune_working_set() {
  SparseVector active = lasso_.coefficients();
  Indices columns;
  for (Index k = 0; k < active.size(); ++k) {
    columns.push_back(
        working_set_.indices()[std::exchange(active.indices[k], k)]);
  }
  working_set_.clear();
  working_set_.append_columns(columns);
  working_products_.clear();
  lasso_.restart(working_set_.gram(), active);
}

}  // namespace ccalab
