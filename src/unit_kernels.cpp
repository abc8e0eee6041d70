// The sources of linalg/ that do not use Armadillo, whose declarations of
// LAPACK conflict with R's. See Makevars.

// NOLINTBEGIN(bugprone-suspicious-include)
#include "linalg/anderson.cpp"
#include "linalg/block.cpp"
#include "linalg/cholesky.cpp"
#include "linalg/dense.cpp"
#include "linalg/direct_inverse.cpp"
#include "linalg/kernels.cpp"
#include "linalg/lapack.cpp"
#include "linalg/minimum_degree.cpp"
// NOLINTEND(bugprone-suspicious-include)
