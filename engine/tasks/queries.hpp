#pragma once

#include <optional>
#include <string>
#include <vector>

#include "kindling/options.hpp"

namespace kindling {

struct RecommendOptions {
  int top = 10;
  bool explain = false;
  NamedValues set;
  std::vector<std::string> friends;
  std::vector<std::string> tags;
  std::optional<std::string> user;
  NamedValues rate;

  void declare(Options& options);
};

struct PredictOptions {
  bool explain = false;
  std::optional<std::string> user;
  std::optional<std::string> item;
  NamedValues rate;

  void declare(Options& options);
};

struct ProfileOptions {
  std::vector<std::string> liked;
  int top = 10;

  void declare(Options& options);
};

struct MatricesOptions {
  int max_rows = 200;
  int max_columns = 200;

  void declare(Options& options);
};

}  // namespace kindling
