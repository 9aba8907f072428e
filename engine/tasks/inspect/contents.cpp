#include "tasks/inspect/contents.hpp"

#include <algorithm>

#include "core/text.hpp"
#include "reading/attribute_types.hpp"
#include "reading/features.hpp"
#include "reading/likes.hpp"
#include "reading/scale.hpp"
#include "reading/titles.hpp"

namespace kindling {
namespace {

constexpr Index preview_columns = 8;

/// Builds the report of one file.
class Findings {
 public:
  explicit Findings(int preview_rows) : preview_rows_(preview_rows) {
    report_.details["density"] = nullptr;
    report_.details["scale"] = nullptr;
  }

  Json& details() { return report_.details; }

  /// Records the count under its plural, and spells it.
  std::string count(std::int64_t number, std::string_view noun, std::string_view plural = {}) {
    details()["counts"][plural.empty() ? format("{}s", noun) : std::string(plural)] = number;
    return counted(number, noun, plural);
  }

  /// Records the density, and spells it.
  std::string density(std::int64_t filled, std::int64_t rows, std::int64_t columns) {
    const double share =
        static_cast<double>(filled) / std::max(1.0, static_cast<double>(rows) * static_cast<double>(columns));
    details()["density"] = share;
    return format("{:.3g}% of the cells", 100 * share);
  }

  Report finish(std::string sentence, std::vector<std::string> columns, std::int64_t rows,
                const std::function<Row(int)>& row) {
    std::vector<Row> first(static_cast<std::size_t>(std::min<std::int64_t>(rows, preview_rows_)));
    for (int i = 0; i < std::ssize(first); ++i) first[i] = row(i);
    report_.summary.push_back(std::move(sentence));
    report_.tables.push_back(make_table("preview", std::move(columns), std::move(first)));
    return std::move(report_);
  }

 private:
  Report report_;
  int preview_rows_;
};

Report ratings_report(const Ratings& ratings, Findings found) {
  const auto [low, high, step] = ratings.scale;
  found.details()["scale"] = {{"low", low}, {"high", high}, {"step", step}};
  const std::string users = found.count(ratings.users.size(), "user");
  const std::string items = found.count(ratings.items.size(), "item");
  const std::string entries = found.count(std::ssize(ratings.entries), "rating");
  const std::string density = found.density(std::ssize(ratings.entries), ratings.users.size(), ratings.items.size());
  return found.finish(format("{} by {} of {}: {}. The scale runs from {} to {}{}.", entries, users, items, density, low,
                             high, step > 0 ? format(" in steps of {}", step) : ""),
                      {"user", "item", "rating"}, std::ssize(ratings.entries), [&](int i) -> Row {
                        const Rating& entry = ratings.entries[i];
                        return {ratings.users[entry.user], ratings.items[entry.item], as_written(entry.value)};
                      });
}

/// `entry` and `right` are nouns: "like" and "item".
Report pairs_report(const Pairs& pairs, std::string_view entry, const std::string& right, Findings found) {
  const std::string users = found.count(pairs.left.size(), "user");
  const std::string others = found.count(pairs.right.size(), right);
  const std::string entries = found.count(std::ssize(pairs.entries), entry);
  const std::string density = found.density(std::ssize(pairs.entries), pairs.left.size(), pairs.right.size());
  std::vector<std::string> columns{"user", right};
  const bool weighted = right == "tag";
  if (weighted) columns.emplace_back("count");
  return found.finish(format("{} between {} and {}: {}.", entries, users, others, density), columns,
                      std::ssize(pairs.entries), [&](int i) {
                        const Pair& pair = pairs.entries[i];
                        Row row{pairs.left[pair.left], pairs.right[pair.right]};
                        if (weighted) row.emplace_back(as_written(pair.weight));
                        return row;
                      });
}

Report likes_report(const Likes& likes, Findings found) {
  found.details()["min_rating"] = likes.min_rating ? Json(*likes.min_rating) : Json();
  return pairs_report(likes.pairs, "like", "item", std::move(found));
}

Row profile_row(const Attributes& read, int user) {
  Row row(read.schema.size() + 1);
  row[0] = read.users[user];
  for (const AttributeValue& value : read.profiles[user]) {
    Cell& cell = row[value.attribute + 1];
    if (value.choice < 0) {
      cell = value.number;
    } else {
      const auto* const earlier = std::get_if<std::string>(&cell);
      cell = (earlier != nullptr ? *earlier + "|" : "") + read.schema[value.attribute].choices[value.choice];
    }
  }
  return row;
}

Report attributes_report(const Attributes& read, Findings found) {
  std::vector<std::string> columns{"user"};
  std::vector<Row> rows;
  for (const Attribute& attribute : read.schema) {
    columns.push_back(attribute.name == "user" ? "user (attribute)" : attribute.name);
    rows.push_back({attribute.name, name_of(attribute.kind),
                    attribute.kind == AttributeKind::number ? format("{} to {}", attribute.low, attribute.high)
                                                            : listed(attribute.choices, 8)});
  }
  const std::string users = found.count(read.users.size(), "user");
  const std::string attributes = found.count(std::ssize(read.schema), "attribute");
  Report report = found.finish(format("{} with {}.", users, attributes), columns, read.users.size(),
                               [&](int user) { return profile_row(read, user); });
  report.tables.push_back(make_table("attributes", {"attribute", "type", "values"}, std::move(rows)));
  return report;
}

Report titles_report(const Titles& titles, Findings found) {
  return found.finish(found.count(titles.items.size(), "title") + ".", {"item", "title"}, titles.items.size(),
                      [&](int i) -> Row { return {titles.items[i], titles.texts[i]}; });
}

/// A label, then the first few numbers of that row.
Row number_row(Cell label, const Rows& numbers, int index) {
  Row row{std::move(label)};
  for (Index column = 0; column < std::min(numbers.cols(), preview_columns); ++column) {
    row.emplace_back(as_written(numbers(index, column)));
  }
  return row;
}

Report features_report(const Rows& features, Findings found) {
  std::vector<std::string> columns{"row"};
  for (Index i = 1; i <= std::min(features.cols(), preview_columns); ++i) columns.push_back(format("feature_{}", i));
  const std::string examples = found.count(features.rows(), "example");
  return found.finish(format("{} with {}.", examples, found.count(features.cols(), "feature")), columns,
                      features.rows(), [&](int i) { return number_row(std::int64_t{i} + 1, features, i); });
}

Report labels_report(const Labels& labels, Findings found) {
  const std::string examples = found.count(std::ssize(labels.of_example), "example");
  return found.finish(format("{} in {}.", examples, found.count(labels.classes.size(), "class", "classes")),
                      {"row", "class"}, std::ssize(labels.of_example),
                      [&](int i) -> Row { return {std::int64_t{i} + 1, labels.classes[labels.of_example[i]]}; });
}

Report classes_report(const Classes& classes, Findings found) {
  std::vector<std::string> columns{"class"};
  const auto names = classes.attribute_names.begin();
  columns.insert(columns.end(), names, names + std::min(classes.attributes.cols(), preview_columns));
  const std::string count = found.count(classes.names.size(), "class", "classes");
  return found.finish(format("{} with {}.", count, found.count(classes.attributes.cols(), "attribute")), columns,
                      classes.names.size(), [&](int i) { return number_row(classes.names[i], classes.attributes, i); });
}

}  // namespace

Report describe_contents(const Input& input, Content content, std::optional<double> min_rating, int preview_rows,
                         Notes& notes) {
  Findings found(preview_rows);
  switch (content) {
    case Content::ratings:
      return ratings_report(read_ratings(input, notes), std::move(found));
    case Content::interactions:
      return likes_report(read_likes(input, min_rating, notes), std::move(found));
    case Content::attributes:
      return attributes_report(read_attributes(input, notes), std::move(found));
    case Content::links:
      return pairs_report(read_links(input, notes), "link", "friend", std::move(found));
    case Content::tags:
      return pairs_report(read_tags(input, notes), "pair", "tag", std::move(found));
    case Content::titles:
      return titles_report(read_titles(input, notes), std::move(found));
    case Content::pairs:
      return pairs_report(read_queries(input, notes), "pair", "item", std::move(found));
    case Content::features:
      return features_report(read_features(input, notes).values, std::move(found));
    case Content::labels:
      return labels_report(read_labels(input, 0, notes), std::move(found));
    case Content::classes:
      break;
  }
  return classes_report(read_classes(input, notes), std::move(found));
}

}  // namespace kindling
