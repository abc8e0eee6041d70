#pragma once

#include <memory>
#include <vector>

#include "resample/cell.h"
#include "resample/walk.h"

namespace ccalab {

// What a search found for one grid.
struct GridResult {
  // By candidate, then split, without the candidates that `walk` skipped.
  std::vector<std::vector<Cell>> cells;
  WalkResult walk;

  // In a per-pair search, the index of each pair's chosen candidate. A cell
  // then holds the weights of its own pair alone, which follows the chosen
  // earlier pairs, and the report and scores of them all.
  Indices chosen_indices;

  // What each view learnt from the first split's training rows. It is empty if
  // that split is skipped.
  PerView<std::shared_ptr<const Preprocessing>> preprocessing;
};

// The work that a search can save. None of it changes a result.
struct SearchScope {
  // Whether the cells of the first split are left with the status kSkipped. The
  // plan may then have neither per-pair searches nor repeats.
  bool skips_first_split;
  // Whether the training sets of walks stay in memory for the other grids.
  bool shares_training_sets;
  // The estimates that it shares with other searches, or null.
  EstimateCache* cache;
};

// Fits the candidates of `plan` on the splits of `data` in `scope`, and returns
// a result for each grid. It runs on the threads of `context`, and records its
// progress there. A single fit is a plan with one candidate and one split.
std::vector<GridResult> run_search(const Dataset& data, const Plan& plan,
                                   const SearchScope& scope,
                                   const Context& context);

}  // namespace ccalab
