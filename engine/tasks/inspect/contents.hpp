#pragma once

#include <optional>

#include "kindling/message.hpp"
#include "kindling/report.hpp"
#include "reading/content.hpp"

namespace kindling {

/// Reads `input` as a fit would, and reports what it holds: a sentence, `counts`, `density`, `scale` and a preview.
Report describe_contents(const Input& input, Content content, std::optional<double> min_rating, int preview_rows,
                         Notes& notes);

}  // namespace kindling
