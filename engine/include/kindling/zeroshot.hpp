#pragma once

#include "kindling/data.hpp"
#include "kindling/model.hpp"
#include "kindling/progress.hpp"
#include "kindling/results.hpp"

namespace kindling {

struct ZeroShotData {
  Features features;
  Labels labels;  ///< one a row of features
  Classes classes;
  std::vector<std::string> unseen{};  ///< classes to leave out of learning and to test on: none, or at least two
};

enum class ZeroShotMethod : std::uint8_t { llae, eszsl, dap };
constexpr auto spellings(ZeroShotMethod /*method*/) { return std::array{"llae", "eszsl", "dap"}; }

/// Where an example meets the classes: among the features, as W's, or among the attributes, as Wx (Eq. 14).
enum class Direction : std::uint8_t { decoder, encoder };
constexpr auto spellings(Direction /*direction*/) { return std::array{"decoder", "encoder"}; }

/// `root` takes square roots and gives each class unit length, which suits shares and counts.
enum class AttributeScale : std::uint8_t { linear, root };
constexpr auto spellings(AttributeScale /*scale*/) { return std::array{"linear", "root"}; }

/// Validation chooses the settings that are left empty, but for the corruption.
struct ZeroShotOptions {
  ZeroShotMethod method = ZeroShotMethod::llae;
  std::optional<double> lambda{};
  std::optional<double> beta{};
  std::optional<int> rank{};
  std::optional<double> corruption{};
  std::optional<Direction> direction{};
  std::optional<AttributeScale> attribute_scale{};
  std::optional<double> shrinkage{};
  Preset preset = Preset::standard;
  bool no_tune = false;
  int seed = 1;

  void declare(Options& options);

  /// The baselines have one form, whatever the preset.
  bool as_published() const { return preset == Preset::paper && method == ZeroShotMethod::llae; }
  double corruption_share() const { return corruption.value_or(as_published() ? 0.1 : 0); }
};

struct ZeroShotCounts {
  std::int64_t examples = 0;
  std::int64_t features = 0;
  std::int64_t seen_classes = 0;
  std::int64_t attributes = 0;

  KINDLING_FIELDS(ZeroShotCounts, examples, features, seen_classes, attributes)
};

/// On classes that were not learnt from.
struct Recognition {
  std::int64_t among = 0;
  double accuracy = 0;  ///< the mean over the classes, in percent
  std::optional<bool> above_chance{};

  KINDLING_FIELDS(Recognition, among, accuracy, above_chance)
};

struct ZeroShotSummary {
  ZeroShotOptions settings{};        ///< they fit the same model again without tuning
  std::vector<std::string> tuned{};  ///< the options that validation chose
  ZeroShotCounts data{};
  std::vector<std::string> unseen{};  ///< the classes of which no example was learnt from
  /// In percent, on the classes that were named as unseen.
  std::optional<double> accuracy{};
  std::optional<double> chance{};
  std::optional<bool> above_chance{};
  /// Without those: on seen classes held out in turn, with the settings from which tuning started.
  std::optional<Recognition> untuned{};
  bool kept_defaults = false;  ///< because no setting was above chance
  bool converged = true;
  Notes notes{};

  KINDLING_FIELDS(ZeroShotSummary, settings, tuned, data, unseen, accuracy, chance, above_chance, untuned,
                  kept_defaults, converged)
};

struct Classification {
  std::int64_t row = 0;
  std::string class_{};  // NOLINT(readability-identifier-naming): a keyword
  double score = 0;

  KINDLING_FIELDS(Classification, row, class_, score)
};

struct ZeroShotMatrices {
  LabelledMatrix weights{};
  Nullable<LabelledMatrix> imagined{};  ///< what LLAE's decoder makes of each class's attributes
  MatrixSize size{};
  std::vector<double> singular_values{};
  std::vector<double> objective{};  ///< after each pass
  Notes notes{};

  KINDLING_FIELDS(ZeroShotMatrices, weights, imagined, size, singular_values, objective)
};

/// A model at work on the unseen classes. It holds rows of the data, so no model keeps it.
struct ZeroShotShowcase {
  LabelledMatrix confusion{};
  LabelledMatrix examples{};  ///< the first few of each class
  std::vector<std::string> example_predictions{};
  LabelledMatrix class_attributes{};
  Nullable<LabelledMatrix> imagined{};

  KINDLING_FIELDS(ZeroShotShowcase, confusion, examples, example_predictions, class_attributes, imagined)
};

struct ZeroShotParts;

class ZeroShotModel final : public Model {
 public:
  static constexpr std::string_view kind_name = "zeroshot";

  explicit ZeroShotModel(ZeroShotParts parts);

  std::string_view kind() const override { return kind_name; }
  const ZeroShotSummary& summary() const;
  /// Seen and unseen.
  const Classes& classes() const;

  /// Among `classes`, or else among the model's unseen ones. Named columns are matched by name.
  Listing<Classification> classify(const Features& features, std::optional<Classes> classes = {}) const;
  ZeroShotMatrices matrices(const MatricesOptions& options = {}) const;
  /// `data` is what the model was fitted on, with its unseen classes.
  ZeroShotShowcase showcase(const ZeroShotData& data) const;

  const ZeroShotParts& parts() const { return *parts_; }

 private:
  std::shared_ptr<const ZeroShotParts> parts_;
};

Fitted<ZeroShotModel, ZeroShotSummary> fit_zeroshot(const ZeroShotData& data, const ZeroShotOptions& options = {},
                                                    const Progress& progress = {});

struct ZeroShotProtocol {
  int splits = 5;

  void declare(Options& options);
};

/// The accuracy is in percent, and the verdict is against the best baseline.
struct ZeroShotEvaluation : Comparison {
  ZeroShotOptions settings{};  ///< LLAE's, in the first split
  std::int64_t unseen_classes = 0;
};

ZeroShotEvaluation evaluate_zeroshot(const ZeroShotData& data, const ZeroShotOptions& options = {},
                                     const ZeroShotProtocol& protocol = {}, const Progress& progress = {});

}  // namespace kindling
