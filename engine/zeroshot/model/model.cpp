#include <algorithm>
#include <numeric>

#include "core/results.hpp"
#include "core/text.hpp"
#include "data/cells.hpp"
#include "kindling/error.hpp"
#include "linalg/products.hpp"
#include "zeroshot/model/parts.hpp"

namespace kindling {
namespace {

/// Puts the columns into the model's order: by name, or by position if the files share no name.
Rows aligned_columns(const Features& given, const std::vector<std::string>& wanted, std::string_view noun,
                     Notes& notes) {
  if (given.names.empty() || wanted.empty() || given.names == wanted) return given.values;
  IdMap names;
  for (const std::string& name : given.names) names.add(name);
  if (names.size() < std::ssize(given.names)) {
    throw DataError({given.name},
                    format("Two {}s have the same name, so they cannot be matched to the model's.", noun));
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
    notes.add(format("{}: the {}s' names are not the model's, so they are matched by position.", given.name, noun));
    return given.values;
  }
  throw DataError({given.name}, format("The model needs {}, and these are missing: {}.",
                                       counted(std::ssize(wanted), noun), listed(missing, 12)));
}

/// The first few examples of each class, to look at.
std::vector<int> first_of_each_class(const Examples& test) {
  const Index each = std::clamp<Index>(36 / test.attributes.rows(), 1, 12);
  std::vector<int> rows;
  for (int label = 0; label < test.attributes.rows(); ++label) {
    Index taken = 0;
    for (int row = 0; row < std::ssize(test.labels) && taken < each; ++row) {
      if (test.labels[row] != label) continue;
      rows.push_back(row);
      ++taken;
    }
  }
  return rows;
}

/// What the decoder makes of these classes' attributes, as classes x features.
Nullable<LabelledMatrix> imagine(const ZeroShotParts& parts, const std::vector<int>& classes, Index most_features) {
  if (parts.decoder.size() == 0) return {};
  const Rows attributes = parts.classes.attributes(classes, Eigen::placeholders::all);
  Rows features = product(parts.classifier.coding.apply(attributes), parts.decoder);
  features.rowwise() += parts.classifier.origin.transpose();
  const Index width = std::min(features.cols(), most_features);
  return LabelledMatrix{class_names(parts.classes, classes), numbered_labels("", 1, width), features.leftCols(width)};
}

Classes usual_candidates(const ZeroShotParts& parts, Notes& notes) {
  const std::string way_out = format("{} gives others.", mention("classes"));
  if (parts.unseen.size() == 1) notes.add("Only one class is unseen, so the choice is among all. " + way_out);
  if (parts.unseen.size() < 2) return parts.classes;
  notes.add(format("Chose among the model's {}. {}",
                   counted(std::ssize(parts.unseen), "unseen class", "unseen classes"), way_out));
  Classes unseen{.attributes = parts.classes.attributes(parts.unseen, Eigen::placeholders::all)};
  for (const int label : parts.unseen) unseen.names.add(parts.classes.names[label]);
  return unseen;
}

/// With the model's columns, in its order.
Rows fitting_columns(const Features& given, const std::vector<std::string>& wanted, Index count, std::string_view noun,
                     Notes& notes) {
  Rows values = aligned_columns(given, wanted, noun, notes);
  if (values.cols() == count) return values;
  throw DataError({given.name},
                  format("Each row has {}, but the model was fitted on {}.", counted(values.cols(), noun), count));
}

}  // namespace

ZeroShotModel::ZeroShotModel(ZeroShotParts parts) : parts_(std::make_shared<const ZeroShotParts>(std::move(parts))) {}

const ZeroShotSummary& ZeroShotModel::summary() const { return parts_->summary; }

Listing<Classification> ZeroShotModel::classify(const Features& features, std::optional<Classes> classes) const {
  const Classifier& classifier = parts_->classifier;
  Listing<Classification> listing{.count = features.values.rows()};
  require_labelled(features.values, features.values.rows(), features.names, features.name);
  const Rows examples =
      fitting_columns(features, parts_->feature_names, classifier.encoder.cols(), "feature", listing.notes);
  if (classes) {
    require_labelled(classes->attributes, std::max(classes->names.size(), 1), classes->attribute_names, classes->name);
    classes->attributes =
        fitting_columns({classes->attributes, classes->attribute_names, {}, classes->name},
                        parts_->classes.attribute_names, classifier.encoder.rows(), "attribute", listing.notes);
  } else {
    classes = usual_candidates(*parts_, listing.notes);
  }
  Predictions best = classifier.predict(examples, classes->attributes);
  if (!best.scores.allFinite())
    throw DataError({features.name}, "The numbers are too large to compute with. Scale them down.");
  listing.entry = [best = std::move(best), names = std::move(classes->names),
                   places = features.places](std::int64_t index) {
    const auto row = static_cast<Index>(index);
    return Classification{places.empty() ? index + 1 : places[row], names[best.classes[row]], best.scores[row]};
  };
  return listing;
}

const Classes& ZeroShotModel::classes() const { return parts_->classes; }

ZeroShotMatrices ZeroShotModel::matrices(const MatricesOptions& options) const {
  check_options(options);
  const Rows& encoder = parts_->classifier.encoder;
  const Index rows = std::min<Index>(encoder.rows(), options.max_rows);
  const Index columns = std::min<Index>(encoder.cols(), options.max_columns);
  const auto names = parts_->classes.attribute_names.begin();
  std::vector<int> classes(std::min(parts_->classes.names.size(), options.max_rows));
  std::iota(classes.begin(), classes.end(), 0);
  ZeroShotMatrices shown{{{names, names + rows}, numbered_labels("", 1, columns), encoder.topLeftCorner(rows, columns)},
                         imagine(*parts_, classes, columns),
                         {encoder.rows(), encoder.cols(), parts_->classes.names.size()},
                         {parts_->singular_values.begin(), parts_->singular_values.end()},
                         {parts_->objective.begin(), parts_->objective.end()}};
  note_cut(rows, encoder.rows(), "attribute", "max-rows", shown.notes);
  note_cut(columns, encoder.cols(), "feature", "max-columns", shown.notes);
  if (shown.imagined) note_cut(std::ssize(classes), parts_->classes.names.size(), "class", "max-rows", shown.notes);
  return shown;
}

ZeroShotShowcase ZeroShotModel::showcase(const ZeroShotData& data) const {
  const auto [classes, examples, unseen] = match_labels(data);
  if (unseen.empty() || classes.names.ids() != parts_->classes.names.ids() ||
      examples.features.cols() != parts_->classifier.encoder.cols() ||
      examples.attributes.cols() != parts_->classifier.encoder.rows())
    throw UsageError("A showcase needs the data that the model was fitted on, with its unseen classes.");
  const Examples test = examples.of_classes(unseen);
  const std::vector<std::string> names = class_names(classes, unseen);
  const std::vector<int> best = parts_->classifier.predict(test.features, test.attributes).classes;
  const std::vector<int> first = first_of_each_class(test);

  ZeroShotShowcase shown{
      .confusion = {names, names, Rows::Zero(std::ssize(names), std::ssize(names))},
      .examples = {{}, numbered_labels("", 1, test.features.cols()), test.features(first, Eigen::placeholders::all)},
      .class_attributes = {classes.names.ids(), parts_->classes.attribute_names, classes.attributes},
      .imagined = imagine(*parts_, unseen, test.features.cols())};
  for (std::size_t row = 0; row < best.size(); ++row) ++shown.confusion.values(test.labels[row], best[row]);
  for (const int row : first) {
    shown.examples.rows.push_back(names[test.labels[row]]);
    shown.example_predictions.push_back(names[best[row]]);
  }
  return shown;
}

}  // namespace kindling
