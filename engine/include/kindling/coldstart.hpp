#pragma once

#include "kindling/data.hpp"
#include "kindling/model.hpp"
#include "kindling/progress.hpp"
#include "kindling/results.hpp"

namespace kindling {

/// What is known apart from the likes. A fit needs one of the first three.
struct SideInformation {
  std::optional<Attributes> attributes{};
  std::optional<Pairs> links{};  ///< between users; for new users, the new one and then a known one
  std::optional<Pairs> tags{};
  std::optional<Titles> titles{};
};

enum class ColdStartMethod : std::uint8_t { llae, cbf_knn, cos_cos, bpr_map, cmf, loco, popularity };
constexpr auto spellings(ColdStartMethod /*method*/) {
  return std::array{"llae", "cbf-knn", "cos-cos", "bpr-map", "cmf", "loco", "popularity"};
}

/// Validation chooses the settings that are left empty.
struct ColdStartOptions {
  std::optional<ColdStartMethod> method{};
  std::optional<double> min_rating{};  ///< for reading likes from ratings
  std::optional<double> lambda{};
  std::optional<double> beta{};
  std::optional<int> rank{};
  double corruption = 0.1;
  std::optional<double> attribute_weight{};
  std::optional<double> link_weight{};
  std::optional<double> tag_weight{};
  bool keep_rare_values = false;  ///< for public data: also store what only one user has
  Preset preset = Preset::standard;
  bool no_tune = false;
  int seed = 1;

  void declare(Options& options);
};

struct ColdStartCounts {
  std::int64_t users = 0;
  std::int64_t items = 0;
  std::int64_t likes = 0;
  std::int64_t attributes = 0;
  std::int64_t links = 0;
  std::int64_t tags = 0;

  KINDLING_FIELDS(ColdStartCounts, users, items, likes, attributes, links, tags)
};

/// mAP@100 in percent, on users who had no part in the fit. All is empty where there were too few users.
struct ColdStartValidation {
  Nullable<double> map{};
  Nullable<double> popularity_map{};
  std::optional<std::int64_t> users{};
  std::optional<Finding> outcome{};
  std::optional<Interval> gain{};  ///< files before format version 3 lack it: their users also chose the settings

  KINDLING_FIELDS(ColdStartValidation, map, popularity_map, users, outcome, gain)
};

struct ColdStartSummary {
  ColdStartOptions settings{};       ///< they fit the same model again without tuning
  std::vector<std::string> tuned{};  ///< the options that validation chose
  ColdStartCounts data{};
  AttributeSchema attributes{};
  ColdStartValidation validation{};
  bool converged = true;
  Notes notes{};

  /// The side information did not help, so the model ranks by popularity.
  bool fell_back() const;

  KINDLING_FIELDS(ColdStartSummary, settings, tuned, data, attributes, validation, converged)
};

struct NewUser {
  std::vector<Fact> attributes{};
  std::vector<std::string> friends{};  ///< known users
  std::vector<std::string> tags{};
};

/// It unpacks as `[item, score]`.
struct Recommendation {
  std::string user{};
  std::int64_t rank = 0;
  std::string item{};
  double score = 0;  ///< the probability of a like
  std::optional<std::string> title{};
  std::int64_t popularity_rank = 0;
  bool fallback = false;  ///< nothing usable is known of the user
  std::optional<double> logit{};
  std::optional<Shares> reasons{};  ///< they add up to the logit; the first is popularity's

  template <std::size_t Place>
  auto get() const {
    return std::get<Place>(std::tie(item, score));
  }

  KINDLING_FIELDS(Recommendation, user, rank, item, score, title, popularity_rank, fallback, logit, reasons)
};

struct ProfileOptions {
  std::vector<std::string> liked{};  ///< ids or titles
  int top = 10;

  void declare(Options& options);
};

struct GuessedAttribute {
  std::string attribute{};
  std::string value{};
  double score = 0;

  KINDLING_FIELDS(GuessedAttribute, attribute, value, score)
};

/// What a row of the weights stands for.
struct WeightRow {
  enum class Kind : std::uint8_t { attribute, link, tag };

  Kind kind = Kind::attribute;
  std::string attribute{};
  std::string value{};           ///< a choice, a friend or a tag
  std::optional<Range> range{};  ///< of a number
};

struct ColdStartMatrices {
  LabelledMatrix weights{};
  LabelledMatrix effects{};  ///< what each value alone adds to a score; a range of numbers stands for its middle
  MatrixSize size{};         ///< of the whole of W
  std::vector<std::string> items{};
  std::vector<double> singular_values{};
  Nullable<int> rank{};
  std::vector<double> objective{};  ///< after each pass
  std::vector<std::string> friends{};
  std::vector<std::string> tags{};
  std::vector<WeightRow> rows{};
  Notes notes{};

  KINDLING_FIELDS(ColdStartMatrices, weights, effects, size, items, singular_values, rank, objective, friends, tags)
};

struct ColdStartParts;

class ColdStartModel final : public Model {
 public:
  static constexpr std::string_view kind_name = "coldstart";

  explicit ColdStartModel(ColdStartParts parts);

  std::string_view kind() const override { return kind_name; }
  const ColdStartSummary& summary() const;

  /// An unknown attribute, value, friend or tag throws a `DataError` that lists the valid ones.
  Listing<Recommendation> recommend(const NewUser& user, const ListOptions& options = {}) const;
  /// One list after the other. The attributes have the model's schema, and unknown friends and tags are noted.
  Listing<Recommendation> recommend_each(const SideInformation& users, const ListOptions& options = {},
                                         const Progress& progress = {}) const;
  /// The attributes that some likes point to, most likely first.
  std::vector<GuessedAttribute> profile(const ProfileOptions& options) const;
  ColdStartMatrices matrices(const MatricesOptions& options = {}) const;

  const ColdStartParts& parts() const { return *parts_; }

 private:
  std::shared_ptr<const ColdStartParts> parts_;
};

Fitted<ColdStartModel, ColdStartSummary> fit_coldstart(const Likes& likes, SideInformation side,
                                                       const ColdStartOptions& options = {},
                                                       const Progress& progress = {});

struct ColdStartProtocol {
  int splits = 10;
  std::vector<std::string> against{};  ///< methods, "baselines" or "ablations"; by default all
  bool no_curves = false;

  void declare(Options& options);
};

struct MethodSettings {
  std::string method{};
  std::vector<ColdStartOptions> settings{};  ///< one a split

  KINDLING_FIELDS(MethodSettings, method, settings)
};

/// The measures are in percent, and the verdict is against popularity.
struct ColdStartEvaluation : Comparison {
  ColdStartCounts data{};
  std::int64_t tested_users = 0;
  std::vector<MethodSettings> settings_by_split{};
  /// In how many splits the first method's tuning switched a term off, or fell back to popularity.
  int without_encoder = 0;
  int without_rank_term = 0;
  int fell_back = 0;
};

ColdStartEvaluation evaluate_coldstart(const Likes& likes, SideInformation side, const ColdStartOptions& options = {},
                                       const ColdStartProtocol& protocol = {}, const Progress& progress = {});

}  // namespace kindling

template <>
struct std::tuple_size<kindling::Recommendation> : std::integral_constant<std::size_t, 2> {};

template <std::size_t Place>
struct std::tuple_element<Place, kindling::Recommendation>
    : std::tuple_element<Place, std::tuple<std::string, double>> {};
