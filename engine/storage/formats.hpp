#pragma once

#include <memory>

#include "core/json_fields.hpp"
#include "kindling/model.hpp"
#include "storage/archive.hpp"

namespace kindling {

/// How one kind of model is stored. Each is listed in model_file.cpp.
struct ModelFormat {
  std::string_view kind;
  void (*save)(const Model&, Archive&);
  /// It asks for every array by its expected shape, so that a damaged file cannot get through.
  std::shared_ptr<const Model> (*load)(const Archive&);
};

extern const ModelFormat coldstart_format;
extern const ModelFormat transfer_format;
extern const ModelFormat factors_format;
extern const ModelFormat codebook_format;
extern const ModelFormat zeroshot_format;

/// Adds what `keep_source` kept, which no answer depends on. Other models have nothing to add.
void save_kept_source(const Model& model, Archive& archive);

template <class Summary>
void save_summary(const Summary& summary, Archive& archive) {
  archive.fields["details"] = to_json_value(summary);
}

template <class Summary>
Summary load_summary(const Archive& archive) {
  return from_json_value<Summary>(archive.fields.at("details"));
}

}  // namespace kindling
