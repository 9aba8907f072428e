#include <doctest/doctest.h>

#include "kindling.hpp"

namespace kindling {
namespace {

constexpr const char* animal_features =
    "f1,f2,f3\n5,1,1\n6,1,0\n1,5,1\n0,6,1\n1,1,5\n1,0,6\n0,1,1\n1,0,0\n6,5,1\n5,6,0\n0,6,5\n1,5,6\n";
constexpr const char* animal_labels =
    "class\ntiger\ntiger\nhorse\nhorse\nseal\nseal\nmole\nmole\nzebra\nzebra\nhippo\nhippo\n";
constexpr const char* animal_classes =
    "class,stripes,hooves,swims\ntiger,1,0,0\nhorse,0,1,0\nseal,0,0,1\nmole,0,0,0\nzebra,1,1,0\nhippo,0,1,1\n";

Request animal_request(const std::string& features = animal_features) {
  return {"fit zeroshot",
          {{"features", {"features.csv", features}},
           {"labels", {"labels.csv", animal_labels}},
           {"classes", {"classes.csv", animal_classes}}},
          {{"unseen", Json::array({"zebra", "hippo"})}}};
}

Json classify_animals(const std::shared_ptr<const Model>& model, const std::string& classes) {
  const Request request{"classify",
                        {{"features", {"new.csv", "f1,f2,f3\n1,6,6\n6,6,1\n"}}, {"classes", {"among.csv", classes}}},
                        Json::object(),
                        model};
  return Json::parse(to_json_text(run(request).report)).at("predictions");
}

}  // namespace

TEST_CASE("classified rows keep their numbers past an empty one, and features match in any case and order") {
  const Request request{"classify",
                        {{"features", {"new.csv", "F3,F2,F1\n6,6,1\n,,\n1,6,6\n"}}},
                        Json::object(),
                        run(animal_request()).model};
  const Json answers = Json::parse(to_json_text(run(request).report)).at("predictions");
  REQUIRE(answers.size() == 2);
  CHECK(answers[0].at("class") == "hippo");
  CHECK(answers[1].at("class") == "zebra");
  CHECK(answers[1].at("row") == 3);
}

TEST_CASE("a zero-shot fit's settings give the same model again") {
  for (const Json& options : {Json{{"method", "eszsl"}}, Json{{"preset", "paper"}, {"seed", 3}}}) {
    Request request = animal_request();
    request.options.update(options);
    const Response first = run(request);
    request.options = animal_request().options;
    request.options.update(first.report.details.at("settings"));
    CHECK(classify_animals(run(request).model, animal_classes) == classify_animals(first.model, animal_classes));
  }
}

TEST_CASE("a zebra is recognised from stripes and hooves, before and after saving") {
  const Response fit = run(animal_request());
  CHECK(fit.report.details.at("accuracy") == 100);
  CHECK(fit.report.details.at("confusion").at("values") == Json::parse("[[2, 0], [0, 2]]"));

  const Json answers = classify_animals(fit.model, animal_classes);
  CHECK(answers.at(0).at("class") == "hippo");
  CHECK(answers.at(1).at("class") == "zebra");
  CHECK(classify_animals(load_model("saved", save_model(*fit.model)), animal_classes) == answers);
}

TEST_CASE("attributes are matched by name") {
  const auto model = run(animal_request()).model;
  CHECK(classify_animals(model, "class,swims,stripes,hooves\nzebra,0,1,1\nhippo,1,0,1\n") ==
        classify_animals(model, animal_classes));
  CHECK_THROWS_WITH_AS(classify_animals(model, "class,swims,hooves\nzebra,0,1\nhippo,1,1\n"),
                       "among.csv: The model needs 3 attributes, and these are missing: stripes.", DataError);
}

TEST_CASE("features are matched by name") {
  const Request request{
      "classify", {{"features", {"new.csv", "f3,f1,f2\n6,1,6\n1,6,6\n"}}}, Json::object(), run(animal_request()).model};
  CHECK(Json::parse(to_json_text(run(request).report)).at("predictions") ==
        classify_animals(request.model, "class,stripes,hooves,swims\nzebra,1,1,0\nhippo,0,1,1\n"));
}

TEST_CASE("the unseen classes' examples have no part in learning or tuning") {
  std::string changed = animal_features;
  changed.replace(changed.find("6,5,1"), 5, "9,0,9");
  CHECK(classify_animals(run(animal_request(changed)).model, animal_classes) ==
        classify_animals(run(animal_request()).model, animal_classes));
}

TEST_CASE("the reported settings give the same model again") {
  const Response tuned = run(animal_request());
  Request again = animal_request();
  again.options.update(tuned.report.details.at("settings"));
  again.options["no-tune"] = true;
  CHECK(classify_animals(run(again).model, animal_classes) == classify_animals(tuned.model, animal_classes));
}

TEST_CASE("too little to learn from is refused with the minimum") {
  Request request = animal_request();
  request.options["unseen"] = {"zebra", "hippo", "mole", "seal", "horse"};
  CHECK_THROWS_WITH_AS(run(request), doctest::Contains("at least 2 seen classes"), DataError);
  request.options["unseen"] = {"zebra", "okapi"};
  CHECK_THROWS_WITH_AS(run(request), doctest::Contains("no row for the class 'okapi'"), DataError);
}

TEST_CASE("the zero-shot evaluation has both directions, the ablations, the baselines and the curves") {
  Request request = animal_request();
  request.task = "evaluate zeroshot";
  const Json report = Json::parse(to_json_text(run(request).report));
  std::vector<std::string> methods;
  for (const Json& row : report.at("comparison")) methods.push_back(row.at("method"));
  CHECK(methods == std::vector<std::string>{"llae", "llae, decoder", "llae, encoder", "llae, no rank term",
                                            "llae, no encoder term", "llae, no reconstruction", "eszsl", "dap",
                                            "chance"});
  CHECK(report.at("comparison").front().at("accuracy") == 100);
  CHECK(report.at("curves").front().at("curve") == "lambda");
  CHECK(report.at("curves").back().at("curve") == "convergence");
}

}  // namespace kindling
