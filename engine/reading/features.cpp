#include "reading/features.hpp"

#include <algorithm>

#include "core/limits.hpp"
#include "core/text.hpp"
#include "data/cells.hpp"
#include "kindling/error.hpp"
#include "reading/npy.hpp"
#include "reading/survey.hpp"

namespace kindling {
namespace {

/// The numbers of some columns of a table, gathered row by row.
class NumberRows {
 public:
  NumberRows(Table& table, const std::vector<std::size_t>& candidates, const std::string& role)
      : table_(table), yes_no_(table.width()) {
    std::vector<std::string> left_out;
    for (const std::size_t column : candidates) {
      const Survey cells = survey_column(table, table.sample(), column);
      yes_no_[column] = cells.largest <= 1;
      if (table.has_header() && cells.numbers + cells.flags == 0 && cells.words() > 1) {
        left_out.push_back(shown(table.name(column)));
      } else {
        columns_.push_back(column);
      }
    }
    if (!left_out.empty())
      table.note(format("Left out {} of text: {}.", counted(std::ssize(left_out), "column"), listed(left_out, 10)));
    if (columns_.empty()) {
      table.fail(format("There is no column of numbers (separator: {}). Give {} if it was misread.",
                        name_of(table.separator()), table.input().option("separator")));
    }
    for (const std::size_t column : columns_) table.assign(column, role, "number");
  }

  void add(const TextRow& row) {
    if (values_.size() + columns_.size() > values_.capacity()) {
      const std::size_t room = 2 * values_.size() + columns_.size();
      require_memory(2.0 * sizeof(float) * static_cast<double>(room), "Reading " + table_.input().name,
                     "Use fewer rows.");
      values_.reserve(room);
    }
    for (const std::size_t column : columns_) values_.push_back(number(row, column));
  }

  std::vector<std::string> names() const {
    std::vector<std::string> names;
    names.reserve(columns_.size());
    for (const std::size_t column : columns_) names.push_back(table_.name(column));
    return names;
  }

  Rows matrix() const {
    return Eigen::Map<const Rows>(values_.data(), std::ssize(values_) / std::ssize(columns_), std::ssize(columns_));
  }

 private:
  float number(const TextRow& row, std::size_t column) const {
    const std::string_view cell = row[column];
    if (yes_no_[column] && !cell.empty() && !is_digit(cell.back())) {
      if (const auto flag = parse_yes_no(cell)) return *flag ? 1 : 0;
    }
    if (const auto value = table_.value(row, column, "a number")) return *value;
    table_.fail(row.line, column,
                format("Found {} where a number should be. Every cell needs one here.",
                       cell.empty() ? "a blank" : shown(cell)));
  }

  const Table& table_;
  std::vector<std::size_t> columns_;
  std::vector<bool> yes_no_;  ///< whether a column may spell 1 and 0 as words
  std::vector<float> values_;
};

/// Words above numbers, or the 0, 1, 2, ... with which pandas names columns.
bool has_header_over_numbers(const Table& table, std::size_t from) {
  const Survey top = survey_first_row(table, from);
  if (from > 0 && table.first_row()[0].empty() && top.cells > 0 && top.blanks == 0 && top.counting) return true;
  return top.is_text() ||
         (from > 0 && survey_first_row(table, 0).is_text() && top.numbers == 0 &&
          survey_column(table, table.below_first_row(), from).largest > 1) ||
         (top.counting && top.cells >= 3 && top.largest <= static_cast<double>(table.width()) &&
          (top.cells > 4 || table.first_row()[0].empty() || table.first_row()[0] == "0"));
}

Rows turned_if_asked(Rows matrix, const Input& input) {
  if (input.reading != nullptr) input.reading->transposed = input.options.transpose;
  if (input.options.transpose) return matrix.transpose();
  return matrix;
}

Labels read_label_table(const Input& input, Index examples, Notes& notes) {
  Table table(input, notes, true);
  Index rows = 0;
  const bool named = std::ranges::any_of(table.first_row().cells,
                                         [](const std::string& cell) { return role_of(cell).role == Role::label; });
  if (!input.options.header && !named && examples > 0) {
    Notes unheeded;
    Table all(input, unheeded, true);
    all.settle_header(false);
    all.for_each([&](const TextRow& /*row*/) { ++rows; });
    if (input.reading != nullptr) input.reading->columns.clear();
  }
  // A first row that recurs below is a class, even if there is one row too many.
  const std::size_t last = table.width() - 1;
  const bool recurs = std::ranges::any_of(table.below_first_row(),
                                          [&](const SampleRow& row) { return row[last] == table.first_row()[last]; });
  table.settle_header(named || (rows == examples + 1 && !recurs) || (examples <= 0 && guess_header(table, false)));
  const std::size_t column = table.find(Role::label).value_or(table.width() - 1);
  table.assign(column, "class", "text");
  Labels labels;
  table.for_each(
      [&](const TextRow& row) { labels.of_example.push_back(table.add_id(labels.classes, row, column, "class")); });
  return labels;
}

}  // namespace

Features read_features(const Input& input, Notes& notes) {
  if (is_npy(input.bytes)) return {turned_if_asked(read_npy(input), input)};
  Table table(input, notes);
  table.settle_header(has_header_over_numbers(table, table.width() > 1 ? 1 : 0));
  const Role corner = role_of(table.name(0)).role;
  const bool labelled =
      input.options.row_labels.value_or(survey_column(table, table.sample(), 0).is_text() || corner == Role::id ||
                                        (table.has_header() && table.names()[0].empty()));
  table.reading().row_labels = labelled;
  std::vector<std::size_t> columns;
  for (std::size_t column = labelled ? 1 : 0; column < table.width(); ++column) {
    const Role role = role_of(table.name(column)).role;
    if (role == Role::label)
      table.note(format("The column {} is no feature, and was left out.", shown(table.name(column))));
    if (role != Role::label && role != Role::unused) columns.push_back(column);
  }
  NumberRows numbers(table, columns, "feature");
  std::vector<std::int64_t> places;
  table.for_each([&](const TextRow& row) {
    numbers.add(row);
    places.push_back(row.ordinal);
  });
  const std::int64_t skipped = places.empty() ? 0 : places.back() - std::ssize(places);
  if (skipped > 0) table.note(format("Skipped {} without numbers.", counted(skipped, "row")));
  Features features{turned_if_asked(numbers.matrix(), input)};
  if (table.has_header() && !input.options.transpose) features.names = numbers.names();
  if (skipped > 0 && !input.options.transpose) features.places = std::move(places);
  return features;
}

Labels read_labels(const Input& input, Index examples, Notes& notes) {
  Labels labels;
  if (is_npy(input.bytes)) {
    const Rows numbers = read_npy(input);
    if (std::min(numbers.rows(), numbers.cols()) > 1) {
      throw DataError({input.name},
                      format("Labels need one number an example, and this array has {}.", numbers.cols()));
    }
    if (numbers.cwiseAbs().maxCoeff() >= 0x1p24F) {
      throw DataError({input.name},
                      "Labels in a .npy file must be below 16,777,216. Save larger ones as text, one a line.");
    }
    for (Index i = 0; i < numbers.size(); ++i)
      labels.of_example.push_back(labels.classes.add(format("{}", numbers.data()[i])));
  } else {
    labels = read_label_table(input, examples, notes);
  }
  if (examples > 0 && std::ssize(labels.of_example) != examples) {
    throw DataError({input.name}, format("There are {} for {} of features. Each row needs one, in the same order; {} "
                                         "says whether the first line is one.",
                                         counted(std::ssize(labels.of_example), "label"), counted(examples, "row"),
                                         input.option("header")));
  }
  return labels;
}

Classes read_classes(const Input& input, Notes& notes) {
  Table table(input, notes);
  const std::string_view corner = table.first_row()[0];
  table.settle_header(has_header_over_numbers(table, 1) || corner.empty() || role_of(corner).role == Role::label);
  const bool labelled = table.reading().row_labels = input.options.row_labels.value_or(true);
  const std::size_t name_column = table.find(Role::label).value_or(0);
  Classes classes;
  std::vector<std::size_t> columns;
  for (std::size_t column = 0; column < table.width(); ++column) {
    const bool row_numbers = column == 0 && table.has_header() && table.names()[0].empty();
    if ((labelled && (column == name_column || row_numbers)) || table.name(column) == "-") continue;
    columns.push_back(column);
  }
  if (labelled) table.assign(name_column, "class", "text");
  NumberRows numbers(table, columns, "attribute");
  classes.attribute_names = numbers.names();
  table.for_each([&](const TextRow& row) {
    const int known = classes.names.size();
    if (!labelled) classes.names.add(std::to_string(known + 1));
    if (labelled && table.add_id(classes.names, row, name_column, "class") < known) {
      table.fail(row.line, name_column,
                 format("The class {} is listed twice. Keep one row for it, or give {} if the "
                        "rows have no names.",
                        shown(row[name_column]), input.option("row-labels", "no")));
    }
    numbers.add(row);
  });
  classes.attributes = turned_if_asked(numbers.matrix(), input);
  if (input.options.transpose) {
    IdMap across;
    for (const std::string& name : std::exchange(classes.attribute_names, classes.names.ids())) across.add(name);
    if (across.size() != classes.attributes.rows())
      table.fail("The header names a class twice. Keep one column for it.");
    classes.names = std::move(across);
  }
  return classes;
}

std::vector<std::string> read_class_names(const Input& input, const IdMap& known, Notes& notes) {
  Table table(input, notes, true);
  const std::string_view first = table.first_row()[0];
  table.settle_header(!known.find(first) &&
                      (role_of(first).role != Role::unknown || has_word(first, "unseen class classes")));
  IdMap names;
  table.for_each([&](const TextRow& row) {
    for (std::size_t column = 0; column < row.cells.size(); ++column) {
      if (row[column].empty()) continue;
      if (!known.find(row[column])) {
        table.fail(row.line, column,
                   format("There is no class {}. The classes are: {}.", shown(row[column]), listed(known.ids(), 10)));
      }
      names.add(row[column]);
    }
  });
  return names.ids();
}

}  // namespace kindling
