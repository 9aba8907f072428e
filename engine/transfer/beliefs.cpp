#include "transfer/beliefs.hpp"

#include <algorithm>
#include <array>

#include "transfer/lanes.hpp"

namespace kindling {

// Residuals, in standard deviations, are rounded to these bins, so that every likelihood is looked up in a table.
constexpr int residual_bins = 65;
constexpr float bins_a_unit = 8;

/// Which bin each rating falls in, and for each bin the mean of its residuals and of their squares.
struct BinnedResiduals {
  explicit BinnedResiduals(const Eigen::ArrayXf& residuals)
      : bins((residuals * bins_a_unit + residual_bins / 2.0F).max(0).min(residual_bins - 1).cast<int>()) {
    std::array<int, residual_bins> counts{};
    for (Index at = 0; at < residuals.size(); ++at) {
      ++counts[bins[at]];
      means[bins[at]] += residuals[at];
      squares[bins[at]] += residuals[at] * residuals[at];
    }
    for (int bin = 0; bin < residual_bins; ++bin) {
      means[bin] /= std::max(counts[bin], 1);
      squares[bin] /= std::max(counts[bin], 1);
    }
  }

  Eigen::ArrayXi bins;
  std::array<double, residual_bins> means{};
  std::array<double, residual_bins> squares{};
};

namespace {

Index padded_clusters(Index clusters) { return rounded_up(clusters, 8); }

Rows padded_square(const Rows& rows, Index width, float filler) {
  Rows padded = Rows::Constant(width, width, filler);
  padded.topLeftCorner(rows.rows(), rows.cols()) = rows;
  return padded;
}

/// (bins * width) x width: the likelihood of each bin in each cell. The floor allows for the odd wild rating.
Rows likelihood_tables(const Rows& means, const Rows& variances, Index width) {
  const Rows padded_means = padded_square(means, width, 0);
  const Rows sharpness = padded_square(variances, width, 1).array().rsqrt();
  Rows tables(residual_bins * width, width);
  for (int bin = 0; bin < residual_bins; ++bin) {
    const float residual = (static_cast<float>(bin) - (residual_bins - 1) / 2.0F) / bins_a_unit;
    const auto distances = (residual - padded_means.array()) * sharpness.array();
    tables.middleRows(bin * width, width) = sharpness.array() * (-distances.square().min(40) / 2).exp() + 1e-3F;
  }
  return tables;
}

}  // namespace

/// The work of one `update`, with the width of a message known. It goes through plain pointers, because the compiler
/// has to assume that any vector store may have changed a matrix's address.
template <int Width>
class Beliefs::Pass {
 public:
  using Values = Lane<Width>;

  Pass(Beliefs& beliefs, const Eigen::ArrayXf& residuals)
      : beliefs_(beliefs),
        binned_(residuals),
        likelihoods_(std::max(longest_line(beliefs.ratings_.by_user, 0, beliefs.users_.rows()),
                              longest_line(beliefs.ratings_.by_item, 0, beliefs.items_.rows())),
                     beliefs.messages_.cols()) {}

  void update_items(const CellModel& cells, const Floats& shares) {
    const Rows tables = likelihood_tables(cells.means, cells.variances, width());
    const Values prior = padded(shares);
    const int* const starts = beliefs_.ratings_.by_item.outerIndexPtr();
    for (Index item = 0; item < beliefs_.items_.rows(); ++item) {
      const int* const places = beliefs_.places_.data() + starts[item];
      const Index count = starts[item + 1] - starts[item];
      const Values belief = posterior(tables.data(), prior, count, [places](Index at) { return places[at]; });
      lane<Width>(beliefs_.items_, item) = belief;
      for (Index at = 0; at < count; ++at) {
        const Values others = belief / lane<Width>(likelihoods_, at);
        lane<Width>(beliefs_.messages_, places[at]) = others * (1 / others.sum());
      }
    }
  }

  CellStatistics update_users(const CellModel& cells, const Floats& shares) {
    const Rows tables = likelihood_tables(cells.means.transpose(), cells.variances.transpose(), width());
    const Rows means = padded_square(cells.means.transpose(), width(), 0);
    const Values prior = padded(shares);
    Rows pairs = Rows::Zero(tables.rows(), width());
    const int* const starts = beliefs_.ratings_.by_user.outerIndexPtr();
    for (Index user = 0; user < beliefs_.users_.rows(); ++user) {
      const Index first = starts[user];
      const Index count = starts[user + 1] - first;
      const Values belief = posterior(tables.data(), prior, count, [first](Index at) { return first + at; });
      lane<Width>(beliefs_.users_, user) = belief;
      for (Index at = 0; at < count; ++at) {
        // The rating's cell has the posterior others(k) * message(l) * table(l, k), which sums to 1 as it is.
        const Values others = belief / lane<Width>(likelihoods_, at);
        const float* const message = beliefs_.messages_.data() + (first + at) * width();
        float* const block = pairs.data() + binned_.bins[first + at] * width() * width();
        const Values answer = others * (1 / others.sum());
        beliefs_.expected_cells_[first + at] = (answer * mixture(means.data(), message)).sum();
        for (Index l = 0; l < width(); ++l) Eigen::Map<Values>(block + l * width(), width()) += message[l] * others;
        lane<Width>(beliefs_.messages_, first + at) = answer;
      }
    }
    return statistics(pairs.cwiseProduct(tables));
  }

 private:
  Index width() const { return Width == Eigen::Dynamic ? likelihoods_.cols() : Width; }

  Values padded(const Floats& shares) const {
    Values all = Values::Zero(width());
    std::copy_n(shares.data(), shares.size(), all.data());
    return all;
  }

  /// The sum of the rows of a square block, each times its weight, in two halves that can be added at once.
  EIGEN_ALWAYS_INLINE Values mixture(const float* block, const float* weights) const {
    const auto term = [&](Index row) {
      return weights[row] * Eigen::Map<const Values>(block + row * width(), width());
    };
    Values even = term(0);
    Values odd = term(1);
    for (Index row = 2; row < width(); row += 2) {
      even += term(row);
      odd += term(row + 1);
    }
    return even + odd;
  }

  /// The prior times each rating's likelihood, which is left in `likelihoods_`.
  template <class Place>
  Values posterior(const float* tables, const Values& prior, Index count, Place place_of) {
    const float* const messages = beliefs_.messages_.data();
    const int* const bins = binned_.bins.data();
    Values belief = prior;
    for (Index at = 0; at < count; ++at) {
      const Index place = place_of(at);
      const Values likelihood = mixture(tables + bins[place] * width() * width(), messages + place * width());
      lane<Width>(likelihoods_, at) = likelihood;
      belief *= likelihood;
      // Often enough to stay clear of subnormal numbers, which are slow.
      if (at % 4 == 3 || at + 1 == count) belief = (belief * (1 / belief.sum())).max(prior * 1e-12F);
    }
    return belief;
  }

  /// `shares` is (bins * width) x width: how many of each bin's ratings each cell is expected to hold.
  CellStatistics statistics(const Rows& shares) const {
    const Rows zeros = Rows::Zero(width(), width());
    CellStatistics sums{zeros, zeros, zeros};
    for (int bin = 0; bin < residual_bins; ++bin) {
      const auto block = shares.middleRows(bin * width(), width());
      sums.counts += block;
      sums.sums += static_cast<float>(binned_.means[bin]) * block;
      sums.squares += static_cast<float>(binned_.squares[bin]) * block;
    }
    for (Rows* cells : {&sums.counts, &sums.sums, &sums.squares}) {
      *cells = Rows(cells->topLeftCorner(beliefs_.item_clusters_, beliefs_.user_clusters_).transpose());
    }
    return sums;
  }

  Beliefs& beliefs_;
  BinnedResiduals binned_;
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
