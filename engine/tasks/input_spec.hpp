#pragma once

#include <string>

namespace kindling {

/// A file that a task reads.
struct InputSpec {
  std::string name;    ///< "attributes"
  std::string prefix;  ///< "attribute-", which puts a reading option to this file alone: `--attribute-columns`
  std::string help;
  bool required = true;
};

}  // namespace kindling
