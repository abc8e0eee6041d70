#pragma once

// Caches that R holds between calls, as external pointers.

#include "core/armadillo.h"
#include "core/heap.h"

namespace ccalab::bridge {

// Returns a pointer to an empty cache. It has no finaliser, because R's garbage
// collector does not know its size.
template <typename Cache>
SEXP make_cache() {
  return Rcpp::XPtr<Cache>(new Cache, /*set_delete_finalizer=*/false);
}

// Returns null if `cache` is NULL, or was serialised, as for a worker.
template <typename Cache>
Cache* as_cache(SEXP cache) {
  return Rf_isNull(cache) ? nullptr : Rcpp::XPtr<Cache>(cache).get();
}

template <typename Cache>
void free_cache(SEXP cache) {
  Rcpp::XPtr<Cache>(cache).release();
  trim_heap();
}

}  // namespace ccalab::bridge
