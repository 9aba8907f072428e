#include "coldstart/scoring/neighbours.hpp"

#include <cmath>
#include <span>
#include <utility>

#include "linalg/sparse_products.hpp"
#include "linalg/sparse_rows.hpp"

namespace kindling {
namespace {

/// Weights on a few of many users, gathered one by one.
class Voters {
 public:
  explicit Voters(Index users) : weights_(users), present_(users + 1) {}

  void add(int user, float weight) {
    if (!(weight > 0)) return;
    // Whether the user is new is hard to foresee, so this does without a branch.
    present_[count_] = user;
    count_ += weights_[user] == 0 ? 1 : 0;
    weights_[user] += weight;
  }

  void add_row(const Sparse& weights, Index row, float factor) {
    for (Sparse::InnerIterator user(weights, row); user; ++user) add(user.index(), factor * user.value());
  }

  void square_weights() {
    for (const int user : std::span(present_).first(count_)) weights_[user] *= weights_[user];
  }

  /// Writes their mean likes less `popularity` into a row of zeros, and starts afresh.
  void vote(const Sparse& likes, const Floats& popularity, Eigen::Ref<Eigen::RowVectorXf> lift) {
    double total = 0;
    float* const sums = lift.data();
    for (const int user : std::span(present_).first(std::exchange(count_, 0))) {
      const float weight = std::exchange(weights_[user], 0);
      total += weight;
      for (Sparse::InnerIterator like(likes, user); like; ++like) sums[like.index()] += weight;
    }
    if (total > 0) lift = (lift / static_cast<float>(total)) - popularity.transpose();
  }

 private:
  std::vector<float> weights_;
  std::vector<int> present_;
  std::size_t count_ = 0;
};

/// The more friends someone has, the less they say about each.
float closeness(const Sparse& followers, Index person) {
  return 1 / std::sqrt(static_cast<float>(row_size(followers, person) + 1));
}

/// people x users. Each person shares their own closeness among their friends, by the closeness of those.
Sparse weighted_followers(const Sparse& links) {
  Sparse followers = transposed(links);
  for (Index person = 0; person < followers.rows(); ++person) {
    float total = 0;
    for (Sparse::InnerIterator other(followers, person); other; ++other) {
      total += other.valueRef() = closeness(followers, other.index());
    }
    const float share = closeness(followers, person) / total;
    for (Sparse::InnerIterator other(followers, person); other; ++other) other.valueRef() *= share;
  }
  return followers;
}

}  // namespace

std::vector<std::string_view> Neighbours::names() const {
  if (followers.rows() == 0) return {"similar users' likes"};
  return {"similar users' likes", "friends' likes", "their friends' likes"};
}

std::vector<Rows> Neighbours::lifts(const Sparse& links, const Sparse& encoded, const Floats& popularity) const {
  std::vector<Rows> signals(names().size(), Rows::Zero(links.rows(), likes.cols()));
  Voters voters(likes.rows());
  for (Index user = 0; user < links.rows(); ++user) {
    for (Sparse::InnerIterator own(encoded, user); own; ++own) voters.add_row(holders, own.index(), own.value());
    voters.square_weights();
    voters.vote(likes, popularity, signals[0].row(user));
    if (followers.rows() == 0) continue;

    for (Sparse::InnerIterator link(links, user); link && link.index() < likes.rows(); ++link) {
      voters.add(link.index(), closeness(followers, link.index()));
    }
    voters.vote(likes, popularity, signals[1].row(user));
    for (Sparse::InnerIterator link(links, user); link; ++link) voters.add_row(followers, link.index(), 1);
    voters.vote(likes, popularity, signals[2].row(user));
  }
  return signals;
}

Neighbours find_neighbours(const Community& community, const Encoder& encoder, const Sparse& encoded) {
  const Sparse network = sparse_rows(encoded.rows(), encoded.cols(), [&](Index user, const auto& add) {
    for (Sparse::InnerIterator entry(encoded, user); entry; ++entry) {
      if (entry.index() >= encoder.table_width()) add(entry.index(), entry.value());
    }
  });
  return {.likes = community.likes,
          .followers = encoder.link_length > 0 ? weighted_followers(community.side.links) : Sparse(0, encoded.rows()),
          .holders = transposed(network)};
}

}  // namespace kindling
