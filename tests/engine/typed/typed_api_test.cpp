// The typed API by itself, through the public headers alone, and against the adapter.

#include <doctest/doctest.h>

#include <kindling.hpp>

namespace kindling {
namespace {

/// Cooks like tea and vets like jam. Everybody likes bread.
struct Village {
  Likes likes;
  std::vector<Person> people;
  std::string likes_text = "user,item\n";
  std::string people_text = "user,job,age\n";

  Village() {
    for (int number = 0; number < 40; ++number) {
      const std::string id = "p" + std::to_string(number);
      const std::string job = number % 2 == 0 ? "cook" : "vet";
      const int age = 20 + number % 7 * 5;
      people.push_back({id, {{"job", job}, {"age", static_cast<double>(age)}}});
      people_text += id + "," + job + "," + std::to_string(age) + "\n";
      // A few stray, so that the job is no copy of the likes.
      for (const char* const item : {"bread", (number % 2 == 0) != (number % 5 == 4) ? "tea" : "jam"}) {
        likes.add(id, item);
        likes_text += id + "," + item + "\n";
      }
    }
  }
};

Matrix two_kinds() {
  return Matrix{{5, 5, 1, 1}, {5, 5, 1, 1}, {5, 5, 1, 1}, {2, 2, 4, 4}, {2, 2, 4, 4}, {2, 2, 4, 4}};
}

TEST_CASE("a cold start from typed data is the one that its files give") {
  const Village village;
  const auto [model, summary] =
      fit_coldstart(village.likes, {.attributes = make_attributes(village.people)}, {.seed = 2});
  CHECK(summary.data.likes == 80);
  CHECK(summary.settings.seed == 2);
  std::vector<std::string> items;
  for (const auto& [item, score] : model.recommend({.attributes = {{"job", "vet"}, {"age", 24}}}, {.top = 2})) {
    items.push_back(item);
    CHECK((score > 0.5 && score < 1));
  }
  CHECK(items == std::vector<std::string>{"bread", "jam"});

  const Response read =
      run({"fit coldstart",
           {{"interactions", {"likes", village.likes_text}}, {"attributes", {"people", village.people_text}}},
           {{"seed", 2}}});
  CHECK((save_model(*read.model) == save_model(model)));

  const auto lists = model.recommend_each({.attributes = make_attributes({{"ann", {{"job", "cook"}}}})}, {.top = 2});
  CHECK(lists[1].user == "ann");
  CHECK(lists[1].item == "tea");
}

TEST_CASE("a transfer from matrices fills in the pattern, and its results outlive the model") {
  const Matrix target{{5, 1, NAN, 1}, {2, NAN, 2, 4}, {NAN, 1, 5, NAN}, {2, 4, NAN, 4}};
  Listing<Prediction> filled;
  {
    const auto [model, summary] = fit_transfer({make_ratings(two_kinds()), make_ratings(target)},
                                               {.user_clusters = 2, .item_clusters = 2, .preset = Preset::paper});
    CHECK(summary.data.ratings == 11);
    CHECK(summary.scale.step == 1);
    const auto loaded = load_model<TransferModel>("saved", save_model(model));
    CHECK(loaded.predict("3", "1") == doctest::Approx(5).epsilon(0.05));
    CHECK(loaded.summary().settings.user_clusters == 2);
    CHECK_THROWS_WITH_AS(load_model<FactorModel>("saved", save_model(model)), doctest::Contains("transfer model"),
                         UsageError);
    filled = model.predict_for(every_user);
  }
  REQUIRE(filled.size() == 16);
  CHECK(filled[0].known);
  CHECK(filled[5].rating == doctest::Approx(4).epsilon(0.05));
}

TEST_CASE("typed ratings keep their zeros, and the last of a repeated pair") {
  Ratings ratings;
  ratings.add("ann", "tea", 4);
  ratings.add("bob", "tea", 3);
  ratings.add("ann", "tea", 0);
  CHECK(fit_factors({ratings}).model.predict("ann", "tea") == 0);
  const Response by_name = run({"fit factors", {{"ratings", File(ratings)}}});
  CHECK(by_name.report.details.at("data").at("ratings") == 2);

  ratings.add("cy", "tea", NAN);
  CHECK_THROWS_WITH_AS(fit_factors({ratings}), "ratings: A rating is not a finite number.", DataError);
  CHECK_THROWS_WITH_AS(fit_factors({Ratings()}), "ratings: There is not one rating.", DataError);
}

TEST_CASE("a broken rule is data, and each interface names the option in its own way") {
  try {
    fit_factors({make_ratings(two_kinds())}, {.interval_width = 500});
    FAIL("an option out of range was taken");
  } catch (const UsageError& error) {
    CHECK(error.broken_rule()->option == "interval-width");
    CHECK(error.broken_rule()->value == "500");
    CHECK(std::string(error.what()) == "interval_width is '500', but must be a number from 0.01 to 100.");
  }
  Request request{"fit factors", {{"ratings", File(make_ratings(two_kinds()))}}, {{"interval-width", 500}}};
  CHECK_THROWS_WITH(run(request), doctest::Contains("--interval-width is '500'"));
  request.wording = as_property;
  CHECK_THROWS_WITH(run(request), doctest::Contains("intervalWidth is '500'"));
}

TEST_CASE("a zero-shot model from matrices recognises classes that it has not seen") {
  ZeroShotData data{
      {Rows(24, 3)}, {}, {{}, {}, Rows{{1, 0, 0}, {0, 1, 0}, {0, 0, 1}, {1, 1, 1}, {1, 1, 0}, {0, 1, 1}}}, {"e", "f"}};
  for (const char* const name : {"a", "b", "c", "d", "e", "f"}) data.classes.names.add(name);
  for (int row = 0; row < 24; ++row) {
    data.labels.add(data.classes.names[row % 6]);
    data.features.values.row(row) = data.classes.attributes.row(row % 6).array() + 0.01F * static_cast<float>(row % 5);
  }
  const auto [model, summary] = fit_zeroshot(data, {.no_tune = true});
  CHECK(summary.accuracy == 100);
  CHECK(model.classify({Rows{{0, 1, 1}}})[0].class_ == "f");
  data.labels.add("a");
  CHECK_THROWS_WITH_AS(fit_zeroshot(data), doctest::Contains("labels for 25 rows"), DataError);
}

TEST_CASE("a model file holds a summary and no sentences") {
  const auto fitted = fit_factors({make_ratings(two_kinds())});
  const std::string bytes = save_model(fitted.model);
  const std::vector<std::string> sentences = describe(*load_model("saved", bytes)).summary;
  CHECK(sentences == describe(fitted.model).summary);
  REQUIRE(!sentences.empty());
  for (const std::string& sentence : sentences) CHECK(bytes.find(sentence) == std::string::npos);
}

}  // namespace
}  // namespace kindling
