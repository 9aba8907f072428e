#include "data/id_map.hpp"

#include <functional>
#include <utility>

namespace kindling {
namespace {

std::uint32_t hash_of(std::string_view id) { return static_cast<std::uint32_t>(std::hash<std::string_view>{}(id)); }

}  // namespace

std::size_t IdMap::slot_of(std::string_view id, std::uint32_t hash) const {
  const std::size_t mask = slots_.size() - 1;
  std::size_t slot = hash & mask;
  while (slots_[slot].index >= 0 && (slots_[slot].hash != hash || (*this)[slots_[slot].index] != id)) {
    slot = (slot + 1) & mask;
  }
  return slot;
}

void IdMap::grow() {
  for (const Slot& slot : std::exchange(slots_, std::vector<Slot>(2 * slots_.size()))) {
    if (slot.index >= 0) slots_[slot_of((*this)[slot.index], slot.hash)] = slot;
  }
}

int IdMap::add(std::string_view id) {
  if (2 * ids_.size() >= slots_.size()) grow();
  const std::uint32_t hash = hash_of(id);
  Slot& slot = slots_[slot_of(id, hash)];
  if (slot.index < 0) {
    slot = {hash, size()};
    ids_.emplace_back(id);
  }
  return slot.index;
}

std::optional<int> IdMap::find(std::string_view id) const {
  const int index = slots_[slot_of(id, hash_of(id))].index;
  return index < 0 ? std::nullopt : std::optional(index);
}

}  // namespace kindling
