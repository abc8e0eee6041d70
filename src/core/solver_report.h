#pragma once

#include <algorithm>
#include <cstdint>

#include "core/index.h"

namespace ccalab {

// In increasing order of severity.
enum class Status : std::uint8_t {
  kConverged,
  kUnconverged,
  kDegenerate,  // without a penalty, correlations of 1 are guaranteed
  kSkipped,     // the search did not attempt the fit
  kFailed,      // for lack of numerical precision
  kOutOfMemory,
};

// How a solver terminated.
struct SolverReport {
  Status status = Status::kConverged;
  double residual = 0;  // the maximum violation of the optimality conditions
  Index iteration_count = 0;

  // Whether the solver failed or did not reach its tolerance.
  bool is_unconverged() const {
    return status == Status::kUnconverged || status >= Status::kFailed;
  }

  // Takes the maximum of each field and `other`'s, for a result that is made of
  // several solves.
  void merge(const SolverReport& other) {
    status = std::max(status, other.status);
    residual = std::max(residual, other.residual);
    iteration_count = std::max(iteration_count, other.iteration_count);
  }
};

}  // namespace ccalab
