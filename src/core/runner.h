#pragma once

#include <functional>

#include "core/context.h"

namespace ccalab {

// Runs task(0), ..., task(task_count - 1) on the threads of `context`. Tasks
// start in that order, and must write to disjoint memory. If one throws, no
// more start and the exception is rethrown here. A nested call runs serially,
// unless the outer one does.
void run_tasks(Index task_count, const std::function<void(Index)>& task,
               const Context& context);

// Calls run_tasks() if `is_parallel`, and otherwise runs the tasks in a plain
// loop, for those too small to repay its overhead.
template <typename Task>
void run_tasks_if(bool is_parallel, Index task_count, const Task& task,
                  const Context& context) {
  if (is_parallel) return run_tasks(task_count, task, context);
  for (Index i = 0; i < task_count; ++i) task(i);
}

// Throws JobCancelled if the calling thread's job has been cancelled. It serves
// long loops in functions that take no Context.
void throw_if_job_cancelled();

// Runs `job` on a background thread, with the BLAS limited to one thread, and
// calls `poll` on the calling thread every 50 ms. If `poll` throws, `context`
// is cancelled and the job is joined before the exception propagates.
void supervise_job(const std::function<void()>& job,
                   const std::function<void()>& poll, Context& context);

}  // namespace ccalab
