#pragma once

// Operations on matrices of any size, blocked for the cache.

#include <cstdint>

#include "core/context.h"
#include "linalg/block.h"

namespace ccalab {

// Which entries of a product are required.
enum class ProductShape : std::uint8_t {
  kGeneral,
  kSymmetric,  // only the lower triangle
};

// Computes c += factor * a * b, for at least the entries that `shape` requires.
void gemm(double factor, Operand a, Operand b, Block c,
          ProductShape shape = ProductShape::kGeneral);

// As factorise_cholesky() in kernels.h, for an `a` that exceeds the cache.
// `context` can cancel it, and supplies threads if `a` is large.
bool factorise_cholesky_blocked(Block a, const Context& context);

// Overwrites the symmetric `a`, given by its lower triangle, with its inverse.
// Returns false, leaving `a` unspecified, unless it is positive definite.
// `context` can cancel it, and supplies threads if `a` is large.
bool invert_positive_definite(Block a, const Context& context);

}  // namespace ccalab
