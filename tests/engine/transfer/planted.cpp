#include "tests/engine/transfer/planted.hpp"

#include "core/text.hpp"

namespace kindling {

Planted Planted::rounded() const {
  Planted whole = *this;
  for (Rating& rating : whole.known) rating.value = std::round(rating.value);
  for (Rating& rating : whole.hidden) rating.value = std::round(rating.value);
  whole.scale.step = 1;
  return whole;
}

Rows planted_codebook() { return Rows{{5, 4, 1, 5}, {1, 5, 2, 3}, {2, 1, 4, 1}}; }

Planted plant(const Rows& codebook, int users, int items, double density, double noise, std::uint64_t seed) {
  Random random(seed);
  Planted planted{codebook, {}, {}, {}, {}};
  for (int user = 0; user < users; ++user) planted.user_kinds.push_back(user % static_cast<int>(codebook.rows()));
  for (int item = 0; item < items; ++item) planted.item_kinds.push_back(item % static_cast<int>(codebook.cols()));
  for (int user = 0; user < users; ++user) {
    for (int item = 0; item < items; ++item) {
      const auto value = static_cast<float>(planted.scale.clamp(planted.cell(user, item) + noise * random.normal()));
      (random.uniform() < density ? planted.known : planted.hidden).push_back({user, item, value});
    }
  }
  return planted;
}

std::string ratings_csv(const std::vector<Rating>& ratings, double shift, double stretch) {
  std::string text = "user,item,rating\n";
  for (const Rating& rating : ratings)
    text += format("u{},i{},{:g}\n", rating.user, rating.item, shift + stretch * rating.value);
  return text;
}

bool same_groups(const std::vector<int>& first, const std::vector<int>& second) {
  for (std::size_t one = 0; one < first.size(); ++one) {
    for (std::size_t other = 0; other < one; ++other) {
      if ((first[one] == first[other]) != (second[one] == second[other])) return false;
    }
  }
  return first.size() == second.size();
}

}  // namespace kindling
