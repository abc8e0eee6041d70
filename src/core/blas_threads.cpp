#include "core/blas_threads.h"

#ifndef _WIN32
#include <dlfcn.h>
#endif

#include <array>

namespace ccalab {
namespace {

// The names of the functions that get and set a library's thread count.
struct ThreadControl {
  const char* getter_name;
  const char* setter_name;
};

constexpr std::array<ThreadControl, 3> kBlasControls{{
    {"flexiblas_get_num_threads", "flexiblas_set_num_threads"},
    {"openblas_get_num_threads", "openblas_set_num_threads"},
    {"MKL_Get_Max_Threads", "MKL_Set_Num_Threads"},
}};
constexpr ThreadControl kOpenMpControl{"omp_get_max_threads",
                                       "omp_set_num_threads"};

// Returns null if no loaded library exports `name`.
template <typename Function>
Function* find_symbol([[maybe_unused]] const char* name) {
#ifdef _WIN32
  return nullptr;  // R for Windows ships a serial BLAS
#else
  return reinterpret_cast<Function*>(dlsym(RTLD_DEFAULT, name));
#endif
}

}  // namespace

ScopedThreadLimit ScopedThreadLimit::limit_blas() {
  for (const auto& [getter_name, setter_name] : kBlasControls) {
    if (find_symbol<int()>(getter_name) != nullptr)
      return {getter_name, setter_name};
  }
  return {};
}

ScopedThreadLimit ScopedThreadLimit::limit_openmp() {
  return {kOpenMpControl.getter_name, kOpenMpControl.setter_name};
}

ScopedThreadLimit::ScopedThreadLimit(const char* getter_name,
                                     const char* setter_name) {
  auto* getter = find_symbol<int()>(getter_name);
  auto* setter = find_symbol<void(int)>(setter_name);
  if (getter == nullptr || setter == nullptr) return;
  previous_thread_count_ = getter();
  set_thread_count_ = setter;
  set_thread_count_(1);
}

ScopedThreadLimit::~ScopedThreadLimit() {
  if (set_thread_count_ != nullptr) set_thread_count_(previous_thread_count_);
}

int get_openmp_thread_count() {
  auto* getter = find_symbol<int()>(kOpenMpControl.getter_name);
  return getter == nullptr ? 1 : getter();
}

}  // namespace ccalab
