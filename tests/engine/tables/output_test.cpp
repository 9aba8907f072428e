#include "kindling/output.hpp"

#include <doctest/doctest.h>

#include <limits>

namespace kindling {
namespace {

ResultTable awkward_table() {
  return make_table(
      "results", {"item", "score"},
      {{"=SUM(A1)", 0.25}, {"-7", -1.5}, {"a \"b\", c", std::numeric_limits<double>::quiet_NaN()}, {"é\x1b[2J", 3.0}});
}

}  // namespace

TEST_CASE("CSV keeps text as text") {
  CHECK(to_csv(awkward_table()) == "item,score\n\"'=SUM(A1)\",0.25\n-7,-1.5\n\"a \"\"b\"\", c\",\né\x1b[2J,3\n");
}

TEST_CASE("an aligned table counts characters and sends no commands to the terminal") {
  std::string text;
  write_aligned(awkward_table(), [&](std::string_view piece) { text += piece; });
  CHECK(text == "item       score\n=SUM(A1)   0.250\n-7        -1.500\na \"b\", c\né [2J      3.000\n");
}

TEST_CASE("a formula is guarded behind blanks and in full width") {
  for (const std::string text : {" =1+1", "\n=1+1", "\t@A1", "\u00A0+A1", "＝1+1", "＋A1", "－A1", "＠A1", "' =A1"}) {
    CHECK(to_csv(make_table("", {"id"}, {{text}})) == "id\n\"'" + text + "\"\n");
  }
  CHECK(to_csv(make_table("", {"id"}, {{" -7"}, {"a=b"}, {"＝"}})) == "id\n\" -7\"\na=b\n＝\n");
}

TEST_CASE("printable text has no control in any encoding, and keeps every script") {
  CHECK(printable("a\u009Bb\xE2\x80\xAEz\xE2\x81\xA7y\x9Bx\x7F\xC3") == "a b z y x  ");
  CHECK(printable("\u00A0Ûé’ שלום 日本 😀") == "\u00A0Ûé’ שלום 日本 😀");
  CHECK(printable("a\tb\r\n", "\t\n") == "a\tb \n");
}

TEST_CASE("one long cell does not pad the other rows") {
  const std::string id(500'000, 'x');
  std::string text;
  write_aligned(make_table("", {"user", "item"}, {{"ann", "tea"}, {id, "jam"}}),
                [&](std::string_view piece) { text += piece; });
  const bool same = text == "user  item\nann   tea\n" + id + "  jam\n";
  CHECK(same);
}

TEST_CASE("an aligned table shows an interval as its margin") {
  std::string text;
  write_aligned(make_table("comparison", {"method", "map", "map_low", "map_high"},
                           {{"llae", 20.5, 19.75, 21.25}, {"chance", 2.0, {}, {}}}),
                [&](std::string_view piece) { text += piece; });
  CHECK(text == "method          map\nllae    20.50 ±0.75\nchance   2.00\n");
}

TEST_CASE("JSON holds the summary, the details and each table as records") {
  const Report report{
      {"Done."}, {awkward_table(), make_table("why", {"reasons"}, {{Shares{{"age", 0.5}}}})}, {{"kind", "x"}}};
  CHECK(Json::parse(to_json_text(report)) == Json::parse(R"json({"summary": ["Done."], "notes": [], "kind": "x",
      "results": [{"item": "=SUM(A1)", "score": 0.25}, {"item": "-7", "score": -1.5}, {"item": "a \"b\", c", "score": null},
                  {"item": "é\u001b[2J", "score": 3}],
      "why": [{"reasons": [{"name": "age", "value": 0.5}]}]})json"));
}

TEST_CASE("flat JSON holds each table's cells row after row") {
  const Report report{{}, {awkward_table(), make_table("none", {"a"}, {})}, {{"kind", "x"}}};
  CHECK(Json::parse(to_json_text(report, JsonTables::flat)) ==
        Json::parse(R"json({"summary": [], "notes": [], "kind": "x",
      "tables": [{"name": "results", "columns": ["item", "score"],
                  "cells": ["=SUM(A1)", 0.25, "-7", -1.5, "a \"b\", c", null, "é\u001b[2J", 3]},
                 {"name": "none", "columns": ["a"], "cells": []}]})json"));
}

TEST_CASE("a long table comes out whole and in order") {
  constexpr std::int64_t count = 70001;
  std::string expected = "n\n";
  for (std::int64_t i = 0; i < count; ++i) expected += std::to_string(i) + "\n";
  const bool same = to_csv({"long", {"n"}, count, [](std::int64_t i) { return Row{i}; }}) == expected;
  CHECK(same);
}

}  // namespace kindling
