#pragma once

#include <functional>
#include <memory>
#include <string>
#include <vector>

#include "tasks/task.hpp"

namespace kindling {

class Archive;

struct ModelReader {
  std::string kind;
  std::function<std::shared_ptr<const Model>(const Archive&)> load;
};

/// What one method adds to the product. Listed in registry.cpp, it appears on the command line.
struct Family {
  std::vector<Task> tasks{};
  std::vector<ModelReader> readers{};
};

Family coldstart_family();
Family transfer_family();
Family zeroshot_family();
Family query_family();
Family inspect_family();

const std::vector<ModelReader>& model_readers();

}  // namespace kindling
