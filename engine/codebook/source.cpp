#include "codebook/source.hpp"

#include <algorithm>
#include <array>

#include "core/parallel.hpp"

namespace kindling {
namespace {

std::vector<int> clusters_of_all_rows(const std::vector<int>& of_rated_row, const Sparse& lines) {
  std::vector<int> of_row(static_cast<std::size_t>(lines.rows()), -1);
  auto cluster = of_rated_row.begin();
  for (const int row : rated_rows(lines)) of_row[row] = *cluster++;
  return of_row;
}

}  // namespace

std::shared_ptr<const FactorisedSource> factorise_source(RatingMatrix ratings, const FactorSettings& settings,
                                                         Overlap overlap, const Progress& progress,
                                                         std::optional<Factors> known) {
  Factors factors = known ? std::move(*known) : factorise(ratings, settings, progress);
  Offsets offsets = fit_offsets(ratings);
  return std::make_shared<const FactorisedSource>(
      FactorisedSource{std::move(ratings), std::move(factors), std::move(offsets), std::move(overlap)});
}

CodebookShape largest_shape_of(const RatingMatrix& ratings) {
  return {static_cast<int>(rated_rows(ratings.by_user).size()), static_cast<int>(rated_rows(ratings.by_item).size())};
}

Source::Source(std::shared_ptr<const FactorisedSource> factorised, Clustering clustering, ClusteringEffort effort)
    : factorised_(std::move(factorised)),
      clustering_(clustering),
      effort_(effort),
      largest_(largest_shape_of(factorised_->ratings)) {}

Source::Source(const std::vector<Codebook>& saved)
    : largest_{static_cast<int>(saved.front().ratings.rows()), static_cast<int>(saved.front().ratings.cols())} {
  for (const Codebook& codebook : saved) (*made_)[largest_].push_back({codebook});
}

Rows Source::points(Side side) const {
  const Factors& factors = factorised_->factors;
  const Rows& own = side == Side::users ? factors.users : factors.items;
  Rows points = own(rated_rows(factorised_->ratings.lines(side)), Eigen::placeholders::all);
  if (factors.settings.offsets) {
    // An offset moves a score by its own size, a factor by its size times the other side's.
    const Sparse& other_lines = factorised_->ratings.lines(side == Side::users ? Side::items : Side::users);
    const Rows& other = side == Side::users ? factors.items : factors.users;
    Floats weights = Floats::Zero(other.cols());
    for (Index row = 0; row < other.rows(); ++row) {
      weights += static_cast<float>(line_of(other_lines, row).size()) * other.row(row).cwiseAbs2();
    }
    weights = (weights / static_cast<float>(other_lines.nonZeros())).cwiseSqrt();
    weights[0] = 1;
    points.array().rowwise() *= weights.transpose().array();
  }
  return points;
}

void Source::add_clusterings(CodebookShape shape, int count, const Progress& progress) const {
  const FactorisedSource& source = *factorised_;
  const std::array sides{Side::users, Side::items};
  const std::array clusters{shape.user_clusters, shape.item_clusters};
  std::array<std::optional<Clusterer>, 2> clusterers;
  parallel_for(2, [&](Index side) {
    clusterers.at(side).emplace(points(sides.at(side)), clustering_, clusters.at(side), progress.part(0, 0.5));
  });

  std::vector<SourceClustering>& made = (*made_)[shape];
  const auto first = std::ssize(made);
  std::vector<SourceClustering> added(static_cast<std::size_t>(count - first));
  parallel_for(std::ssize(added), [&](Index index) {
    const auto cluster = [&](Index side) {
      Random random = Random(source.factors.settings.seed).fork(static_cast<std::uint64_t>(2 * (first + index) + side));
      return clusters_of_all_rows(
          clusterers.at(side)->cluster(effort_, random.bits(), progress.part(0.5, 1).step(side, 2)),
          source.ratings.lines(sides.at(side)));
    };
    Memberships memberships = sorted_by_rating({cluster(0), cluster(1)}, source.ratings, shape);
    added[index] = {build_codebook(source.ratings, source.factors, source.offsets, memberships, shape),
                    std::move(memberships)};
  });
  made.insert(made.end(), added.begin(), added.end());
}

std::vector<SourceClustering> Source::clusterings(CodebookShape wanted, int count, const Progress& progress) const {
  const CodebookShape shape = within(wanted, largest_);
  if (factorised_ && std::ssize((*made_)[shape]) < count) add_clusterings(shape, count, progress);
  const std::vector<SourceClustering>& made = made_->at(shape);
  std::vector<SourceClustering> chosen(made.begin(), made.begin() + std::min<Index>(count, std::ssize(made)));
  for (std::size_t index = 0; shuffle_seed_ && index < chosen.size(); ++index) {
    chosen[index].codebook = shuffled(chosen[index].codebook, Random(*shuffle_seed_).fork(index));
  }
  return chosen;
}

Source Source::for_training_on(const RatingMatrix& train, const Progress& progress) const {
  auto rest = factorised_ ? without_held_out(factorised_->ratings, factorised_->overlap, train) : std::nullopt;
  if (!rest) return *this;
  // Fewer ratings call for a smaller penalty.
  FactorSettings settings = factorised_->factors.settings;
  const auto usual_lambda = [&](const RatingMatrix& ratings) {
    return default_factor_settings(ratings, settings.factorization, settings.offsets).lambda;
  };
  settings.lambda *= usual_lambda(*rest) / usual_lambda(factorised_->ratings);
  Source source(factorise_source(std::move(*rest), settings, {}, progress), clustering_, effort_);
  source.shuffle_seed_ = shuffle_seed_;
  return source;
}

Source Source::with_seed(std::uint64_t seed, const Progress& progress) const {
  if (!factorised_ || factorised_->factors.settings.seed == seed) return *this;
  FactorisedSource again = *factorised_;
  again.factors.settings.seed = seed;
  again.factors = factorise(again.ratings, again.factors.settings, progress);
  return {std::make_shared<const FactorisedSource>(std::move(again)), clustering_, effort_};
}

Source Source::with_shuffled_cells(std::uint64_t seed) const {
  Source control = *this;
  control.shuffle_seed_ = seed;
  return control;
}

}  // namespace kindling
