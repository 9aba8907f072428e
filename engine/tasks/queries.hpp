#pragma once

#include <optional>
#include <string>
#include <vector>

#include "kindling/options.hpp"

namespace kindling {

/// One new user of a cold-start model.
struct NewUserOptions {
  NamedValues set;
  std::vector<std::string> friends;
  std::vector<std::string> tags;

  void declare(Options& options);
  bool empty() const { return set.empty() && friends.empty() && tags.empty(); }
};

/// One user of a transfer or factor model.
struct RaterOptions {
  std::optional<std::string> user;
  NamedValues rate;

  void declare(Options& options);
  bool empty() const { return !user && rate.empty(); }
};

}  // namespace kindling
