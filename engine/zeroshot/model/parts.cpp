#include "zeroshot/model/parts.hpp"

#include <algorithm>

#include "core/text.hpp"
#include "data/choices.hpp"
#include "kindling/error.hpp"

namespace kindling {
namespace {

int find_class(const Classes& classes, const std::string& name, const std::string& named_in) {
  if (const auto found = classes.names.find(name)) return *found;
  throw DataError({classes.name}, format("There is no row for the class '{}' of {}. The classes here are: {}.", name,
                                         named_in, listed(classes.names.ids(), 12)));
}

std::vector<int> find_unseen(const ZeroShotData& data, const Classes& classes, const Examples& examples) {
  const std::vector<int> with_examples = examples.classes_apart_from({});
  std::vector<int> unseen;
  for (const std::string& name : data.unseen) {
    const int label = find_class(classes, name, "the unseen ones");
    if (!std::ranges::binary_search(with_examples, label))
      throw DataError({data.labels.name}, format("The unseen class '{}' has no example to test on.", name));
    if (std::ranges::find(unseen, label) == unseen.end()) unseen.push_back(label);
  }
  if (unseen.size() == 1) throw UsageError("Name at least two unseen classes, so that there is a choice between them.");
  std::ranges::sort(unseen);
  return unseen;
}

/// Folds and ties go by a class's number, so that follows from the names: numbers rising, and words by the alphabet.
Classes sorted_by_name(const Classes& classes) {
  std::vector<std::string> names = classes.names.ids();
  sort_choices(names);
  Classes sorted = classes;
  sorted.names = {};
  for (const std::string& name : names)
    sorted.attributes.row(sorted.names.add(name)) = classes.attributes.row(*classes.names.find(name));
  return sorted;
}

bool rows_all_equal(const Rows& matrix) {
  for (Index row = 1; row < matrix.rows(); ++row) {
    if (matrix.row(row) != matrix.row(0)) return false;
  }
  return true;
}

}  // namespace

void require_labelled(const Rows& values, Index rows, const std::vector<std::string>& columns,
                      const std::string& name) {
  if (values.rows() != rows || (!columns.empty() && std::ssize(columns) != values.cols())) {
    throw DataError({name}, format("This has {} by {} numbers, with labels for {} and names for {}.", values.rows(),
                                   values.cols(), counted(rows, "row"), counted(std::ssize(columns), "column")));
  }
  if (!values.allFinite()) throw DataError({name}, "A number is not finite.");
}

LabelledExamples match_labels(const ZeroShotData& data) {
  require_labelled(data.features.values, std::ssize(data.labels.of_example), data.features.names, data.features.name);
  require_labelled(data.classes.attributes, data.classes.names.size(), data.classes.attribute_names, data.classes.name);
  Classes classes = sorted_by_name(data.classes);
  std::vector<int> rows;
  for (const std::string& name : data.labels.classes.ids()) rows.push_back(find_class(classes, name, data.labels.name));
  Examples examples{data.features.values, {}, classes.attributes};
  for (const int label : data.labels.of_example) examples.labels.push_back(rows[label]);
  std::vector<int> unseen = find_unseen(data, classes, examples);
  return {std::move(classes), std::move(examples), std::move(unseen)};
}

Examples seen_examples(const Examples& all, const std::vector<int>& unseen) {
  const std::vector<int> classes = all.classes_apart_from(unseen);
  if (classes.size() < 2) {
    throw DataError(format("Learning needs examples of at least 2 seen classes, and there are {}.", classes.size()));
  }
  Examples seen = all.of_classes(classes);
  if (rows_all_equal(seen.attributes))
    throw DataError("All seen classes have the same attributes, so nothing tells them apart.");
  if (rows_all_equal(seen.features))
    throw DataError("All examples have the same features, so nothing tells them apart.");
  return seen;
}

std::vector<std::string> class_names(const Classes& classes, const std::vector<int>& chosen) {
  std::vector<std::string> names;
  names.reserve(chosen.size());
  for (const int label : chosen) names.push_back(classes.names[label]);
  return names;
}

ZeroShotOptions tuned_options(const ZeroShotSettings& settings, const ZeroShotOptions& given) {
  ZeroShotOptions options{
      .method = settings.method, .preset = given.as_published() ? Preset::paper : Preset::standard, .seed = given.seed};
  if (settings.method == ZeroShotMethod::llae) {
    options.lambda = settings.lambda;
    options.rank = settings.rank;
    options.corruption = given.corruption_share();
    options.direction = settings.direction;
  }
  if (settings.method != ZeroShotMethod::dap) {
    options.beta = settings.beta;
    options.attribute_scale = settings.scale;
  }
  if (!given.as_published()) options.shrinkage = settings.shrinkage;
  return options;
}

}  // namespace kindling
