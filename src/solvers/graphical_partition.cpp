#include "solvers/graphical_partition.h"

#include <algorithm>
#include <atomic>
#include <functional>
#include <limits>
#include <map>
#include <mutex>
#include <numeric>

namespace ccalab {
namespace {

// A union-find structure, in which the root of a set is its smallest index.
class DisjointSets {
 public:
  explicit DisjointSets(Index size) : parents_(size), sizes_(size, 1) {
    std::iota(parents_.begin(), parents_.end(), 0);
  }

  Index max_set_size() const { return max_set_size_; }

  // Returns false if `i` and `j` are already in one set.
  bool merge_sets(Index i, Index j) {
    i = find_root(i);
    j = find_root(j);
    if (i == j) return false;
    parents_[std::max(i, j)] = std::min(i, j);
    sizes_[i] = sizes_[j] = sizes_[i] + sizes_[j];
    max_set_size_ = std::max(max_set_size_, sizes_[i]);
    return true;
  }

  Partition collect_sets() {
    Partition sets(parents_.size());
    for (Index i = 0; i < sets.size(); ++i) sets[find_root(i)].push_back(i);
    sets.erase(
        std::remove_if(sets.begin(), sets.end(), std::mem_fn(&Indices::empty)),
        sets.end());
    return sets;
  }

 private:
  Index find_root(Index i) {
    while (parents_[i] != i) i = parents_[i] = parents_[parents_[i]];
    return i;
  }

  Indices parents_;
  Indices sizes_;  // valid for roots
  Index max_set_size_ = 1;
};

// The components of a weighted graph at several thresholds. Variables that are
// connected at one threshold are connected at every smaller one.
class NestedComponents {
 public:
  NestedComponents(Index size, const std::vector<double>& thresholds,
                   double max_sweep_cost)
      : size_(size), max_sweep_cost_(max_sweep_cost) {
    for (const double threshold : thresholds) {
      levels_.try_emplace(threshold, Level{DisjointSets(size)});
    }
  }

  void add_edge(Index i, Index j, double weight) {
    auto level = levels_.upper_bound(weight);
    if (level != levels_.end()) ++level->second.new_edge_count;
    while (level != levels_.end() && level->second.sets.merge_sets(i, j)) {
      ++level;
    }
  }

  // Costs only grow with more edges and with smaller thresholds, so the levels
  // that remain do not depend on the order of the edges.
  void drop_expensive_levels() {
    double edge_count = 0;
    for (auto level = levels_.begin(); level != levels_.end(); ++level) {
      edge_count += level->second.new_edge_count;
      const auto block_size =
          static_cast<double>(level->second.sets.max_set_size());
      if (estimate_sweep_cost(block_size, edge_count) > max_sweep_cost_) {
        levels_.erase(level, levels_.end());
        return;
      }
    }
  }

  // Returns the weight that an edge must exceed to change any component, or
  // whether a level is dropped.
  double find_min_threshold() const {
    const auto size = static_cast<double>(size_);
    const bool needs_edge_counts =
        estimate_sweep_cost(size, size * size / 2) > max_sweep_cost_;
    double min_threshold = std::numeric_limits<double>::infinity();
    for (const auto& [threshold, level] : levels_) {
      if (needs_edge_counts || level.sets.max_set_size() < size_) {
        min_threshold = threshold;
      }
    }
    return min_threshold;
  }

  std::map<double, Partition> collect_partitions() {
    std::map<double, Partition> partitions;
    for (auto& [threshold, level] : levels_) {
      partitions[threshold] = level.sets.collect_sets();
    }
    return partitions;
  }

 private:
  struct Level {
    DisjointSets sets;
    double new_edge_count = 0;  // of edges that no larger threshold has
  };

  Index size_;
  double max_sweep_cost_;
  std::map<double, Level, std::greater<>> levels_;
};

}  // namespace

std::map<double, Partition> find_independent_blocks(
    const Covariance& s, const std::vector<double>& penalties,
    double max_sweep_cost, const Context& context) {
  NestedComponents components(s.size(), penalties, max_sweep_cost);
  std::atomic<double> min_threshold{components.find_min_threshold()};
  std::mutex mutex;
  const auto add_edges = [&](const UpperTriangle& edges) {
    const std::scoped_lock lock(mutex);
    for (const auto& [i, j, weight] : edges) components.add_edge(i, j, weight);
    components.drop_expensive_levels();
    min_threshold = components.find_min_threshold();
  };
  s.for_each_large_entry(min_threshold, add_edges, context);
  return components.collect_partitions();
}

}  // namespace ccalab
