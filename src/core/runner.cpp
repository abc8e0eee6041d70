#include "core/runner.h"

#include <algorithm>
#include <chrono>
#include <exception>
#include <future>
#include <mutex>
#include <utility>

#include "core/blas_threads.h"
#include "core/rcpp_parallel.h"

namespace ccalab {
namespace {

thread_local const Context* current_context = nullptr;

// Binds the calling thread to a job's context, and keeps its BLAS calls serial.
class ScopedJobContext {
 public:
  explicit ScopedJobContext(const Context& context)
      : previous_context_(std::exchange(current_context, &context)),
        openmp_limit_(previous_context_ == nullptr
                          ? ScopedThreadLimit::limit_openmp()
                          : ScopedThreadLimit()) {}
  ScopedJobContext(const ScopedJobContext&) = delete;
  ScopedJobContext& operator=(const ScopedJobContext&) = delete;
  ~ScopedJobContext() { current_context = previous_context_; }

 private:
  const Context* previous_context_;
  ScopedThreadLimit openmp_limit_;
};

// Each call is one worker, which takes tasks from a shared counter. That limits
// the thread count and preserves exceptions on every RcppParallel back end.
class TaskQueue : public RcppParallel::Worker {
 public:
  TaskQueue(Index task_count, const std::function<void(Index)>& task,
            const Context& context)
      : task_count_(task_count), task_(task), context_(context) {}

  void operator()(std::size_t /*begin*/, std::size_t /*end*/) override {
    const ScopedJobContext job_context(context_);
    try {
      for (Index i = next_index_++; i < task_count_; i = next_index_++) {
        context_.throw_if_cancelled();
        task_(i);
      }
    } catch (...) {
      std::call_once(exception_flag_,
                     [this] { exception_ = std::current_exception(); });
      next_index_ = task_count_;
    }
  }

  void throw_if_failed() const {
    if (exception_) std::rethrow_exception(exception_);
  }

 private:
  Index task_count_;
  const std::function<void(Index)>& task_;
  const Context& context_;
  std::atomic<Index> next_index_{0};
  std::once_flag exception_flag_;
  std::exception_ptr exception_;
};

// RcppParallel up to 5.1.10 bundles TBB 2019. GCC 10 and later optimise away
// the zeroing of its schedulers, so it crashes once a calling thread has
// exited, as the thread of every job does. The TinyThread back end replaces it
// there.
void run_workers(TaskQueue& queue, Index worker_count) {
#if defined(TBB_VERSION_MAJOR) && TBB_VERSION_MAJOR < 2021
  RcppParallel::ttParallelFor(0, worker_count, queue, 1);
#else
  RcppParallel::parallelFor(0, worker_count, queue, 1,
                            static_cast<int>(worker_count));
#endif
}

}  // namespace

void run_tasks(Index task_count, const std::function<void(Index)>& task,
               const Context& context) {
  TaskQueue queue(task_count, task, context);
  const Index worker_count = std::min(context.thread_count(), task_count);
  if (worker_count > 1 && context.try_acquire_threads()) {
    run_workers(queue, worker_count);
    context.release_threads();
  } else {
    queue(0, 1);  // no thread pool, which a forked child could not use
  }
  queue.throw_if_failed();
}

void throw_if_job_cancelled() {
  if (current_context != nullptr) current_context->throw_if_cancelled();
}

void supervise_job(const std::function<void()>& job,
                   const std::function<void()>& poll, Context& context) {
  constexpr std::chrono::milliseconds kPollInterval{50};
  const auto blas_limit = ScopedThreadLimit::limit_blas();
  std::future<void> result = std::async(std::launch::async, [&] {
    const ScopedJobContext job_context(context);
    job();
  });
  try {
    while (result.wait_for(kPollInterval) != std::future_status::ready) poll();
  } catch (...) {
    context.cancel();
    result.wait();
    throw;
  }
  result.get();
}

}  // namespace ccalab
