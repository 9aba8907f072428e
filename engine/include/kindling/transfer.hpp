#pragma once

#include <variant>

#include "kindling/ratings.hpp"

namespace kindling {

enum class TransferMethod : std::uint8_t { blend, soft, hard };
constexpr auto spellings(TransferMethod /*method*/) { return std::array{"blend", "soft", "hard"}; }

enum class CodebookOrigin : std::uint8_t { source, target };
constexpr auto spellings(CodebookOrigin /*origin*/) { return std::array{"source", "target"}; }

enum class Clustering : std::uint8_t { kmeans, spectral };
constexpr auto spellings(Clustering /*method*/) { return std::array{"kmeans", "spectral"}; }

/// Validation chooses the settings that are left empty, but for the source's factors, lambda and passes, which follow
/// from its size.
struct TransferOptions {
  std::optional<TransferMethod> method{};
  std::optional<CodebookOrigin> codebook_from{};
  Factorization factorization = Factorization::pmf;
  Clustering clustering = Clustering::kmeans;
  std::optional<int> user_clusters{};
  std::optional<int> item_clusters{};
  std::optional<double> strength{};
  std::optional<double> blend{};
  std::optional<double> similar_items{};
  std::optional<int> factors{};
  std::optional<double> lambda{};
  std::optional<int> passes{};
  std::optional<double> interval_width{};
  Preset preset = Preset::standard;
  bool no_tune = false;
  int seed = 1;

  void declare(Options& options);

  TransferMethod chosen_method() const {
    return method.value_or(preset == Preset::paper ? TransferMethod::hard : TransferMethod::blend);
  }
};

struct TransferSummary {
  TransferOptions settings{};        ///< they fit the same model again without tuning
  std::vector<std::string> tuned{};  ///< the options that validation chose
  RatingCounts data{};
  RatingScale scale{};
  RatingScale source_scale{};
  double blend = 1;                  ///< soft transfer's share of a prediction
  std::int64_t members = 0;          ///< the fits that soft transfer averages
  double coverage = 0;               ///< the share of true ratings that the intervals are meant to hold
  std::optional<double> residual{};  ///< of hard transfer: the root of Eq. 7 a known rating
  Nullable<RatingValidation> validation{};
  bool converged = true;
  Notes notes{};

  /// Validation did clearly better without the source.
  bool left_out_source() const;

  KINDLING_FIELDS(TransferSummary, settings, tuned, data, scale, source_scale, blend, members, coverage, residual,
                  validation, converged)
};

struct Codebook;

struct CodebookSummary {
  int user_clusters = 0;
  int item_clusters = 0;
  std::int64_t clusterings = 0;
  RatingScale scale{};
  Notes notes{};

  KINDLING_FIELDS(CodebookSummary, clusterings, scale)
};

struct CodebookMatrices {
  LabelledMatrix codebook{};
  RatingScale scale{};

  KINDLING_FIELDS(CodebookMatrices, codebook, scale)
};

/// A source's pattern, without its ratings or ids.
class CodebookModel final : public Model {
 public:
  static constexpr std::string_view kind_name = "codebook";

  explicit CodebookModel(const std::vector<Codebook>& codebooks);

  std::string_view kind() const override { return kind_name; }
  CodebookSummary summary() const;
  CodebookMatrices matrices() const;

  /// One a clustering.
  const std::vector<Codebook>& parts() const { return *codebooks_; }

 private:
  std::shared_ptr<const std::vector<Codebook>> codebooks_;
};

struct TransferParts;

class TransferModel final : public RatingModel {
 public:
  static constexpr std::string_view kind_name = "transfer";

  explicit TransferModel(const std::shared_ptr<const TransferParts>& parts);

  std::string_view kind() const override { return kind_name; }
  const TransferSummary& summary() const;
  RatingMatrices matrices(const MatricesOptions& options) const override;

  const TransferParts& parts() const { return *parts_; }

 private:
  std::shared_ptr<const TransferParts> parts_;
};

/// The source's ratings, or a model that has its codebook. With nothing, the codebook comes from the target.
using TransferSource = std::variant<std::monostate, Ratings, CodebookModel, TransferModel>;

struct TransferData {
  TransferSource source;
  Ratings target;
  std::optional<Titles> titles{};
  bool keep_source = false;  ///< whether the model's file holds the source's ratings and factors, for `matrices`
  /// An earlier fit, whose target-only part and source factors are reused where they would come out the same.
  const TransferModel* earlier = nullptr;
};

Fitted<TransferModel, TransferSummary> fit_transfer(TransferData data, const TransferOptions& options = {},
                                                    const Progress& progress = {});

/// The source's codebook, also where tuning left the source out, with no cluster of fewer than three people.
Fitted<CodebookModel, CodebookSummary> share_codebook(const TransferModel& model);
Fitted<CodebookModel, CodebookSummary> share_codebook(const CodebookModel& model);

struct TransferProtocol {
  int splits = 5;
  bool verdict_only = false;
  bool no_curves = false;

  void declare(Options& options);
};

/// The verdict says whether the source helped. Its difference is in RMSE, and so negative where it did.
Comparison evaluate_transfer(TransferData data, const TransferOptions& options = {},
                             const TransferProtocol& protocol = {}, const Progress& progress = {});

}  // namespace kindling
