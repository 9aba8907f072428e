#include "tasks/task.hpp"

#include <doctest/doctest.h>

#include "kindling/output.hpp"
#include "tasks/model.hpp"

namespace kindling {
namespace {

File two_tastes() { return {"tastes", "user,a,b,c,d\nu,5,5,1,\nv,5,4,1,2\nw,2,,4,4\nx,1,2,4,5\n"}; }

}  // namespace

TEST_CASE("a report keeps its model alive") {
  auto model = run({"fit factors", {{"ratings", two_tastes()}}, {{"no-tune", true}}}).model;
  const std::weak_ptr<const Model> watched = model;
  Report report = run({.task = "predict", .model = model}).report;
  const std::string before = to_csv(report.tables.front());
  model.reset();
  REQUIRE(!watched.expired());
  CHECK(to_csv(report.tables.front()) == before);
  report = {};
  CHECK(watched.expired());
}

TEST_CASE("a model saved without its source is the file of a fit that never kept it") {
  const auto fit = [](bool keep) {
    const File target("target", "user,e,f,g\np,5,1,\nq,2,4,2\nr,,1,5\n");
    return run({"fit transfer",
                {{"source", two_tastes()}, {"target", target}},
                {{"keep-source", keep}, {"no-tune", true}}})
        .model;
  };
  const std::string kept = save_model(*fit(true));
  const std::string plain = save_model(*fit(false));
  CHECK(kept.size() > plain.size());
  CHECK((save_model_without_source(*load_model("kept", kept)) == plain));
}

}  // namespace kindling
