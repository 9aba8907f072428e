#pragma once

#include <string>
#include <vector>

#include "kindling/id_map.hpp"
#include "kindling/matrix.hpp"
#include "kindling/message.hpp"
#include "reading/input.hpp"

namespace kindling {

/// From `.npy` or a table of numbers.
Features read_features(const Input& input, Notes& notes);

/// A class a row. `examples` is how many rows the features have, which settles whether there is a header;
/// any other number of labels is an error. It is 0 where the features are not at hand.
Labels read_labels(const Input& input, Index examples, Notes& notes);

/// A row a class: its name, then numbers or yes/no.
Classes read_classes(const Input& input, Notes& notes);

/// A class a line, each once. One that is not `known` is an error.
std::vector<std::string> read_class_names(const Input& input, const IdMap& known, Notes& notes);

}  // namespace kindling
