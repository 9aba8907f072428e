#include "web/bindings/typed_json.hpp"

#include "kindling/zeroshot.hpp"
#include "tasks/inspect/inspection.hpp"
#include "tasks/reports.hpp"
#include "web/bindings/result_text.hpp"

namespace kindling {
namespace {

template <class... Results>
TypedResult read_one_of(const Json& typed) {
  TypedResult result;
  const auto read = [&]<class Result>(Result value) {
    if (!typed.contains(Result::type_name)) return;
    read_json_value(typed.front(), value);
    result = typed_result(std::move(value));
  };
  (read(Results()), ...);
  return result;
}

Json take_member(Json& object, const std::string& name) {
  Json member = std::move(object[name]);
  object.erase(name);
  return member;
}

}  // namespace

std::string typed_report_text(Report report) {
  const TypedResult& result = report.result;
  if (result.value.has_value()) report.details["typed"][std::string(result.type_name)] = result.to_json(result.value);
  return json_for_host(report, JsonTables::records);
}

Report read_typed_report(std::string_view text) {
  Report report{.details = Json::parse(text)};
  read_json_value(take_member(report.details, "summary"), report.summary);
  read_json_value(take_member(report.details, "notes"), report.notes);
  report.result = read_one_of<Comparison, ZeroShotShowcase, Inspection>(take_member(report.details, "typed"));
  return report;
}

std::string ratings_text(const Ratings& ratings) { return dumped(to_json_value(ratings)); }
Ratings read_ratings_text(std::string_view text) { return from_json_value<Ratings>(Json::parse(text)); }

}  // namespace kindling
