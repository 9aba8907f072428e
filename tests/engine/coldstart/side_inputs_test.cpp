#include <doctest/doctest.h>

#include <array>

#include "tests/engine/coldstart/made_up.hpp"

namespace kindling::made_up {
namespace {

/// "age region"
std::string kept_attributes(const Response& fitted) {
  std::string names;
  for (const Json& attribute : fitted.report.details.at("attributes"))
    names += (names.empty() ? "" : " ") + attribute.at("name").get<std::string>();
  return names;
}

int kept_count(const Response& fitted, const char* kind) { return fitted.report.details.at("data").at(kind); }

std::string answers_of(const Survey& survey, const std::function<std::string(int rating)>& spelling) {
  return csv("user" + cells(survey.items, [](int column) { return format("q{}", column); }) + ",region", survey.users,
             [&](int user) {
               const auto cell = [&](int column) { return spelling(survey.rating(user, survey.items - 1 - column)); };
               return format("u{}{},{}\n", user, cells(survey.items, cell), Survey::region(user));
             });
}

}  // namespace

TEST_CASE("one survey as both inputs keeps only what is not a rating") {
  for (const int users : {8, 60}) {
    const std::string survey = Survey(users, 5).grid();
    for (const std::string& copy : {survey, survey + "\n"}) {
      const Response fitted = fit_with(survey, "attributes", copy);
      CHECK(kept_attributes(fitted) == "region");
      CHECK(mentions(fitted, "Left out the columns i0, i1, i2, i3, i4"));
    }
  }
}

TEST_CASE("a survey's answers are recognised under other names, in another order and in other words") {
  const Survey survey(80, 5);
  const std::array<std::function<std::string(int)>, 4> spellings{
      [](int rating) { return format("{}.5", 10 * rating); }, [](int rating) { return format("{}.5", 6 - rating); },
      [](int rating) { return std::array{"yuck", "meh", "fair", "nice", "yum"}.at(rating - 1); },
      [](int rating) { return rating >= 4 ? "ticked" : ""; }};
  for (const auto& spelling : spellings) {
    CAPTURE(spelling(5));
    CHECK(kept_attributes(fit_with(survey.pairs(), "attributes", answers_of(survey, spelling))) == "region");
  }
  const Json stated{{"no-tune", true}, {"attribute-types", "q1=number"}};
  const Response insisted = fit_with(survey.pairs(), "attributes", answers_of(survey, spellings[0]), stated);
  CHECK(kept_attributes(insisted) == "q1 region");
  CHECK(mentions(insisted, "'q1' seems to restate the likes"));
}

TEST_CASE("a column of ticked boxes is recognised") {
  const Survey survey(60, 8);
  const std::string boxes = csv("user,favourites,region", survey.users, [&](int user) {
    std::string ticked;
    for (int item = 0; item < survey.items; ++item) ticked += survey.likes(user, item) ? format("box {};", item) : "";
    return format("u{},{},{}\n", user, ticked, Survey::region(user));
  });
  CHECK(kept_attributes(fit_with(survey.pairs(), "attributes", boxes)) == "region");
}

TEST_CASE("an order log keeps only what describes the customer") {
  const Survey survey(60, 8);
  const std::string log = survey.by_like("user,item,aisle,region", [](int user, int item) {
    return format("u{},i{},a{},{}\n", user, item, item / 3, Survey::region(user));
  });
  CHECK(kept_attributes(fit_with(log, "attributes", log)) == "region");
  CHECK(kept_attributes(fit_with(survey.pairs(), "attributes", log)) == "region");

  // With one order each nothing varies within a customer, and yet the aisle gives the item away.
  const auto order = [](int user) {
    return format("u{},i{},a{},{}\n", user, user % 9, user % 9 / 3, Survey::region(user));
  };
  const std::string once = csv("user,item,aisle,region", 90, order);
  CHECK(kept_attributes(fit_with(once, "attributes", once)) == "region");
  CHECK(kept_attributes(fit_with(once, "attributes", csv("user,bought,aisle,region", 90, order))) == "region");
}

TEST_CASE("a corrected row does not make a column vary") {
  const std::string table = csv("user,region,plan", 60,
                                [](int user) { return format("u{},{},p{}\n", user, Survey::region(user), user % 3); });
  CHECK(kept_attributes(fit_with(Survey(60, 8).pairs(), "attributes", table + "u0,hill,\n")) == "region plan");
}

TEST_CASE("likes given again as tags or links are left out, and the fit goes on without them") {
  const Survey survey(120, 12);
  const auto renamed = [](int user, int item) { return format("u{},t{}\n", user, 50 - item); };
  const std::string half =
      survey.by_like("user,tag", [&](int user, int item) { return (user + item) % 2 == 0 ? renamed(user, item) : ""; });
  const std::string with_low_ratings = csv("user,tag", survey.users * survey.items, [&](int cell) {
    return survey.ratings[cell] >= 3 ? renamed(cell / survey.items, cell % survey.items) : "";
  });
  for (const std::string& copy : {survey.pairs(), survey.by_like("user,tag", renamed), half, with_low_ratings}) {
    for (const char* kind : {"tags", "links"}) {
      const Response fitted = fit_with(survey.pairs(), kind, copy);
      CHECK(kept_count(fitted, kind) == 0);
      CHECK(mentions(fitted, "No side information is left"));
      CHECK(ask(fitted, "recommend", {{"top", 1}}).at("recommendations")[0].at("popularity_rank") == 1);
    }
  }
  const std::string items_named_like_users =
      survey.by_like("user,friend", [](int user, int item) { return format("u{},u{}\n", user, item); });
  CHECK(kept_count(fit_with(survey.pairs(), "links", items_named_like_users), "links") == 0);
  const std::string mixed =
      half + csv("", survey.users, [](int user) { return format("u{},own{}\n", user, user % 4); });
  CHECK(kept_count(fit_with(survey.pairs(), "tags", mixed), "tags") == 4);
}

TEST_CASE("side information that is merely strong stays") {
  // Each club has items of its own, which all its members like or most of them. All like the first.
  for (const double share : {1.0, 0.7, 0.4}) {
    Random random(3);
    const std::string likes = csv("user,item", 90 * 4, [&](int cell) {
      return cell % 4 == 0 || random.uniform() < share ? format("u{},i{}-{}\n", cell / 4, cell / 4 % 3, cell % 4) : "";
    });
    const auto club = [](int user) { return format("u{},c{}\n", user, user % 3); };
    CHECK(kept_attributes(fit_with(likes, "attributes", csv("user,club", 90, club))) == "club");
    const Response tagged = fit_with(likes, "tags", csv("user,tag", 90, club));
    CHECK(kept_count(tagged, "tags") == 3);
    CHECK(tagged.report.details.at("validation").at("outcome") == "helped");
  }
}

TEST_CASE("a value that only one user has is not stored, however many rows they have") {
  const auto table = [](int users) {
    return csv("user,nick,job,income", 3 * users, [](int row) {
      const int user = row / 3;
      return format("u{},Person {},{},{}\n", user, user, user == 0 ? "astronaut" : Survey::region(user),
                    user == 1 ? 7654321 : 30011 + (137 * user));
    });
  };
  const Response fitted = fit_with(Survey(40, 8).pairs(), "attributes", table(40));
  CHECK(kept_attributes(fitted) == "job income");
  std::string stored = save_model(*fitted.model);
  CHECK(stored.find("coast") != std::string::npos);
  for (const char* own : {"Person", "astronaut", "7654321"}) CHECK(stored.find(own) == std::string::npos);
  for (int user = 0; user < 40; ++user) CHECK(stored.find(format("{}.0", 30011 + (137 * user))) == std::string::npos);
  CHECK(mentions(fit_with(Survey(8, 8).pairs(), "attributes", table(8)), "astronaut"));
  const Response kept =
      run({"fit coldstart",
           {{"interactions", {"likes", Survey(40, 8).pairs()}}, {"attributes", {"people", table(40)}}},
           {{"keep-rare-values", true}}});
  CHECK(save_model(*kept.model).find("astronaut") != std::string::npos);
  CHECK(kept.report.details.at("settings").at("keep-rare-values") == true);

  const std::string tags = csv("user,tag", 40, [](int user) { return format("u{},{}\n", user, Survey::region(user)); });
  stored = save_model(*fit_with(Survey(40, 8).pairs(), "tags", tags + "u3,my secret\nu3,my secret\n").model);
  CHECK(stored.find("coast") != std::string::npos);
  CHECK(stored.find("my secret") == std::string::npos);
}

TEST_CASE("the order of rows and columns does not change a cold-start model") {
  constexpr int users = 60;
  const Survey survey(users, 9);
  const auto fitted = [&](bool turned) {
    const auto lines = [&](const char* header, const std::function<std::string(int)>& line) {
      return File{"file", csv(header, users, [&](int row) { return line(turned ? users - 1 - row : row); })};
    };
    const auto attributes = [&](int user) {
      const std::string age = format("{}", 20 + (user * 7 % 31));
      const std::string job = format("j{}", user % 4);
      return format("u{},{},{}\n", user, turned ? job : age, turned ? age : job);
    };
    const std::string grid =
        csv("user" + cells(9, [](int column) { return format("i{}", 8 - column); }), users, [&](int row) {
          const int user = users - 1 - row;
          return format("u{}{}\n", user,
                        cells(9, [&](int column) { return format("{}", survey.rating(user, 8 - column)); }));
        });
    const std::string list = csv("user,item,rating", users * 9, [&](int cell) {
      return format("u{},i{},{}\n", cell / 9, cell % 9, survey.ratings[cell]);
    });
    return run(
        {"fit coldstart",
         {{"interactions", {"file", turned ? grid : list}},
          {"attributes", lines(turned ? "user,job,age" : "user,age,job", attributes)},
          {"links", lines("user,friend", [](int user) { return format("u{},u{}\n", user, (user * 5 + 1) % 70); })},
          {"tags", lines("user,tag", [](int user) { return format("u{},t{}\n", user, user % 7); })}},
         {{"beta", 2}, {"rank", 2}, {"lambda", 0.1}, {"no-tune", true}}});
  };
  const Response one = fitted(false);
  const Response other = fitted(true);
  CHECK(kept_attributes(one) == "age job");
  CHECK(kept_attributes(other) == "job age");
  CHECK(one.report.details.at("validation") == other.report.details.at("validation"));
  const Json newcomer{{"set", {{"age", 33}, {"job", "j1"}}}, {"friend", {"u4"}}, {"tag", {"t2"}}, {"top", 9}};
  const Json first = ask(one, "recommend", newcomer).at("recommendations");
  const Json second = ask(other, "recommend", newcomer).at("recommendations");
  for (std::size_t place = 0; place < 9; ++place) {
    CHECK(first[place].at("item") == second[place].at("item"));
    CHECK(first[place].at("score").get<double>() == doctest::Approx(second[place].at("score").get<double>()));
  }
}

}  // namespace kindling::made_up
