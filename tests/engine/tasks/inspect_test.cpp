#include <doctest/doctest.h>

#include "kindling/error.hpp"
#include "kindling/output.hpp"
#include "kindling/task.hpp"
#include "tasks/inspect/inspection.hpp"

using namespace kindling;

namespace {

Json inspected(const std::string& bytes, Json options = Json::object()) {
  return Json::parse(to_json_text(run({"inspect", {{"file", {"f", bytes}}}, std::move(options)}).report));
}

}  // namespace

TEST_CASE("inspect shows how a file was read") {
  const Json found =
      inspected("Survey\nItem;User;Rating;Time\ntea;ann;1;9\ntea;ann;4,5;9\njam;bob;2;9\njam;ann;NA;9\n");
  CHECK(found["as"] == "ratings");
  CHECK(found["layout"] == "list");
  CHECK(found["separator"] == "semicolon");
  CHECK(found["decimal"] == "comma");
  CHECK(found["header"] == true);
  CHECK(found["density"] == 0.5);
  CHECK(found["scale"].dump() == R"({"low":2.0,"high":4.5,"step":0.5})");
  CHECK(found["counts"].dump() ==
        R"({"users":2,"items":2,"ratings":2,"rows":4,"skipped_lines":1,"missing":1,"merged":1})");
  CHECK(found["columns"][0].dump() == R"({"column":1,"name":"Item","role":"item","type":"text"})");
  CHECK(found["columns"][3]["role"] == "unused");
  CHECK(found["preview"][0].dump() == R"({"user":"ann","item":"tea","rating":4.5})");
}

TEST_CASE("inspect gives a preview its typed result") {
  const Report report = run({"inspect", {{"file", {"f", "user,tea,jam\nann,4.5,\nbob,1,2\n"}}}}).report;
  const auto found = std::any_cast<Inspection>(report.result.value);
  CHECK(found.content == Content::ratings);
  CHECK(found.ratings == 3);
  CHECK(found.preview.rows.at(0) == std::vector<std::string>{"ann", "tea", "4.5"});
  CHECK(found.columns.columns.front() == "column");
}

TEST_CASE("inspect guesses what a file is for") {
  for (const auto& [content, text] :
       std::map<std::string, std::string>{{"ratings", "user,tea,jam\nann,5,\nbob,1,2\n"},
                                          {"interactions", "user,artist,plays\nann,Abba,120\n"},
                                          {"attributes", "1|24|F|cook\n2|31|M|vet\n3|40|M|vet\n"},
                                          {"links", "user,friend\nann,bob\n"},
                                          {"tags", "user,tag\nann,calm\n"},
                                          {"titles", "1::Up::Comedy\n2::It::Horror\n"},
                                          {"labels", "class\nfox\nowl\n"},
                                          {"classes", "class,fur,wings\nfox,1,0\n"}}) {
    CHECK(inspected(text)["as"] == content);
  }
  CHECK(inspected("5,3,1\n", {{"layout", "grid"}, {"transpose", true}})["counts"]["users"] == 3);
  CHECK(inspected("ann,tea,2\nann,jam,3\n", {{"min-rating", 3}})["counts"]["likes"] == 1);
}

TEST_CASE("inspect describes a model file") {
  const File ratings("r", "user,tea,jam,egg\nann,5,1,\nbob,1,,2\ncy,4,2,5\n");
  const std::string bytes = save_model(*run({"fit factors", {{"ratings", ratings}}, {{"no-tune", true}}}).model);
  const Json found = inspected(bytes);
  CHECK(found["kind"] == "factors");
  CHECK(found["version"] == 3);
  CHECK(found["size"] == bytes.size());
  CHECK_THROWS_AS(inspected(bytes.substr(0, 40)), DataError);
}
