#pragma once

#include <string>
#include <vector>

#include "data/id_map.hpp"
#include "kindling/matrix.hpp"
#include "kindling/message.hpp"
#include "reading/input.hpp"

namespace kindling {

struct Features {
  Rows values;                         ///< examples x features
  std::vector<std::string> names{};    ///< empty where the file has none
  std::vector<std::int64_t> places{};  ///< each example's row in the file, from 1; empty unless rows were skipped
};

/// From `.npy` or a table of numbers.
Features read_features(const Input& input, Notes& notes);

struct Labels {
  IdMap classes;
  std::vector<int> of_example;
};

/// A class a row. `examples` is how many rows the features have, which settles whether there is a header;
/// any other number of labels is an error. It is 0 where the features are not at hand.
Labels read_labels(const Input& input, Index examples, Notes& notes);

struct Classes {
  IdMap names;
  std::vector<std::string> attribute_names;
  Rows attributes;  ///< classes x attributes
};

/// A row a class: its name, then numbers or yes/no.
Classes read_classes(const Input& input, Notes& notes);

/// A class a line, each once. One that is not `known` is an error.
std::vector<std::string> read_class_names(const Input& input, const IdMap& known, Notes& notes);

}  // namespace kindling
