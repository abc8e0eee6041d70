#include "linalg/minimum_degree.h"

#include <algorithm>
#include <cstdint>
#include <utility>

namespace ccalab {
namespace {

// The pattern of a Schur complement, diagonal included, as a matrix of bits.
class EliminationGraph {
 public:
  explicit EliminationGraph(const SparseColumns& matrix)
      : word_count_((matrix.size() + kWordBits - 1) / kWordBits),
        words_(word_count_ * matrix.size()) {
    for (Index j = 0; j < matrix.size(); ++j) {
      for (const Index i : matrix[j].indices) toggle_entry(i, j);
    }
  }

  Indices find_neighbours(Index j) const {
    Indices neighbours;
    for (Index k = 0; k < word_count_; ++k) {
      for (std::uint64_t word = words_[j * word_count_ + k]; word != 0;
           word &= word - 1) {
        const Index i =
            k * kWordBits + static_cast<Index>(__builtin_ctzll(word));
        if (i != j) neighbours.push_back(i);
      }
    }
    return neighbours;
  }

  // Removes variable `j`, and connects its `neighbours` to each other.
  void eliminate_variable(Index j, const Indices& neighbours) {
    const Index word_count = word_count_;  // a store cannot alias this copy
    const std::uint64_t* source = &words_[j * word_count];
    for (const Index i : neighbours) {
      std::uint64_t* destination = &words_[i * word_count];
      for (Index k = 0; k < word_count; ++k) destination[k] |= source[k];
      toggle_entry(j, i);
    }
  }

 private:
  static constexpr Index kWordBits = 64;

  void toggle_entry(Index i, Index j) {
    words_[j * word_count_ + i / kWordBits] ^= std::uint64_t{1}
                                               << (i % kWordBits);
  }

  Index word_count_;
  std::vector<std::uint64_t> words_;
};

// Appends the core to `order.indices`, and converts the patterns to positions.
void complete_order(const std::vector<bool>& is_eliminated,
                    EliminationOrder& order) {
  for (Index j = 0; j < is_eliminated.size(); ++j) {
    if (!is_eliminated[j]) order.indices.push_back(j);
  }
  order.positions.resize(order.indices.size());
  for (Index k = 0; k < order.indices.size(); ++k) {
    order.positions[order.indices[k]] = k;
  }
  for (Indices& pattern : order.patterns) {
    for (Index& i : pattern) i = order.positions[i];
    std::sort(pattern.begin(), pattern.end());
  }
}

}  // namespace

// Each pass eliminates the variables within a degree limit, which then rises. A
// degree is computed only if its lower bound is within the limit.
EliminationOrder order_by_minimum_degree(const SparseColumns& matrix,
                                         const Context& context) {
  const Index size = matrix.size();
  EliminationGraph graph(matrix);
  EliminationOrder order;
  std::vector<bool> is_eliminated(size);
  Indices degree_bounds(size);
  for (Index j = 0; j < size; ++j) degree_bounds[j] = matrix[j].size() - 1;

  // Eliminating a variable adds 2 * degree * size flops to the inverse. It
  // removes 3 * core_size^2 dense ones, which are about six times as fast.
  const auto is_profitable = [&](Index degree) {
    const Index core_size = size - order.indices.size();
    return 4 * degree * size < core_size * core_size;
  };
  for (Index limit = 1; is_profitable(limit); limit += 1 + limit / 8) {
    for (Index j = 0; j < size; ++j) {
      if (is_eliminated[j] || degree_bounds[j] > limit) continue;
      context.throw_if_cancelled();
      Indices neighbours = graph.find_neighbours(j);
      degree_bounds[j] = neighbours.size();
      if (neighbours.size() > limit) continue;
      graph.eliminate_variable(j, neighbours);
      for (const Index i : neighbours) {
        degree_bounds[i] = std::max(degree_bounds[i], neighbours.size()) - 1;
      }
      is_eliminated[j] = true;
      order.indices.push_back(j);
      order.patterns.push_back(std::move(neighbours));
    }
  }
  complete_order(is_eliminated, order);
  return order;
}

}  // namespace ccalab
