#include <algorithm>
#include <functional>

#include "storage/formats.hpp"
#include "zeroshot/model/parts.hpp"

namespace kindling {
namespace {

void save_zeroshot(const Model& model, Archive& archive) {
  const ZeroShotParts& parts = dynamic_cast<const ZeroShotModel&>(model).parts();
  const Classifier& classifier = parts.classifier;
  save_summary(parts.summary, archive);
  archive.fields["coding"] = {{"form", static_cast<int>(classifier.coding.form)}, {"gain", classifier.coding.gain}};
  archive.put("classes", parts.classes.names);
  archive.put("attribute_names", parts.classes.attribute_names);
  archive.put("feature_names", parts.feature_names);
  archive.put("attributes", parts.classes.attributes);
  archive.put("unseen", parts.unseen);
  archive.put("centre", classifier.coding.centre);
  archive.put("origin", classifier.origin);
  archive.put("encoder", classifier.encoder);
  archive.put("offset", classifier.offset);
  archive.put("metric", classifier.metric);
  archive.put("decoder", parts.decoder);
  archive.put("singular_values", parts.singular_values);
  archive.put("objective", parts.objective);
}

std::shared_ptr<const Model> load_zeroshot(const Archive& archive) {
  const auto rows_or_empty = [&](const std::string& name, Index rows, Index columns) {
    return archive.rows(name, Archive::any, Archive::any).size() == 0 ? Rows() : archive.rows(name, rows, columns);
  };
  ZeroShotParts parts{.summary = load_summary<ZeroShotSummary>(archive)};
  Classifier& classifier = parts.classifier;
  classifier.encoder = archive.rows("encoder", Archive::any, Archive::any);
  const Index attributes = classifier.encoder.rows();
  const Index features = classifier.encoder.cols();
  const Json& coding = archive.fields.at("coding");
  const Json& form = coding.at("form");
  parts.classes.names = archive.ids("classes");
  archive.require(
      classifier.encoder.size() > 0 && parts.classes.names.size() > 1 && (form == 0 || form == 1 || form == 2),
      "it is not a whole zero-shot model");

  classifier.coding = {form.get<AttributeCoding::Form>(), archive.floats("centre", attributes),
                       coding.at("gain").get<float>()};
  classifier.origin = archive.floats("origin", features);
  classifier.offset = archive.floats("offset", attributes);
  classifier.metric = rows_or_empty("metric", attributes, attributes);
  parts.classes.attribute_names = archive.texts("attribute_names", attributes);
  parts.feature_names = archive.texts("feature_names", Archive::any);
  parts.classes.attributes = archive.rows("attributes", parts.classes.names.size(), attributes);
  parts.unseen = archive.indices("unseen", Archive::any, parts.classes.names.size());
  archive.require(std::ranges::adjacent_find(parts.unseen, std::greater_equal{}) == parts.unseen.end(),
                  "'unseen' is out of order");
  parts.decoder = rows_or_empty("decoder", attributes, features);
  parts.singular_values = archive.floats("singular_values", Archive::any);
  parts.objective = archive.floats("objective", Archive::any);
  return std::make_shared<ZeroShotModel>(std::move(parts));
}

}  // namespace

const ModelFormat zeroshot_format{ZeroShotModel::kind_name, save_zeroshot, load_zeroshot};

}  // namespace kindling
