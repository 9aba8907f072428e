#include <doctest/doctest.h>

#include "coldstart/fit.hpp"
#include "linalg/sparse_rows.hpp"
#include "tests/engine/coldstart/made_up.hpp"

namespace kindling::made_up {

TEST_CASE("the users who score a fit have no part in its settings or its logistic step") {
  constexpr int users = 100;
  const auto community = [](const std::vector<int>& changed) {
    Community made{.schema = {{.name = "club", .choices = {"a", "b", "c"}}},
                   .side = {std::vector<Profile>(users), Sparse(users, 0), Sparse(users, 0)}};
    made.likes = sparse_rows(users, 12, [&](Index user, const auto& add) {
      made.side.profiles[user] = {{0, static_cast<int>(user % 3)}};
      const Index taste = (user + std::ranges::count(changed, user)) % 3;
      add((4 * taste) + (user % 2), 1);
      add((4 * taste) + 2 + (user / 2 % 2), 1);
    });
    return made;
  };
  const ColdStartFit fit = tune_and_fit_cold_start(community({}), {});
  const ColdStartFit misled = tune_and_fit_cold_start(community(scoring_folds(community({}), {}).front()), {});
  CHECK(misled.tuning.parameters == fit.tuning.parameters);
  CHECK(misled.recommender.blend.coefficients == fit.recommender.blend.coefficients);
  CHECK(fit.validation->users == users / 5);
  CHECK(fit.validation->gain.low > 0);
  CHECK(misled.validation->map < fit.validation->map / 2);
}

TEST_CASE("on noise a cold-start fit seldom claims to beat popularity") {
  const std::string table =
      csv("user,a,b", 40, [](int user) { return format("u{},x{},y{}\n", user, user % 3, user % 5); });
  int wins = 0;
  for (int draw = 0; draw < 40; ++draw) {
    const Response fitted = fit_with(Survey(40, 10, draw).pairs(), "attributes", table, Json::object());
    wins += fitted.report.details.at("validation").at("outcome") == "helped" ? 1 : 0;
  }
  CHECK(wins <= 2);
}

TEST_CASE("guessing the items that only held-out users like is no win") {
  int wins = 0;
  for (int draw = 0; draw < 20; ++draw) {
    Random random(draw);
    const std::string likes =
        csv("user,item", 180, [&](int like) { return format("u{},i{}\n", like / 3, random.below(200)); });
    const std::string tags =
        csv("user,tag", 180, [&](int tag) { return format("u{},t{}\n", tag / 3, random.below(20)); });
    const Json options{{"no-tune", true}, {"against", "popularity"}, {"no-curves", true}};
    const Response response =
        run({"evaluate coldstart", {{"interactions", {"likes", likes}}, {"tags", {"tags", tags}}}, options});
    wins += response.report.details.at("verdict").at("outcome") == "helped" ? 1 : 0;
  }
  CHECK(wins <= 1);
}

TEST_CASE("a cold-start fit says so when its system is too ill-conditioned to solve") {
  // Along a chain of friends, SS' has eigenvalues so near zero that conjugate gradients need a step a user.
  constexpr int chain = 6000;
  Random random(1);
  const std::string likes =
      csv("user,item", chain, [&](int user) { return format("u{},i{}\n", user, random.below(3)); });
  const std::string links = csv("user,friend", chain - 2,
                                [](int user) { return format("u{0},u{1}\nu{0},u{2}\n", user, user + 1, user + 2); });
  const auto with_beta = [&](double beta) {
    return fit_with(likes, "links", links,
                    {{"preset", "paper"}, {"no-tune", true}, {"lambda", 0}, {"rank", 0}, {"beta", beta}});
  };
  CHECK(mentions(with_beta(0), "before it had converged"));
  CHECK_FALSE(mentions(with_beta(1), "before it had converged"));
}

TEST_CASE("cold-start matrices say what they cut") {
  const Survey survey(30, 8);
  const Response fitted = fit_with(survey.grid(), "attributes", survey.grid());
  const Json cut = ask(fitted, "matrices", {{"max-rows", 1}, {"max-columns", 3}});
  CHECK(cut.at("notes") == Json::array({"The matrices show 1 of 2 rows. --max-rows shows more.",
                                        "The matrices show 3 of 8 items. --max-columns shows more."}));
  CHECK(cut.at("size") == Json{{"rows", 2}, {"columns", 8}});
  CHECK(ask(fitted, "matrices", Json::object()).value("notes", Json::array()).empty());
}

}  // namespace kindling::made_up
