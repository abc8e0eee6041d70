#pragma once

namespace ccalab {

// Sets a library's thread count to 1, and restores it on destruction. It does
// nothing if the library is not loaded.
class ScopedThreadLimit {
 public:
  // Limits a threaded BLAS, for the whole process. Otherwise it would start
  // threads inside each worker, and its sums would vary with their number.
  static ScopedThreadLimit limit_blas();

  // Limits OpenMP, for the calling thread. An OpenMP build of a BLAS reads its
  // thread count from each caller, so limit_blas() does not affect workers.
  static ScopedThreadLimit limit_openmp();

  ScopedThreadLimit() = default;  // limits nothing
  ScopedThreadLimit(const ScopedThreadLimit&) = delete;
  ScopedThreadLimit& operator=(const ScopedThreadLimit&) = delete;
  ~ScopedThreadLimit();

 private:
  ScopedThreadLimit(const char* getter_name, const char* setter_name);

  void (*set_thread_count_)(int thread_count) = nullptr;
  int previous_thread_count_ = 1;
};

// Returns the calling thread's OpenMP thread count, or 1 if no OpenMP runtime
// is loaded.
int get_openmp_thread_count();

}  // namespace ccalab
