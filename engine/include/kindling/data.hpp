#pragma once

#include <algorithm>
#include <cstdint>
#include <optional>
#include <string>
#include <string_view>
#include <utility>
#include <vector>

#include "kindling/fields.hpp"
#include "kindling/id_map.hpp"
#include "kindling/matrix.hpp"

namespace kindling {

// The data sets that fits take. Each has a `name`, by which errors and notes call it.

struct Rating {
  int user = 0;
  int item = 0;
  float value = 0;

  KINDLING_FIELDS(Rating, user, item, value)
};

struct RatingScale {
  double low = 0;
  double high = 0;
  double step = 0;  ///< between neighbouring levels; 0 where the scale is continuous

  double clamp(double rating) const { return std::clamp(rating, low, high); }

  KINDLING_FIELDS(RatingScale, low, high, step)
};

/// A sparse user-by-item matrix. A user or an item may have an id and no rating.
struct Ratings {
  IdMap users{};
  IdMap items{};
  std::vector<Rating> entries{};
  RatingScale scale{};  ///< unless it is set, a fit takes it from the entries
  std::string name = "ratings";
  bool checked = false;  ///< set by a reader, which has merged repeats and found the scale

  /// Of two ratings of one pair, the last counts.
  void add(std::string_view user, std::string_view item, double value) {
    entries.push_back({users.add(user), items.add(item), static_cast<float>(value)});
    checked = false;
  }

  KINDLING_FIELDS(Ratings, users, items, entries, scale, name)
};

/// A row a user and a column an item, both numbered from 1. NaN is unrated.
Ratings make_ratings(const Eigen::Ref<const Matrix>& matrix);

struct Pair {
  int left = 0;
  int right = 0;
  float weight = 1;
};

/// Rows of two ids, each column numbered apart: links between users, users' tags with a count, or ratings to predict.
struct Pairs {
  IdMap left{};
  IdMap right{};
  std::vector<Pair> entries{};
  std::string name = "pairs";

  void add(std::string_view first, std::string_view second, double weight = 1) {
    entries.push_back({left.add(first), right.add(second), static_cast<float>(weight)});
  }
};

struct Likes {
  /// Users on the left and items on the right. Those with only low ratings keep their ids.
  Pairs pairs{.name = "likes"};
  std::optional<double> min_rating{};  ///< the threshold used, where they were made from ratings

  void add(std::string_view user, std::string_view item) { pairs.add(user, item); }
};

struct Titles {
  IdMap items{};
  std::vector<std::string> texts{};  ///< one an item
  std::string name = "titles";

  void add(std::string_view item, std::string title);
};

/// Yes/no columns are categories. A user may have several values of a list.
enum class AttributeKind : std::uint8_t { category, number, list };
constexpr auto spellings(AttributeKind /*kind*/) { return std::array{"category", "number", "list"}; }

struct Attribute {
  std::string name;
  AttributeKind kind = AttributeKind::category;
  std::vector<std::string> choices{};  ///< of a category or a list, in the order in which a form offers them
  double low = 0;                      ///< of a number, as seen
  double high = 0;
  bool whole = false;  ///< whether every number seen was whole

  bool operator==(const Attribute&) const = default;

  KINDLING_FIELDS(Attribute, name, kind, choices, low, high, whole)
};

using AttributeSchema = std::vector<Attribute>;

struct AttributeValue {
  int attribute = 0;
  int choice = -1;  ///< -1 for a number
  double number = 0;
};

/// What is known of one user, in the order of the schema and its choices. A missing value has no entry.
using Profile = std::vector<AttributeValue>;

struct Attributes {
  AttributeSchema schema{};
  IdMap users{};
  std::vector<Profile> profiles{};    ///< one a user
  std::vector<std::string> stated{};  ///< the attributes that the caller vouches for, even if they look like the likes
  bool from_log = false;              ///< they come from the same rows as the likes
  std::string name = "attributes";
};

/// An attribute as a caller writes it: `{"age", 24}` or `{"job", "cook"}`.
struct Fact {
  Fact(std::string attribute, std::string choice) : name(std::move(attribute)), text(std::move(choice)) {}
  Fact(std::string attribute, double value);

  std::string name;
  std::string text;
  std::optional<double> number;
};

struct Person {
  std::string id;
  std::vector<Fact> facts;
};

/// An attribute is a number if all its values are, and a list if someone has several.
Attributes make_attributes(const std::vector<Person>& people);

struct Features {
  Rows values{};                       ///< examples x features
  std::vector<std::string> names{};    ///< one a feature, or none
  std::vector<std::int64_t> places{};  ///< each example's row in its file, from 1; empty unless rows were skipped
  std::string name = "features";
};

struct Labels {
  IdMap classes{};
  std::vector<int> of_example{};
  std::string name = "labels";

  void add(std::string_view label) { of_example.push_back(classes.add(label)); }
};

struct Classes {
  IdMap names{};
  std::vector<std::string> attribute_names{};
  Rows attributes{};  ///< classes x attributes
  std::string name = "classes";
};

}  // namespace kindling
