// The calls that only tests make.

#include <vector>

#include "bridge/errors.h"
#include "bridge/from_r.h"
#include "core/blas_threads.h"
#include "core/runner.h"
#include "exports.h"
#include "solvers/lasso.h"

Rcpp::NumericMatrix cpp_solve_lasso_path(SEXP gram,
                                         const Rcpp::NumericVector& linear,
                                         const Rcpp::NumericVector& penalties) {
  using namespace ccalab;
  constexpr double kTolerance = 1e-11;
  const Context context(1);
  Lasso lasso;
  Rcpp::NumericMatrix path(Rf_ncols(gram), static_cast<int>(penalties.size()));
  for (int j = 0; j < path.ncol(); ++j) {
    lasso.solve(
        {bridge::as_block(gram), linear.begin(), penalties[j], kTolerance},
        context);
    const SparseVector& coefficients = lasso.coefficients();
    for (Index k = 0; k < coefficients.size(); ++k) {
      path(coefficients.indices[k], j) = coefficients.values[k];
    }
  }
  return path;
}

int cpp_limit_instruction_set(int limit) {
  return static_cast<int>(ccalab::limit_instruction_set(
      static_cast<ccalab::InstructionSet>(limit)));
}

Rcpp::List cpp_get_openmp_thread_counts(int task_count, int thread_count) {
  using namespace ccalab;
  Context context(thread_count);
  std::vector<int> counts(task_count);
  const auto record_count = [&](Index i) {
    counts[i] = get_openmp_thread_count();
  };
  bridge::run_interruptibly(
      [&] { run_tasks(counts.size(), record_count, context); }, context);
  return Rcpp::List::create(Rcpp::Named("outside") = get_openmp_thread_count(),
                            Rcpp::Named("inside") = counts);
}
