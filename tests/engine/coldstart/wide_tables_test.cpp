#include <doctest/doctest.h>

#include <cmath>

#include "coldstart/side/encoder.hpp"
#include "linalg/sparse_rows.hpp"
#include "tests/engine/coldstart/made_up.hpp"

namespace kindling::made_up {

TEST_CASE("a table of many numbers finds a signal that is no straight line") {
  constexpr int users = 200;
  constexpr int numbers = 48;
  Random random(2);
  std::string likes = "user,item\n";
  const std::string table =
      csv("user" + cells(numbers, [](int column) { return format("e{}", column); }), users, [&](int user) {
        const double first = random.normal();
        for (int item = 0; item < 10; ++item) {
          if (random.uniform() < ((std::abs(first) < 0.7) == (item < 5) ? 0.6 : 0.05))
            likes += format("u{},i{}\n", user, item);
        }
        return format("u{}{}\n", user, cells(numbers, [&](int column) {
                        return format("{:.3f}", column < 4 ? first : random.normal());
                      }));
      });
  const Json details = fit_with(likes, "attributes", table, Json::object()).report.details;
  CHECK(details.at("attributes").size() == numbers);
  CHECK(details.at("validation").at("map").get<double>() >
        details.at("validation").at("popularity_map").get<double>() + 15);
}

TEST_CASE("a list of 40,000 entries is encoded and taken apart entry by entry") {
  // Work that grew with the square of this would take minutes.
  constexpr int entries = 40'000;
  Community community{
      .schema = {{.name = "list", .kind = AttributeKind::list, .choices = std::vector<std::string>(entries)}},
      .side = {{{}, {{0, 0}}, {{0, 1}}}, Sparse(3, 0), Sparse(3, 0)}};
  Profile& profile = community.side.profiles[0];
  for (int entry = 0; entry < entries; ++entry) profile.push_back({0, entry});
  Parameters parameters;
  parameters[Parameter::attribute_weight] = 1;
  const Encoder encoder = fit_encoder(community, {}, parameters);
  const Sparse encoded = encoder.encode(community.side);
  const float each = 1.0F / 200;
  CHECK(encoded.coeff(0, 0) == doctest::Approx(each - ((1 + each) / 3)));
  CHECK(encoded.coeff(0, entries - 1) == doctest::Approx(each));
  CHECK(row_size(encoded, 1) == 2);

  const Sparse parts = encoder.encode_parts(profile);
  const Vector sums = parts.cast<double>().transpose() * Vector::Ones(entries);
  CHECK(sums[0] == doctest::Approx(encoded.coeff(0, 0)));
  CHECK(sums[entries - 1] == doctest::Approx(each));
}

}  // namespace kindling::made_up
