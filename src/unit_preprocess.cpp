// The translation unit of preprocess/. See Makevars.

// NOLINTBEGIN(bugprone-suspicious-include)
#include "preprocess/factor.cpp"
#include "preprocess/factor_regression.cpp"
#include "preprocess/preprocessor.cpp"
#include "preprocess/ranks.cpp"
#include "preprocess/standardiser.cpp"
#include "preprocess/training_set.cpp"
#include "preprocess/view_stream.cpp"
// NOLINTEND(bugprone-suspicious-include)
