#pragma once

#include <vector>

namespace ccalab {

// A number by which a search compares candidates.
struct Criterion {
  const char* name;   // as users write it
  bool is_maximised;  // or else lower is better
};

// A family of criteria that are computed together. An implementation's score()
// takes what that family needs, and gives each fold a matrix with a column per
// criterion, whose row k - 1 scores the first k pairs.
class Scorer {
 public:
  Scorer() = default;
  Scorer(const Scorer&) = delete;
  Scorer& operator=(const Scorer&) = delete;
  virtual ~Scorer() = default;

  // Returns the criteria in the order of the scores' columns.
  virtual std::vector<Criterion> get_criteria() const = 0;
};

}  // namespace ccalab
