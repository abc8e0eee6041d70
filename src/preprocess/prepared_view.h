#pragma once

#include <utility>

#include "core/lazy.h"
#include "core/per_view.h"
#include "linalg/matrix.h"
#include "linalg/thin_svd.h"

namespace ccalab {

// One view of a training set, as methods see it. Its factorisations are
// computed on first use, and then shared by every thread and method.
class PreparedView {
 public:
  // See the accessors of the same names.
  PreparedView(arma::mat data, arma::vec sd, Index sample_count,
               Index degrees_of_freedom)
      : matrix_(std::move(data)),
        sd_(std::move(sd)),
        sample_count_(sample_count),
        degrees_of_freedom_(degrees_of_freedom) {}

  // The view `source` with other `data`, which must give the same
  // covariances.
  PreparedView(arma::mat data, const PreparedView& source)
      : matrix_(std::move(data), source.matrix_),
        sd_(source.sd_),
        sample_count_(source.sample_count_),
        degrees_of_freedom_(source.degrees_of_freedom_) {}

  // A matrix whose columns' inner products, with each other and with the other
  // views' columns, are the covariances. Its rows need not be the samples.
  const arma::mat& data() const { return matrix_.values(); }
  const DataMatrix& matrix() const { return matrix_; }

  // The variables' standard deviations, which are all positive.
  const arma::vec& sd() const { return sd_; }

  Index variable_count() const { return data().n_cols; }
  Index sample_count() const { return sample_count_; }

  // The number of distinct samples, less one for each mean and covariate that
  // preprocessing removed.
  Index degrees_of_freedom() const { return degrees_of_freedom_; }

  // The thin SVD of data().
  const ThinSvd& svd() const {
    return svd_.get([this] { return ThinSvd(matrix_); });
  }

  // Returns data() times `weights`, with each column scaled to unit length.
  arma::mat compute_unit_variates(const arma::mat& weights) const {
    return arma::normalise(compute_sparse_product(data(), weights));
  }

  // Returns the variables' correlations with `variates` of unit length.
  arma::mat compute_loadings(const arma::mat& variates) const {
    arma::mat loadings = compute_cross_product(data(), variates);
    loadings.each_col() /= sd_;
    return loadings;
  }

  // Returns the Gram matrix of compute_loadings(`variates`). A wide view
  // computes it from its rows' inner products, without forming the loadings.
  arma::mat compute_loading_gram(const arma::mat& variates) const {
    if (!matrix_.is_wide()) {
      return compute_column_gram(compute_loadings(variates));
    }
    return compute_cross_product(
        variates, compute_product(standardised_row_gram(), variates));
  }

 private:
  const arma::mat& standardised_row_gram() const {
    if (arma::all(sd_ == 1)) return matrix_.row_gram();
    return standardised_row_gram_.get(
        [this] { return compute_row_gram(data().each_row() / sd_.t()); });
  }

  DataMatrix matrix_;
  arma::vec sd_;
  Index sample_count_;
  Index degrees_of_freedom_;
  Lazy<ThinSvd> svd_;
  Lazy<arma::mat> standardised_row_gram_;
};

}  // namespace ccalab
