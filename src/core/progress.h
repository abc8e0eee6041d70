#pragma once

#include <atomic>
#include <mutex>

#include "core/index.h"

namespace ccalab {

// The progress of a job's tasks, which are weighted by their estimated costs.
// Costs have any one unit. Every member is thread-safe.
class Progress {
 public:
  // Fractions of the planned cost. `started` includes `finished`.
  struct Shares {
    double finished;
    double started;
  };

  // Each of these adds `cost` to one total. A task must be planned before it
  // starts. A negative cost cancels planned tasks.
  void plan(double cost) { add_cost(planned_cost_, cost); }
  void start(double cost) {
    const std::scoped_lock lock(mutex_);
    started_cost_ += cost;
    ++started_count_;
  }
  void finish(double cost) { add_cost(finished_cost_, cost); }

  // A long solve calls this with its own progress. That is the job's progress
  // if the job is a single task.
  void set_solver_share(double share) { solver_share_ = share; }

  Shares get_shares() const {
    const std::scoped_lock lock(mutex_);
    const bool is_single_task =
        started_count_ <= 1 && started_cost_ == planned_cost_;
    const double solver_share = solver_share_;
    if (is_single_task && finished_cost_ == 0 && solver_share > 0) {
      return {solver_share, solver_share};
    }
    if (started_cost_ == 0) return {0, 0};
    return {finished_cost_ / planned_cost_, started_cost_ / planned_cost_};
  }

 private:
  void add_cost(double& total, double cost) {
    const std::scoped_lock lock(mutex_);
    total += cost;
  }

  mutable std::mutex mutex_;
  double planned_cost_ = 0;
  double started_cost_ = 0;
  double finished_cost_ = 0;
  Index started_count_ = 0;
  std::atomic<double> solver_share_{0};
};

}  // namespace ccalab
