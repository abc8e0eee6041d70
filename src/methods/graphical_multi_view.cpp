// View j's weights are a combination of the columns of inverse(W_jj) W_jl,
// whose rows are zero except for the variables that the precision matrix links
// to another view. So the eigenproblem needs W on those variables alone. It
// also splits by the connected components of the precision matrix, across which
// W is zero.

#include "methods/graphical_multi_view.h"

#include <algorithm>
#include <utility>

#include "linalg/block_eigen.h"
#include "linalg/dense.h"
#include "linalg/sparse_symmetric.h"

namespace ccalab {
namespace {

// A pair whose variables lie in one component.
struct ComponentPair {
  double eigenvalue = 0;
  PerView<SparseVector> weights;
};

// Returns the variables with a link to another view, in increasing order.
Indices find_linked_variables(const SparseColumns& precision,
                              const PerView<IndexRange>& ranges) {
  Indices linked_indices;
  for (const IndexRange& range : ranges) {
    for (Index j = range.first; range.contains(j); ++j) {
      const Indices& rows = precision[j].indices;
      if (!std::all_of(rows.begin(), rows.end(),
                       [&](Index i) { return range.contains(i); })) {
        linked_indices.push_back(j);
      }
    }
  }
  return linked_indices;
}

// The eigenproblem of one component. With W_jj = L_j L_j', its blocks are
// c_jl inverse(L_j) W_jl inverse(L_l').
class ComponentEigenproblem {
 public:
  // `w` is W on the variables `indices`, which are in increasing order.
  ComponentEigenproblem(AlignedMatrix w, const Indices& indices,
                        const PerView<IndexRange>& ranges,
                        const Problem& problem)
      : problem_(problem), w_(std::move(w)), view_indices_(ranges.size()) {
    Index offset = 0;
    for (Index j = 0; j < ranges.size(); ++j) {
      offsets_.push_back(offset);
      for (; offset < indices.size() && ranges[j].contains(indices[offset]);
           ++offset) {
        view_indices_[j].push_back(indices[offset] - ranges[j].first);
      }
      sizes_.push_back(view_indices_[j].size());
      if (sizes_[j] > 0 &&
          !factorise_cholesky_blocked(get_block(j, j), problem.context)) {
        throw NumericalError("covariance is not positive definite");
      }
    }
  }

  // Appends the leading pairs to `pairs`.
  void append_pairs(std::vector<ComponentPair>& pairs) {
    const PerView<arma::mat> vectors = compute_block_eigenvectors(
        [&](const PerView<arma::vec>& vector) { return multiply(vector); },
        sizes_, problem_.pair_count, problem_.context);
    for (Index k = 0; k < vectors.front().n_cols; ++k) {
      // col() of a matrix without rows would bind a null reference.
      const auto vector = make_per_view(sizes_.size(), [&](Index j) {
        return sizes_[j] > 0 ? arma::vec(vectors[j].col(k)) : arma::vec();
      });
      const PerView<arma::vec> product = multiply(vector);
      const PerView<arma::vec> weights = convert_to_weights(vector);
      ComponentPair& pair = pairs.emplace_back();
      for (Index j = 0; j < sizes_.size(); ++j) {
        pair.eigenvalue += arma::dot(vector[j], product[j]);
        pair.weights.push_back(
            {view_indices_[j], {weights[j].begin(), weights[j].end()}});
      }
    }
  }

 private:
  // W_jl, or L_j if `j` equals `l`.
  Block get_block(Index j, Index l) {
    return w_.block().submatrix(offsets_[j], offsets_[l], sizes_[j], sizes_[l]);
  }

  PerView<arma::vec> convert_to_weights(PerView<arma::vec> vector) {
    for (Index j = 0; j < sizes_.size(); ++j) {
      if (sizes_[j] == 0) continue;
      solve_upper_triangular(get_block(j, j), vector[j].memptr());
    }
    return vector;
  }

  PerView<arma::vec> multiply(const PerView<arma::vec>& vector) {
    const PerView<arma::vec> weights = convert_to_weights(vector);
    return make_per_view(sizes_.size(), [&](Index j) {
      arma::vec sum(sizes_[j], arma::fill::zeros);
      if (sum.is_empty()) return sum;
      arma::vec term(sizes_[j], arma::fill::none);
      for (Index l = 0; l < sizes_.size(); ++l) {
        if (sizes_[l] == 0 || problem_.design.weight(j, l) == 0) continue;
        gemv_transposed(get_block(l, j), weights[l].memptr(), term.memptr());
        sum += problem_.design.weight(j, l) * term;
      }
      solve_lower_triangular(get_block(j, j), sum.memptr());
      return sum;
    });
  }

  const Problem& problem_;
  AlignedMatrix w_;
  PerView<Indices> view_indices_;  // of the variables, within their view
  PerView<Index> offsets_;         // of each view in `w_`
  PerView<Index> sizes_;
};

// Returns the leading pairs of every component, by decreasing eigenvalue.
std::vector<ComponentPair> find_component_pairs(
    const SparseColumns& precision, const PerView<IndexRange>& ranges,
    const Problem& problem) {
  const Indices linked_indices = find_linked_variables(precision, ranges);
  const auto is_linked = [&](Index i) {
    return std::binary_search(linked_indices.begin(), linked_indices.end(), i);
  };
  std::vector<ComponentPair> pairs;
  for (Indices& component : find_components(precision, linked_indices)) {
    const auto end =
        std::partition(component.begin(), component.end(), is_linked);
    std::sort(component.begin(), end);
    const Indices indices(component.begin(), end);
    ComponentEigenproblem(
        invert_component(precision, component, indices.size(), problem.context),
        indices, ranges, problem)
        .append_pairs(pairs);
  }
  std::stable_sort(pairs.begin(), pairs.end(),
                   [](const ComponentPair& a, const ComponentPair& b) {
                     return a.eigenvalue > b.eigenvalue;
                   });
  return pairs;
}

}  // namespace

PerView<arma::mat> compute_multi_view_weights(const UpperTriangle& precision,
                                              const PerView<IndexRange>& ranges,
                                              const Problem& problem) {
  const IndexRange all{0, ranges.back().first + ranges.back().size};
  const std::vector<ComponentPair> pairs = find_component_pairs(
      extract_sparse_block(precision, all, all), ranges, problem);
  const Index pair_count = std::min<Index>(pairs.size(), problem.pair_count);
  return make_per_view(ranges.size(), [&](Index j) {
    arma::mat weights(ranges[j].size, pair_count, arma::fill::zeros);
    for (Index k = 0; k < pair_count; ++k) {
      const auto& [indices, values] = pairs[k].weights[j];
      for (Index i = 0; i < indices.size(); ++i) {
        weights(indices[i], k) = values[i];
      }
    }
    return weights;
  });
}

}  // namespace ccalab
