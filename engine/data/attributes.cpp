#include "data/attributes.hpp"

#include <algorithm>
#include <cmath>
#include <tuple>

#include "core/error.hpp"
#include "core/limits.hpp"
#include "core/text.hpp"
#include "data/attribute_types.hpp"
#include "data/cells.hpp"
#include "data/choices.hpp"
#include "data/survey.hpp"

namespace kindling {
namespace {

/// Finds the choices of one attribute in the text of a cell.
class ChoiceFinder {
 public:
  struct Found {
    std::vector<int> choices{};
    std::optional<std::string> unknown{};  ///< the first entry that is no choice
  };

  explicit ChoiceFinder(const Attribute& attribute) : attribute_(attribute) {
    for (std::size_t i = 0; i < attribute.choices.size(); ++i) {
      if (keys_.add(choice_key(attribute.choices[i])) == std::ssize(choices_)) choices_.push_back(static_cast<int>(i));
    }
  }

  Found find(std::string_view text) const {
    Found found;
    // An entry may itself hold a comma, so the weaker marks split only what is still unknown.
    std::vector<std::string_view> unknown{text};
    for (const std::string_view mark : {"", "|", ";", ","}) {
      if (!mark.empty() && attribute_.kind != AttributeKind::list) break;
      for (const std::string_view rest : std::exchange(unknown, {})) {
        for (const std::string_view part : split_at(rest, mark)) {
          const auto choice = find_one(part);
          if (choice) found.choices.push_back(*choice);
          if (!choice && !is_missing_mark(part)) unknown.push_back(part);
        }
      }
    }
    if (!unknown.empty()) found.unknown = unknown.front();
    return found;
  }

 private:
  std::optional<int> find_one(std::string_view text) const {
    if (const auto key = keys_.find(choice_key(text))) return choices_[*key];
    const auto flag_of = [](std::string_view word) {
      return word == "1" || word == "0" ? word == "1" : parse_yes_no(word);
    };
    for (std::size_t i = 0; attribute_.choices.size() <= 2 && i < attribute_.choices.size(); ++i) {
      if (flag_of(text) && flag_of(text) == flag_of(attribute_.choices[i])) return static_cast<int>(i);
    }
    return std::nullopt;
  }

  const Attribute& attribute_;
  IdMap keys_;
  std::vector<int> choices_;
};

std::vector<std::string> attribute_names(const AttributeSchema& schema) {
  std::vector<std::string> names;
  for (const Attribute& attribute : schema) names.push_back(attribute.name);
  return names;
}

std::optional<int> find_attribute(const AttributeSchema& schema, std::string_view name) {
  auto found = std::ranges::find(schema, name, &Attribute::name);
  const std::string key = name_key(name);
  if (found == schema.end() && !key.empty()) {
    found = std::ranges::find(schema, key, [](const Attribute& attribute) { return name_key(attribute.name); });
  }
  return found == schema.end() ? std::nullopt : std::optional(static_cast<int>(found - schema.begin()));
}

/// In the schema's order, each value once.
void tidy_profile(Profile& profile) {
  const auto key = [](const AttributeValue& value) { return std::pair(value.attribute, value.choice); };
  std::ranges::sort(profile, {}, key);
  profile.erase(std::ranges::unique(profile, {}, key).begin(), profile.end());
}

/// A table of attributes as it was written, with each distinct text stored once.
struct WrittenAttributes {
  struct Entry {
    int row;
    int text;
  };

  IdMap users;
  std::vector<int> user_of_row;
  std::vector<int> last_row_of_user;
  std::vector<ColumnTexts> columns;
  std::vector<std::vector<Entry>> entries;  ///< for each of the columns
  bool row_a_value = false;                 ///< "user,genre" with several rows a user
};

std::optional<std::size_t> find_user_column(const Table& table) {
  if (table.options().row_labels) return *table.options().row_labels ? std::optional<std::size_t>(0) : std::nullopt;
  const auto user = table.find(Role::user);
  if (user && (*user == 0 || role_of(table.name(*user)).strength > 2)) return user;
  const auto id = table.find(Role::id);
  if (id && name_key(table.name(*id)) == "id") return id;
  // "Student" may hold yes and no, so a weak name has to head ids.
  for (const auto column : {user, table.find(Role::title)}) {
    const bool first_is_ids =
        !table.names().empty() && !table.names()[0].empty() && survey_column(table, table.sample(), 0).is_unique();
    if (column && !first_is_ids && survey_column(table, table.sample(), *column).is_unique()) return column;
  }
  return table.name(0) == "-" && table.width() > 1 ? 1 : 0;
}

WrittenAttributes read_written(Table& table, std::optional<std::size_t> user_column) {
  WrittenAttributes written;
  if (user_column) table.assign(*user_column, "user", "text");
  table.reading().row_labels = user_column.has_value();
  require_memory(500.0 * static_cast<double>(table.width()), "Reading " + table.input().name, "Use fewer columns.");
  for (std::size_t column = 0; column < table.width(); ++column) written.columns.push_back({column});
  written.entries.resize(table.width());
  double memory = 0;
  table.for_each([&](const TextRow& row) {
    const int index = static_cast<int>(written.user_of_row.size());
    const int user = user_column ? table.add_id(written.users, row, *user_column, "user")
                                 : written.users.add(std::to_string(index + 1));
    written.user_of_row.push_back(user);
    written.last_row_of_user.resize(written.users.ids().size());
    written.last_row_of_user[user] = index;
    for (std::size_t column = 0; column < std::min(table.width(), row.cells.size()); ++column) {
      if (column == user_column || table.is_missing(row[column])) continue;
      ColumnTexts& texts = written.columns[column];
      const int text = texts.texts.add(trimmed(row[column]));
      if (text == std::ssize(texts.counts)) {
        texts.counts.push_back(0);
        texts.lines.push_back(row.line);
        memory += 150;
      }
      ++texts.counts[text];
      written.entries[column].push_back({index, text});
    }
    memory += 150 + 40 * static_cast<double>(row.cells.size());
    if (index % 256 == 0) require_memory(memory, "Reading " + table.input().name, "Use fewer users or columns.");
  });
  const std::int64_t repeats = table.reading().merged = table.reading().rows - written.users.size();
  written.row_a_value = table.width() == 2 && 4 * repeats >= table.reading().rows && repeats > 1;
  if (repeats > 0) {
    table.note(format("Found {} of a user in the column {}; {}.", counted(repeats, "repeat"),
                      shown(table.name(user_column.value_or(0))),
                      written.row_a_value ? "each row adds a value to a list" : "the last row counts"));
  }
  return written;
}

/// Adds one column's values to the profiles, as attribute `index` of the schema.
void fill_profiles(Table& table, const WrittenAttributes& written, std::size_t column, int index, Attributes& read) {
  const Attribute& attribute = read.schema[index];
  const ColumnTexts& texts = written.columns[column];
  const ChoiceFinder finder(attribute);
  std::vector<Profile> meanings(texts.counts.size());
  std::int64_t unknown = 0;
  std::string example;
  for (int text = 0; text < texts.texts.size(); ++text) {
    std::optional<std::string> stranger;
    if (attribute.kind != AttributeKind::number) {
      const auto found = finder.find(texts.texts[text]);
      for (const int choice : found.choices) meanings[text].push_back({index, choice});
      stranger = found.unknown;
    } else if (const auto number = table.number(without_unit(texts.texts[text]), texts.lines[text], column);
               number && std::abs(*number) <= 1e15) {
      meanings[text].push_back({index, -1, *number});
    } else {
      stranger = texts.texts[text];
    }
    if (stranger && unknown == 0) example = format("{} on line {}", shown(*stranger), texts.lines[text]);
    if (stranger) unknown += texts.counts[text];
  }
  for (const auto [row, text] : written.entries[column]) {
    const int user = written.user_of_row[row];
    const bool adds = written.row_a_value && attribute.kind == AttributeKind::list;
    if (!adds && row != written.last_row_of_user[user]) continue;
    read.profiles[user].insert(read.profiles[user].end(), meanings[text].begin(), meanings[text].end());
  }
  table.assign(column, "attribute", name_of(attribute.kind));
  table.reading().missing += table.reading().rows - std::ssize(written.entries[column]);
  if (unknown == 0) return;
  table.note(format("The column {} has {}, taken as missing, such as {}.", shown(attribute.name),
                    attribute.kind == AttributeKind::number
                        ? counted(unknown, "value that is no number", "values that are no numbers")
                        : counted(unknown, "unknown value"),
                    example));
}

/// For each column, what the `types` option says of it: "category", "number", "list", "unused" or nothing.
std::vector<std::string> stated_types(const Table& table) {
  std::vector<std::string> types(table.width());
  if (!table.options().types) return types;
  AttributeSchema columns;
  for (std::size_t column = 0; column < table.width(); ++column) columns.push_back({table.name(column)});
  for (const std::string_view entry : split_at(*table.options().types, ",")) {
    const auto parts = split_at(entry, "=");
    const auto column = find_attribute(columns, parts.front());
    if (parts.size() != 2 || !column || !is_among(parts.back(), "category number list unused")) {
      throw UsageError(
          format("{} has {}, but each entry must be COLUMN=TYPE. The columns are {}. The types are "
                 "category, number, list and unused.",
                 table.input().option("types"), shown(entry), listed(attribute_names(columns))));
    }
    types[*column] = parts.back();
  }
  return types;
}

}  // namespace

Attributes read_attributes(const Input& input, Notes& notes) {
  Table table(input, notes);
  table.settle_header(guess_header(table, true));
  if (table.names().empty()) {
    table.note(
        format("There is no header, so the attributes are called column2, column3 and so on. {} names the columns.",
               input.option("columns")));
  }
  const auto types = stated_types(table);
  const auto user_column = find_user_column(table);
  WrittenAttributes written = read_written(table, user_column);
  Attributes read{{}, std::move(written.users), std::vector<Profile>(written.last_row_of_user.size())};
  IdMap names;
  for (std::size_t column = 0; column < table.width(); ++column) {
    const bool row_numbers = column == 0 && table.has_header() && table.names()[0].empty();
    if (column == user_column || row_numbers || table.name(column) == "-" || types[column] == "unused") continue;
    std::optional<AttributeKind> stated;
    if (written.row_a_value) stated = AttributeKind::list;
    for (const AttributeKind kind : {AttributeKind::category, AttributeKind::number, AttributeKind::list}) {
      if (types[column] == name_of(kind)) stated = kind;
    }
    auto attribute = type_attribute(table, written.columns[column], stated);
    if (!attribute) continue;
    if (names.add(attribute->name) < std::ssize(read.schema)) {
      table.fail(table.first_row().line, column,
                 format("Two columns are called {}. Rename one.", shown(attribute->name)));
    }
    read.schema.push_back(std::move(*attribute));
    fill_profiles(table, written, column, static_cast<int>(read.schema.size()) - 1, read);
  }
  if (read.schema.empty()) {
    table.fail(
        format("No column can serve as an attribute: each is the id, is empty, or has a different value for "
               "nearly every user (separator: {}). Add one that users share, or give {} NAME=category.",
               name_of(table.separator()), input.option("types")));
  }
  for (Profile& profile : read.profiles) tidy_profile(profile);
  return read;
}

Attributes read_attributes(const Input& input, const AttributeSchema& schema, Notes& notes) {
  Table table(input, notes, true);
  const auto is_known = [&](const std::string& name) { return find_attribute(schema, name).has_value(); };
  table.settle_header(std::ranges::any_of(table.first_row().cells, is_known) || guess_header(table, false));
  auto user_column = find_user_column(table);
  if (user_column && !table.names().empty() && is_known(table.name(*user_column))) {
    user_column.reset();
    table.note("There is no column of ids, so the users are numbered from 1.");
  }
  const bool by_position =
      table.names().empty() && table.width() > schema.size() &&
      std::ranges::none_of(schema, [](const Attribute& known) { return known.name.starts_with("column"); });
  if (by_position) {
    table.note(format("There is no header, so the columns were taken as the user, then {}. {} names them.",
                      listed(attribute_names(schema)), input.option("columns")));
  }
  WrittenAttributes written = read_written(table, user_column);
  Attributes read{schema, std::move(written.users), std::vector<Profile>(written.last_row_of_user.size())};
  std::vector<std::string> strangers;
  std::vector<std::string> absent = attribute_names(schema);
  for (std::size_t column = 0; column < table.width(); ++column) {
    if (column == user_column || table.name(column) == "-") continue;
    auto index = find_attribute(schema, table.name(column));
    if (by_position && column - (user_column ? 1 : 0) < schema.size())
      index = static_cast<int>(column) - (user_column ? 1 : 0);
    if (index && std::erase(absent, schema[*index].name) > 0) {
      fill_profiles(table, written, column, *index, read);
    } else {
      strangers.push_back(table.name(column));
    }
  }
  if (!strangers.empty() && absent.size() == schema.size()) {
    table.fail(format("The model knows none of the columns {}. It knows {}. Rename them, or give {}.",
                      listed(strangers), listed(absent), input.option("columns")));
  }
  if (!strangers.empty())
    table.note(format("Left out {} that the model does not use: {}.", counted(std::ssize(strangers), "column"),
                      listed(strangers)));
  if (!absent.empty()) table.note(format("There is no column for {}.", listed(absent)));
  for (Profile& profile : read.profiles) tidy_profile(profile);
  return read;
}

Profile parse_profile(const NamedValues& values, const AttributeSchema& schema) {
  Profile profile;
  for (const auto& [name, text] : values) {
    const auto index = find_attribute(schema, name);
    if (!index) {
      throw DataError(format("There is no attribute {}. The model has {}.", shown(name),
                             schema.empty() ? "none" : listed(attribute_names(schema))));
    }
    if (is_missing_mark(text)) continue;
    const Attribute& attribute = schema[*index];
    if (attribute.kind != AttributeKind::list && std::ranges::count(profile, *index, &AttributeValue::attribute) > 0) {
      throw DataError(format("{} is given twice, but takes one value.", shown(attribute.name)));
    }
    if (attribute.kind == AttributeKind::number) {
      auto number = parse_decimal(without_unit(text), DecimalMark::point);
      if (!number) number = parse_decimal(without_unit(text), DecimalMark::comma);
      if (!number || std::abs(*number) > 1e15) {
        throw DataError(format("{} is {}, but must be a number. Those seen run from {} to {}.", attribute.name,
                               shown(text), attribute.low, attribute.high));
      }
      profile.push_back({*index, -1, *number});
      continue;
    }
    const auto found = ChoiceFinder(attribute).find(text);
    if (found.unknown) {
      throw DataError(format("{} has no value {}. Its values are: {}.", attribute.name, shown(*found.unknown),
                             listed(attribute.choices, 60)));
    }
    for (const int choice : found.choices) profile.push_back({*index, choice});
  }
  tidy_profile(profile);
  return profile;
}

}  // namespace kindling
