#pragma once

#include "kindling/data.hpp"
#include "kindling/model.hpp"
#include "kindling/progress.hpp"
#include "kindling/results.hpp"

namespace kindling {

// Models that fill in one domain's ratings, and the simplest of them: PMF or MMMF on that domain alone.

struct RatingCounts {
  std::int64_t users = 0;
  std::int64_t items = 0;
  std::int64_t ratings = 0;
  std::optional<std::int64_t> source_users{};
  std::optional<std::int64_t> source_items{};
  std::optional<std::int64_t> source_ratings{};

  KINDLING_FIELDS(RatingCounts, users, items, ratings, source_users, source_items, source_ratings)
};

/// RMSEs on held-out ratings, none of which chose the settings that predicted it.
struct RatingValidation {
  std::int64_t ratings = 0;
  double rmse = 0;
  Nullable<double> target_only_rmse{};
  double offsets_rmse = 0;
  double mean_rmse = 0;
  std::optional<bool> chose_settings{};  ///< set in files before format version 3, where they did

  KINDLING_FIELDS(RatingValidation, ratings, rmse, target_only_rmse, offsets_rmse, mean_rmse, chose_settings)
};

/// Whom a question is about: a known user by `id`, or a new one by their `ratings`, which may be none.
struct Rater {
  std::optional<std::string> id{};
  std::optional<std::vector<std::pair<std::string, double>>> ratings{};  ///< by an item's id or title
};

/// Everybody whom the model knows.
inline const Rater every_user{};

/// The name, among a rating's reasons, of the step from the mean towards its codebook cell.
inline constexpr const char* codebook_reason = "codebook";

/// What an explanation adds to a predicted rating. Only a transfer model has the first three.
struct RatingReasons {
  std::optional<Nullable<std::int64_t>> user_cluster{};
  std::optional<Nullable<std::int64_t>> item_cluster{};
  std::optional<Nullable<double>> cell{};
  std::optional<Shares> reasons{};  ///< they add up to the rating
};

struct Prediction : RatingReasons {
  std::string user{};
  std::string item{};
  std::optional<std::string> title{};
  double rating = 0;
  bool known = false;  ///< then the rating is the one that was given
  double low = 0;      ///< the interval should hold the true rating nine times in ten
  double high = 0;
  bool fallback = false;  ///< the user or the item has no ratings

  KINDLING_FIELDS(Prediction, user, item, title, rating, known, low, high, fallback, user_cluster, item_cluster, cell,
                  reasons)
};

struct RatedRecommendation : RatingReasons {
  std::string user{};
  std::int64_t rank = 0;
  std::string item{};
  std::optional<std::string> title{};
  double score = 0;  ///< the predicted rating
  std::int64_t popularity_rank = 0;
  double low = 0;
  double high = 0;
  bool fallback = false;

  KINDLING_FIELDS(RatedRecommendation, user, rank, item, title, score, popularity_rank, low, high, fallback,
                  user_cluster, item_cluster, cell, reasons)
};

struct PredictOptions {
  bool explain = false;
  std::optional<std::string> item{};  ///< only this one, by id or title

  void declare(Options& options);
};

/// The optional members are a transfer's, but for the factors, which there are the source's.
struct RatingMatrices {
  using Clusters = std::optional<std::vector<Nullable<int>>>;

  LabelledMatrix target{};
  LabelledMatrix completed{};
  std::vector<double> objective{};  ///< after each pass
  RatingScale scale{};
  std::vector<std::string> users{};  ///< all of them, shown or not
  std::vector<std::string> items{};
  std::vector<std::string> titles{};
  std::optional<LabelledMatrix> codebook{};
  std::optional<LabelledMatrix> source_codebook{};
  std::optional<RatingScale> source_scale{};
  Clusters target_user_clusters{};
  Clusters target_item_clusters{};
  std::optional<LabelledMatrix> source{};
  std::optional<LabelledMatrix> user_factors{};
  std::optional<LabelledMatrix> item_factors{};
  Clusters source_user_clusters{};
  Clusters source_item_clusters{};
  Notes notes{};

  KINDLING_FIELDS(RatingMatrices, target, completed, objective, scale, users, items, titles, codebook, source_codebook,
                  source_scale, target_user_clusters, target_item_clusters, source, user_factors, item_factors,
                  source_user_clusters, source_item_clusters)
};

struct RatingParts;

/// A user or an item that the model has not met gets the offsets, marked as a fallback.
class RatingModel : public Model {
 public:
  double predict(const std::string& user, const std::string& item) const;
  /// Item by item, for one user after the other.
  Listing<Prediction> predict_for(const Rater& rater, const PredictOptions& options = {}) const;
  Listing<Prediction> predict_pairs(Pairs pairs, bool explain = false) const;
  /// The best of the items that the user has not rated.
  Listing<RatedRecommendation> recommend(const Rater& rater, const ListOptions& options = {},
                                         const Progress& progress = {}) const;
  virtual RatingMatrices matrices(const MatricesOptions& options) const = 0;

 protected:
  explicit RatingModel(std::shared_ptr<const RatingParts> parts) : rating_parts_(std::move(parts)) {}

 private:
  std::shared_ptr<const RatingParts> rating_parts_;
};

enum class Factorization : std::uint8_t { pmf, mmmf };
constexpr auto spellings(Factorization /*method*/) { return std::array{"pmf", "mmmf"}; }

/// Validation chooses the settings that are left empty, but for the passes, which follow from the data's size.
struct FactorOptions {
  Factorization method = Factorization::pmf;
  std::optional<int> factors{};
  std::optional<double> lambda{};
  std::optional<int> passes{};
  std::optional<double> interval_width{};
  Preset preset = Preset::standard;
  bool no_tune = false;
  int seed = 1;

  void declare(Options& options);
};

struct FactorSummary {
  FactorOptions settings{};          ///< they fit the same model again without tuning
  std::vector<std::string> tuned{};  ///< the options that validation chose
  RatingCounts data{};
  RatingScale scale{};
  double coverage = 0;  ///< the share of true ratings that the intervals are meant to hold
  Nullable<RatingValidation> validation{};
  bool converged = true;
  Notes notes{};

  KINDLING_FIELDS(FactorSummary, settings, tuned, data, scale, coverage, validation, converged)
};

struct FactorParts;

class FactorModel final : public RatingModel {
 public:
  static constexpr std::string_view kind_name = "factors";

  explicit FactorModel(const std::shared_ptr<const FactorParts>& parts);

  std::string_view kind() const override { return kind_name; }
  const FactorSummary& summary() const;
  RatingMatrices matrices(const MatricesOptions& options) const override;

  const FactorParts& parts() const { return *parts_; }

 private:
  std::shared_ptr<const FactorParts> parts_;
};

struct FactorData {
  Ratings ratings;
  std::optional<Titles> titles{};
};

Fitted<FactorModel, FactorSummary> fit_factors(FactorData data, const FactorOptions& options = {},
                                               const Progress& progress = {});

struct FactorProtocol {
  int splits = 5;

  void declare(Options& options);
};

Comparison evaluate_factors(Ratings ratings, const FactorOptions& options = {}, const FactorProtocol& protocol = {},
                            const Progress& progress = {});

}  // namespace kindling
