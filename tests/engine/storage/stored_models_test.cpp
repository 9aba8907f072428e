#include <doctest/doctest.h>

#include <fstream>
#include <iterator>

#include "kindling.hpp"

namespace kindling {
namespace {

std::string fixture_bytes(const std::string& name) {
  std::ifstream file("tests/fixtures/" + name, std::ios::binary);
  return {std::istreambuf_iterator<char>(file), {}};
}

}  // namespace

TEST_CASE("every model file of a released version opens, and answers as it did then") {
  const Json cases = Json::parse(fixture_bytes("model-answers.json"));
  REQUIRE(cases.size() >= 5);
  for (const Json& stored : cases) {
    const auto name = stored.at("file").get<std::string>();
    CAPTURE(name);
    Request request{stored.at("task"), {}, stored.at("options"), load_model(name, fixture_bytes("models/" + name))};
    for (const auto& input : stored.at("inputs").items()) request.inputs[input.key()] = {"input", input.value()};

    const Json answer = Json::parse(to_json_text(run(request).report)).at(stored.at("member").get<std::string>());
    const Json found = answer.flatten();
    const Json expected = stored.at("answer").flatten();
    for (const auto& leaf : expected.items()) {
      CAPTURE(leaf.key());
      if (leaf.value().is_number()) {
        CHECK(found.at(leaf.key()).get<double>() == doctest::Approx(leaf.value().get<double>()).epsilon(1e-4));
      } else {
        CHECK(found.at(leaf.key()) == leaf.value());
      }
    }
  }
}

TEST_CASE("an older model's validation figures are not passed off as unbiased") {
  const auto owns_up = [](const std::string& name) {
    const std::string last = describe(*load_model(name, fixture_bytes("models/" + name))).summary.back();
    return last.find("also chose the settings") != std::string::npos;
  };
  for (const std::string kind : {"coldstart", "factors"}) {
    CHECK(owns_up(kind + "-2.kindling"));
    CHECK(!owns_up(kind + "-3.kindling"));
  }
}

TEST_CASE("an older codebook is shared on only with clusters of three people") {
  // Its source, the toy, has six people, whom it has in three clusters.
  const auto old = load_model<CodebookModel>("old", fixture_bytes("models/codebook-1.kindling"));
  CHECK(old.summary().user_clusters == 3);
  CHECK(share_codebook(old).summary.user_clusters == 2);
}

}  // namespace kindling
