#pragma once

#include <functional>
#include <string>
#include <vector>

#include "core/random.hpp"
#include "core/text.hpp"
#include "kindling.hpp"

namespace kindling::made_up {

using Files = std::map<std::string, File>;

/// `header`, and then the lines that `lines` gives for each number below `count`.
inline std::string csv(const std::string& header, int count, const std::function<std::string(int)>& lines) {
  std::string text = header + "\n";
  for (int number = 0; number < count; ++number) text += lines(number);
  return text;
}

/// `cell` for each number below `count`, each after a comma.
inline std::string cells(int count, const std::function<std::string(int)>& cell) {
  std::string text;
  for (int number = 0; number < count; ++number) text += "," + cell(number);
  return text;
}

/// Ratings from 1 to 5 that are pure noise.
struct Survey {
  int users;
  int items;
  std::vector<int> ratings{};

  Survey(int user_count, int item_count, int seed = 1) : users(user_count), items(item_count) {
    Random random(seed);
    for (int cell = 0; cell < users * items; ++cell) ratings.push_back(1 + random.below(5));
  }

  int rating(int user, int item) const { return ratings[(user * items) + item]; }
  bool likes(int user, int item) const { return rating(user, item) >= 4; }
  static std::string region(int user) { return user % 2 == 0 ? "coast" : "hill"; }

  /// The `line` of each like.
  std::string by_like(const std::string& header, const std::function<std::string(int, int)>& line) const {
    return csv(header, users * items,
               [&](int cell) { return likes(cell / items, cell % items) ? line(cell / items, cell % items) : ""; });
  }

  std::string pairs() const {
    return by_like("user,item", [](int user, int item) { return format("u{},i{}\n", user, item); });
  }

  std::string grid() const {
    return csv("user,region" + cells(items, [](int item) { return format("i{}", item); }), users, [&](int user) {
      return format("u{},{}{}\n", user, region(user),
                    cells(items, [&](int item) { return format("{}", rating(user, item)); }));
    });
  }
};

inline Response fit_with(const std::string& likes, const std::string& kind, const std::string& side,
                         const Json& options = {{"no-tune", true}}) {
  return run({"fit coldstart", {{"interactions", {"first", likes}}, {kind, {"second", side}}}, options});
}

inline Json json_of(const Response& response) { return Json::parse(to_json_text(response.report)); }

inline Json ask(const Response& fitted, const std::string& task, const Json& options, const Files& files = {}) {
  return json_of(run({task, files, options, fitted.model}));
}

inline bool mentions(const Response& response, std::string_view words) {
  return to_json_text(response.report).find(words) != std::string::npos;
}

}  // namespace kindling::made_up
