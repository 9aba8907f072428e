#pragma once

#include <optional>
#include <string>
#include <string_view>
#include <vector>

#include "reading/attributes.hpp"
#include "reading/table.hpp"

namespace kindling {

/// The distinct texts of one column of attributes, without the missing ones.
struct ColumnTexts {
  std::size_t column = 0;
  IdMap texts{};
  std::vector<int> counts{};          ///< one a text: the users who have it
  std::vector<std::int64_t> lines{};  ///< where each was first seen
};

/// The names of the columns that the user should hear about, gathered so that each finding is noted once.
struct ColumnFindings {
  std::vector<std::string> taken;  ///< by the interactions
  std::vector<std::string> varying;
  std::vector<std::string> id_like;
  std::vector<std::string> empty;
  std::vector<std::string> coded;
  std::vector<std::string> with_unknowns;
  std::int64_t unknowns = 0;  ///< cells that are no value of their attribute
  std::string first_unknown;

  void note(const Table& table) const;
};

/// Types a column, as `stated` or else from its name and texts. Nothing for one that is left out.
std::optional<Attribute> type_attribute(const Table& table, const ColumnTexts& column,
                                        std::optional<AttributeKind> stated, ColumnFindings& findings);

}  // namespace kindling
