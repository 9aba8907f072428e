#include "coldstart/neighbours.hpp"

#include <cmath>

#include "linalg/sparse_products.hpp"
#include "linalg/sparse_rows.hpp"

namespace kindling {
namespace {

/// Weights on a few of many users, gathered one by one.
class Voters {
 public:
  explicit Voters(Index users) : weights_(users) {}

  /// `weight` is positive.
  void add(Index user, float weight) {
    if (weights_[user] == 0) present_.push_back(user);
    weights_[user] += weight;
  }

  void square_weights() {
    for (const Index user : present_) weights_[user] *= weights_[user];
  }

  /// Writes their mean likes less `popularity` into a row of zeros, and starts afresh.
  void vote(const Sparse& likes, const Floats& popularity, Eigen::Ref<Eigen::RowVectorXf> lift) {
    float total = 0;
    float* const sums = lift.data();
    for (const Index user : present_) {
      const float weight = std::exchange(weights_[user], 0);
      total += weight;
      for (Sparse::InnerIterator like(likes, user); like; ++like) sums[like.index()] += weight;
    }
    present_.clear();
    if (total > 0) lift = (lift / total) - popularity.transpose();
  }

 private:
  std::vector<float> weights_;
  std::vector<Index> present_;
};

/// The more friends someone has, the less they say about each.
float closeness(const Sparse& followers, Index person) {
  return 1 / std::sqrt(static_cast<float>(row_size(followers, person) + 1));
}

void add_friends_of(const Sparse& followers, Index person, Voters& voters) {
  float total = 0;
  for (Sparse::InnerIterator other(followers, person); other; ++other) total += closeness(followers, other.index());
  const float share = closeness(followers, person) / total;
  for (Sparse::InnerIterator other(followers, person); other; ++other) {
    voters.add(other.index(), share * closeness(followers, other.index()));
  }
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
    for (Sparse::InnerIterator own(encoded, user); own; ++own) {
      for (Sparse::InnerIterator other(holders, own.index()); other; ++other) {
        voters.add(other.index(), own.value() * other.value());
      }
    }
    voters.square_weights();
    voters.vote(likes, popularity, signals[0].row(user));
    if (followers.rows() == 0) continue;

    for (Sparse::InnerIterator link(links, user); link && link.index() < likes.rows(); ++link) {
      voters.add(link.index(), closeness(followers, link.index()));
    }
    voters.vote(likes, popularity, signals[1].row(user));
    for (Sparse::InnerIterator link(links, user); link; ++link) add_friends_of(followers, link.index(), voters);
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
          .followers = encoder.link_length > 0 ? transposed(community.side.links) : Sparse(0, encoded.rows()),
          .holders = transposed(network)};
}

}  // namespace kindling
