#include "preprocess/factor_regression.h"

#include <algorithm>
#include <cmath>

#include "linalg/kernels.h"

namespace ccalab {
namespace {

// A level is aliased if its pivot is below this multiple of the row count, with
// which rounding error grows. A level that only one chain of k others connects
// to the rest still has a pivot of about 1 / (2 k).
constexpr double kMinPivotPerRow = 1e-11;

// `codes` count from 1, and NaN is a missing value.
Indices convert_to_levels(const double* codes, Index size, Index level_count) {
  Indices levels(size);
  std::transform(codes, codes + size, levels.begin(), [&](double code) {
    return std::isnan(code) ? level_count : static_cast<Index>(code) - 1;
  });
  return levels;
}

Factor make_group_factor(const Indices& groups, const Indices& row_indices) {
  return {groups,
          *std::max_element(groups.begin(), groups.end()) + 1,
          {row_indices, {}},
          Correlation::kPearson};
}

}  // namespace

FactorRegression::FactorRegression(const Adjustment& adjustment,
                                   const Split& split, Correlation correlation,
                                   const Context& context) {
  if (!adjustment.groups.empty()) {
    training_groups_ = make_group_factor(adjustment.groups, split.training);
    held_out_groups_ = make_group_factor(adjustment.groups, split.held_out);
    group_means_.resize(training_groups_->effect_count());
  }
  const ConstBlock covariates = adjustment.covariates;
  for (Index j = 0; j < covariates.column_count; ++j) {
    const Index level_count = adjustment.level_counts[j];
    if (level_count == 0) continue;
    const Indices levels = convert_to_levels(covariates.column(j),
                                             covariates.row_count, level_count);
    terms_.push_back({{levels, level_count, split, correlation}, step_.size()});
    step_.resize(step_.size() + terms_.back().factor.effect_count());
  }
  std::stable_sort(terms_.begin(), terms_.end(),
                   [](const Term& a, const Term& b) {
                     return a.factor.present_levels().size() <
                            b.factor.present_levels().size();
                   });
  if (!terms_.empty()) factorise(split.training.size(), context);
}

Index FactorRegression::rank() const {
  if (!training_groups_ && terms_.empty()) return 1;
  return get_absorbed_factor().present_levels().size() + solved_indices_.size();
}

void FactorRegression::centre_groups(double* training) {
  if (training_groups_) {
    training_groups_->subtract_means(training, group_means_.data());
  }
}

void FactorRegression::fit(double* training, double* effects) {
  // Centring the coarser factors first changes no residual. It leaves them
  // their own effects, so that a held-out row of an absent plate is still
  // adjusted for its site.
  for (Index i = 0; !training_groups_ && i + 1 < terms_.size(); ++i) {
    subtract_means(terms_[i], training, effects);
  }
  absorb(training, effects);
  if (solved_indices_.empty()) return;

  compute_crossed_sums(training);
  solve_lower_triangular(get_cholesky_factor(), solution_.data());
  solve_upper_triangular(get_cholesky_factor(), solution_.data());
  std::fill(step_.begin(), step_.end(), 0.0);
  for (Index k = 0; k < solution_.size(); ++k) {
    step_[solved_indices_[k]] = solution_[k];
  }
  for (const Index term_index : crossed_term_indices_) {
    subtract_step(terms_[term_index], training);
    add_step(terms_[term_index], effects);
  }
  absorb(training, effects);
}

void FactorRegression::apply(const double* effects, double* held_out) {
  for (const Term& term : terms_) {
    term.factor.subtract_from_held_out(effects + term.offset, held_out);
  }
  if (held_out_groups_) {
    held_out_groups_->subtract_means(held_out, group_means_.data());
  }
}

const Factor& FactorRegression::get_absorbed_factor() const {
  return training_groups_ ? *training_groups_ : terms_.back().factor;
}

ConstBlock FactorRegression::get_cholesky_factor() const {
  const Index size = solved_indices_.size();
  return cholesky_.block().submatrix(0, 0, size, size);
}

// Borders the Cholesky factor by one level at a time, skipping aliased ones.
void FactorRegression::factorise(Index training_count, const Context& context) {
  const Factor& absorbed = get_absorbed_factor();
  Index level_count = 0;
  for (Index i = 0; i < terms_.size(); ++i) {
    const Factor& factor = terms_[i].factor;
    if (&factor == &absorbed || factor.is_spanned_by(absorbed)) continue;
    crossed_term_indices_.push_back(i);
    level_count += factor.present_levels().size();
  }
  cholesky_ = AlignedMatrix::make_uninitialised(level_count, level_count);

  std::vector<double> indicator;
  std::vector<double> means(absorbed.effect_count());
  for (const Index term_index : crossed_term_indices_) {
    const Term& term = terms_[term_index];
    for (const Index level : term.factor.present_levels()) {
      context.throw_if_cancelled();
      std::fill(step_.begin(), step_.end(), 0.0);
      step_[term.offset + level] = -1;
      indicator.assign(training_count, 0.0);
      subtract_step(term, indicator.data());
      absorbed.subtract_means(indicator.data(), means.data());
      compute_crossed_sums(indicator.data());
      append_unless_aliased(
          term.offset + level,
          kMinPivotPerRow * static_cast<double>(training_count));
    }
  }
}

// `step_` and `solution_` must hold column `effect_index` of D'M D.
void FactorRegression::append_unless_aliased(Index effect_index,
                                             double min_pivot) {
  const Index size = solved_indices_.size();
  solve_lower_triangular(get_cholesky_factor(), solution_.data());
  const double pivot =
      step_[effect_index] - dot(solution_.data(), solution_.data(), size);
  if (pivot < min_pivot) return;
  const Block l = cholesky_.block();
  std::fill_n(l.column(size), l.row_count, 0.0);
  for (Index j = 0; j < size; ++j) l(size, j) = solution_[j];
  l(size, size) = 1 / std::sqrt(pivot);
  solved_indices_.push_back(effect_index);
}

void FactorRegression::absorb(double* training, double* effects) {
  if (training_groups_ || terms_.empty()) return centre_groups(training);
  subtract_means(terms_.back(), training, effects);
}

void FactorRegression::subtract_means(const Term& term, double* training,
                                      double* effects) {
  term.factor.subtract_means(training, &step_[term.offset]);
  add_step(term, effects);
}

// Writes D' `training` to `step_` and `solution_`.
void FactorRegression::compute_crossed_sums(const double* training) {
  for (const Index term_index : crossed_term_indices_) {
    const Term& term = terms_[term_index];
    term.factor.compute_sums(training, &step_[term.offset]);
  }
  solution_.clear();
  for (const Index index : solved_indices_) solution_.push_back(step_[index]);
}

// Completes the effects of `term` in `step_`, and subtracts them.
void FactorRegression::subtract_step(const Term& term, double* training) {
  term.factor.complete_effects(&step_[term.offset]);
  term.factor.subtract_from_training(&step_[term.offset], training);
}

void FactorRegression::add_step(const Term& term, double* effects) const {
  const Index end = term.offset + term.factor.effect_count();
  for (Index k = term.offset; k < end; ++k) effects[k] += step_[k];
}

}  // namespace ccalab
