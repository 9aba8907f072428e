#include "tasks/zeroshot/inputs.hpp"

#include <algorithm>

#include "core/text.hpp"
#include "data/choices.hpp"
#include "kindling/error.hpp"

namespace kindling {
namespace {

int find_class(const Classes& classes, const std::string& name, const std::string& named_in, const Input& file) {
  if (const auto found = classes.names.find(name)) return *found;
  throw DataError({file.name}, format("There is no row for the class '{}' of {}. The classes here are: {}.", name,
                                      named_in, listed(classes.names.ids(), 12)));
}

std::vector<int> find_unseen(const Call& call, const ZeroShotData& data, std::vector<std::string> names) {
  if (const Input* list = call.find("unseen-classes")) {
    const auto listed_names = read_class_names(*list, data.classes.names, call.notes);
    names.insert(names.end(), listed_names.begin(), listed_names.end());
  }
  const std::vector<int> with_examples = data.examples.classes_apart_from({});
  std::vector<int> unseen;
  for (const std::string& name : names) {
    const int label = find_class(data.classes, name, "the unseen ones", call.input("classes"));
    if (!std::ranges::binary_search(with_examples, label)) {
      throw DataError({call.input("labels").name}, format("The unseen class '{}' has no example to test on.", name));
    }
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
  Classes sorted{{}, classes.attribute_names, Rows(classes.attributes.rows(), classes.attributes.cols())};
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

void ZeroShotTaskOptions::declare(Options& options) {
  options.list("unseen", unseen, "A class to leave out of learning and to test on");
  learning.declare(options);
}

std::vector<InputSpec> zeroshot_inputs() {
  return {{"features", "feature-", "A row an example: a table of numbers or a .npy file"},
          {"labels", "label-", "The class of each row of features"},
          {"classes", "class-", "A row a class: its name, then its attributes"},
          {"unseen-classes", "unseen-", "Like --unseen, from a file with a class a line", false}};
}

ZeroShotData read_zeroshot_data(const Call& call, const ZeroShotTaskOptions& options) {
  call.progress.report("Reading", 0);
  ZeroShotData data;
  data.classes = sorted_by_name(read_classes(call.input("classes"), call.notes));
  data.examples.attributes = data.classes.attributes;
  Features features = read_features(call.input("features"), call.notes);
  data.examples.features = std::move(features.values);
  data.feature_names = std::move(features.names);

  const Input& label_file = call.input("labels");
  const Labels labels = read_labels(label_file, data.examples.features.rows(), call.notes);
  std::vector<int> rows;
  for (const std::string& name : labels.classes.ids()) {
    rows.push_back(find_class(data.classes, name, label_file.name, call.input("classes")));
  }
  for (const int label : labels.of_example) data.examples.labels.push_back(rows[label]);
  data.unseen = find_unseen(call, data, options.unseen);
  return data;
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

}  // namespace kindling
