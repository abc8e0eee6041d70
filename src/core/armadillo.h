#pragma once

// The only header that includes Armadillo, so that every file sees the same
// configuration: R's BLAS and LAPACK, and no console output.
#include <RcppArmadillo/Light>
