#include "tasks/transfer/domain.hpp"

#include <algorithm>

#include "data/titles.hpp"
#include "tasks/transfer/stored.hpp"

namespace kindling {

void Domain::save(Archive& archive) const {
  archive.put("users", users);
  archive.put("items", items);
  archive.put("titles", titles);
  archive.put("known", known);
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
  archive.require(domain.titles.empty() || std::ssize(domain.titles) == domain.items.size(),
                  "its titles do not match its items");
  const std::span rated(domain.known.innerIndexPtr(), static_cast<std::size_t>(domain.known.nonZeros()));
  archive.require(std::ranges::count(rated, domain.items.size()) == 0, "it has a rating of no item");
  archive.require(domain.interval_width > 0, "its intervals have no width");
  return domain;
}

Domain domain_of(const Ratings& read, const RatingMatrix& ratings, const Call& call) {
  const Input* const input = call.find("titles");
  auto titles = input != nullptr ? read_titles(*input, read.items, call.notes) : std::vector<std::string>();
  return {read.users, read.items, std::move(titles), ratings.by_user, ratings.scale};
}

}  // namespace kindling
