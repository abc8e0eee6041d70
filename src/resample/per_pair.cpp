#include "resample/per_pair.h"

#include <memory>
#include <utility>

#include "core/runner.h"

namespace ccalab {
namespace {

// A split's training set, with the method's step on it once that is needed.
struct SplitWorkspace {
  TrainingSet set;
  NextPairSolver solve_next_pair;
};

// The state of the search on one split.
struct SplitState {
  std::unique_ptr<SplitWorkspace> workspace;
  Estimate chosen;
  // For each candidate of the current pair.
  std::vector<Estimate> proposals;
  arma::vec scores;
};

// Whether all training sets of `plan` are small enough to keep between pairs.
// If not, they are preprocessed again for each pair.
bool should_cache_training_sets(const Dataset& data, const Plan& plan) {
  constexpr Index kMaxCachedValueCount = Index{1} << 23U;
  Index value_count = 0;
  for (const ConstBlock& view : data.views) {
    value_count += plan.splits.size() * view.row_count * view.column_count;
  }
  return value_count <= kMaxCachedValueCount;
}

class PerPairSearch {
 public:
  PerPairSearch(const Dataset& data, const Plan& plan, const Grid& grid,
                const PerPairCallbacks& callbacks, const Context& context)
      : design_(data.design),
        plan_(plan),
        grid_(grid),
        callbacks_(callbacks),
        context_(context),
        caches_training_sets_(should_cache_training_sets(data, plan)),
        splits_(plan.splits.size()) {}

  // Returns the index of the best candidate for `pair_index`, and appends its
  // pair on every split.
  Index choose_candidate(Index pair_index) {
    Indices candidate_indices;
    for (Index i = 0; i < grid_.pair_indices.size(); ++i) {
      if (grid_.pair_indices[i] == pair_index) candidate_indices.push_back(i);
    }
    const double cost =
        grid_.estimate_cost() / static_cast<double>(plan_.pair_count);
    const auto run_split = [&](Index split_index) {
      context_.progress().start(cost);
      score_candidates(split_index, pair_index, candidate_indices);
      context_.progress().finish(cost);
      if (!caches_training_sets_) splits_[split_index].workspace.reset();
    };
    run_tasks(splits_.size(), run_split, context_);

    constexpr double kTieTolerance = 1e-9;
    arma::vec scores(candidate_indices.size(), arma::fill::zeros);
    for (const SplitState& split : splits_) scores += split.scores;
    Index best_index = candidate_indices.size() - 1;
    while (scores[best_index] < scores.max() - kTieTolerance) --best_index;
    for (SplitState& split : splits_) {
      split.chosen.append(split.proposals[best_index]);
      split.proposals.clear();
    }
    return candidate_indices[best_index];
  }

 private:
  void score_candidates(Index split_index, Index pair_index,
                        const Indices& candidate_indices) {
    SplitState& split = splits_[split_index];
    if (!split.workspace) {
      split.workspace = std::make_unique<SplitWorkspace>(
          SplitWorkspace{callbacks_.preprocess_split(split_index), {}});
    }
    split.proposals = solve_candidates(split, pair_index, candidate_indices);
    split.scores.set_size(candidate_indices.size());
    for (Index i = 0; i < candidate_indices.size(); ++i) {
      const CandidateScore score = callbacks_.score_candidate(
          {candidate_indices[i], split_index, split.workspace->set,
           split.chosen, split.proposals[i]});
      split.scores[i] = score.value;
      if (!score.has_pair) split.proposals[i].weights.clear();
    }
  }

  std::vector<Estimate> solve_candidates(
      SplitState& split, Index pair_index,
      const Indices& candidate_indices) const {
    SplitWorkspace& workspace = *split.workspace;
    const Problem problem =
        make_problem(workspace.set, design_, plan_, context_);
    if (split.chosen.pair_count() < pair_index ||
        pair_index >= problem.pair_count) {
      return std::vector<Estimate>(candidate_indices.size());
    }
    Penalties penalties;
    for (const Index i : candidate_indices) {
      penalties.push_back(grid_.penalties[i]);
    }
    return catch_failure(penalties.size(), [&] {
      if (!workspace.solve_next_pair) {
        workspace.solve_next_pair =
            grid_.sequential_method().make_next_pair_solver(problem);
      }
      return workspace.solve_next_pair(split.chosen, penalties);
    });
  }

  const Design& design_;
  const Plan& plan_;
  const Grid& grid_;
  const PerPairCallbacks& callbacks_;
  const Context& context_;
  bool caches_training_sets_;
  std::vector<SplitState> splits_;
};

}  // namespace

Indices run_per_pair_search(const Dataset& data, const Plan& plan,
                            const Grid& grid, const PerPairCallbacks& callbacks,
                            const Context& context) {
  PerPairSearch search(data, plan, grid, callbacks, context);
  Indices chosen_indices;
  for (Index pair_index = 0; pair_index < plan.pair_count; ++pair_index) {
    chosen_indices.push_back(search.choose_candidate(pair_index));
  }
  return chosen_indices;
}

}  // namespace ccalab
