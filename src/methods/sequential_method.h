#pragma once

#include <functional>
#include <vector>

#include "methods/method.h"

namespace ccalab {

// Returns, for each of `penalties`, an estimate of the one pair that follows
// the pairs of `earlier`, or an estimate without pairs.
using NextPairSolver = std::function<std::vector<Estimate>(
    const Estimate& earlier, const Penalties& penalties)>;

// A method that finds pairs one by one. It exposes that step, so that a search
// can choose a penalty for each pair.
class SequentialMethod : public Method {
 public:
  // Returns the step for `problem`. It must not outlive this method or what
  // `problem` refers to.
  virtual NextPairSolver make_next_pair_solver(
      const Problem& problem) const = 0;

  // Uses each of `penalties` for all pairs.
  std::vector<Estimate> solve(const Problem& problem,
                              const Penalties& penalties) const final;

  PathSolver make_path_solver(const Problem& problem,
                              const Penalties& penalties) const final;

  // Returns one estimate of `problem`, with pair k at `pair_penalties[k]`.
  Estimate solve_per_pair(const Problem& problem,
                          const Penalties& pair_penalties) const;
};

}  // namespace ccalab
