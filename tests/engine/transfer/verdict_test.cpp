#include "transfer/verdict.hpp"

#include <doctest/doctest.h>

#include "core/text.hpp"
#include "tests/engine/transfer/requests.hpp"

namespace kindling {
namespace {

double rmse_in(const Json& report, const std::string& method) {
  for (const Json& row : report.at("comparison")) {
    if (row.at("method") == method) return row.at("rmse");
  }
  return NAN;
}

TEST_CASE("the verdict credits a shared pattern, blames a false one, and finds nothing in noise") {
  const Json quick{{"verdict-only", true}, {"splits", 3}};
  const auto outcome = [&](const std::string& source, const std::string& target) {
    return report_json(on_pair("evaluate transfer", source, target, quick))
        .at("verdict")
        .at("outcome")
        .get<std::string>();
  };
  CHECK(outcome(sample_text("shared-pattern/source.csv"), sample_text("shared-pattern/target.csv")) == "helped");
  CHECK(outcome(sample_text("mismatch/source.csv"), sample_text("mismatch/target.csv")) == "hurt");
  CHECK(outcome(source_csv(), ratings_csv(plant(Rows{{3}}, 90, 60, 0.4, 1, 4).rounded().known)) == "no_difference");
}

TEST_CASE("a source gets no credit for beating a pipeline that is worse than the mean") {
  // Hard transfer overfits a sparse target's own codebook, so it does better with a flat one from anywhere.
  const std::string flat = ratings_csv(plant(Rows{{3}}, 60, 60, 1, 0.5, 6).rounded().known);
  const std::string sparse = ratings_csv(plant(Rows{{3}}, 200, 60, 0.08, 1, 7).rounded().known);
  const Json report =
      report_json(on_pair("evaluate transfer", flat, sparse, {{"preset", "paper"}, {"verdict-only", true}}));
  CHECK(rmse_in(report, "hard transfer") < 0.97 * rmse_in(report, "hard transfer, no source"));
  CHECK(report.at("verdict").at("outcome") == "no_difference");
  CHECK(report.at("verdict").at("difference") > 0);
}

TEST_CASE("the toy has too few ratings to tell, and the verdict quotes the table's figures") {
  const Json report = report_json(on_pair("evaluate transfer", sample_text("toy/source.csv"),
                                          sample_text("toy/target.csv"), {{"verdict-only", true}}));
  CHECK(report.at("verdict").at("outcome") == "too_few");
  double best = HUGE_VAL;
  for (const char* const method :
       {"blended transfer, no source", "target-only model", "target-only factors", "user and item offsets", "mean"})
    best = std::min(best, rmse_in(report, method));
  const double own = rmse_in(report, "blended transfer");
  CHECK(report.at("verdict").at("difference") == doctest::Approx(own - best));
  CHECK(report.at("verdict").at("text").get<std::string>().find(format("{:.3f} with it, and {:.3f}", own, best)) !=
        std::string::npos);
}

/// Five splits of 200 ratings. With the source, each split's errors are those without it times its factor.
Finding outcome_for(const std::array<double, 5>& factors, double shuffled_factor) {
  TestRatings tested;
  TestErrors with{"with"};
  TestErrors without{"without"};
  TestErrors shuffled{"shuffled"};
  Random random(1);
  for (const double factor : factors) {
    for (int user = 0; user < 200; ++user) {
      tested.ratings.push_back({user, 0, 0});
      without.errors.push_back(random.normal());
      with.errors.push_back(factor * without.errors.back());
      shuffled.errors.push_back(shuffled_factor * without.errors.back());
    }
    tested.split_ends.push_back(tested.ratings.size());
  }
  return judge_source({tested, with, without, without, shuffled}, random).outcome;
}

TEST_CASE("a gain counts only if it is steady over the seeds, and the shuffled codebook lacks it") {
  CHECK(outcome_for({0.96, 0.97, 0.96, 0.95, 0.96}, 1) == Finding::helped);
  CHECK(outcome_for({0.8, 1, 1, 1, 1}, 1) == Finding::too_few);
  CHECK(outcome_for({0.96, 0.97, 0.96, 0.95, 0.96}, 0.96) == Finding::no_difference);
  CHECK(outcome_for({1.04, 1.03, 1.04, 1.05, 1.04}, 1) == Finding::hurt);
}

}  // namespace
}  // namespace kindling
