#pragma once

// RcppParallel 5.1.6 uses std::iterator, which C++17 deprecates. Including it
// from a system header suppresses the warning.
#pragma GCC system_header

#include <RcppParallel.h>
