#pragma once

#include <optional>
#include <string>
#include <string_view>
#include <vector>

#include "data/attributes.hpp"
#include "data/table.hpp"

namespace kindling {

/// The distinct texts of one column of attributes, without the missing ones.
struct ColumnTexts {
  std::size_t column = 0;
  IdMap texts{};
  std::vector<int> counts{};          ///< one a text
  std::vector<std::int64_t> lines{};  ///< where each was first seen
};

/// Types a column, as `stated` or else from its name and texts. Nothing, and a note, for one that is left out.
std::optional<Attribute> type_attribute(const Table& table, const ColumnTexts& column,
                                        std::optional<AttributeKind> stated);

/// Without a currency or percent sign.
std::string_view without_unit(std::string_view text);

/// "category", "number" or "list".
std::string name_of(AttributeKind kind);

}  // namespace kindling
