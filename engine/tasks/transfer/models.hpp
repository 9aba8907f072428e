#pragma once

#include "codebook/transfer.hpp"
#include "tasks/transfer/rating_model.hpp"
#include "transfer/tuning/tune_factors.hpp"

namespace kindling {

/// The source as `matrices` shows it.
struct SourceView {
  Domain domain;
  Rows user_factors;
  Rows item_factors;
  Memberships memberships;
  bool saved = false;  ///< a model file holds the source's ratings only on request
};

/// As their ratings gave them, before the target changed them.
struct TransferCodebooks {
  std::vector<Codebook> used;
  std::vector<Codebook> left_out{};  ///< the source's, where tuning chose the target's own in their place
};

class TransferModel final : public RatingModel {
 public:
  TransferModel(Domain domain, Report description, Transfer transfer, TransferCodebooks codebooks,
                std::optional<SourceView> source);
  static std::shared_ptr<const Model> load(const Archive& archive);

  static constexpr std::string_view kind_name = "transfer";
  std::string_view kind() const override { return kind_name; }
  void save(Archive& archive) const override;
  void save_source(Archive& archive) const override;
  Report matrices(const Call& call, const MatricesOptions& options) const override;
  const RatingPredictor& predictor() const override { return transfer_; }
  std::vector<std::string> reason_columns() const override { return {"user_cluster", "item_cluster", "cell"}; }
  Row reason_cells(const RatingPredictor& fitted, int user, int item) const override;

  /// The source's, used or not: whoever shares them does not expect to give away the target's pattern.
  const std::vector<Codebook>& codebooks() const {
    return codebooks_.left_out.empty() ? codebooks_.used : codebooks_.left_out;
  }

  /// The target-only model, if this has one and it is what these ratings and this seed would give. Otherwise null.
  std::shared_ptr<const TargetOnly> own_model_of(const RatingMatrix& ratings, int seed) const;

  /// Likewise the source's factors. Only PMF's are kept whole.
  std::optional<Factors> source_factors_of(const RatingMatrix& ratings, const FactorSettings& settings) const;

 private:
  Transfer transfer_;
  TransferCodebooks codebooks_;
  std::optional<SourceView> source_;
};

class FactorModel final : public RatingModel {
 public:
  FactorModel(Domain domain, Report description, FactorPredictor predictor)
      : RatingModel(std::move(domain), std::move(description)), predictor_(std::move(predictor)) {}
  static std::shared_ptr<const Model> load(const Archive& archive);

  std::string_view kind() const override { return "factors"; }
  void save(Archive& archive) const override;
  Report matrices(const Call& call, const MatricesOptions& options) const override;
  const RatingPredictor& predictor() const override { return predictor_; }

 private:
  FactorPredictor predictor_;
};

/// A source's pattern without its ratings.
class CodebookModel final : public Model {
 public:
  explicit CodebookModel(std::vector<Codebook> codebooks) : codebooks_(std::move(codebooks)) {}
  static std::shared_ptr<const Model> load(const Archive& archive);

  static constexpr std::string_view kind_name = "codebook";
  std::string_view kind() const override { return kind_name; }
  void save(Archive& archive) const override;
  Report describe() const override;
  Report matrices(const Call& call, const MatricesOptions& options) const override;

  const std::vector<Codebook>& codebooks() const { return codebooks_; }

 private:
  std::vector<Codebook> codebooks_;
};

/// Null for a kind of model that has none.
const std::vector<Codebook>* codebooks_of(const Model& model);

}  // namespace kindling
