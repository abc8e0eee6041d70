#pragma once

#include <limits>
#include <map>
#include <vector>

#include "linalg/covariance.h"

namespace ccalab {

// Disjoint sets of variables, each in increasing order.
using Partition = std::vector<Indices>;

constexpr double kUnlimitedSweepCost = std::numeric_limits<double>::infinity();

// Returns the approximate operation count of a sweep of the graphical lasso, if
// the graph |S| > penalty has `edge_count` edges and its largest component has
// `block_size` variables. Each edge updates two columns, and each entry has a
// fixed cost.
constexpr double estimate_sweep_cost(double block_size, double edge_count) {
  constexpr double kCostPerEntry = 64;
  return block_size * (2 * edge_count + kCostPerEntry * block_size);
}

// Returns, for each of `penalties`, the connected components of the graph
// |`s`| > penalty, which the graphical lasso leaves independent of each other
// (Witten, Friedman and Simon 2011). An entry within rounding error of a
// penalty may count as an edge, which changes no solution. A penalty is left
// out if its estimate_sweep_cost() exceeds `max_sweep_cost`. It reads one
// triangle of `s`, once, on the threads of `context` if that is large.
std::map<double, Partition> find_independent_blocks(
    const Covariance& s, const std::vector<double>& penalties,
    double max_sweep_cost, const Context& context);

}  // namespace ccalab
