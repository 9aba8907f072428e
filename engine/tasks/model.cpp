#include "tasks/model.hpp"

#include <algorithm>

#include "core/text.hpp"
#include "kindling/error.hpp"
#include "storage/archive.hpp"
#include "tasks/family.hpp"

namespace kindling {
namespace {

Archive archive_without_source(const Model& model) {
  Archive archive;
  archive.fields["kind"] = model.kind();
  model.save(archive);
  return archive;
}

}  // namespace

void Model::refuse(std::string_view task, std::string_view kinds_that_can) const {
  throw UsageError(format("'{}' needs a {} model, and this is a {} model.", task, kinds_that_can, kind()));
}

Report Model::recommend(const Call& /*call*/, const RecommendOptions& /*options*/) const {
  refuse("recommend", "coldstart, transfer or factors");
}

Report Model::predict(const Call& /*call*/, const PredictOptions& /*options*/) const {
  refuse("predict", "transfer or factors");
}

Report Model::profile(const Call& /*call*/, const ProfileOptions& /*options*/) const { refuse("profile", "coldstart"); }

std::string save_model(const Model& model) {
  Archive archive = archive_without_source(model);
  model.save_source(archive);
  return archive.to_bytes();
}

std::string save_model_without_source(const Model& model) { return archive_without_source(model).to_bytes(); }

std::shared_ptr<const Model> load_model(const std::string& file_name, std::string_view bytes) {
  const Archive archive = Archive::from_bytes(file_name, bytes);
  try {
    const auto kind = archive.fields.at("kind").get<std::string>();
    const auto reader = std::ranges::find(model_readers(), kind, &ModelReader::kind);
    archive.require(reader != model_readers().end(), format("'{}' is no kind of model", kind));
    return reader->load(archive);
  } catch (const Json::exception& error) {
    archive.reject(error.what());
  }
}

}  // namespace kindling
