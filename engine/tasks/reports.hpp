#pragma once

#include "core/json_fields.hpp"
#include "kindling/task.hpp"

namespace kindling {

// From typed results to reports, as far as all kinds of model share the way.

template <class Value>
Cell cell_of(Value value) {
  if constexpr (is_a<Value, std::optional> || is_a<Value, Nullable>) {
    return value ? cell_of(std::move(*value)) : Cell();
  } else {
    return value;
  }
}

/// A column for each field that `listing.blank` has.
template <class Entry>
ResultTable table_of(std::string name, Listing<Entry> listing) {
  const auto is_there = []<class Member>(const Member& member) {
    if constexpr (is_a<Member, std::optional>) return member.has_value();
    return true;
  };
  ResultTable table{std::move(name), {}, listing.count, {}};
  for_each_field(listing.blank, [&](const std::string& column, const auto& member) {
    if (is_there(member)) table.columns.push_back(column);
  });
  table.row = [is_there, width = table.columns.size(), entry_at = std::move(listing.entry)](std::int64_t index) {
    Entry entry = entry_at(index);
    Row row;
    row.reserve(width);
    const auto add = [&](auto& member) {
      if (is_there(member)) row.push_back(cell_of(std::move(member)));
    };
    std::apply([&](auto&... members) { (add(members), ...); }, entry.fields());
    return row;
  };
  return table;
}

template <class Entry>
ResultTable table_of(std::string name, std::vector<Entry> entries) {
  const std::int64_t count = std::ssize(entries);
  return table_of(std::move(name), Listing<Entry>{count, [all = std::move(entries)](std::int64_t index) {
                                                    return all[static_cast<std::size_t>(index)];
                                                  }});
}

template <class Entry>
Report listing_report(std::string name, Listing<Entry> listing) {
  std::vector<std::string> notes = listing.notes.worded(as_data);
  Report report{.notes = std::move(notes)};
  report.tables.push_back(table_of(std::move(name), std::move(listing)));
  return report;
}

template <class Result>
TypedResult typed_result(Result result) {
  return {std::move(result), Result::type_name,
          [](const std::any& value) { return to_json_value(std::any_cast<const Result&>(value)); }};
}

/// For a result that only programs can use.
template <class Matrices>
Report matrices_report(const Matrices& matrices) {
  return {.summary = {"The matrices are in the JSON form of this result."},
          .details = to_json_value(matrices),
          .notes = matrices.notes.worded(as_data)};
}

/// `summary` is a fit's as JSON.
Report fit_report(std::string_view kind, const Json& summary, std::vector<std::string> sentences);

template <class Kind, class Summary>
Response fit_response(const Fitted<Kind, Summary>& fitted) {
  Response response{describe(fitted.model), std::make_shared<const Kind>(fitted.model)};
  response.report.notes = fitted.summary.notes.worded(as_data);
  return response;
}

/// With the verdict's words after the `first` sentence.
Report comparison_report(const Comparison& comparison, std::string first);

/// "beats popularity: +2.0 points (95% interval +1.6 to +2.3)."
std::string lead_over(std::string_view rival, const Interval& points);

}  // namespace kindling
