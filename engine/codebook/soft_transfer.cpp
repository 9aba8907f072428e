#include "codebook/soft_transfer.hpp"

#include <algorithm>
#include <cmath>

#include "factorization/sampling_plan.hpp"
#include "linalg/reproducible.hpp"

namespace kindling {
namespace {

using CellArray = Eigen::Array<double, Eigen::Dynamic, Eigen::Dynamic, Eigen::RowMajor>;

/// EM's error is that of each rating left out, which need not fall at every pass. A change below this share ends it.
constexpr double least_error_change = 1.5e-3;
/// Small targets settle slowly and have cheap passes, so all passes together see about this many ratings.
constexpr Index ratings_over_passes = 250'000;
constexpr Index large_target_passes = 10;
constexpr Index small_target_passes = 40;
/// With fewer ratings a row, a pattern takes a few more passes to emerge from the even start.
constexpr Index short_row = 25;

CellArray cell_array(const Rows& cells) { return cells.cast<double>().array(); }

/// The M-step for the cells. With n the expected number of ratings in a cell,
///
///     mean = (n * their mean + strength * (shift + stretch * the source's mean)) / (n + strength)
///
/// and its variance is drawn likewise towards noise * the source's. Shift, stretch and noise are fitted, so that only
/// the pattern is carried over.
class AdaptedCells {
 public:
  AdaptedCells(const Codebook& codebook, double strength)
      : model{codebook.means, codebook.variances.array() + 0.1F},
        strength_(strength),
        source_means_(cell_array(codebook.means)),
        source_variances_(cell_array(codebook.variances)) {}

  void adapt(const CellStatistics& statistics) {
    const CellArray counts = cell_array(statistics.counts) + 1e-9;
    const CellArray observed = cell_array(statistics.sums) / counts;
    const CellArray prior = line_through(observed, counts * strength_ / (counts + strength_));
    const CellArray means = (counts * observed + strength_ * prior) / (counts + strength_);
    const CellArray errors = (cell_array(statistics.squares) + counts * means * (means - 2 * observed)).max(0);
    const double noise = (total(errors / source_variances_) + imagined_ratings) / (total(counts) + imagined_ratings);
    const double weight = strength_ + 2 * imagined_ratings;
    model.means = means.cast<float>();
    model.variances =
        ((errors + weight * noise * source_variances_) / (counts + weight)).max(least_variance).cast<float>();
  }

  static constexpr double least_variance = 0.02;
  CellModel model;

 private:
  static constexpr double imagined_ratings = 10;

  /// Weighted least squares from the source's means to `observed`, the slope drawn towards 1.
  CellArray line_through(const CellArray& observed, const CellArray& weights) const {
    const CellArray centred = source_means_ - total(weights * source_means_) / total(weights);
    const double stretch = (total(weights * centred * observed) + imagined_ratings) /
                           (total(weights * centred.square()) + imagined_ratings);
    return total(weights * observed) / total(weights) + stretch * centred;
  }

  double strength_;
  CellArray source_means_;
  CellArray source_variances_;
};

/// With most of each cluster's mean level taken out, for offsets to explain instead.
Codebook mostly_without_offsets(Codebook codebook) {
  constexpr float share = 0.7F;
  for (auto row : codebook.means.rowwise()) row.array() -= share * inner_product(row.transpose(), codebook.item_shares);
  for (auto column : codebook.means.colwise()) column.array() -= share * inner_product(column, codebook.user_shares);
  return codebook;
}

/// The M-step for the clusters' shares, with some imagined members who follow the source.
Floats adapted_shares(const Rows& memberships, const Sparse& lines, const Floats& source_shares) {
  constexpr float imagined_members = 30;
  Floats sizes = imagined_members * source_shares;
  for (const int row : rated_rows(lines)) sizes += memberships.row(row);
  return sizes / total(sizes);
}

/// The offsets that explain what the cells leave. Like the beliefs, they are also worked out without each rating.
class LeftOverOffsets {
 public:
  explicit LeftOverOffsets(const RatingMatrix& ratings)
      : ratings_(ratings), of_users_(Eigen::ArrayXf::Zero(ratings.size())), of_items_(of_users_) {
    const auto start = [](Index rows) { return SideOffsets{Floats::Zero(rows), Floats::Zero(rows), 0.05F}; };
    model = {0, 1, start(ratings.users()), start(ratings.items())};
  }

  /// Both offsets of each rating, from the other ratings alone.
  auto of_ratings() const { return of_users_ + of_items_; }

  void adapt(const Eigen::ArrayXf& left_over) {
    model.noise = std::max(average((left_over - of_ratings()).square()), 1e-3F);
    adapt_items(left_over - of_users_);
    adapt_users(left_over - of_items_);
  }

  Offsets model;

 private:
  void adapt_items(const Eigen::ArrayXf& residuals) {
    const int* const items = ratings_.by_user.innerIndexPtr();
    Eigen::ArrayXf sums = Eigen::ArrayXf::Zero(ratings_.items());
    for (Index at = 0; at < residuals.size(); ++at) sums[items[at]] += residuals[at];
    const Eigen::ArrayXf shares = shrink(Side::items, sums);
    for (Index at = 0; at < residuals.size(); ++at)
      of_items_[at] = (sums[items[at]] - residuals[at]) * shares[items[at]];
  }

  void adapt_users(const Eigen::ArrayXf& residuals) {
    const int* const starts = ratings_.by_user.outerIndexPtr();
    const auto span = [&](auto& values, Index user) {
      return values.segment(starts[user], starts[user + 1] - starts[user]);
    };
    Eigen::ArrayXf sums(ratings_.users());
    for (Index user = 0; user < sums.size(); ++user) sums[user] = total(span(residuals, user));
    const Eigen::ArrayXf shares = shrink(Side::users, sums);
    for (Index user = 0; user < sums.size(); ++user)
      span(of_users_, user) = (sums[user] - span(residuals, user)) * shares[user];
  }

  /// Sets one side's offsets from each row's sum of residuals. Returns what a sum that lacks one is multiplied by.
  Eigen::ArrayXf shrink(Side side, const Eigen::ArrayXf& sums) {
    SideOffsets& offsets = side == Side::users ? model.users : model.items;
    const Eigen::Map<const Eigen::ArrayXi> starts(ratings_.lines(side).outerIndexPtr(), sums.size() + 1);
    const Eigen::ArrayXf counts = (starts.tail(sums.size()) - starts.head(sums.size())).cast<float>();
    const float shrinkage = model.noise / offsets.prior_variance;
    offsets.values = sums / (counts + shrinkage);
    offsets.variances = model.noise / (counts + shrinkage);
    // MacKay's update, which unlike EM's gets near zero quickly where the clusters explain everything.
    offsets.prior_variance = (total(offsets.values.cwiseAbs2()) + 0.01F) / (total(counts / (counts + shrinkage)) + 1);
    return ((counts - 1).max(0) + shrinkage).inverse();
  }

  const RatingMatrix& ratings_;
  Eigen::ArrayXf of_users_;
  Eigen::ArrayXf of_items_;
};

/// Items x user clusters: `memberships` times the transpose of `cells`.
Rows expected_by_item(const Rows& memberships, const Rows& cells) {
  Rows expected(memberships.rows(), cells.rows());
  for (Index item = 0; item < expected.rows(); ++item) {
    for (Index k = 0; k < cells.rows(); ++k) expected(item, k) = inner_product(memberships.row(item), cells.row(k));
  }
  return expected;
}

}  // namespace

void SoftTransfer::prepare() {
  item_means = expected_by_item(items, cells.means);
  item_squares = expected_by_item(items, cells.means.cwiseAbs2() + cells.variances);
}

Estimate SoftTransfer::estimate(int user, int item) const {
  const double cell = inner_product(users.row(user), item_means.row(item));
  return {.mean = centre,
          .user_offset = spread * offsets.users.values[user],
          .item_offset = spread * offsets.items.values[item],
          .codebook = spread * cell,
          .variance =
              spread * spread * std::max(0.0, inner_product(users.row(user), item_squares.row(item)) - cell * cell)};
}

Floats SoftTransfer::ratings_of(int user) const {
  return centre + spread * (offsets.users.values[user] +
                            (offsets.items.values + item_means * users.row(user).transpose()).array());
}

SoftTransfer SoftTransfer::for_new_user(const RatedLine& ratings) const {
  // Given the user's cluster and offset b, each rating is taken as normal. The log likelihood is then
  // -(cost - 2 pull b + weight b^2) / 2, and b can be integrated out.
  Eigen::ArrayXf weight = Eigen::ArrayXf::Constant(user_shares.size(), 1 / offsets.users.prior_variance);
  Eigen::ArrayXf pull = Eigen::ArrayXf::Zero(user_shares.size());
  Eigen::ArrayXf cost = pull;
  for (Index at = 0; at < ratings.size(); ++at) {
    const int item = ratings.others[at];
    const Eigen::ArrayXf means = item_means.row(item);
    const Eigen::ArrayXf variances = (item_squares.row(item).transpose().array() - means.square()).max(1e-3F);
    const Eigen::ArrayXf residuals = (ratings.values[at] - centre) / spread - offsets.items.values[item] - means;
    weight += variances.inverse();
    pull += residuals / variances;
    cost += residuals.square() / variances + variances.log();
  }
  const Eigen::ArrayXf log_joint = user_shares.array().log() + (pull.square() / weight - cost - weight.log()) / 2;
  Eigen::ArrayXf shares = (log_joint - log_joint.maxCoeff()).exp();
  shares /= shares.sum();
  SoftTransfer placed = *this;
  placed.users = shares.transpose();
  placed.offsets.users.values = Floats::Constant(1, (shares * pull / weight).sum());
  return placed;
}

SoftTransfer fit_soft_transfer(const RatingMatrix& target, const Codebook& codebook, const SoftSettings& settings,
                               const Progress& progress) {
  const Eigen::ArrayXf ratings = (target.by_user.coeffs() - target.mean) / target.spread;
  AdaptedCells cells(settings.offsets_first ? mostly_without_offsets(codebook) : codebook, settings.strength);
  LeftOverOffsets offsets(target);
  for (int pass = 0; settings.offsets_first && pass < 3; ++pass) offsets.adapt(ratings);
  Beliefs beliefs(target, codebook.user_shares, codebook.means.cols(), Random(settings.seed));
  Floats user_shares = codebook.user_shares;
  Floats item_shares = codebook.item_shares;

  std::vector<double> errors;
  const auto most_passes = static_cast<int>(
      std::clamp<Index>(ratings_over_passes / target.size(), large_target_passes, small_target_passes));
  const int least_passes = target.size() > short_row * (target.users() + target.items()) ? 4 : 7;
  StopReason stop = StopReason::converged;
  for (int pass = 0;; ++pass) {
    progress.report("Adapting the codebook", static_cast<double>(pass) / most_passes);
    const CellStatistics statistics =
        beliefs.update(ratings - offsets.of_ratings(), cells.model, user_shares, item_shares);
    offsets.adapt(ratings - beliefs.expected_cells());
    errors.push_back(average((ratings - beliefs.expected_cells() - offsets.of_ratings()).square()));
    const double change = pass > 0 ? std::abs(errors[pass - 1] - errors[pass]) : 0;
    if (pass >= least_passes && change < least_error_change * errors[pass]) break;
    if (pass + 1 == most_passes) {
      // A fit that is all but exact changes by large shares of next to nothing.
      stop = at_step_limit(change, negligible_rating_gain * std::max(errors[pass], AdaptedCells::least_variance));
      break;
    }
    cells.adapt(statistics);
    user_shares = adapted_shares(beliefs.memberships(Side::users), target.by_user, codebook.user_shares);
    item_shares = adapted_shares(beliefs.memberships(Side::items), target.by_item, codebook.item_shares);
  }
  SoftTransfer model{target.mean,
                     target.spread,
                     std::move(cells.model),
                     user_shares,
                     beliefs.memberships(Side::users),
                     beliefs.memberships(Side::items),
                     std::move(offsets.model),
                     std::move(errors),
                     stop};
  model.prepare();
  return model;
}

}  // namespace kindling
