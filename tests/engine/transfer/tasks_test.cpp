#include <doctest/doctest.h>

#include <map>

#include "tests/engine/transfer/requests.hpp"

namespace kindling {
namespace {

void check_predictions(const Json& predictions, double low, double high) {
  REQUIRE(!predictions.empty());
  for (const Json& row : predictions) {
    const double rating = row.at("rating");
    CHECK((low <= row.at("low") && row.at("low") <= rating && rating <= row.at("high") && row.at("high") <= high));
    double sum = 0;
    for (const Json& reason : row.at("reasons")) sum += reason.at("value").get<double>();
    CHECK(sum == doctest::Approx(rating).epsilon(1e-4));
  }
}

TEST_CASE("the toy pair gives what pencil and paper give") {
  const SharedModel model = on_pair("fit transfer", sample_text("toy/source.csv"), sample_text("toy/target.csv"),
                                    {{"preset", "paper"}, {"user-clusters", 2}, {"item-clusters", 2}})
                                .model;
  const Json shown = answer(model, "matrices");
  const auto rounded = [&](const char* name) {
    Json rows = shown.at(name).at("values");
    for (Json& row : rows) {
      for (Json& cell : row) cell = std::lround(cell.get<double>());
    }
    return rows.dump();
  };
  CHECK(rounded("codebook") == "[[1,5],[4,2]]");
  CHECK(rounded("completed") == "[[5,1,5,1],[2,4,2,4],[5,1,5,1],[2,4,2,4],[2,4,2,4]]");
  CHECK(shown.at("target_user_clusters").dump() == "[0,1,0,1,1]");
  CHECK(shown.at("source_item_clusters").dump() == "[1,1,0,0]");
  CHECK(shown.at("target").at("values")[0][2].is_null());
}

TEST_CASE("a model is the same on any number of threads, from its settings, and from its file") {
  const std::string ratings = ratings_csv(plant(planted_codebook(), 150, 70, 0.1, 0.8, 3).rounded().known);
  for (Request fit : every_fit(source_csv(), ratings)) {
    CAPTURE(fit.options.dump());
    fit.options["threads"] = 1;
    const Response first = run(fit);
    const std::string bytes = save_model(*first.model);
    fit.options["threads"] = 5;
    CHECK((save_model(*run(fit).model) == bytes));

    fit.options = first.report.details.at("settings");
    const Response again = run(fit);
    CHECK(again.report.details.at("tuned").empty());
    const SharedModel loaded = load_model("model", bytes);
    for (const Json& question : {Json{{"user", "u3"}, {"explain", true}}, Json{{"rate", {{"i1", 5}, {"i2", 1}}}}}) {
      const Json expected = answer(first.model, "predict", question);
      CHECK((answer(again.model, "predict", question) == expected));
      CHECK((answer(loaded, "predict", question) == expected));
    }
    CHECK((describe(*loaded).details == first.report.details));
  }
}

TEST_CASE("predictions keep known ratings, stay on the target's scale and are the sum of their reasons") {
  const Planted& data = small_target();
  for (const Request& fit : every_fit(source_csv(), ratings_csv(data.known, -15, 5))) {
    CAPTURE(fit.options.dump());
    const Json predictions = answer(run(fit).model, "predict", {{"explain", true}}).at("predictions");
    REQUIRE(predictions.size() == 24 * 20);
    check_predictions(predictions, -10, 10);
    std::size_t known = 0;
    double squares = 0;
    for (const Json& row : predictions) {
      const int user = std::stoi(row.at("user").get<std::string>().substr(1));
      const int item = std::stoi(row.at("item").get<std::string>().substr(1));
      const double rating = (row.at("rating").get<double>() + 15) / 5;
      squares += std::pow(rating - data.cell(user, item), 2);
      const auto given =
          std::ranges::find_if(data.known, [&](const Rating& one) { return one.user == user && one.item == item; });
      CHECK(row.at("known").get<bool>() == (given != data.known.end()));
      if (given != data.known.end()) known += rating == given->value ? 1 : 0;
    }
    CHECK(known == data.known.size());
    CHECK(std::sqrt(squares / (24 * 20)) < 0.8);
  }
}

TEST_CASE("the smallest and flattest matrices give a result") {
  const std::string header = "user,item,rating\n";
  const std::vector<std::string> matrices{header + "a,x,3\nb,y,4\n", header + "a,x,1\na,y,5\na,z,2\n",
                                          header + "a,x,1\nb,x,5\nc,y,\n",
                                          ratings_csv(small_target().known, 4, 0) + "odd,i0,5\n"};
  for (const std::string& source : matrices) {
    for (const std::string& target : matrices) {
      for (const Request& fit : every_fit(source, target)) {
        const SharedModel model = load_model("model", save_model(*run(fit).model));
        check_predictions(answer(model, "predict", {{"explain", true}, {"user", "nobody"}}).at("predictions"), 1, 5);
        CHECK(answer(model, "matrices").at("completed").at("values")[0][0].is_number());
      }
    }
  }
}

TEST_CASE("recommendations are a user's best unrated items, and strangers are marked") {
  for (const Request& fit : every_fit(source_csv(), ratings_csv(small_target().known))) {
    const SharedModel model = run(fit).model;
    std::vector<double> unrated;
    const Json predicted = answer(model, "predict", {{"user", "u1"}});
    for (const Json& row : predicted.at("predictions")) {
      CHECK(!row.at("fallback").get<bool>());
      if (!row.at("known").get<bool>()) unrated.push_back(row.at("rating"));
    }
    std::sort(unrated.rbegin(), unrated.rend());
    const Json list = answer(model, "recommend", {{"user", "u1"}, {"top", 100}}).at("recommendations");
    REQUIRE(list.size() == unrated.size());
    for (std::size_t at = 0; at < list.size(); ++at)
      CHECK(list[at].at("score") == doctest::Approx(unrated[at]).epsilon(1e-4));
    CHECK(answer(model, "recommend", {{"top", 2}}).at("recommendations").size() == 2 * 24);

    const Json pairs = report_json(run(
        {"predict", {{"pairs", {"pairs.csv", "user,item\nu1,new\nnew,i1\nnew,new\n"}}}, {{"explain", true}}, model}));
    check_predictions(pairs.at("predictions"), 1, 5);
    for (const Json& row : pairs.at("predictions")) CHECK(row.at("fallback").get<bool>());
  }
}

TEST_CASE("a fit that was cut short says so, and no other does") {
  const auto says_unconverged = [](const Request& request) {
    const Report report = run(request).report;
    const bool says = report.summary.back().find("before it had converged") != std::string::npos;
    CHECK(report.details.at("converged") == !says);
    return says;
  };
  for (const Request& request : every_fit(source_csv(), ratings_csv(small_target().known)))
    CHECK_FALSE(says_unconverged(request));
  CHECK(says_unconverged({"fit factors", {{"ratings", {"r.csv", source_csv()}}}, {{"passes", 2}}}));
}

TEST_CASE("impossible requests name their cause") {
  const std::string target = ratings_csv(small_target().known);
  CHECK_THROWS_WITH_AS(on_pair("fit transfer", source_csv(), target, {{"user-clusters", 46}}),
                       doctest::Contains("at least 46 users"), DataError);
  CHECK_THROWS_WITH_AS(on_pair("fit transfer", source_csv(), target, {{"preset", "paper"}, {"blend", 0.5}}),
                       doctest::Contains("--method blend"), UsageError);
  CHECK_THROWS_WITH_AS(on_pair("evaluate transfer", source_csv(), "user,item,rating\na,x,3\nb,x,4\n"),
                       doctest::Contains("at least 10"), DataError);
  const SharedModel model = on_pair("fit transfer", source_csv(), target, {{"no-tune", true}}).model;
  CHECK_THROWS_WITH_AS(answer(model, "recommend", {{"rate", {{"i1", 9}}}}), doctest::Contains("from 1 to 5"),
                       DataError);
  CHECK_THROWS_WITH_AS(answer(model, "recommend", {{"rate", {{"tea", 3}}}}), doctest::Contains("'tea'"), DataError);
  CHECK_THROWS_WITH_AS(answer(model, "recommend", {{"set", {{"age", 3}}}}), doctest::Contains("--rate"), UsageError);
}

TEST_CASE("tuning leaves out a source that hurts, and keeps one that helps") {
  const auto fit = [](const std::string& pair, const Json& options = {{"keep-source", true}}) {
    return on_pair("fit transfer", sample_text(pair + "/source.csv"), sample_text(pair + "/target.csv"), options);
  };
  const auto rmse = [](const Response& fitted) {
    return fitted.report.details.at("validation").at("rmse").get<double>();
  };
  CHECK(fit("shared-pattern").report.details.at("settings").at("codebook-from") == "source");
  const Response chosen = fit("mismatch");
  const Json& settings = chosen.report.details.at("settings");
  CHECK(settings.at("codebook-from") == "target");
  CHECK(doctest::String(chosen.report.summary.at(1).c_str()) == doctest::Contains("The source was left out"));
  const Response forced = fit("mismatch", {{"codebook-from", "source"}});
  CHECK(rmse(chosen) < 0.85 * rmse(forced));
  CHECK((codebook_bytes(chosen.model) == codebook_bytes(forced.model)));
  const SharedModel loaded = load_model("model", save_model(*chosen.model));
  CHECK((answer(fit("mismatch", settings).model, "predict") == answer(loaded, "predict")));
  CHECK(answer(loaded, "matrices").contains("source"));
}

TEST_CASE("a source that holds the target's ratings does not give the held-out ones away") {
  // Noise, which nothing can predict better than its spread.
  const std::vector<Rating> noise = plant(Rows{{3}}, 14, 12, 1, 1.5, 5).rounded().known;
  const std::string target = ratings_csv(noise);
  for (const std::string& source :
       {target + "someone,else,3\n", ratings_csv(noise, 0, 2), target.substr(0, target.rfind('u'))}) {
    const Json report = report_json(on_pair("evaluate transfer", source, target, {{"no-curves", true}, {"splits", 3}}));
    CHECK(report.at("verdict").at("outcome") != "helped");
    const double floor = 0.95 * report.at("comparison").back().at("rmse").get<double>();
    for (const Json& row : report.at("comparison")) CHECK(row.at("rmse") > floor);
    const Json validation = on_pair("fit transfer", source, target).report.details.at("validation");
    CHECK(validation.at("rmse") > 0.95 * validation.at("mean_rmse").get<double>());
  }
}

TEST_CASE("the target's ratings as the source, however they are written, are the pipeline without one") {
  const std::string target = ratings_csv(small_target().known);
  const std::string copy = "My ratings\n" + target + "\n";
  CHECK((save_model(*on_pair("fit transfer", copy, target).model) ==
         save_model(*on_pair("fit transfer", source_csv(), target, {{"codebook-from", "target"}}).model)));
  CHECK_THROWS_WITH(on_pair("evaluate transfer", copy, target), doctest::Contains("The source is the target"));
}

TEST_CASE("a saved codebook that was made from the target does not give the held-out ratings away") {
  std::vector<Rating> noise = plant(Rows{{3}}, 14, 12, 1, 1.5, 5).rounded().known;
  const Json options{{"user-clusters", 10}, {"item-clusters", 10}, {"no-tune", true}};
  const std::string codebook =
      codebook_bytes(on_pair("fit transfer", ratings_csv(noise), ratings_csv(small_target().known), options).model);
  std::ranges::reverse(noise);
  for (Rating& rating : noise) rating.user += 100;
  const std::string target = ratings_csv(noise);
  CHECK_THROWS_WITH(on_pair("evaluate transfer", codebook, target), doctest::Contains("a codebook made from it"));
  const Json validation = on_pair("fit transfer", codebook, target).report.details.at("validation");
  CHECK(validation.at("rmse") > 0.95 * validation.at("mean_rmse").get<double>());
}

TEST_CASE("an earlier model never changes a fit") {
  const std::string ratings = ratings_csv(small_target().known);
  const auto fit = [](const std::string& target, const Json& options, const SharedModel& earlier = {}) {
    const Request request{"fit transfer",
                          {{"source", {"source.csv", source_csv()}}, {"target", {"target.csv", target}}},
                          options,
                          earlier};
    return save_model(*run(request).model);
  };
  const SharedModel earlier = load_model("model", fit(ratings, {{"blend", 0.5}}));
  std::vector<Rating> edited = small_target().known;
  edited[7].value = edited[7].value == 3 ? 4 : 3;
  for (const std::string& target : {ratings, ratings_csv(edited), ratings + "new,i1,2\n"}) {
    for (const Json& options : {Json{{"blend", 0.2}, {"user-clusters", 3}}, Json{{"blend", 0.2}, {"seed", 2}}}) {
      CHECK((fit(target, options, earlier) == fit(target, options)));
    }
  }
}

TEST_CASE("an earlier model's source factors are reused only for the same source and settings") {
  const std::string target = ratings_csv(small_target().known);
  const auto fit = [&](const std::string& source, Json options, const SharedModel& earlier = {}) {
    options.update({{"keep-source", true}, {"no-tune", true}, {"method", "hard"}});
    bool factorised = false;
    const Progress watch([&](std::string_view stage, double /*fraction*/) {
      if (stage == "Factorising") factorised = true;
      return true;
    });
    const Request request{
        "fit transfer", {{"source", {"source.csv", source}}, {"target", {"target.csv", target}}}, options, earlier};
    std::string bytes = save_model(*run(request, watch).model);
    return std::pair(std::move(bytes), factorised);
  };
  const Json same{{"user-clusters", 3}};
  const SharedModel earlier = load_model("model", fit(source_csv(), Json::object()).first);
  CHECK((fit(source_csv(), same, earlier) == std::pair(fit(source_csv(), same).first, false)));
  CHECK((fit(source_csv() + "new,i1,2\n", same, earlier) == fit(source_csv() + "new,i1,2\n", same)));
  for (const Json& options : {Json{{"seed", 2}}, Json{{"lambda", 2}}, Json{{"factors", 3}}, Json{{"passes", 2}},
                              Json{{"factorization", "mmmf"}}, Json{{"preset", "paper"}}}) {
    CHECK((fit(source_csv(), options, earlier) == fit(source_csv(), options)));
  }
}

TEST_CASE("an evaluation lists every method, and its curve falls as ratings are added") {
  const Json report =
      report_json(on_pair("evaluate transfer", source_csv(), ratings_csv(small_target().known), {{"splits", 2}}));
  std::map<std::string, Json> rows;
  for (const Json& row : report.at("comparison")) rows[row.at("method")] = row;
  for (const char* const variant : {"PMF, k-means", "PMF, spectral", "MMMF, k-means", "MMMF, spectral"}) {
    CHECK(rows.at(std::string("paper: ") + variant).at("residual") <
          rows.at("paper: PMF, k-means, shuffled").at("residual"));
  }
  CHECK(rows.at("blended transfer").at("rmse") < rows.at("target-only factors").at("rmse"));
  CHECK(rows.at("blended transfer").at("rmse_high") > rows.at("blended transfer").at("rmse"));
  const Json& curves = report.at("curves");
  REQUIRE(curves.size() == 2 * 4 * rows.size());
  CHECK(curves[3].at("value") == rows.at("blended transfer").at("rmse"));
  CHECK(curves[0].at("value") > curves[3].at("value"));

  const Json factors =
      report_json(run({"evaluate factors", {{"ratings", {"ratings.csv", source_csv()}}}, {{"splits", 2}}}))
          .at("comparison");
  CHECK(factors.front().at("method") == "PMF");
  CHECK(factors.front().at("rmse").get<double>() < factors.back().at("rmse").get<double>() / 2);
}

}  // namespace
}  // namespace kindling
