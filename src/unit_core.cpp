// The translation unit of core/. See Makevars.

// NOLINTBEGIN(bugprone-suspicious-include)
#include "core/blas_threads.cpp"
#include "core/runner.cpp"
// NOLINTEND(bugprone-suspicious-include)
