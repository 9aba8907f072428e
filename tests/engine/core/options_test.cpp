#include "kindling/options.hpp"

#include <doctest/doctest.h>

#include <nlohmann/json.hpp>

#include "kindling/error.hpp"

namespace kindling {
namespace {

struct ExampleOptions {
  Preset preset = Preset::standard;
  bool no_tune = false;
  int seed = 1;
  std::optional<double> beta;
  int top = 10;
  NamedValues set;

  void declare(Options& options) {
    declare_fit(options, preset, no_tune, seed);
    options.number("beta", beta, {0, 100}, "");
    options.integer("top", top, {1, 50}, "");
    options.pairs("set", set, "");
  }
};

ExampleOptions parse_example(const char* json) { return parse_options<ExampleOptions>(Json::parse(json)); }

}  // namespace

TEST_CASE("options mean the same as text and as typed values") {
  for (const char* json :
       {R"({"beta": "2.5", "top": "3", "no-tune": "true", "preset": "paper", "set": ["a=x=y", "b=1", "b=2"]})",
        R"({"beta": 2.5, "top": 3, "no-tune": true, "preset": "paper", "set": {"a": "x=y", "b": [1, 2]}})"}) {
    const ExampleOptions options = parse_example(json);
    CHECK(options.beta == 2.5);
    CHECK(options.top == 3);
    CHECK(options.no_tune);
    CHECK(options.preset == Preset::paper);
    CHECK(options.set == NamedValues{{"a", "x=y"}, {"b", "1"}, {"b", "2"}});
  }
}

TEST_CASE("an absent or null option keeps its default") {
  const ExampleOptions options = parse_example(R"({"beta": null})");
  CHECK(!options.beta);
  CHECK(options.top == 10);
  CHECK(describe_options<ExampleOptions>().at(4).default_value == "10");
}

TEST_CASE("a bad option names itself, its value and the rule") {
  CHECK_THROWS_WITH_AS(parse_example(R"({"top": 2.5})"), "top is '2.5', but must be a whole number from 1 to 50.",
                       UsageError);
  CHECK_THROWS_WITH_AS(parse_example(R"({"beta": "nan"})"), "beta is 'nan', but must be a number from 0 to 100.",
                       UsageError);
  CHECK_THROWS_WITH_AS(parse_example(R"({"preset": "x"})"), "preset is 'x', but must be one of default, paper.",
                       UsageError);
  CHECK_THROWS_WITH_AS(parse_example(R"({"set": ["age"]})"), "set is 'age', but must be written as NAME=VALUE.",
                       UsageError);
}

}  // namespace kindling
