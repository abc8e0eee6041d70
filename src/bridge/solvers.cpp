// The calls that run a solver on its own.

#include <cmath>

#include "bridge/errors.h"
#include "bridge/from_r.h"
#include "bridge/to_r.h"
#include "exports.h"
#include "linalg/decompose.h"
#include "solvers/graphical_lasso.h"

// `multiply` calls R, so this stays on R's thread.
Rcpp::NumericMatrix cpp_compute_eigenvectors(const Rcpp::Function& multiply,
                                             int size, int count) {
  using namespace ccalab;
  const LinearOperator matrix = [&](const arma::vec& v) {
    return Rcpp::as<arma::vec>(multiply(bridge::as_r_vector(v)));
  };
  return bridge::as_r_matrix(
      compute_leading_eigenpairs(matrix, size, count, Context(1)).vectors);
}

SEXP cpp_solve_graphical_lasso(SEXP s, double penalty,
                               double eigenvalue_tolerance,
                               const Rcpp::List& control) {
  using namespace ccalab;
  const ConstBlock covariance = bridge::as_block(s);
  const StoppingRule stopping_rule = bridge::as_stopping_rule(control);
  Context context(bridge::get_thread_count(control));
  bool is_valid = false;
  GraphicalSolution solution;
  bridge::run_interruptibly(
      [&] {
        is_valid = is_semidefinite(covariance, eigenvalue_tolerance, context);
        if (!is_valid) return;
        const Covariance matrix(covariance);
        solution = GraphicalPath(matrix, {penalty}, {0, matrix.size()},
                                 stopping_rule, context)
                       .solve(penalty);
      },
      context, bridge::make_progress_callback(control));
  if (!is_valid) return R_NilValue;

  Rcpp::NumericMatrix precision(Rf_nrows(s), Rf_ncols(s));
  for (const auto& [i, j, value] : solution.precision) {
    precision(i, j) = precision(j, i) = value;
  }
  const SolverReport& report = solution.report;
  return Rcpp::List::create(
      Rcpp::Named("precision") = precision,
      Rcpp::Named("covariance") =
          bridge::as_r_matrix(solution.covariance.block()),
      Rcpp::Named("status") = bridge::get_status_name(report.status),
      Rcpp::Named("residual") = report.residual,
      Rcpp::Named("iterations") = static_cast<int>(report.iteration_count));
}

int cpp_get_large_graph_size() { return ccalab::Covariance::kLargeSize; }

Rcpp::IntegerVector cpp_find_asymmetry(const Rcpp::NumericMatrix& s,
                                       double tolerance) {
  for (int j = 0; j < s.ncol(); ++j) {
    for (int i = 0; i < j; ++i) {
      const double difference = std::abs(s(i, j) - s(j, i));
      if (difference > 0 &&
          difference > tolerance * std::sqrt(s(i, i) * s(j, j))) {
        return {i + 1, j + 1};
      }
    }
  }
  return {};
}
