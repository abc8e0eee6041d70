#include "resample/walk.h"

#include <algorithm>
#include <atomic>
#include <memory>
#include <stdexcept>
#include <utility>

#include "core/runner.h"
#include "scoring/correlation_scorer.h"
#include "scoring/stall_detector.h"

namespace ccalab {
namespace {

// A split's training set, with the method's path on it once that is needed.
struct PathWorkspace {
  std::shared_ptr<const TrainingSet> set;
  PathSolver solve_penalty;
};

// Step 0 is the grid's last candidate.
class WalkRunner {
 public:
  WalkRunner(const Plan& plan, const Grid& grid, Walk walk,
             const Design& design, const std::vector<WalkSplit>& splits,
             const Context& context)
      : plan_(plan),
        grid_(grid),
        walk_(walk),
        design_(design),
        splits_(splits),
        context_(context),
        step_count_(grid.penalties.size()),
        workspaces_(splits.size()),
        scores_(splits.size(), step_count_),
        lacks_pairs_(splits.size(), step_count_),
        affordable_step_count_(step_count_),
        planned_cost_(grid.estimate_cost() *
                      static_cast<double>(splits.size())) {}

  WalkResult run() {
    StallDetector detector(walk_.max_stalled_steps);
    for (Index step = 0; step < step_count_; ++step) {
      if (step == solved_step_count_) solve_next_steps();
      if (step == affordable_step_count_) {
        return finish(step, WalkEnd::kOverBudget);
      }
      const arma::vec scores = scores_.col(step);
      detector.add_step(scores(arma::find_finite(scores)),
                        !arma::any(lacks_pairs_.col(step)));
      if (detector.has_stalled() && step + 1 < step_count_) {
        return finish(step + 1, WalkEnd::kStalled);
      }
    }
    return finish(step_count_, WalkEnd::kComplete);
  }

 private:
  // Without the memory to keep all training sets between steps, each is
  // preprocessed once and solves every step, of which some are then discarded.
  void solve_next_steps() {
    const bool keeps_sets = walk_.keeps_training_sets;
    const Index first_step = solved_step_count_;
    solved_step_count_ = keeps_sets ? first_step + 1 : step_count_;
    plan_progress(
        std::max(grid_.estimate_step_count(), solved_step_count_ + 1));
    const auto run_split = [&](Index split_index) {
      for (Index step = first_step; step < solved_step_count_; ++step) {
        const double cost = grid_.estimate_step_cost(step, step + 1);
        context_.progress().start(cost);
        if (step < affordable_step_count_) solve_step(split_index, step);
        context_.progress().finish(cost);
      }
      if (!keeps_sets) workspaces_[split_index] = {};
    };
    run_tasks(splits_.size(), run_split, context_);
  }

  void solve_step(Index split_index, Index step) {
    const WalkSplit& split = splits_[split_index];
    PathWorkspace& workspace = workspaces_[split_index];
    if (!workspace.set) workspace.set = split.get_training_set();
    const Problem problem =
        make_problem(*workspace.set, design_, plan_, context_);
    const Index candidate_index = step_count_ - 1 - step;
    const auto solve = [&] {
      return solve_on_path(problem, grid_.penalties[candidate_index],
                           workspace.solve_penalty);
    };
    Estimate estimate = std::move(
        reuse_or_solve(split.stored_estimates, candidate_index, 1, solve)
            .front());
    if (estimate.report.status == Status::kSkipped) {
      return limit_affordable_steps(step);
    }
    if (estimate.is_at_budget) limit_affordable_steps(step + 1);
    const bool is_fold = workspace.set->held_out_row_count() > 0;
    lacks_pairs_(split_index, step) =
        is_fold && estimate.pair_count() < problem.pair_count ? 1 : 0;
    scores_(split_index, step) = split.score_candidate(
        candidate_index, *workspace.set, std::move(estimate));
  }

  // Returns one estimate. It creates `solve_penalty` if that is empty.
  std::vector<Estimate> solve_on_path(const Problem& problem,
                                      const Penalty& penalty,
                                      PathSolver& solve_penalty) const {
    if (problem.pair_count == 0) return std::vector<Estimate>(1);
    return solve_each(Penalties{penalty}, [&](const Penalty& item) {
      if (!solve_penalty) {
        solve_penalty =
            grid_.method->make_path_solver(problem, grid_.penalties);
      }
      return solve_penalty(item);
    });
  }

  void limit_affordable_steps(Index step_count) {
    Index current = affordable_step_count_;
    while (step_count < current &&
           !affordable_step_count_.compare_exchange_weak(current, step_count)) {
    }
  }

  // Revises the planned cost to that of the first `step_count` steps.
  void plan_progress(Index step_count) {
    const double cost = grid_.estimate_step_cost(0, step_count) *
                        static_cast<double>(splits_.size());
    context_.progress().plan(cost - std::exchange(planned_cost_, cost));
  }

  WalkResult finish(Index reached_step_count, WalkEnd end) {
    plan_progress(solved_step_count_);
    return {step_count_ - reached_step_count, end};
  }

  const Plan& plan_;
  const Grid& grid_;
  Walk walk_;
  const Design& design_;
  const std::vector<WalkSplit>& splits_;
  const Context& context_;
  Index step_count_;
  std::vector<PathWorkspace> workspaces_;
  arma::mat scores_;        // splits by steps
  arma::umat lacks_pairs_;  // likewise
  Index solved_step_count_ = 0;
  std::atomic<Index> affordable_step_count_;
  double planned_cost_;
};

}  // namespace

double get_walk_score(const arma::mat& scores) {
  return scores.is_empty()
             ? arma::datum::nan
             : scores(scores.n_rows - 1, CorrelationScorer::kCapturedColumn);
}

WalkResult run_walk(const Plan& plan, const Grid& grid, const Design& design,
                    const std::vector<WalkSplit>& splits,
                    const Context& context) {
  if (!grid.walk) throw std::logic_error("expected a grid with a walk");
  return WalkRunner(plan, grid, *grid.walk, design, splits, context).run();
}

}  // namespace ccalab
