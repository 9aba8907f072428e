#pragma once

#include <optional>

#include "reading/features.hpp"
#include "storage/archive.hpp"
#include "tasks/model.hpp"
#include "zeroshot/classifier.hpp"

namespace kindling {

class ZeroShotModel : public Model {
 public:
  struct Parts {
    Classifier classifier;
    Classes classes;
    std::vector<std::string> feature_names;  ///< empty where the file had none
    std::vector<int> unseen;                 ///< the classes of which no example was learnt from
    Rows decoder;                            ///< attributes x features; empty for the baselines
    Floats singular_values;
    Floats objective;
    std::vector<std::string> summary;
    Json details;
  };

  explicit ZeroShotModel(Parts parts) : parts_(std::move(parts)) {}
  static std::shared_ptr<const Model> load(const Archive& archive);

  static constexpr std::string_view kind_name = "zeroshot";
  std::string_view kind() const override { return kind_name; }
  void save(Archive& archive) const override;
  Report describe() const override;
  Report matrices(const Call& call, const MatricesOptions& options) const override;
  Report classify(const Call& call) const;

  /// What the decoder makes of these classes' attributes, as classes x features; null for the baselines.
  Json imagined(const std::vector<int>& classes, Index most_features) const;

 private:
  Classes candidates(const Call& call) const;

  Parts parts_;
};

/// "1" to `count`, as the labels of features.
std::vector<std::string> numbered(Index count);

std::vector<std::string> class_names(const Classes& classes, const std::vector<int>& chosen);

}  // namespace kindling
