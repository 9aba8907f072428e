// What must hold of any fit, on seeded random data.

#include <doctest/doctest.h>

#include <algorithm>
#include <cmath>

#include "core/random.hpp"
#include "core/text.hpp"
#include "kindling/error.hpp"
#include "kindling/output.hpp"
#include "kindling/task.hpp"

using namespace kindling;

namespace {

/// How the same data is written down.
struct Spelling {
  bool renamed = false;
  double factor = 1;
  double offset = 0;

  /// Renamed ids sort the same way, since their order decides the folds and the random starts.
  std::string id(char kind, int number) const {
    return renamed ? format("0{}{}", 100 + number, kind) : format("{}{}", kind, number);
  }
};

constexpr int user_count = 30;
constexpr int item_count = 12;

/// Two kinds of user with opposite tastes, on a scale of 1 to 5.
File rating_list(int seed, const Spelling& spelling) {
  Random random(seed);
  std::string text = "user,item,rating\n";
  for (int user = 0; user < user_count; ++user) {
    for (int item = 0; item < item_count; ++item) {
      const int rating =
          (user % 2 == item % 2 ? 4 : 1) + random.below(2) + (random.below(9) == 0 && user % 2 != item % 2 ? 1 : 0);
      if (user > 0 && item > 0 && random.below(2) == 0) continue;
      text += format("{},{},{}\n", spelling.id('u', user), spelling.id('i', item),
                     rating * spelling.factor + spelling.offset);
    }
  }
  return {"ratings", text};
}

File people_file(const Spelling& spelling) {
  std::string text = "user,age,job\n";
  for (int user = 0; user < user_count; ++user)
    text += format("{},{},{}\n", spelling.id('u', user), 20 + user * 7 % 31, user % 2 == 0 ? "cook" : "vet");
  return {"people", text};
}

std::shared_ptr<const Model> fit_kind(const std::string& kind, const File& ratings, const Spelling& spelling = {},
                                      Json options = {{"no-tune", true}}) {
  std::map<std::string, File> inputs{{"ratings", ratings}};
  if (kind == "transfer") inputs = {{"source", rating_list(99, spelling)}, {"target", ratings}};
  if (kind == "coldstart") inputs = {{"interactions", ratings}, {"attributes", people_file(spelling)}};
  return run({"fit " + kind, inputs, std::move(options)}).model;
}

/// Every prediction, or a new user's every score.
Json answers(const std::shared_ptr<const Model>& model) {
  Request request{.task = "predict", .model = model};
  if (model->kind() == "coldstart")
    request = {"recommend", {}, {{"set", {{"age", 30}, {"job", "vet"}}}, {"top", item_count}}, model};
  return Json::parse(to_json_text(run(request).report))[request.task == "predict" ? "predictions" : "recommendations"];
}

std::vector<double> values_of(const Json& rows) {
  std::vector<double> values;
  for (const Json& row : rows) values.push_back(row.at(row.contains("rating") ? "rating" : "score").get<double>());
  return values;
}

constexpr std::array kinds{"transfer", "factors", "coldstart"};

}  // namespace

TEST_CASE("renaming, rescaling and saving change a fit only as they should") {
  for (const std::string kind : kinds) {
    for (int seed = 1; seed <= 2; ++seed) {
      INFO(kind, " seed ", seed);
      // The first seed also covers tuning.
      const Json options{{"no-tune", seed > 1}};
      const auto fit = [&](const Spelling& spelling) {
        return fit_kind(kind, rating_list(seed, spelling), spelling, options);
      };
      const auto model = fit({});
      const Json original = answers(model);
      const auto values = values_of(original);
      REQUIRE(std::ranges::max(values) > std::ranges::min(values));

      const std::string bytes = save_model(*model);
      const auto loaded = load_model("m", bytes);
      CHECK(answers(loaded) == original);
      CHECK((save_model(*loaded) == bytes));

      const Spelling other_names{.renamed = true};
      const Json renamed = answers(fit(other_names));
      CHECK(values_of(renamed) == values);
      CHECK(renamed[0]["item"] == other_names.id('i', std::stoi(original[0]["item"].get<std::string>().substr(1))));

      for (const Spelling& scale : {Spelling{.factor = 2}, {.factor = 5, .offset = -15}}) {
        const auto rescaled = values_of(answers(fit(scale)));
        REQUIRE(rescaled.size() == values.size());
        double furthest = 0;
        for (std::size_t i = 0; i < values.size(); ++i) {
          const double back = kind == "coldstart" ? rescaled[i] : (rescaled[i] - scale.offset) / scale.factor;
          furthest = std::max(furthest, std::abs(back - values[i]));
        }
        // Another scale rounds differently, which to a sampler is as good as another seed.
        CHECK(furthest < (kind == "transfer" ? 0.05 : 0.01));
      }
    }
  }
}

TEST_CASE("predictions lie on the target's own scale") {
  for (const Spelling& scale : {Spelling{.factor = 0.25, .offset = -0.25}, {.factor = 5, .offset = -15}}) {
    const auto values = values_of(answers(fit_kind("transfer", rating_list(3, scale))));
    CHECK(std::ranges::min(values) >= scale.factor + scale.offset);
    CHECK(std::ranges::max(values) <= 5 * scale.factor + scale.offset);
  }
}

TEST_CASE("the smallest data gives a result, or a message with the minimum") {
  for (const std::string kind : kinds) {
    for (const std::string rows :
         {"u0,i0,5\n", "u0,i0,5\nu0,i1,2\nu0,i2,4\n", "u0,i0,4\nu0,i1,4\nu1,i1,4\nu2,i2,4\n"}) {
      INFO(kind, " on ", rows);
      try {
        const Json result = answers(fit_kind(kind, {"few", "user,item,rating\n" + rows}, {}, Json::object()));
        for (const double value : values_of(result)) CHECK((value >= 0 && value <= 5));
      } catch (const DataError& error) {
        CHECK(doctest::String(error.what()) == doctest::Contains("at least"));
      }
    }
  }
}

TEST_CASE("an unknown user or item gets a marked fallback") {
  for (const char* kind : {"transfer", "factors"}) {
    const Request request{"predict",
                          {{"pairs", {"p", "user,item\nu1,i1\nnew,i1\nu1,new\n"}}},
                          Json::object(),
                          fit_kind(kind, rating_list(1, {}))};
    const Json rows = Json::parse(to_json_text(run(request).report))["predictions"];
    CHECK(rows[1]["fallback"] != rows[0]["fallback"]);
    CHECK(rows[2]["fallback"] != rows[0]["fallback"]);
    for (const double value : values_of(rows)) CHECK((value >= 1 && value <= 5));
  }
}
