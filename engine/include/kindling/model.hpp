#pragma once

#include <memory>
#include <string>
#include <string_view>

namespace kindling {

/// An immutable fitted model, with its own ids, titles, schema and scale. Copies share their contents.
class Model {
 public:
  virtual ~Model() = default;

  /// "coldstart", "transfer", "codebook", "factors" or "zeroshot".
  virtual std::string_view kind() const = 0;
};

/// What a fit returns. The model has the same summary, but for the notes.
template <class Kind, class Summary>
struct Fitted {
  Kind model;
  Summary summary;
};

/// The bytes of a model file.
std::string save_model(const Model& model);

/// The same as if the model had been fitted without `keep_source`.
std::string save_model_without_source(const Model& model);

/// Throws a `DataError` for a file that is no model, is damaged or comes from a newer release.
std::shared_ptr<const Model> load_model(const std::string& file_name, std::string_view bytes);

/// Throws the `UsageError` for a model that is not of the `wanted` kind.
[[noreturn]] void refuse_kind(const Model& model, std::string_view job, std::string_view wanted);

/// Also throws a `UsageError` for a model of another kind.
template <class Kind>
Kind load_model(const std::string& file_name, std::string_view bytes) {
  const auto model = load_model(file_name, bytes);
  if (const auto* const found = dynamic_cast<const Kind*>(model.get())) return *found;
  refuse_kind(*model, file_name, Kind::kind_name);
}

}  // namespace kindling
