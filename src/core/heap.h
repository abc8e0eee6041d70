#pragma once

#include <cstdlib>  // defines __GLIBC__

#ifdef __GLIBC__
#include <malloc.h>
#endif

namespace ccalab {

// Returns freed pages to the operating system. glibc otherwise keeps all those
// below the last live allocation of a thread's heap, where R cannot reuse them.
inline void trim_heap() {
#ifdef __GLIBC__
  malloc_trim(0);
#endif
}

}  // namespace ccalab
