#pragma once

#include <cstdint>
#include <string>
#include <vector>

#include "kindling/fields.hpp"
#include "reading/content.hpp"

namespace kindling {

constexpr auto spellings(Content /*content*/) {
  return std::array{"ratings", "interactions", "attributes", "links",  "tags",
                    "titles",  "pairs",        "features",   "labels", "classes"};
}

/// The first few rows of a table, as text.
struct TableHead {
  std::vector<std::string> columns{};
  std::vector<std::vector<std::string>> rows{};

  KINDLING_FIELDS(TableHead, columns, rows)
};

/// What `inspect` found in a data file, as far as a preview shows it.
struct Inspection {
  Content content = Content::ratings;
  std::int64_t ratings = 0;  ///< none in other content
  TableHead preview{};
  TableHead columns{};

  KINDLING_FIELDS(Inspection, content, ratings, preview, columns)
};

}  // namespace kindling
