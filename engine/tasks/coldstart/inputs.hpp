#pragma once

#include <optional>

#include "coldstart/settings.hpp"
#include "coldstart/side/community.hpp"
#include "data/id_map.hpp"
#include "tasks/task.hpp"

namespace kindling {

/// The options that `fit coldstart` and `evaluate coldstart` share.
struct ColdStartOptions {
  FitOptions fit;
  std::optional<ColdStartMethod> method;
  std::optional<double> min_rating;
  double corruption = ColdStartPlan().corruption;
  std::optional<int> rank;
  ByKnob<std::optional<double>> given;

  void declare(Options& options);

  /// Throws a `UsageError` for settings that the method cannot take.
  ColdStartPlan plan() const;
};

/// What the numbers of a `Community` stand for.
struct ColdStartNames {
  AttributeSchema schema{};
  IdMap items{};
  std::vector<std::string> titles{};  ///< one an item, or none
  IdMap people{};                     ///< empty without links
  IdMap tags{};

  /// The title, or else the id.
  const std::string& item_label(Index item) const {
    return titles.empty() || titles[item].empty() ? items[item] : titles[item];
  }
};

struct ColdStartData {
  Community community{};
  ColdStartNames names{};
  std::optional<double> min_rating{};
  std::vector<int> file_order{};  ///< for each attribute of `names`, its number in `community`
};

std::vector<InputSpec> cold_start_inputs();

ColdStartData read_cold_start_data(const Call& call, const ColdStartOptions& options);

}  // namespace kindling
