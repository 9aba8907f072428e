#include "transfer/beliefs.hpp"

#include <algorithm>

#include "transfer/lanes.hpp"

namespace kindling {
namespace {

// Residuals, in standard deviations, are rounded to these bins, so that every likelihood is looked up in a table.
constexpr int residual_bins = 65;
constexpr float bins_a_unit = 8;

int bin_of(float residual) {
  return static_cast<int>(std::clamp(residual * bins_a_unit + residual_bins / 2.0F, 0.0F, residual_bins - 1.0F));
}

Index padded_clusters(Index clusters) { return rounded_up(clusters, 8); }

Rows padded_rows(const Rows& rows, Index width, float filler) {
  Rows padded = Rows::Constant(rows.rows(), width, filler);
  padded.leftCols(rows.cols()) = rows;
  return padded;
}

/// (bins * rows) x width: the likelihood of each bin in each cell. The floor allows for the odd wild rating.
Rows likelihood_tables(const Rows& means, const Rows& variances, Index width) {
  const Rows padded_means = padded_rows(means, width, 0);
  const Rows sharpness = padded_rows(variances, width, 1).array().rsqrt();
  Rows tables(residual_bins * means.rows(), width);
  for (int bin = 0; bin < residual_bins; ++bin) {
    const float residual = (static_cast<float>(bin) - (residual_bins - 1) / 2.0F) / bins_a_unit;
    const auto distances = (residual - padded_means.array()) * sharpness.array();
    tables.middleRows(bin * means.rows(), means.rows()) =
        sharpness.array() * (-distances.square().min(40) / 2).exp() + 1e-3F;
  }
  return tables;
}

}  // namespace

/// The work of one `update`, with the width of a message known.
template <int Width>
class Beliefs::Pass {
 public:
  using Values = Lane<Width>;

  Pass(Beliefs& beliefs, const Eigen::ArrayXf& residuals)
      : beliefs_(beliefs),
        residuals_(residuals),
        width_(beliefs.messages_.cols()),
        likelihoods_(std::max(longest_line(beliefs.ratings_.by_user, 0, beliefs.users_.rows()),
                              longest_line(beliefs.ratings_.by_item, 0, beliefs.items_.rows())),
                     width_) {}

  void update_items(const CellModel& cells, const Floats& shares) {
    const Rows tables = likelihood_tables(cells.means, cells.variances, width_);
    const Rows prior = padded_rows(shares.transpose(), width_, 0);
    const int* const starts = beliefs_.ratings_.by_item.outerIndexPtr();
    for (Index item = 0; item < beliefs_.items_.rows(); ++item) {
      const int* const places = beliefs_.places_.data() + starts[item];
      const Index count = starts[item + 1] - starts[item];
      const Values belief = posterior(tables, prior, count, [&](Index at) { return places[at]; });
      lane<Width>(beliefs_.items_, item) = belief;
      for (Index at = 0; at < count; ++at) {
        const Values others = belief / lane<Width>(likelihoods_, at);
        lane<Width>(beliefs_.messages_, places[at]) = others * (1 / others.sum());
      }
    }
  }

  CellStatistics update_users(const CellModel& cells, const Floats& shares) {
    const Index item_clusters = beliefs_.item_clusters_;
    const Rows tables = likelihood_tables(cells.means.transpose(), cells.variances.transpose(), width_);
    const Rows means = padded_rows(cells.means.transpose(), width_, 0);
    const Rows prior = padded_rows(shares.transpose(), width_, 0);
    Rows pairs = Rows::Zero(tables.rows(), width_);
    const int* const starts = beliefs_.ratings_.by_user.outerIndexPtr();
    for (Index user = 0; user < beliefs_.users_.rows(); ++user) {
      const Index first = starts[user];
      const Index count = starts[user + 1] - first;
      const Values belief = posterior(tables, prior, count, [&](Index at) { return first + at; });
      lane<Width>(beliefs_.users_, user) = belief;
      for (Index at = 0; at < count; ++at) {
        // The rating's cell has the posterior others(k) * message(l) * table(l, k), which sums to 1 as it is.
        const Values others = belief / lane<Width>(likelihoods_, at);
        const float* const message = &beliefs_.messages_(first + at, 0);
        const Index table = bin_of(residuals_[first + at]) * item_clusters;
        for (Index l = 0; l < item_clusters; ++l) lane<Width>(pairs, table + l) += message[l] * others;
        const Values answer = others * (1 / others.sum());
        beliefs_.expected_cells_[first + at] = (answer * mixture(means, 0, item_clusters, message)).sum();
        lane<Width>(beliefs_.messages_, first + at) = answer;
      }
    }
    return statistics(pairs.cwiseProduct(tables));
  }

 private:
  /// The sum of `count` rows of `rows`, from `first` on, each times its weight.
  Values mixture(const Rows& rows, Index first, Index count, const float* weights) const {
    Values sum = Values::Zero(width_);
    for (Index at = 0; at < count; ++at) sum += weights[at] * lane<Width>(rows, first + at);
    return sum;
  }

  /// The prior times each rating's likelihood, which is left in `likelihoods_`.
  template <class Place>
  Values posterior(const Rows& tables, const Rows& prior, Index count, const Place& place_of) {
    const Index other_clusters = tables.rows() / residual_bins;
    const Values least = lane<Width>(prior, 0) * 1e-12F;
    Values belief = lane<Width>(prior, 0);
    for (Index at = 0; at < count; ++at) {
      const Index place = place_of(at);
      const Values likelihood =
          mixture(tables, bin_of(residuals_[place]) * other_clusters, other_clusters, &beliefs_.messages_(place, 0));
      lane<Width>(likelihoods_, at) = likelihood;
      belief *= likelihood;
      // Often enough to stay clear of subnormal numbers, which are slow.
      if (at % 4 == 3 || at + 1 == count) belief = (belief * (1 / belief.sum())).max(least);
    }
    return belief;
  }

  /// `shares` is (bins * item clusters) x width: how many of each bin's ratings each cell is expected to hold.
  CellStatistics statistics(const Rows& shares) const {
    Eigen::Array<double, 3, residual_bins> powers = Eigen::Array<double, 3, residual_bins>::Zero();
    for (const double residual : residuals_) {
      powers.col(bin_of(static_cast<float>(residual))) += Eigen::Array3d(1, residual, residual * residual);
    }
    const Index item_clusters = beliefs_.item_clusters_;
    const auto sum = [&](Index power) {
      Rows cells = Rows::Zero(item_clusters, width_);
      for (int bin = 0; bin < residual_bins; ++bin) {
        if (powers(0, bin) == 0) continue;
        cells += static_cast<float>(powers(power, bin) / powers(0, bin)) *
                 shares.middleRows(bin * item_clusters, item_clusters);
      }
      return Rows(cells.leftCols(beliefs_.user_clusters_).transpose());
    };
    return {sum(0), sum(1), sum(2)};
  }

  Beliefs& beliefs_;
  const Eigen::ArrayXf& residuals_;
  Index width_;
  Rows likelihoods_;  ///< of one row's ratings
};

Beliefs::Beliefs(const RatingMatrix& ratings, const Floats& user_shares, Index item_clusters, Random random)
    : ratings_(ratings),
      user_clusters_(user_shares.size()),
      item_clusters_(item_clusters),
      places_(static_cast<std::size_t>(ratings.size())),
      messages_(ratings.size(), padded_clusters(std::max(user_clusters_, item_clusters))),
      users_(Rows::Zero(ratings.users(), messages_.cols())),
      items_(ratings.items(), messages_.cols()),
      expected_cells_(ratings.size()) {
  std::vector<int> next(ratings.by_item.outerIndexPtr(), ratings.by_item.outerIndexPtr() + ratings.items());
  int place = 0;
  for (Index user = 0; user < ratings.users(); ++user) {
    for (Index k = 0; k < user_clusters_; ++k)
      users_(user, k) = user_shares[k] * static_cast<float>(0.5 + random.uniform());
    users_.row(user) /= users_.row(user).sum();
    for (const int item : line_of(ratings.by_user, user).others) {
      messages_.row(place) = users_.row(user);
      places_[next[item]++] = place++;
    }
  }
}

CellStatistics Beliefs::update(const Eigen::ArrayXf& residuals, const CellModel& cells, const Floats& user_shares,
                               const Floats& item_shares) {
  const auto run = [&](auto pass) {
    pass.update_items(cells, item_shares);
    return pass.update_users(cells, user_shares);
  };
  if (messages_.cols() == 8) return run(Pass<8>(*this, residuals));
  if (messages_.cols() == 16) return run(Pass<16>(*this, residuals));
  return run(Pass<Eigen::Dynamic>(*this, residuals));
}

Rows Beliefs::memberships(Side side) const {
  return side == Side::users ? users_.leftCols(user_clusters_) : items_.leftCols(item_clusters_);
}

double Beliefs::size_for(const RatingMatrix& ratings, Index clusters) {
  return 4.0 * static_cast<double>(ratings.size() + 2 * (ratings.users() + ratings.items())) *
         static_cast<double>(padded_clusters(clusters) + 4);
}

}  // namespace kindling
