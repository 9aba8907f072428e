#pragma once

#include "coldstart/scoring/explanation.hpp"
#include "tasks/coldstart/inputs.hpp"
#include "tasks/model.hpp"

namespace kindling {

class ColdStartModel final : public Model {
 public:
  struct Parts {
    Recommender recommender{};
    ColdStartNames names{};
    std::vector<double> objective{};
    std::vector<std::string> summary{};
    Json details{};
  };

  explicit ColdStartModel(Parts parts);
  static std::shared_ptr<const Model> load(const Archive& archive);

  std::string_view kind() const override { return "coldstart"; }
  void save(Archive& archive) const override;
  Report describe() const override { return {.summary = parts_.summary, .details = parts_.details}; }
  Report matrices(const Call& call, const MatricesOptions& options) const override;
  Report recommend(const Call& call, const RecommendOptions& options) const override;
  Report profile(const Call& call, const ProfileOptions& options) const override;

 private:
  /// "age" and "24", "friend" and an id. A column of S' that is a ramp of a number has the ramp's range for its value.
  std::pair<std::string, std::string> words_for(const Trait& trait, bool as_column) const;
  std::string label_of(const Trait& trait, bool as_column) const;
  Shares reasons(const Explanation& explanation, Index place) const;

  Parts parts_;
  std::vector<int> by_popularity_;
  std::vector<int> popularity_rank_;  ///< by item, from 1
};

Json schema_json(const AttributeSchema& schema);

}  // namespace kindling
