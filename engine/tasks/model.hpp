#pragma once

#include <memory>
#include <string>
#include <string_view>

#include "tasks/queries.hpp"
#include "tasks/task.hpp"

namespace kindling {

class Archive;

/// An immutable fitted model with its own ids, titles, schema and scale. A question that its kind
/// cannot answer throws a `UsageError`.
class Model {
 public:
  Model() = default;
  Model(const Model&) = delete;
  Model& operator=(const Model&) = delete;
  virtual ~Model() = default;

  /// "coldstart", "transfer", "codebook", "factors" or "zeroshot".
  virtual std::string_view kind() const = 0;
  virtual void save(Archive& archive) const = 0;
  /// Adds what `--keep-source` kept, which no answer depends on.
  virtual void save_source(Archive& /*archive*/) const {}

  /// The report of the fit: data, settings, how it compares with its baseline, and what a form should ask.
  virtual Report describe() const = 0;
  virtual Report matrices(const Call& call, const MatricesOptions& options) const = 0;

  virtual Report recommend(const Call& call, const RecommendOptions& options) const;
  virtual Report predict(const Call& call, const PredictOptions& options) const;
  virtual Report profile(const Call& call, const ProfileOptions& options) const;

  [[noreturn]] void refuse(std::string_view task, std::string_view kinds_that_can) const;
};

/// Null unless `model` is a `Kind`. It goes by name, since the WebAssembly build has no `dynamic_cast`.
template <class Kind>
const Kind* model_as(const Model* model) {
  return model != nullptr && model->kind() == Kind::kind_name ? static_cast<const Kind*>(model) : nullptr;
}

/// The bytes of a model file.
std::string save_model(const Model& model);

/// The same as if the model had been fitted without `--keep-source`.
std::string save_model_without_source(const Model& model);

/// Throws a `DataError` for a file that is no model, is damaged or comes from a newer release.
std::shared_ptr<const Model> load_model(const std::string& file_name, std::string_view bytes);

}  // namespace kindling
