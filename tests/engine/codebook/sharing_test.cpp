#include "codebook/sharing.hpp"

#include <doctest/doctest.h>

#include "tests/engine/transfer/requests.hpp"
#include "transfer/model/parts.hpp"

namespace kindling {
namespace {

TEST_CASE("a shared codebook holds no id and does the work of its source") {
  const std::string target = ratings_csv(small_target().known);
  std::string source = source_csv() + "private person,private film,3\n";
  const Response fitted = on_pair("fit transfer", source, target, {{"user-clusters", 3}});
  CHECK(save_model(*fitted.model).find("private") == std::string::npos);
  CHECK(answer(fitted.model, "matrices").contains("source"));
  const SharedModel kept = on_pair("fit transfer", source, target, {{"keep-source", true}, {"user-clusters", 3}}).model;
  CHECK((answer(load_model("model", save_model(*kept)), "matrices") == answer(kept, "matrices")));

  const std::string codebook = save_model(*run({"codebook", {}, Json::object(), kept}).model);
  CHECK(codebook.find("private") == std::string::npos);
  CHECK(codebook.find("u12") == std::string::npos);
  const SharedModel borrowed = on_pair("fit transfer", codebook, target, fitted.report.details.at("settings")).model;
  CHECK((answer(borrowed, "predict") == answer(fitted.model, "predict")));
  CHECK(report_json(on_pair("evaluate transfer", codebook, target, {{"splits", 1}, {"no-curves", true}}))
            .contains("verdict"));
  CHECK_THROWS_WITH_AS(on_pair("fit transfer", codebook, target, {{"user-clusters", 77}}),
                       doctest::Contains("cannot be changed"), DataError);
}

TEST_CASE("a blend of 0 still shares every clustering's codebook") {
  const auto codebook = [](double blend) {
    return codebook_bytes(
        on_pair("fit transfer", source_csv(), ratings_csv(small_target().known), {{"blend", blend}, {"no-tune", true}})
            .model);
  };
  CHECK((codebook(0) == codebook(0.5)));
}

TEST_CASE("a small cluster is joined to the one most like it, by their sizes") {
  const Rows cells{{1, 1}, {5, 2}, {4, 3}};
  const Codebook codebook{cells, cells, cells, Floats{{0.5F, 0.4F, 0.1F}}, Floats{{0.5F, 0.5F}}, {1, 5, 1}, 10};
  const Codebook shared = for_sharing({codebook}).front();
  CHECK(shared.ratings.isApprox(Rows{{1, 1}, {4.8F, 2.2F}}));
  CHECK(shared.user_shares.isApprox(Floats{{0.5F, 0.5F}}));
  CHECK(people_behind({codebook}) == 10);
}

TEST_CASE("no user cluster of a shared codebook describes fewer than three people") {
  const std::string source = ratings_csv(plant(Rows{{3}}, 14, 12, 1, 1.5, 5).rounded().known);
  for (const Json& options : {Json{{"no-tune", true}}, Json{{"preset", "paper"}, {"user-clusters", 14}}}) {
    const SharedModel fitted = on_pair("fit transfer", source, ratings_csv(small_target().known), options).model;
    REQUIRE(dynamic_cast<const TransferModel&>(*fitted).parts().codebooks.front().user_shares.minCoeff() * 14 < 2.5);
    const SharedModel shared = load_model("codebook", codebook_bytes(fitted));
    for (const Codebook& codebook : dynamic_cast<const CodebookModel&>(*shared).parts()) {
      CHECK(codebook.user_shares.size() > 1);
      CHECK(codebook.user_shares.minCoeff() * 14 > 2.99);
    }
  }
  const SharedModel of_two = on_pair("fit transfer", "user,item,rating\na,x,1\nb,x,5\n", source).model;
  CHECK_THROWS_WITH_AS(codebook_bytes(of_two), doctest::Contains("at least 3 users"), DataError);
}

}  // namespace
}  // namespace kindling
