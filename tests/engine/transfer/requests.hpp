#pragma once

#include <memory>
#include <string>
#include <vector>

#include "kindling.hpp"
#include "tests/engine/transfer/planted.hpp"

namespace kindling {

using SharedModel = std::shared_ptr<const Model>;

std::string sample_text(const std::string& path);

Response on_pair(const std::string& task, const std::string& source, const std::string& target,
                 const Json& options = Json::object());
Json report_json(const Response& response);
Json answer(const SharedModel& model, const std::string& task, const Json& options = Json::object());

/// 45 x 40 and 24 x 20, from `planted_codebook`.
const std::string& source_csv();
const Planted& small_target();

/// A request for each way to fill in `ratings`.
std::vector<Request> every_fit(const std::string& source, const std::string& ratings);

/// The codebook file of a model that was itself saved first.
std::string codebook_bytes(const SharedModel& fitted);

}  // namespace kindling
