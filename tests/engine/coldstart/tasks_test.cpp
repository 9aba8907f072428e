#include <doctest/doctest.h>

#include <array>
#include <cmath>
#include <set>

#include "coldstart/settings.hpp"
#include "core/random.hpp"
#include "core/text.hpp"
#include "kindling/coldstart.hpp"
#include "kindling/error.hpp"
#include "kindling/output.hpp"
#include "kindling/task.hpp"

namespace kindling::testing {
namespace {

using Files = std::map<std::string, File>;

/// Users in three clubs. Each club likes its third of the items more, and shows in its members' attributes, links
/// and tags. With no `pull`, clubs have no taste of their own.
struct Clubs {
  static constexpr int items = 24;
  Files files;
  std::set<std::pair<std::string, std::string>> likes;

  Clubs(int users, double pull, const std::string& prefix = "u", int known_users = 0) {
    Random random(users);
    std::string interactions = "user,item\n";
    std::string attributes = "user,club,age\n";
    std::string links = "user,friend\n";
    std::string tags = "user,tag\n";
    for (int number = 0; number < users; ++number) {
      const std::string user = prefix + std::to_string(number);
      const int club = number % 3;
      for (int item = 0; item < items; ++item) {
        if (random.uniform() >= 0.05 + (0.01 * item) + (item % 3 == club ? pull : 0)) continue;
        interactions += format("{},i{}\n", user, item);
        likes.emplace(user, format("i{}", item));
      }
      attributes += format("{},c{},{}\n", user, club, 20 + random.below(40));
      for (int draw = 0; draw < 3; ++draw) {
        const int side = random.uniform() < 0.8 ? club : random.below(3);
        links += format("{},u{}\n", user, (3 * random.below(std::max(known_users, users) / 3)) + side);
        tags += format("{},t{}\n", user, (3 * random.below(4)) + side);
      }
    }
    files = {{"interactions", {"likes.csv", interactions}},
             {"attributes", {"users.csv", attributes}},
             {"links", {"links.csv", links}},
             {"tags", {"tags.csv", tags}}};
  }

  Files only(const std::vector<std::string>& names) const {
    Files chosen;
    for (const std::string& name : names) chosen[name] = files.at(name);
    return chosen;
  }
};

Response fit_clubs(const Files& files, const Json& options = Json::object()) {
  return run({"fit coldstart", files, options});
}

Json answer_of(const Response& fitted, const std::string& task, const Json& options, const Files& files = {}) {
  return Json::parse(to_json_text(run({task, files, options, fitted.model}).report));
}

const Json typed_member = Json::parse(
    R"({"set": {"club": "c1", "age": 33}, "friend": ["u1", "u4"], "tag": ["t1"], "top": 6, "explain": true})");

bool says(const Report& report, std::string_view words) {
  return to_json_text(report).find(words) != std::string::npos;
}

}  // namespace

TEST_CASE("the paper's preset has both of its ablations, and a lambda that leaves only the encoder") {
  const Json options{{"preset", "paper"}, {"splits", 1}, {"against", "ablations, loco"}, {"no-curves", true}};
  const Json report = Json::parse(
      to_json_text(run({"evaluate coldstart", Clubs(300, 0.4).only({"interactions", "attributes"}), options}).report));
  std::map<std::string, double> maps;
  for (const Json& row : report.at("comparison")) maps[row.at("method")] = row.at("map");
  CHECK(maps.size() == 6);
  CHECK(maps.at("llae, no rank term") > maps.at("popularity"));
  CHECK(maps.at("llae, no reconstruction") != maps.at("llae"));
  CHECK(report.at("settings_by_split").at(3).at("settings").at(0).at("lambda") == 1e6);
}

TEST_CASE("an effect has the sign of that value's reason, for a number too") {
  const Response fitted = fit_clubs(Clubs(300, 0.4).only({"interactions", "attributes"}), {{"beta", 8}});
  const Json effects = answer_of(fitted, "matrices", Json::object()).at("effects");
  const auto labels = effects.at("rows").get<std::vector<std::string>>();
  const auto items = effects.at("columns").get<std::vector<std::string>>();
  const std::string& oldest = labels.back();
  const double middle = (std::stod(oldest.substr(5)) + std::stod(oldest.substr(oldest.rfind(' ')))) / 2;
  const Json list = answer_of(fitted, "recommend", {{"set", {{"age", middle}}}, {"top", 24}, {"explain", true}});
  for (const Json& row : list.at("recommendations")) {
    const double effect =
        effects.at("values").back().at(std::ranges::find(items, row.at("item").get<std::string>()) - items.begin());
    CHECK(effect * row.at("reasons").at(1).at("value").get<double>() > 0);
  }
}

TEST_CASE("each kind of side information alone beats popularity, with calibrated probabilities") {
  const Clubs known(600, 0.4);
  const Clubs fresh(450, 0.4, "n", 600);
  for (const std::string kind : {"attributes", "links", "tags"}) {
    CAPTURE(kind);
    const Response fitted = fit_clubs(known.only({"interactions", kind}), {{"no-tune", true}});
    CHECK(fitted.report.details.at("validation").at("outcome") == "helped");

    struct Bin {
      double count = 0;
      double expected = 0;
      double liked = 0;
    };
    std::array<Bin, 5> bins{};
    const Json answer = answer_of(fitted, "recommend", {{"top", Clubs::items}}, fresh.only({kind}));
    for (const Json& row : answer.at("recommendations")) {
      const double score = row.at("score");
      Bin& bin = bins.at(static_cast<std::size_t>(5 * score));
      bin.count += 1;
      bin.expected += score;
      bin.liked += static_cast<double>(
          fresh.likes.count({row.at("user").get<std::string>(), row.at("item").get<std::string>()}));
    }
    CHECK(bins[2].count + bins[3].count > 1000);
    for (const Bin& bin : bins)
      CHECK(std::abs(bin.expected - bin.liked) <= (0.02 * bin.count) + (1.5 * std::sqrt(bin.count)));
  }
}

TEST_CASE("every method finds a club's items, explains its logits, and survives its file") {
  const Clubs clubs(150, 0.5);
  std::vector<Json> choices{{{"preset", "paper"}}};
  for (const std::string_view method : spellings(ColdStartMethod{}))
    choices.push_back({{"method", method}, {"no-tune", true}});
  for (const Json& options : choices) {
    CAPTURE(options.dump());
    const Response fitted = fit_clubs(clubs.files, options);
    const Json answer = answer_of(fitted, "recommend", typed_member);
    int of_club = 0;
    for (const Json& row : answer.at("recommendations")) {
      of_club += std::stoi(row.at("item").get<std::string>().substr(1)) % 3 == 1 ? 1 : 0;
      double sum = 0;
      for (const Json& reason : row.at("reasons")) sum += reason.at("value").get<double>();
      CHECK(sum == doctest::Approx(row.at("logit").get<double>()).epsilon(1e-6));
      CHECK(row.at("score").get<double>() == doctest::Approx(1 / (1 + std::exp(-sum))));
    }
    CHECK((of_club >= 5) == (options.value("method", "") != "popularity"));
    CHECK(answer_of({{}, load_model("m", save_model(*fitted.model))}, "recommend", typed_member) == answer);
  }
}

TEST_CASE("popularity's share does not depend on the attributes, and the club's share explains the club's items") {
  const Response fitted = fit_clubs(Clubs(300, 0.4).only({"interactions", "attributes"}));
  std::map<std::string, double> popularity;
  for (const int club : {0, 2}) {
    const Json answer = answer_of(
        fitted, "recommend", {{"set", {{"club", format("c{}", club)}, {"age", 40}}}, {"top", 24}, {"explain", true}});
    for (const Json& row : answer.at("recommendations")) {
      const std::string item = row.at("item");
      const double share = row.at("reasons")[0].at("value");
      CHECK(popularity.emplace(item, share).first->second == doctest::Approx(share).epsilon(1e-3));
      CHECK(row.at("reasons")[1].at("name") == format("club: c{}", club));
      CHECK((row.at("reasons")[1].at("value") > 0) == (std::stoi(item.substr(1)) % 3 == club));
    }
  }
  const Json guess = answer_of(fitted, "profile", {{"liked", {"i2", "i5", "i8"}}, {"top", 1}});
  CHECK(guess.at("attributes")[0].at("value") == "c2");
}

TEST_CASE("the tuned settings refit the same model without tuning, on any number of threads") {
  const Clubs clubs(120, 0.4);
  const Response tuned = fit_clubs(clubs.files);
  Json settings = tuned.report.details.at("settings");
  settings["threads"] = 1;
  const Response refitted = fit_clubs(clubs.files, settings);
  CHECK(tuned.report.details.at("tuned").size() == 5);
  CHECK(refitted.report.details.at("tuned").empty());
  CHECK(answer_of(refitted, "recommend", typed_member) == answer_of(tuned, "recommend", typed_member));
}

TEST_CASE("useless attributes, and a user with none, get popularity's list and are told so") {
  const Response useless = fit_clubs(Clubs(400, 0).only({"interactions", "attributes"}));
  CHECK(says(useless.report, "falls back to popularity"));
  const Response useful = fit_clubs(Clubs(90, 0.4).files, {{"no-tune", true}});
  for (const Json& answer :
       {answer_of(useless, "recommend", {{"set", {{"club", "c0"}}}}), answer_of(useful, "recommend", Json::object())}) {
    for (const Json& row : answer.at("recommendations")) {
      CHECK(row.at("fallback") == true);
      CHECK(row.at("popularity_rank") == row.at("rank"));
    }
  }
}

TEST_CASE("tiny data gives probabilities by every method, or the minimum") {
  const Files files{{"interactions", {"likes.csv", "user,item\na,x\nb,y\nc,x\n"}},
                    {"links", {"links.csv", "user,friend\na,c\n"}}};
  for (const std::string_view method : spellings(ColdStartMethod{})) {
    CAPTURE(method);
    const Json answer =
        answer_of(fit_clubs(files, {{"method", method}, {"rank", 50}}), "recommend", {{"friend", {"a"}}});
    CHECK(answer.at("recommendations")[0].at("item") == "x");
    for (const Json& row : answer.at("recommendations")) CHECK((row.at("score") > 0 && row.at("score") < 1));
  }
  Files alone = files;
  alone["interactions"] = {"likes.csv", "user,item\na,x\n"};
  CHECK_THROWS_WITH_AS(fit_clubs(alone), doctest::Contains("at least 2 users"), DataError);
  CHECK_THROWS_WITH_AS(run({"evaluate coldstart", files}), doctest::Contains("at least 10"), DataError);
  CHECK_THROWS_WITH_AS(answer_of(fit_clubs(files), "recommend", {{"friend", {"z"}}}), doctest::Contains("a, b, c"),
                       DataError);
  CHECK_THROWS_AS(answer_of(fit_clubs(files), "recommend", {{"tag", {"z"}}}), UsageError);
}

TEST_CASE("evaluation compares every method, and finds no gain where there is none to find") {
  const Json options{{"splits", 3}, {"no-tune", true}};
  const Json report = Json::parse(to_json_text(run({"evaluate coldstart", Clubs(200, 0.4).files, options}).report));
  REQUIRE(report.at("comparison").size() == 9);
  CHECK(report.at("verdict").at("outcome") == "helped");
  const Json& popularity = report.at("comparison").back();
  CHECK(report.at("comparison")[0].at("map_low") > popularity.at("map_high"));
  std::set<std::string> curves;
  for (const Json& point : report.at("curves")) curves.insert(point.at("curve").get<std::string>());
  CHECK(curves == std::set<std::string>{"beta", "convergence", "lambda", "rank"});

  // A leak of the held-out users' likes, through their links for instance, would show as a gain here.
  const Json blind{{"no-tune", true}, {"against", {"popularity"}}, {"no-curves", true}, {"beta", 1}};
  CHECK(run({"evaluate coldstart", Clubs(200, 0).files, blind}).report.details.at("verdict").at("outcome") != "helped");
}

}  // namespace kindling::testing
