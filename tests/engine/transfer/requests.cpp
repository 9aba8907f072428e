#include "tests/engine/transfer/requests.hpp"

#include <doctest/doctest.h>

#include <fstream>
#include <iterator>

namespace kindling {

std::string sample_text(const std::string& path) {
  std::ifstream file("assets/samples/" + path);
  REQUIRE(file.is_open());
  return {std::istreambuf_iterator<char>(file), {}};
}

Response on_pair(const std::string& task, const std::string& source, const std::string& target, const Json& options) {
  return run({task, {{"source", {"source.csv", source}}, {"target", {"target.csv", target}}}, options});
}

Json report_json(const Response& response) { return Json::parse(to_json_text(response.report)); }

Json answer(const SharedModel& model, const std::string& task, const Json& options) {
  return report_json(run({task, {}, options, model}));
}

const std::string& source_csv() {
  static const std::string text = ratings_csv(plant(planted_codebook(), 45, 40, 0.6, 0.3, 1).rounded().known);
  return text;
}

const Planted& small_target() {
  static const Planted data = plant(planted_codebook(), 24, 20, 0.4, 0.3, 2).rounded();
  return data;
}

std::vector<Request> every_fit(const std::string& source, const std::string& ratings) {
  std::vector<Request> fits;
  for (const Json& options :
       {Json::object(), Json{{"method", "soft"}, {"clustering", "spectral"}}, Json{{"preset", "paper"}},
        Json{{"preset", "paper"}, {"factorization", "mmmf"}, {"clustering", "spectral"}}}) {
    fits.push_back(
        {"fit transfer", {{"source", {"source.csv", source}}, {"target", {"target.csv", ratings}}}, options});
  }
  for (const char* const method : {"pmf", "mmmf"})
    fits.push_back({"fit factors", {{"ratings", {"ratings.csv", ratings}}}, {{"method", method}}});
  return fits;
}

std::string codebook_bytes(const SharedModel& fitted) {
  return save_model(*run({"codebook", {}, Json::object(), load_model("model", save_model(*fitted))}).model);
}

}  // namespace kindling
