#include "codebook/beliefs.hpp"

#include <algorithm>
#include <array>

#include "linalg/lanes.hpp"

// With m(u -> i) what user u tells item i of u's cluster k, and r a rating less its offsets,
//
//     m(u -> i)(k)  ~  share(k) * product over u's other items j of sum over l of m(j -> u)(l) Normal(r(u, j) | k, l)
//
// and likewise from the items' side. A membership is the same product over all the row's ratings.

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

Rows padded_cells(const Rows& cells, float filler) {
  Rows padded = Rows::Constant(rounded_up(cells.rows(), 2), padded_clusters(cells.cols()), filler);
  padded.topLeftCorner(cells.rows(), cells.cols()) = cells;
  return padded;
}

/// exp(-z^2 / 2) as the 32nd power of a short Taylor series: within 0.02% wherever it is above a thousandth.
Lane<8> bell_curve(const Lane<8>& z) {
  const Lane<8> t = z.square().min(40) * (1.0F / 64);
  return (1 - t * (1 - t * (0.5F - t * (1.0F / 6 - t * (1.0F / 24))))).square().square().square().square().square();
}

/// The likelihood of each bin in each cell: a padded block a bin. The floor allows for the odd wild rating.
Rows likelihood_tables(const Rows& means, const Rows& variances) {
  using Run = Lane<8>;
  const Rows padded_means = padded_cells(means, 0);
  const Rows sharpness = padded_cells(variances, 1).cwiseSqrt().cwiseInverse();
  const Index cells = padded_means.size();
  Rows tables(residual_bins * padded_means.rows(), padded_means.cols());
  float* const first = tables.data();
  for (Index at = 0; at < cells; at += Run::SizeAtCompileTime) {
    const Run mean = Run::Map(padded_means.data() + at);
    const Run sharp = Run::Map(sharpness.data() + at);
    for (int bin = 0; bin < residual_bins; ++bin) {
      const float residual = (static_cast<float>(bin) - (residual_bins - 1) / 2.0F) / bins_a_unit;
      Run::Map(first + bin * cells + at) = sharp * bell_curve((residual - mean) * sharp) + 1e-3F;
    }
  }
  return tables;
}

/// `pairs` has a block a bin, of item clusters by user clusters, as `tables` has. Their product is how many of the
/// bin's ratings each cell is expected to hold.
CellStatistics cell_statistics(const Rows& pairs, const Rows& tables, const BinnedResiduals& binned,
                               const Rows& cells) {
  const Index height = pairs.rows() / residual_bins;
  const Rows shares = pairs.cwiseProduct(tables);
  Rows counts = Rows::Zero(height, pairs.cols());
  Rows sums = counts;
  Rows squares = counts;
  for (int bin = 0; bin < residual_bins; ++bin) {
    const auto block = Rows::Map(shares.data() + bin * counts.size(), height, pairs.cols());
    counts += block;
    sums += static_cast<float>(binned.means[bin]) * block;
    squares += static_cast<float>(binned.squares[bin]) * block;
  }
  const auto unpadded = [&](const Rows& all) -> Rows {
    return all.topLeftCorner(cells.cols(), cells.rows()).transpose();
  };
  return {unpadded(counts), unpadded(sums), unpadded(squares)};
}

}  // namespace

/// Updates one side, whose padded number of clusters is `Width`, from the other side's messages. It goes through
/// plain pointers, because the compiler has to assume that any vector store may have changed a matrix's address.
template <int Width>
class Beliefs::Pass {
 public:
  using Values = Lane<Width>;

  /// A block of `tables` has a row for each of the other side's clusters.
  Pass(Beliefs& beliefs, const Sparse& lines, const BinnedResiduals& binned, const Rows& tables, const Floats& shares)
      : beliefs_(beliefs),
        starts_(lines.outerIndexPtr()),
        bins_(binned.bins.data()),
        tables_(tables.data()),
        height_(tables.rows() / residual_bins),
        likelihoods_(longest_line(lines, 0, lines.rows()), tables.cols()),
        prior_(Values::Zero(tables.cols())) {
    std::copy_n(shares.data(), shares.size(), prior_.data());
  }

  void update_items() {
    float* const messages = beliefs_.messages_.data();
    const Index stride = beliefs_.messages_.cols();
    for (Index item = 0; item < beliefs_.items_.rows(); ++item) {
      const int* const places = beliefs_.places_.data() + starts_[item];
      const Index count = starts_[item + 1] - starts_[item];
      const Values belief = posterior(count, [places](Index at) { return places[at]; });
      lane<Width>(beliefs_.items_, item) = belief;
      for (Index at = 0; at < count; ++at) {
        const Values others = belief / lane<Width>(likelihoods_, at);
        values_at(messages + places[at] * stride) = others * (1 / total(others));
      }
    }
  }

  /// Adds to `pairs`, in the shape of the tables, each rating's message times what the user's other ratings say.
  void update_users(const float* means, float* pairs) {
    float* const messages = beliefs_.messages_.data();
    const Index stride = beliefs_.messages_.cols();
    const Index height = height_;
    for (Index user = 0; user < beliefs_.users_.rows(); ++user) {
      const Index first = starts_[user];
      const Index count = starts_[user + 1] - first;
      const Values belief = posterior(count, [first](Index at) { return first + at; });
      lane<Width>(beliefs_.users_, user) = belief;
      for (Index at = 0; at < count; ++at) {
        // The rating's cell has the posterior others(k) * message(l) * table(l, k), which sums to 1 as it is.
        const Values others = belief / lane<Width>(likelihoods_, at);
        float* const message = messages + (first + at) * stride;
        float* const block = pairs + bins_[first + at] * height * width();
        Values expected = Values::Zero(width());
        for (Index l = 0; l < height; ++l) {
          const float share = message[l];
          values_at(block + l * width()) += share * others;
          expected += share * values_at(means + l * width());
        }
        const Values answer = others * (1 / total(others));
        beliefs_.expected_cells_[first + at] = total(answer * expected);
        values_at(message) = answer;
      }
    }
  }

 private:
  Index width() const { return prior_.size(); }
  auto values_at(float* first) const { return Eigen::Map<Values>(first, width()); }
  auto values_at(const float* first) const { return Eigen::Map<const Values>(first, width()); }

  /// The prior times each rating's likelihood, which is left in `likelihoods_`.
  template <class Place>
  Values posterior(Index count, Place place_of) {
    const float* const messages = beliefs_.messages_.data();
    const Index stride = beliefs_.messages_.cols();
    const Index height = height_;
    Values belief = prior_;
    for (Index at = 0; at < count; ++at) {
      const Index place = place_of(at);
      const float* const block = tables_ + bins_[place] * height * width();
      const float* const message = messages + place * stride;
      // In two halves that can be added at once.
      Values even = message[0] * values_at(block);
      Values odd = message[1] * values_at(block + width());
      for (Index row = 2; row < height; row += 2) {
        even += message[row] * values_at(block + row * width());
        odd += message[row + 1] * values_at(block + (row + 1) * width());
      }
      even += odd;
      lane<Width>(likelihoods_, at) = even;
      belief *= even;
      // Often enough to stay clear of subnormal numbers, which are slow.
      if (at % 4 == 3 || at + 1 == count) belief = (belief * (1 / total(belief))).max(prior_ * 1e-12F);
    }
    return belief;
  }

  Beliefs& beliefs_;
  const int* starts_;
  const int* bins_;
  const float* tables_;
  Index height_;
  Rows likelihoods_;  ///< of one row's ratings
  Values prior_;
};

Beliefs::Beliefs(const RatingMatrix& ratings, const Floats& user_shares, Index item_clusters, Random random)
    : ratings_(ratings),
      user_clusters_(user_shares.size()),
      item_clusters_(item_clusters),
      places_(static_cast<std::size_t>(ratings.size())),
      messages_(ratings.size(), padded_clusters(std::max(user_clusters_, item_clusters))),
      users_(Rows::Zero(ratings.users(), padded_clusters(user_clusters_))),
      items_(ratings.items(), padded_clusters(item_clusters)),
      expected_cells_(ratings.size()) {
  std::vector<int> next(ratings.by_item.outerIndexPtr(), ratings.by_item.outerIndexPtr() + ratings.items());
  int place = 0;
  for (Index user = 0; user < ratings.users(); ++user) {
    for (Index k = 0; k < user_clusters_; ++k)
      users_(user, k) = user_shares[k] * static_cast<float>(0.5 + random.uniform());
    users_.row(user) /= total(users_.row(user));
    for (const int item : line_of(ratings.by_user, user).others) {
      std::copy_n(&users_(user, 0), users_.cols(), &messages_(place, 0));
      places_[next[item]++] = place++;
    }
  }
}

CellStatistics Beliefs::update(const Eigen::ArrayXf& residuals, const CellModel& cells, const Floats& user_shares,
                               const Floats& item_shares) {
  const BinnedResiduals binned(residuals);
  const auto with_pass = [&](Side side, const Rows& tables, const Floats& shares, const auto& run) {
    const Sparse& lines = ratings_.lines(side);
    if (tables.cols() == 8) return run(Pass<8>(*this, lines, binned, tables, shares));
    if (tables.cols() == 16) return run(Pass<16>(*this, lines, binned, tables, shares));
    return run(Pass<Eigen::Dynamic>(*this, lines, binned, tables, shares));
  };
  with_pass(Side::items, likelihood_tables(cells.means, cells.variances), item_shares,
            [](auto pass) { pass.update_items(); });

  const Rows turned_means = cells.means.transpose();
  const Rows tables = likelihood_tables(turned_means, cells.variances.transpose());
  const Rows means = padded_cells(turned_means, 0);
  Rows pairs = Rows::Zero(tables.rows(), tables.cols());
  with_pass(Side::users, tables, user_shares, [&](auto pass) { pass.update_users(means.data(), pairs.data()); });
  return cell_statistics(pairs, tables, binned, cells.means);
}

Rows Beliefs::memberships(Side side) const {
  return side == Side::users ? users_.leftCols(user_clusters_) : items_.leftCols(item_clusters_);
}

double Beliefs::size_for(const RatingMatrix& ratings, Index clusters) {
  return 4.0 * static_cast<double>(ratings.size() + 2 * (ratings.users() + ratings.items())) *
         static_cast<double>(padded_clusters(clusters) + 4);
}

}  // namespace kindling
