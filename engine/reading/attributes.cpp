#include "reading/attributes.hpp"

#include <algorithm>
#include <cmath>
#include <tuple>

#include "core/limits.hpp"
#include "core/text.hpp"
#include "data/cells.hpp"
#include "data/choices.hpp"
#include "data/profiles.hpp"
#include "kindling/error.hpp"
#include "reading/attribute_types.hpp"
#include "reading/survey.hpp"

namespace kindling {
namespace {

/// A column varies within a user if it does for this share of the users. Fewer are corrections to a table of users.
constexpr double least_varying_share = 0.05;

/// A table of attributes as it was written, with each distinct text stored once.
struct WrittenAttributes {
  struct Entry {
    int user;
    int text;
  };

  IdMap users;
  int rows = 0;
  std::vector<ColumnTexts> columns;
  std::vector<std::vector<Entry>> entries;  ///< for each of the columns
  std::vector<int> varying;                 ///< for each of the columns, the users whose rows disagree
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

/// Recounts a column's texts by users, where it had counted rows. Returns how many users have different ones.
int count_by_users(const std::vector<WrittenAttributes::Entry>& entries, int users, ColumnTexts& column) {
  IdMap keys;
  std::vector<int> key_of;
  for (const std::string& text : column.texts.ids()) key_of.push_back(keys.add(choice_key(text)));
  std::vector<int> last(users, -1);
  std::vector<bool> varies(users);
  for (const auto [user, text] : entries) {
    if (last[user] >= 0 && key_of[last[user]] != key_of[text]) varies[user] = true;
    last[user] = text;
  }
  std::ranges::fill(column.counts, 0);
  for (const int text : last) {
    if (text >= 0) ++column.counts[text];
  }
  return static_cast<int>(std::count(varies.begin(), varies.end(), true));
}

WrittenAttributes read_written(Table& table, std::optional<std::size_t> user_column) {
  WrittenAttributes written;
  if (user_column) table.assign(*user_column, "user", "text");
  table.reading().row_labels = user_column.has_value();
  require_memory(500.0 * static_cast<double>(table.width()), "Reading " + table.input().name, "Use fewer columns.");
  for (std::size_t column = 0; column < table.width(); ++column) written.columns.push_back({column});
  written.entries.resize(table.width());
  if (table.separator() != Separator::semicolon) table.expect_whole_numbers();
  double memory = 0;
  table.for_each([&](const TextRow& row) {
    const int index = written.rows;
    if (user_column && index > 0 && table.skips_as_summary(row, *user_column)) return;
    const int user = user_column ? table.add_id(written.users, row, *user_column, "user")
                                 : written.users.add(std::to_string(index + 1));
    ++written.rows;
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
      written.entries[column].push_back({user, text});
    }
    memory += 150 + 40 * static_cast<double>(row.cells.size());
    if (index % 256 == 0) require_memory(memory, "Reading " + table.input().name, "Use fewer users or columns.");
  });
  const std::int64_t repeats = table.reading().merged = written.rows - written.users.size();
  written.row_a_value = table.width() == 2 && 4 * repeats >= table.reading().rows && repeats > 1;
  written.varying.resize(table.width());
  for (std::size_t column = 0; column < table.width() && repeats > 0 && !written.row_a_value; ++column) {
    written.varying[column] = count_by_users(written.entries[column], written.users.size(), written.columns[column]);
  }
  if (repeats > 0) {
    table.note(format("Found {} of a user in the column {}; {}.", counted(repeats, "repeat"),
                      shown(table.name(user_column.value_or(0))),
                      written.row_a_value ? "each row adds a value to a list" : "the last row counts"));
  }
  return written;
}

/// Adds one column's values to the profiles, as attribute `index` of the schema.
void fill_profiles(Table& table, const WrittenAttributes& written, std::size_t column, int index, Attributes& read,
                   ColumnFindings& findings) {
  const Attribute& attribute = read.schema[index];
  const ColumnTexts& texts = written.columns[column];
  const ChoiceFinder finder(attribute);
  std::vector<Profile> meanings(texts.counts.size());
  const std::int64_t earlier_unknowns = findings.unknowns;
  for (int text = 0; text < texts.texts.size(); ++text) {
    std::optional<std::string> unknown;
    if (attribute.kind != AttributeKind::number) {
      const auto found = finder.find(texts.texts[text]);
      for (const int choice : found.choices) meanings[text].push_back({index, choice});
      unknown = found.unknown;
    } else if (const auto number = table.number(without_unit(texts.texts[text]), texts.lines[text], column);
               number && std::abs(*number) <= 1e15) {
      meanings[text].push_back({index, -1, *number});
    } else {
      unknown = texts.texts[text];
    }
    if (!unknown) continue;
    if (findings.unknowns == 0) findings.first_unknown = format("{} on line {}", shown(*unknown), texts.lines[text]);
    findings.unknowns += texts.counts[text];
  }
  const bool adds = written.row_a_value && attribute.kind == AttributeKind::list;
  std::vector<bool> filled(read.profiles.size());
  for (std::size_t left = written.entries[column].size(); left > 0; --left) {
    const auto [user, text] = written.entries[column][left - 1];
    if (filled[user] && !adds) continue;
    filled[user] = true;
    read.profiles[user].insert(read.profiles[user].end(), meanings[text].begin(), meanings[text].end());
  }
  table.assign(column, "attribute", name_of(attribute.kind));
  table.reading().missing += table.reading().rows - std::ssize(written.entries[column]);
  if (findings.unknowns > earlier_unknowns) findings.with_unknowns.push_back(attribute.name);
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

Attributes read_attributes(const Input& input, Notes& notes, const std::vector<std::size_t>& taken) {
  Table table(input, notes);
  table.settle_header(guess_header(table, true));
  if (table.names().empty()) {
    table.note(
        format("There is no header, so the attributes are called column2, column3 and so on. {} names the columns.",
               input.option("columns")));
  }
  const auto types = stated_types(table);
  const auto user_column = find_user_column(table);
  if (user_column && !input.options.row_labels && is_attribute_name(table.name(*user_column)) &&
      !has_word(table.name(*user_column), "email")) {
    table.fail(
        format("The first column is {}, and there is none of user ids. Add one, or give {} to number the rows from 1.",
               shown(table.name(*user_column)), input.option("row-labels", "no")));
  }
  WrittenAttributes written = read_written(table, user_column);
  const int users = written.users.size();
  Attributes read{{}, std::move(written.users), std::vector<Profile>(users)};
  IdMap names;
  ColumnFindings findings;
  for (std::size_t column = 0; column < table.width(); ++column) {
    const bool row_numbers = column == 0 && table.has_header() && table.names()[0].empty();
    if (column == user_column || row_numbers || table.name(column) == "-" || types[column] == "unused") continue;
    if (std::ranges::find(taken, column) != taken.end()) {
      findings.taken.push_back(table.name(column));
      continue;
    }
    if (written.varying[column] > 1 && written.varying[column] >= least_varying_share * users) {
      findings.varying.push_back(table.name(column));
      continue;
    }
    std::optional<AttributeKind> stated;
    if (written.row_a_value) stated = AttributeKind::list;
    for (const AttributeKind kind : {AttributeKind::category, AttributeKind::number, AttributeKind::list}) {
      if (types[column] == name_of(kind)) stated = kind;
    }
    auto attribute = type_attribute(table, written.columns[column], stated, findings);
    if (!attribute) continue;
    if (names.add(attribute->name) < std::ssize(read.schema)) {
      table.fail(table.first_row().line, column,
                 format("Two columns are called {}. Rename one.", shown(attribute->name)));
    }
    if (!types[column].empty()) read.stated.push_back(attribute->name);
    read.schema.push_back(std::move(*attribute));
    fill_profiles(table, written, column, static_cast<int>(read.schema.size()) - 1, read, findings);
  }
  if (read.schema.empty() && findings.taken.empty() && findings.varying.empty()) {
    table.fail(
        format("No column can serve as an attribute: each is the id, is empty, or has a different value for "
               "nearly every user (separator: {}). Add one that users share, or give {}.",
               name_of(table.separator()), input.option("types", "NAME=category")));
  }
  findings.note(table);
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
      table.names().empty() && table.first_row().cells.size() > schema.size() &&
      std::ranges::none_of(schema, [](const Attribute& known) { return known.name.starts_with("column"); });
  if (by_position) {
    table.note(format("There is no header, so the columns were taken as the user, then {}. {} names them.",
                      listed(attribute_names(schema)), input.option("columns")));
  }
  WrittenAttributes written = read_written(table, user_column);
  const int users = written.users.size();
  Attributes read{schema, std::move(written.users), std::vector<Profile>(users)};
  ColumnFindings findings;
  std::vector<std::string> unused;
  std::vector<std::string> absent = attribute_names(schema);
  for (std::size_t column = 0; column < table.width(); ++column) {
    if (column == user_column || table.name(column) == "-") continue;
    auto index = find_attribute(schema, table.name(column));
    if (by_position && column - (user_column ? 1 : 0) < schema.size())
      index = static_cast<int>(column) - (user_column ? 1 : 0);
    if (index && std::erase(absent, schema[*index].name) > 0) {
      fill_profiles(table, written, column, *index, read, findings);
    } else {
      unused.push_back(table.name(column));
    }
  }
  if (!unused.empty() && absent.size() == schema.size()) {
    table.fail(format("The model knows none of the columns {}. It knows {}. Rename them, or give {}.", listed(unused),
                      listed(absent), input.option("columns")));
  }
  if (!unused.empty())
    table.note(
        format("Left out {} that the model does not use: {}.", counted(std::ssize(unused), "column"), listed(unused)));
  if (!absent.empty()) table.note(format("There is no column for {}.", listed(absent)));
  findings.note(table);
  for (Profile& profile : read.profiles) tidy_profile(profile);
  return read;
}

}  // namespace kindling
