#pragma once

// The LAPACK routines that Armadillo does not wrap. Its declarations of LAPACK
// conflict with R's, so these are compiled apart from it. Input must be finite
// and not empty.

#include "linalg/block.h"

namespace ccalab::lapack {

// Writes the largest `vectors.column_count` eigenvalues of the symmetric `a` to
// `values`, in increasing order, and their eigenvectors to `vectors`.
// Overwrites `a`. Returns false if they do not converge, which exact ties can
// cause.
bool compute_largest_eigenpairs(Block a, double* values, Block vectors);

// Factorises the positive semi-definite `a` in place, and returns its rank r.
// The first r rows of the upper triangle are then R, with R'R = a[order,
// order].
Index factorise_pivoted_cholesky(Block a, Indices& order);

}  // namespace ccalab::lapack
