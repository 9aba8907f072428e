#pragma once

#include <string>
#include <string_view>

#include "kindling/task.hpp"

namespace kindling {

// What crosses between the demo and its workers, which share no memory.

/// A report as JSON, with its typed result in the member `typed`.
std::string typed_report_text(Report report);
/// The other way. The tables come back as members of the details.
Report read_typed_report(std::string_view text);

std::string ratings_text(const Ratings& ratings);
Ratings read_ratings_text(std::string_view text);

}  // namespace kindling
