#include "tasks/zeroshot/model.hpp"

#include <algorithm>
#include <numeric>

#include "core/text.hpp"
#include "data/cells.hpp"
#include "kindling/error.hpp"
#include "linalg/products.hpp"
#include "tasks/matrix_json.hpp"

namespace kindling {
namespace {

/// Puts the columns into the model's order: by name, or by position if the files share no name.
Rows aligned_columns(const Features& given, const std::vector<std::string>& wanted, std::string_view noun,
                     const Input& file, Notes& notes) {
  if (given.names.empty() || wanted.empty() || given.names == wanted) return given.values;
  IdMap names;
  for (const std::string& name : given.names) names.add(name);
  if (names.size() < std::ssize(given.names)) {
    throw DataError({file.name}, format("Two {}s have the same name, so they cannot be matched to the model's.", noun));
  }
  IdMap any_case;
  for (const std::string& name : given.names) any_case.add(folded(name));
  const bool case_matters = any_case.size() < names.size();
  std::vector<int> columns;
  std::vector<std::string> missing;
  for (const std::string& name : wanted) {
    columns.push_back((case_matters ? names.find(name) : any_case.find(folded(name))).value_or(-1));
    if (columns.back() < 0) missing.push_back(name);
  }
  if (missing.empty()) return given.values(Eigen::placeholders::all, columns);
  if (missing.size() == wanted.size() && given.names.size() == wanted.size()) {
    notes.add(format("{}: the {}s' names are not the model's, so they are matched by position.", file.name, noun));
    return given.values;
  }
  throw DataError({file.name}, format("The model needs {}, and these are missing: {}.",
                                      counted(std::ssize(wanted), noun), listed(missing, 12)));
}

}  // namespace

std::vector<std::string> numbered(Index count) {
  std::vector<std::string> labels;
  for (Index number = 1; number <= count; ++number) labels.push_back(std::to_string(number));
  return labels;
}

std::vector<std::string> class_names(const Classes& classes, const std::vector<int>& chosen) {
  std::vector<std::string> names;
  names.reserve(chosen.size());
  for (const int label : chosen) names.push_back(classes.names[label]);
  return names;
}

void ZeroShotModel::save(Archive& archive) const {
  const Classifier& classifier = parts_.classifier;
  archive.fields["details"] = parts_.details;
  archive.fields["coding"] = {{"form", static_cast<int>(classifier.coding.form)}, {"gain", classifier.coding.gain}};
  archive.put("summary", parts_.summary);
  archive.put("classes", parts_.classes.names);
  archive.put("attribute_names", parts_.classes.attribute_names);
  archive.put("feature_names", parts_.feature_names);
  archive.put("attributes", parts_.classes.attributes);
  archive.put("unseen", parts_.unseen);
  archive.put("centre", classifier.coding.centre);
  archive.put("origin", classifier.origin);
  archive.put("encoder", classifier.encoder);
  archive.put("offset", classifier.offset);
  archive.put("metric", classifier.metric);
  archive.put("decoder", parts_.decoder);
  archive.put("singular_values", parts_.singular_values);
  archive.put("objective", parts_.objective);
}

std::shared_ptr<const Model> ZeroShotModel::load(const Archive& archive) {
  const auto rows_or_empty = [&](const std::string& name, Index rows, Index columns) {
    return archive.rows(name, Archive::any, Archive::any).size() == 0 ? Rows() : archive.rows(name, rows, columns);
  };
  Parts parts;
  Classifier& classifier = parts.classifier;
  classifier.encoder = archive.rows("encoder", Archive::any, Archive::any);
  const Index attributes = classifier.encoder.rows();
  const Index features = classifier.encoder.cols();
  const Json& coding = archive.fields.at("coding");
  const Json& form = coding.at("form");
  parts.classes.names = archive.ids("classes");
  parts.details = archive.fields.at("details");
  archive.require(classifier.encoder.size() > 0 && parts.classes.names.size() > 1 && parts.details.is_object() &&
                      (form == 0 || form == 1 || form == 2),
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
  parts.summary = archive.texts("summary", Archive::any);
  return std::make_shared<ZeroShotModel>(std::move(parts));
}

Report ZeroShotModel::describe() const { return {.summary = parts_.summary, .details = parts_.details}; }

Json ZeroShotModel::imagined(const std::vector<int>& classes, Index most_features) const {
  if (parts_.decoder.size() == 0) return nullptr;
  const Rows attributes = parts_.classes.attributes(classes, Eigen::placeholders::all);
  Rows features = product(parts_.classifier.coding.apply(attributes), parts_.decoder);
  features.rowwise() += parts_.classifier.origin.transpose();
  const Index width = std::min(features.cols(), most_features);
  return matrix_json(features.leftCols(width), class_names(parts_.classes, classes), numbered(width));
}

Report ZeroShotModel::matrices(const Call& call, const MatricesOptions& options) const {
  const Rows& encoder = parts_.classifier.encoder;
  const Index rows = std::min<Index>(encoder.rows(), options.max_rows);
  const Index columns = std::min<Index>(encoder.cols(), options.max_columns);
  const auto& names = parts_.classes.attribute_names;
  std::vector<int> classes(std::min(parts_.classes.names.size(), options.max_rows));
  std::iota(classes.begin(), classes.end(), 0);
  note_cut(rows, encoder.rows(), "attribute", "max-rows", call.notes);
  note_cut(columns, encoder.cols(), "feature", "max-columns", call.notes);
  if (parts_.decoder.size() > 0)
    note_cut(std::ssize(classes), parts_.classes.names.size(), "class", "max-rows", call.notes);
  const auto as_list = [](const Floats& values) { return std::vector<float>(values.begin(), values.end()); };
  return {
      .summary = {"The matrices are in the JSON form of this result."},
      .details = {
          {"weights",
           matrix_json(encoder.topLeftCorner(rows, columns), {names.begin(), names.begin() + rows}, numbered(columns))},
          {"imagined", imagined(classes, columns)},
          {"size", {{"rows", encoder.rows()}, {"columns", encoder.cols()}, {"classes", parts_.classes.names.size()}}},
          {"singular_values", as_list(parts_.singular_values)},
          {"objective", as_list(parts_.objective)}}};
}

Classes ZeroShotModel::candidates(const Call& call) const {
  if (const Input* file = call.find("classes")) {
    Classes given = read_classes(*file, call.notes);
    given.attributes = aligned_columns({given.attributes, given.attribute_names}, parts_.classes.attribute_names,
                                       "attribute", *file, call.notes);
    return given;
  }
  if (parts_.unseen.size() == 1)
    call.notes.add("Only one class is unseen, so the choice is among all. --classes gives others.");
  if (parts_.unseen.size() < 2) return parts_.classes;
  call.notes.add(format("Chose among the model's {}. --classes gives others.",
                        counted(std::ssize(parts_.unseen), "unseen class", "unseen classes")));
  Classes unseen;
  for (const int label : parts_.unseen) unseen.names.add(parts_.classes.names[label]);
  unseen.attributes = parts_.classes.attributes(parts_.unseen, Eigen::placeholders::all);
  return unseen;
}

Report ZeroShotModel::classify(const Call& call) const {
  const Input& file = call.input("features");
  const Features read = read_features(file, call.notes);
  const Rows features = aligned_columns(read, parts_.feature_names, "feature", file, call.notes);
  const Index expected = parts_.classifier.encoder.cols();
  if (features.cols() != expected) {
    throw DataError({file.name}, format("Each row has {}, but the model was fitted on {}.",
                                        counted(features.cols(), "feature"), expected));
  }
  const Classes classes = candidates(call);
  const Predictions best = parts_.classifier.predict(features, classes.attributes);
  if (!best.scores.allFinite())
    throw DataError({file.name}, "The numbers are too large to compute with. Scale them down.");

  std::vector<Row> rows;
  rows.reserve(best.classes.size());
  for (Index row = 0; row < features.rows(); ++row) {
    rows.push_back({read.places.empty() ? std::int64_t{row + 1} : read.places[row], classes.names[best.classes[row]],
                    double{best.scores[row]}});
  }
  return {.tables = {make_table("predictions", {"row", "class", "score"}, std::move(rows))}};
}

}  // namespace kindling
