#include "tasks/transfer/domain.hpp"

#include <algorithm>
#include <numeric>

#include "reading/titles.hpp"
#include "tasks/transfer/stored.hpp"
#include "transfer/strangers.hpp"

namespace kindling {

void Domain::save(Archive& archive) const {
  archive.put("users", users);
  archive.put("items", items);
  archive.put("titles", titles);
  archive.put("known", known);
  archive.put("user_order", user_order);
  archive.put("item_order", item_order);
  archive.fields["scale"] = scale_json(scale);
  archive.fields["interval_width"] = interval_width;
}

Domain Domain::load(const Archive& archive) {
  Domain domain{archive.ids("users"),
                archive.ids("items"),
                archive.texts("titles", Archive::any),
                {},
                load_scale(archive, "scale"),
                archive.fields.at("interval_width").get<double>()};
  domain.known = archive.sparse("known", domain.users.size() + 1, domain.items.size() + 1);
  domain.user_order = load_order(archive, "user_order", domain.users.size());
  domain.item_order = load_order(archive, "item_order", domain.items.size());
  archive.require(domain.titles.empty() || std::ssize(domain.titles) == domain.items.size(),
                  "its titles do not match its items");
  const std::span rated(domain.known.innerIndexPtr(), static_cast<std::size_t>(domain.known.nonZeros()));
  archive.require(std::ranges::count(rated, domain.items.size()) == 0, "it has a rating of no item");
  archive.require(domain.interval_width > 0, "its intervals have no width");
  return domain;
}

Domain domain_of(const CanonicalRatings& read, const RatingMatrix& ratings, const Call& call) {
  const Input* const input = call.find("titles");
  return {.users = read.users.all,
          .items = read.items.all,
          .titles = input != nullptr ? read_titles(*input, read.items.all, call.notes) : std::vector<std::string>(),
          .known = with_more_strangers(ratings.by_user, read.users.all.size() + 1, read.items.all.size() + 1),
          .scale = ratings.scale,
          .user_order = read.users.as_listed,
          .item_order = read.items.as_listed};
}

std::vector<std::string> in_order(const std::vector<std::string>& texts, const std::vector<int>& order) {
  std::vector<std::string> ordered;
  for (std::size_t at = 0; at < texts.size(); ++at) ordered.push_back(texts[order[at]]);
  return ordered;
}

std::vector<int> load_order(const Archive& archive, const std::string& name, int count) {
  std::vector<int> numbers(static_cast<std::size_t>(count));
  std::iota(numbers.begin(), numbers.end(), 0);
  if (!archive.has(name)) return numbers;
  std::vector<int> order = archive.indices(name, count, count);
  std::vector<int> sorted = order;
  std::ranges::sort(sorted);
  archive.require(sorted == numbers, "it lists an id twice");
  return order;
}

}  // namespace kindling
