#include <doctest/doctest.h>

#include "tests/engine/coldstart/made_up.hpp"
#include "zeroshot/classifier.hpp"

namespace kindling::made_up {
namespace {

/// Eight examples of each of twelve classes, whose four features are `signal` times their attributes, plus noise.
/// `turned` files have their rows and columns the other way round.
Files blurred_classes(double signal, int seed, bool turned = false) {
  const auto at = [&](int place, int count) { return turned ? count - 1 - place : place; };
  const auto bit = [](int label, int column) { return ((label + 1) >> column) & 1; };
  const auto header = [&](const char* letter) {
    return cells(4, [&](int column) { return format("{}{}", letter, at(column, 4)); });
  };
  const auto features = [&](int line) {
    const int row = at(line, 96);
    const auto cell = [&](int place) {
      const int column = at(place, 4);
      return format("{:.3f}", (signal * bit(row % 12, column)) + Random(seed).fork((4 * row) + column).normal());
    };
    return cells(4, cell).substr(1) + "\n";
  };
  const auto attributes = [&](int line) {
    return format("c{}{}\n", at(line, 12),
                  cells(4, [&](int column) { return format("{}", bit(at(line, 12), at(column, 4))); }));
  };
  return {{"features", {"features", csv(header("f").substr(1), 96, features)}},
          {"labels", {"labels", csv("class", 96, [&](int line) { return format("c{}\n", at(line, 96) % 12); })}},
          {"classes", {"classes", csv("class" + header("a"), 12, attributes)}}};
}

}  // namespace

TEST_CASE("a zero-shot fit says on noise that it is not above chance, and only there") {
  for (const Json& options : {Json::object(), Json{{"unseen", {"c1", "c5", "c8"}}, {"no-tune", true}}}) {
    const auto doubts = [&](double signal, int seed) {
      return mentions(run({"fit zeroshot", blurred_classes(signal, seed), options}),
                      "That is not measurably above chance");
    };
    int doubted = 0;
    for (int seed = 0; seed < 20; ++seed) doubted += doubts(0, seed) ? 1 : 0;
    CHECK(doubted >= 19);
    CHECK(!doubts(4, 0));
  }
}

TEST_CASE("more splits of the same classes do not turn noise into a win") {
  for (int seed = 0; seed < 4; ++seed) {
    const Json report =
        json_of(run({"evaluate zeroshot", blurred_classes(0, seed), {{"splits", 40}, {"no-tune", true}}}));
    CHECK(report.at("verdict").at("outcome") == "no_difference");
    CHECK(report.at("comparison")[0].at("accuracy_low") < 100.0 / 3);
  }
}

TEST_CASE("the order of rows and columns does not change a zero-shot model") {
  for (const Json& options : {Json::object(), Json{{"preset", "paper"}}}) {
    const Response one = run({"fit zeroshot", blurred_classes(2, 1), options});
    const Response other = run({"fit zeroshot", blurred_classes(2, 1, true), options});
    CHECK(one.report.summary == other.report.summary);
    const Files fresh{{"features", blurred_classes(2, 2).at("features")}};
    const Json first = ask(one, "classify", Json::object(), fresh).at("predictions");
    const Json second = ask(other, "classify", Json::object(), fresh).at("predictions");
    for (std::size_t row = 0; row < first.size(); row += 5) {
      CHECK(first[row].at("class") == second[row].at("class"));
      CHECK(first[row].at("score").get<double>() ==
            doctest::Approx(second[row].at("score").get<double>()).epsilon(1e-4));
    }
  }
}

TEST_CASE("zero-shot matrices say what they cut") {
  const Response fitted = run({"fit zeroshot", blurred_classes(2, 1), {{"no-tune", true}}});
  const Json cut = ask(fitted, "matrices", {{"max-rows", 4}, {"max-columns", 3}});
  CHECK(cut.at("notes") == Json::array({"The matrices show 3 of 4 features. --max-columns shows more.",
                                        "The matrices show 4 of 12 classes. --max-rows shows more."}));
  CHECK(cut.at("size") == Json{{"rows", 4}, {"columns", 4}, {"classes", 12}});
}

TEST_CASE("predictions made a block at a time are each row's best class") {
  constexpr int classes = 20'000;
  constexpr int examples = 120;
  const Classifier classifier{{.centre = Floats::Zero(1)}, Floats::Zero(1), Rows::Ones(1, 1), Floats::Zero(1), {}};
  Rows attributes = Rows::Zero(classes, 1);
  attributes(7, 0) = 2;
  attributes(classes - 1, 0) = -3;
  Rows features(examples, 1);
  for (int row = 0; row < examples; ++row) features(row, 0) = static_cast<float>(row % 3 == 0 ? -row - 1 : row);
  const Predictions best = classifier.predict(features, attributes);
  for (int row = 0; row < examples; ++row) {
    CHECK(best.classes[row] == (row % 3 == 0 ? classes - 1 : 7));
    CHECK(best.scores[row] == (row % 3 == 0 ? 3 * (row + 1) : 2 * row));
  }
}

}  // namespace kindling::made_up
