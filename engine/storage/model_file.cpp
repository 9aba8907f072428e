#include <algorithm>

#include "core/text.hpp"
#include "kindling/error.hpp"
#include "storage/formats.hpp"

namespace kindling {
namespace {

/// Null for no kind of model.
const ModelFormat* format_of(std::string_view kind) {
  for (const ModelFormat* one :
       {&coldstart_format, &transfer_format, &factors_format, &codebook_format, &zeroshot_format}) {
    if (one->kind == kind) return one;
  }
  return nullptr;
}

Archive archive_of(const Model& model) {
  const ModelFormat* const stored = format_of(model.kind());
  if (stored == nullptr) throw UsageError(format("A {} model has no file format.", model.kind()));
  Archive archive;
  archive.fields["kind"] = model.kind();
  stored->save(model, archive);
  return archive;
}

}  // namespace

std::string save_model(const Model& model) {
  Archive archive = archive_of(model);
  save_kept_source(model, archive);
  return archive.to_bytes();
}

std::string save_model_without_source(const Model& model) { return archive_of(model).to_bytes(); }

std::shared_ptr<const Model> load_model(const std::string& file_name, std::string_view bytes) {
  const Archive archive = Archive::from_bytes(file_name, bytes);
  try {
    const auto kind = archive.fields.at("kind").get<std::string>();
    const ModelFormat* const stored = format_of(kind);
    if (stored == nullptr) archive.reject(format("'{}' is no kind of model", kind));
    return stored->load(archive);
  } catch (const Json::exception& error) {
    archive.reject(error.what());
  } catch (const JsonShapeError& error) {
    archive.reject(error.what());
  } catch (const UsageError&) {
    archive.reject("its settings are impossible");
  }
}

}  // namespace kindling
