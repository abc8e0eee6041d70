#pragma once

#include <atomic>

#include "core/index.h"
#include "core/progress.h"

namespace ccalab {

// Unwinds a worker after an interrupt. It does not derive from std::exception,
// so it is never reported as a failure.
struct JobCancelled {};

// The state that the threads of one job share.
class Context {
 public:
  // The job uses at most `thread_count` threads.
  explicit Context(Index thread_count) : thread_count_(thread_count) {}

  Index thread_count() const { return thread_count_; }

  // Reserves the threads for one parallel loop, until release_threads().
  // Returns false if another loop holds them.
  bool try_acquire_threads() const {
    return !are_threads_acquired_.exchange(true);
  }
  void release_threads() const { are_threads_acquired_ = false; }

  // After cancel(), throw_if_cancelled() throws JobCancelled on every thread.
  void cancel() { is_cancelled_ = true; }
  void throw_if_cancelled() const {
    if (is_cancelled_) throw JobCancelled{};
  }

  Progress& progress() const { return progress_; }

 private:
  Index thread_count_;
  mutable std::atomic<bool> are_threads_acquired_{false};
  std::atomic<bool> is_cancelled_{false};
  mutable Progress progress_;
};

// The termination criteria of an iterative solver.
struct StoppingRule {
  double tolerance;  // on the optimality residual, relative to the penalty
  Index max_iterations;
};

}  // namespace ccalab
