#include "transfer/soft_memberships.hpp"

#include <cmath>

#include "transfer/lanes.hpp"

namespace kindling {
namespace {

Rows padded_cells(const Rows& cells, Index width) {
  Rows padded = Rows::Zero(cells.rows(), width);
  padded.leftCols(cells.cols()) = cells;
  return padded;
}

template <int Width>
class MembershipStep {
 public:
  using Values = Lane<Width>;

  MembershipStep(const Moments& other, const SoftCells& cells, const MembershipPrior& prior)
      : other_(other),
        cells_(cells),
        clusters_(cells.means.cols()),
        width_(other[0].cols()),
        prior_precision_(1 / prior.offset_variance),
        precisions_(padded_cells(cells.variances.cwiseInverse(), width_)),
        pulls_(padded_cells(cells.means.cwiseQuotient(cells.variances), width_)),
        costs_(padded_cells(cells.means.array().square() / cells.variances.array() + cells.variances.array().log(),
                            width_)),
        log_shares_(Values::Constant(width_, -1e30F)),
        in_use_(Values::Zero(width_)) {
    log_shares_.head(clusters_) = prior.shares.array().log();
    in_use_.head(clusters_).setOnes();
  }

  SideUpdate run(const Sparse& lines, bool sum_cells) const {
    SideUpdate update;
    for (Rows& moment : update.moments) moment.resize(lines.rows(), width_);
    for (Rows& sums : update.cells) sums.setZero(sum_cells ? pulls_.rows() : 0, width_);
    Values sizes = Values::Zero(width_);
    for (Index row = 0; row < lines.rows(); ++row) {
      const RatedLine line = line_of(lines, row);
      const Sums sums = sums_by_other_cluster(line);
      const Posterior posterior = posterior_of(sums);
      const Values first = posterior.shares * posterior.offsets;
      const Values second = first * posterior.offsets + posterior.shares * posterior.doubts;
      lane<Width>(update.moments[0], row) = posterior.shares;
      lane<Width>(update.moments[1], row) = first;
      lane<Width>(update.moments[2], row) = second;
      if (line.size() == 0) continue;
      ++update.rated_rows;
      sizes += posterior.shares;
      update.offset_squares += second.sum();
      update.log_evidence += posterior.log_evidence;
      update.divergence += posterior.divergence;
      for (Index l = 0; l < update.cells[0].rows(); ++l) {
        lane<Width>(update.cells[0], l) += sums[0][l] * posterior.shares;
        lane<Width>(update.cells[1], l) += sums[1][l] * posterior.shares - sums[0][l] * first;
        lane<Width>(update.cells[2], l) += sums[2][l] * posterior.shares - 2 * sums[1][l] * first + sums[0][l] * second;
      }
    }
    update.sizes = sizes.head(clusters_);
    for (Rows& sums : update.cells) sums = Rows(sums.leftCols(clusters_).transpose());
    return update;
  }

 private:
  /// For each cluster of the other side: the expected number of the row's ratings, and the sums of (y - c) and (y -
  /// c)^2.
  using Sums = std::array<Values, 3>;

  struct Posterior {
    Values shares;
    Values offsets;
    Values doubts;
    float log_evidence = 0;
    float divergence = 0;
  };

  Sums sums_by_other_cluster(const RatedLine& line) const {
    Values count = Values::Zero(width_);
    Values sum = count;
    Values squares = count;
    const float unit = 1 / cells_.spread;
    for (Index at = 0; at < line.size(); ++at) {
      const float y = (line.values[at] - cells_.centre) * unit;
      const auto shares = lane<Width>(other_[0], line.others[at]);
      const auto offsets = lane<Width>(other_[1], line.others[at]);
      const Values residual = y * shares - offsets;
      count += shares;
      sum += residual;
      squares += y * (residual - offsets) + lane<Width>(other_[2], line.others[at]);
    }
    return {count, sum, squares};
  }

  /// In cluster k the log likelihood is -(cost - 2 pull b + weight b^2) / 2, and b is integrated out.
  Posterior posterior_of(const Sums& sums) const {
    Values weight = Values::Zero(width_);
    Values pull = weight;
    Values cost = weight;
    for (Index l = 0; l < pulls_.rows(); ++l) {
      const auto precisions = lane<Width>(precisions_, l);
      const auto pulls = lane<Width>(pulls_, l);
      weight += sums[0][l] * precisions;
      pull += sums[1][l] * precisions - sums[0][l] * pulls;
      cost += sums[2][l] * precisions - 2 * sums[1][l] * pulls + sums[0][l] * lane<Width>(costs_, l);
    }
    const Values doubts = (weight + prior_precision_).inverse();
    const Values offsets = pull * doubts;
    const Values log_joint = log_shares_ + (pull * offsets - cost + (doubts * prior_precision_).log()) / 2;
    const float peak = log_joint.maxCoeff();
    // The floor keeps later products clear of subnormal numbers, which are slow.
    const Values relative = (log_joint - peak).max(-25).exp() * in_use_;
    const float total = relative.sum();
    const Values shares = relative / total;
    const float log_evidence = peak + std::log(total);
    const Values expected_cost = cost - 2 * pull * offsets + weight * (offsets.square() + doubts);
    return {shares, offsets, doubts, log_evidence, -(shares * expected_cost).sum() / 2 - log_evidence};
  }

  const Moments& other_;
  const SoftCells& cells_;
  Index clusters_;
  Index width_;
  float prior_precision_;
  Rows precisions_;  ///< the other side's clusters x width: 1 / variance
  Rows pulls_;       ///< mean / variance
  Rows costs_;       ///< mean^2 / variance + log variance
  Values log_shares_;
  Values in_use_;
};

}  // namespace

Index padded_clusters(Index clusters) { return rounded_up(clusters, 8); }

SideUpdate update_memberships(const Sparse& lines, const Moments& other, const SoftCells& cells,
                              const MembershipPrior& prior, bool sum_cells) {
  switch (other[0].cols()) {
    case 8:
      return MembershipStep<8>(other, cells, prior).run(lines, sum_cells);
    case 16:
      return MembershipStep<16>(other, cells, prior).run(lines, sum_cells);
    default:
      return MembershipStep<Eigen::Dynamic>(other, cells, prior).run(lines, sum_cells);
  }
}

}  // namespace kindling
