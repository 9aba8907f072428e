#include "zeroshot/examples.hpp"

namespace kindling {

Examples Examples::of_classes(std::span<const int> classes) const {
  std::vector<int> renumbered(attributes.rows(), -1);
  for (int place = 0; place < std::ssize(classes); ++place) renumbered[classes[place]] = place;

  Examples chosen;
  std::vector<int> rows;
  for (int row = 0; row < std::ssize(labels); ++row) {
    if (renumbered[labels[row]] < 0) continue;
    rows.push_back(row);
    chosen.labels.push_back(renumbered[labels[row]]);
  }
  chosen.features = features(rows, Eigen::placeholders::all);
  chosen.attributes = attributes(std::vector(classes.begin(), classes.end()), Eigen::placeholders::all);
  return chosen;
}

std::vector<int> Examples::classes_apart_from(std::span<const int> excluded) const {
  std::vector<bool> wanted(attributes.rows());
  for (const int label : labels) wanted[label] = true;
  for (const int label : excluded) wanted[label] = false;
  std::vector<int> classes;
  for (int label = 0; label < attributes.rows(); ++label) {
    if (wanted[label]) classes.push_back(label);
  }
  return classes;
}

}  // namespace kindling
