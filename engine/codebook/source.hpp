#pragma once

#include <map>
#include <memory>
#include <optional>

#include "clustering/clusterer.hpp"
#include "codebook/codebook.hpp"
#include "codebook/overlap.hpp"
#include "factorization/offsets.hpp"

namespace kindling {

struct FactorisedSource {
  RatingMatrix ratings;
  Factors factors;
  Offsets offsets;
  Overlap overlap;
};

/// `known` spares the work. It must come from the same ratings and settings.
std::shared_ptr<const FactorisedSource> factorise_source(RatingMatrix ratings, const FactorSettings& settings,
                                                         Overlap overlap, const Progress& progress = {},
                                                         std::optional<Factors> known = {});

struct SourceClustering {
  Codebook codebook;
  Memberships memberships{};  ///< empty for a codebook that came from a file
};

/// A cluster for each user and item that has a rating.
CodebookShape largest_shape_of(const RatingMatrix& ratings);

/// Where codebooks come from: factorised ratings, which are clustered on demand and once for each shape, or a file.
/// It is not for several threads at once.
class Source {
 public:
  Source(std::shared_ptr<const FactorisedSource> factorised, Clustering clustering, ClusteringEffort effort);
  explicit Source(const std::vector<Codebook>& saved);

  /// Null for saved codebooks.
  const FactorisedSource* factorised() const { return factorised_.get(); }

  /// The most clusters that the ratings allow, or the one shape that was saved.
  CodebookShape largest_shape() const { return largest_; }

  /// The first `count` clusterings of this shape, or of as many clusters as the ratings allow. A file may hold fewer.
  std::vector<SourceClustering> clusterings(CodebookShape wanted, int count, const Progress& progress = {}) const;

  /// The same source for a part of the target: it has none of the ratings that were held out from `train`.
  Source for_training_on(const RatingMatrix& train, const Progress& progress) const;

  /// The same ratings, factorised and clustered with another seed.
  Source with_seed(std::uint64_t seed, const Progress& progress) const;

  /// The control: the same source, with the cells of every codebook shuffled.
  Source with_shuffled_cells(std::uint64_t seed) const;

 private:
  /// The coordinates in which one side is clustered, for the rows that have ratings.
  Rows points(Side side) const;
  void add_clusterings(CodebookShape shape, int count, const Progress& progress) const;

  using Made = std::map<CodebookShape, std::vector<SourceClustering>>;

  std::shared_ptr<const FactorisedSource> factorised_;
  Clustering clustering_ = Clustering::kmeans;
  ClusteringEffort effort_ = ClusteringEffort::quick;
  CodebookShape largest_;
  std::optional<std::uint64_t> shuffle_seed_;
  std::shared_ptr<Made> made_ = std::make_shared<Made>();
};

}  // namespace kindling
