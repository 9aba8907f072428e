#include <doctest/doctest.h>

#include <map>
#include <set>

#include "core/text.hpp"
#include "linalg/reproducible.hpp"
#include "tests/engine/transfer/requests.hpp"

namespace kindling {
namespace {

using ByPair = std::map<std::pair<std::string, std::string>, double>;

ByPair predicted_by(const Request& fit) {
  ByPair ratings;
  const Json answered = answer(run(fit).model, "predict");
  for (const Json& row : answered.at("predictions")) ratings[{row.at("user"), row.at("item")}] = row.at("rating");
  return ratings;
}

/// Backwards, with an empty row and an empty column at the start.
std::string backward_grid(const Planted& data) {
  const auto users = static_cast<int>(data.user_kinds.size());
  const auto items = static_cast<int>(data.item_kinds.size());
  std::map<std::pair<int, int>, std::string> cells;
  for (const Rating& rating : data.known) cells[{rating.user, rating.item}] = format("{}", rating.value);
  std::string text = "user";
  for (int item = items; item >= 0; --item) text += format(",i{}", item);
  for (int user = users; user >= 0; --user) {
    text += format("\nu{}", user);
    for (int item = items; item >= 0; --item) text += "," + cells[{user, item}];
  }
  return text;
}

TEST_CASE("the order and the layout of the ratings change no prediction") {
  Planted source = plant(planted_codebook(), 20, 16, 0.6, 0.7, 1).rounded();
  Planted target = plant(planted_codebook(), 15, 20, 0.45, 1, 2).rounded();
  const std::vector<Request> listed = every_fit(ratings_csv(source.known), ratings_csv(target.known));
  Random(1).shuffle(source.known);
  const std::vector<Request> turned = every_fit(ratings_csv(source.known), backward_grid(target));
  for (std::size_t fit = 0; fit < listed.size(); ++fit) {
    CAPTURE(listed[fit].options.dump());
    const ByPair found = predicted_by(turned[fit]);
    CHECK(found.size() == 16 * 21);
    CHECK(std::ranges::includes(found, predicted_by(listed[fit])));
  }
}

TEST_CASE("answers keep the order of the file, and say when they show a part") {
  const SharedModel fitted = run(every_fit("", backward_grid(small_target())).back()).model;
  const SharedModel model = load_model("model", save_model(*fitted));
  CHECK(answer(model, "predict").at("predictions").at(1).at("item") == "i19");
  const Json whole = answer(model, "matrices");
  CHECK(whole.at("completed").at("rows").at(1) == "u23");
  CHECK(whole.at("notes").empty());
  CHECK(answer(model, "matrices", {{"max-columns", 5}}).at("notes") ==
        Json{"The matrices show 5 of 21 items. --max-columns shows more."});
}

TEST_CASE("on a small target another seed hardly moves a prediction") {
  const Rows offsets{{3, 3.5F, 4}, {2.5F, 3, 3.5F}};
  Request fit = every_fit(source_csv(), ratings_csv(plant(offsets, 15, 20, 0.5, 0.9, 3).rounded().known)).front();
  const ByPair first = predicted_by(fit);
  fit.options["seed"] = 2;
  double furthest = 0;
  for (const auto& [pair, rating] : predicted_by(fit)) furthest = std::max(furthest, std::abs(rating - first.at(pair)));
  CHECK(furthest > 0);
  CHECK(furthest < 0.03);
}

TEST_CASE("a total is taken in one order, wherever its numbers lie") {
  Random random(1);
  const Floats values = Floats::NullaryExpr(64, [&] { return static_cast<float>(random.normal()); });
  for (const Index first : {0, 1, 3}) {
    std::array<float, 8> lanes{};
    for (Index at = 0; at < 40; ++at) lanes.at(at % 8) += values[first + at];
    float expected = ((lanes[0] + lanes[4]) + (lanes[2] + lanes[6])) + ((lanes[1] + lanes[5]) + (lanes[3] + lanes[7]));
    for (Index at = 40; at < 45; ++at) expected += values[first + at];
    CHECK(total(values.segment(first, 45)) == expected);
  }
}

}  // namespace
}  // namespace kindling
