#include "kindling/id_map.hpp"

#include <functional>
#include <utility>

namespace kindling {
namespace {

constexpr std::size_t longest_packed_id = 7;

/// A short id is its own key, so that finding it touches memory once. A longer one has its hash, with the top bit set.
std::uint64_t key_of(std::string_view id) {
  if (id.size() > longest_packed_id) return std::hash<std::string_view>{}(id) | std::uint64_t{1} << 63U;
  std::uint64_t key = 1;
  for (const char letter : id) key = key << 8U | static_cast<unsigned char>(letter);
  return key;
}

/// 42 for "42", and -1 for "042" or any other text.
int small_number(std::string_view id) {
  if (id.empty() || id.size() > 8 || id[0] == '0') return -1;
  int number = 0;
  for (const char letter : id) {
    if (letter < '0' || letter > '9') return -1;
    number = 10 * number + (letter - '0');
  }
  return number;
}

}  // namespace

std::size_t IdMap::slot_of(std::string_view id, std::uint64_t key) const {
  const std::size_t mask = slots_.size() - 1;
  const std::uint64_t mixed = (key ^ key >> 29U) * 0x9e3779b97f4a7c15;
  auto slot = static_cast<std::size_t>(mixed >> 32U) & mask;
  while (slots_[slot].index >= 0 &&
         (slots_[slot].key != key || (id.size() > longest_packed_id && (*this)[slots_[slot].index] != id))) {
    slot = (slot + 1) & mask;
  }
  return slot;
}

void IdMap::grow() {
  for (const Slot& slot : std::exchange(slots_, std::vector<Slot>(2 * slots_.size()))) {
    if (slot.index >= 0) slots_[slot_of((*this)[slot.index], slot.key)] = slot;
  }
  by_number_.resize(2 * slots_.size(), -1);
}

int IdMap::add(std::string_view id) {
  const int number = small_number(id);
  const bool listed = number >= 0 && number < std::ssize(by_number_);
  if (listed && by_number_[number] >= 0) return by_number_[number];
  if (2 * ids_.size() >= slots_.size()) grow();
  const std::uint64_t key = key_of(id);
  Slot& slot = slots_[slot_of(id, key)];
  if (slot.index < 0) {
    slot = {key, size()};
    ids_.emplace_back(id);
  }
  if (listed) by_number_[number] = slot.index;
  return slot.index;
}

std::optional<int> IdMap::find(std::string_view id) const {
  const int index = slots_[slot_of(id, key_of(id))].index;
  return index < 0 ? std::nullopt : std::optional(index);
}

}  // namespace kindling
