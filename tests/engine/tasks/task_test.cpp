#include "kindling/task.hpp"

#include <doctest/doctest.h>

#include "kindling/output.hpp"
#include "kindling/task.hpp"

namespace kindling {
namespace {

File two_tastes() { return {"tastes", "user,a,b,c,d\nu,5,5,1,\nv,5,4,1,2\nw,2,,4,4\nx,1,2,4,5\n"}; }

}  // namespace

TEST_CASE("a report outlives its model") {
  auto model = run({"fit factors", {{"ratings", two_tastes()}}, {{"no-tune", true}}}).model;
  const Report report = run({.task = "predict", .model = model}).report;
  const std::string before = to_csv(report.tables.front());
  model.reset();
  // The sanitizers see whether this reads what was freed.
  CHECK(to_csv(report.tables.front()) == before);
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
