#pragma once

#include <cstdint>
#include <vector>

#include "core/armadillo.h"
#include "solvers/lasso.h"
#include "solvers/working_set.h"

namespace ccalab {

// Minimises |(y, m) - D b|^2 / 2 + penalty * |b|_1 for a sequence of similar
// targets y and multipliers m, where D is X stacked on E'X. X may be very wide,
// so the solver uses a working set of columns, whose Gram entries are computed
// as they are added. A scan of all of X adds the columns that violate the
// optimality conditions.
class ScreenedLasso {
 public:
  struct Options {  // as in LassoProblem
    double penalty;
    double slack;
    bool is_nonnegative = false;
  };

  // The columns on which optimality is checked.
  enum class Scope : std::uint8_t { kWorkingSet, kAllColumns };

  // `x` is X, and must outlive the object. `constraints` is E, and may have no
  // columns. `options` apply until set_options(). `x_gram` is null, or is X'X
  // and must outlive the object too.
  ScreenedLasso(const arma::mat& x, arma::mat constraints,
                const Options& options, const arma::mat* x_gram = nullptr);

  void set_options(const Options& options) { options_ = options; }

  // Sets y to `target`. `products` is empty, or if there is an `x_gram`, may
  // hold X'y. The rows of X are then not scanned.
  void set_target(arma::vec target, arma::vec products = {});

  // Solves with `multipliers` as m, to optimality within `scope`. A zero
  // solution is always checked on all columns. `context` can cancel it.
  void solve(const arma::vec& multipliers, Scope scope, const Context& context);

  const arma::vec& fitted() const { return fitted_; }  // D b
  SparseVector coefficients() const;  // b, indexed by the columns of X
  double l1_norm() const;             // |b|_1
  Index change_count() const { return lasso_.change_count(); }

  // Returns the maximum distance, within `scope`, of D'residual from the
  // penalty times a subgradient of |b|_1.
  double compute_violation(const arma::vec& residual, Scope scope) const;

  // Whether that distance exceeds `tolerance` at a non-zero coefficient. It
  // returns at the first one, so far from the optimum it costs one dot product.
  bool has_active_violation(const arma::vec& residual, double tolerance) const;

 private:
  double compute_active_violation(Index active_index, double gradient) const;
  arma::vec compute_gradient(const arma::vec& residual) const;  // D'residual
  arma::vec compute_current_gradient(const arma::vec& multipliers) const;
  void extend_target_products();
  arma::vec project_gradient(arma::vec gradient) const;
  bool add_violators(const arma::vec& gradient);
  Indices find_inactive_violators(const arma::vec& gradient,
                                  double bound) const;
  void prune_working_set();

  const arma::mat& x_;
  const arma::mat* x_gram_;
  WorkingSet working_set_;
  arma::mat constraint_products_;  // X'E, if there is an `x_gram_`
  Options options_;
  arma::vec target_;
  arma::vec products_;

  std::vector<double> working_products_;  // the working set's entries of X'y
  Lasso lasso_;
  std::vector<double> linear_;
  arma::vec fitted_;
};

}  // namespace ccalab
