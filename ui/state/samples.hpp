#pragma once

#include <map>
#include <string>
#include <string_view>
#include <vector>

#include "kindling/options.hpp"

namespace kindling::ui {

/// A ready-made new user.
struct ExampleProfile {
  std::string name;
  NamedValues profile;  ///< "set.age" and so on
};

struct Sample {
  std::string name;
  std::string title;
  std::string about;   ///< with the credit
  NamedValues inputs;  ///< paths under assets/samples
  NamedValues options;
  std::vector<ExampleProfile> profiles{};
};

/// By the kind of model.
using Catalog = std::map<std::string, std::vector<Sample>>;

/// Reads assets/samples/catalog.json. Throws for text of another shape.
Catalog read_catalog(std::string_view text);

}  // namespace kindling::ui
