#include "transfer/soft_transfer.hpp"

#include <algorithm>
#include <cmath>

#include "linalg/products.hpp"

namespace kindling {
namespace {

using CellArray = Eigen::Array<double, Eigen::Dynamic, Eigen::Dynamic, Eigen::RowMajor>;

CellArray cell_array(const Rows& cells) { return cells.cast<double>().array(); }

/// The parameters of the cells and their prior:
///
///     mean     ~ Normal(shift + stretch * source mean, 1 / strength)
///     variance = noise * shape, where shape is inverse-gamma around the source's variance
class AdaptedCells {
 public:
  AdaptedCells(const Codebook& codebook, double strength)
      : strength_(strength),
        source_means_(cell_array(codebook.means)),
        source_shapes_(cell_array(codebook.variances) / codebook.variances.mean()),
        prior_means_(source_means_),
        means_(source_means_),
        shapes_(source_shapes_) {}

  Rows means() const { return means_.cast<float>(); }
  Rows variances() const { return (noise_ * shapes_).cast<float>(); }

  /// The M-step. While the memberships are still vague it would flatten the cells, so at first they stay put.
  void adapt(const std::array<Rows, 3>& cells, bool move_means) {
    const CellArray counts = cell_array(cells[0]) + 1e-9;
    const CellArray sums = cell_array(cells[1]);
    if (move_means) {
      const CellArray weights = counts / (noise_ * shapes_);
      const CellArray observed = sums / counts;
      prior_means_ = regression(observed, weights * strength_ / (weights + strength_));
      means_ = (weights * observed + strength_ * prior_means_) / (weights + strength_);
    }
    const CellArray errors = (cell_array(cells[2]) - 2 * means_ * sums + counts * means_.square()).max(0);
    noise_ = ((errors / shapes_).sum() + imagined_ratings / 2) / (counts.sum() + imagined_ratings);
    if (move_means) shapes_ = (errors / noise_ + shape_weight() * source_shapes_) / (counts + shape_weight());
  }

  double log_prior() const {
    const double stretch = stretch_ - 1;
    return -(strength_ * (means_ - prior_means_).square().sum() + stretch_weight * stretch * stretch +
             shape_weight() * ((shapes_ / source_shapes_).log() + source_shapes_ / shapes_ - 1).sum() +
             imagined_ratings * (std::log(noise_) + 0.5 / noise_)) /
           2;
  }

 private:
  static constexpr double imagined_ratings = 2;
  static constexpr double stretch_weight = 10;

  double shape_weight() const { return strength_ + 20; }

  /// The weighted least-squares line from the source's means to `observed`, its slope drawn towards 1.
  CellArray regression(const CellArray& observed, const CellArray& weights) {
    const CellArray centred = source_means_ - (weights * source_means_).sum() / weights.sum();
    stretch_ =
        ((weights * centred * observed).sum() + stretch_weight) / ((weights * centred.square()).sum() + stretch_weight);
    return (weights * observed).sum() / weights.sum() + stretch_ * centred;
  }

  double strength_;
  CellArray source_means_;
  CellArray source_shapes_;
  CellArray prior_means_;
  CellArray means_;
  CellArray shapes_;
  double stretch_ = 1;
  double noise_ = 0.7;
};

/// The clusters' shares and the offsets' variance, with imagined rows that follow the source and have small offsets.
class AdaptedSide {
 public:
  explicit AdaptedSide(const Floats& source_shares)
      : prior{source_shares, static_cast<float>(usual_variance)}, source_shares_(source_shares) {}

  void adapt(const SideUpdate& update) {
    prior.shares = update.sizes + imagined_members * source_shares_;
    prior.shares /= prior.shares.sum();
    prior.offset_variance = static_cast<float>((update.offset_squares + imagined_offsets * usual_variance) /
                                               (update.rated_rows + imagined_offsets));
  }

  double log_prior() const {
    return imagined_members * (source_shares_.array() * (prior.shares.array() / source_shares_.array()).log()).sum() -
           imagined_offsets * (std::log(prior.offset_variance) + usual_variance / prior.offset_variance) / 2;
  }

  MembershipPrior prior;

 private:
  static constexpr float imagined_members = 30;
  static constexpr double imagined_offsets = 2;
  static inline double usual_variance = 0.03;

  Floats source_shares_;
};

/// The shares, shaken a little: where all clusters have the same mean, nothing else would tell them apart.
Moments starting_moments(Index rows, const Floats& shares, Index width, Random random) {
  Moments moments;
  for (Rows& moment : moments) moment.setZero(rows, width);
  const double shake = 0.5;
  for (auto row : moments[0].rowwise()) {
    for (Index k = 0; k < shares.size(); ++k)
      row[k] = shares[k] * static_cast<float>(1 - shake + 2 * shake * random.uniform());
    row /= row.sum();
  }
  return moments;
}

SoftTransfer with_users(SoftTransfer model, const Moments& users) {
  model.users = users[0].leftCols(model.means.rows());
  model.user_offsets = users[1].rowwise().sum();
  return model;
}

}  // namespace

void SoftTransfer::prepare() {
  const auto memberships = items[0].leftCols(means.cols());
  item_offsets = items[1].rowwise().sum();
  item_means = row_products(RowsView(memberships), RowsView(means));
  item_squares = row_products(RowsView(memberships), RowsView(Rows(means.cwiseAbs2() + variances)));
}

Estimate SoftTransfer::estimate(int user, int item) const {
  const double cell = users.row(user).dot(item_means.row(item));
  return {.mean = centre,
          .user_offset = spread * user_offsets[user],
          .item_offset = spread * item_offsets[item],
          .codebook = spread * cell,
          .variance = spread * spread * std::max(0.0, users.row(user).dot(item_squares.row(item)) - cell * cell)};
}

Floats SoftTransfer::ratings_of(int user) const {
  return centre + spread * (user_offsets[user] + (item_offsets + item_means * users.row(user).transpose()).array());
}

SoftTransfer SoftTransfer::for_new_user(const RatedLine& ratings) const {
  const SoftCells cells{means.transpose(), variances.transpose(), centre, spread};
  return with_users(*this,
                    update_memberships(single_line(ratings, items[0].rows()), items, cells, user_prior, false).moments);
}

SoftTransfer fit_soft_transfer(const RatingMatrix& target, const Codebook& codebook, double strength, Random random,
                               const Progress& progress) {
  AdaptedCells cells(codebook, strength);
  AdaptedSide user_side(codebook.user_shares);
  AdaptedSide item_side(codebook.item_shares);
  const Index width = padded_clusters(std::max(codebook.means.rows(), codebook.means.cols()));
  SideUpdate users{starting_moments(target.users(), codebook.user_shares, width, random)};
  SideUpdate items;
  SoftTransfer model;

  const int settling_passes = 3;
  const int most_passes = 40;
  for (int pass = 0; pass < most_passes; ++pass) {
    progress.report("Adapting the codebook", static_cast<double>(pass) / most_passes);
    if (pass > 0) cells.adapt(users.cells, pass > settling_passes);
    if (pass > settling_passes) {
      user_side.adapt(users);
      item_side.adapt(items);
    }
    model.means = cells.means();
    model.variances = cells.variances();
    items = update_memberships(target.by_item, users.moments,
                               {model.means, model.variances, target.mean, target.spread}, item_side.prior, false);
    users = update_memberships(target.by_user, items.moments,
                               {model.means.transpose(), model.variances.transpose(), target.mean, target.spread},
                               user_side.prior, true);
    const double bound =
        users.log_evidence - items.divergence + cells.log_prior() + user_side.log_prior() + item_side.log_prior();
    model.objective.push_back(-bound / static_cast<double>(target.size()));
    if (pass > settling_passes + 3 && model.objective[pass - 1] - model.objective[pass] < 3e-4) break;
  }
  model.centre = target.mean;
  model.spread = target.spread;
  model.user_prior = user_side.prior;
  model.items = std::move(items.moments);
  model.prepare();
  return with_users(std::move(model), users.moments);
}

}  // namespace kindling
