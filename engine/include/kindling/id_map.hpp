#pragma once

#include <cstdint>
#include <optional>
#include <string>
#include <string_view>
#include <vector>

namespace kindling {

/// Numbers distinct ids from 0 in the order in which they are first seen. Ids are text, kept exactly.
class IdMap {
 public:
  /// The number of `id`, which is a new one if it has not been seen.
  int add(std::string_view id);
  std::optional<int> find(std::string_view id) const;

  const std::string& operator[](std::ptrdiff_t index) const { return ids_[static_cast<std::size_t>(index)]; }
  int size() const { return static_cast<int>(ids_.size()); }
  const std::vector<std::string>& ids() const { return ids_; }

 private:
  struct Slot {
    std::uint64_t key = 0;
    int index = -1;
  };

  std::size_t slot_of(std::string_view id, std::uint64_t key) const;
  void grow();

  std::vector<std::string> ids_;
  std::vector<Slot> slots_ = std::vector<Slot>(16);
  /// Most ids are 1, 2, 3, ... This shortcut to them is small enough to stay in the cache when the slots do not.
  std::vector<int> by_number_;
};

}  // namespace kindling
