#pragma once

#include <cstdint>
#include <map>
#include <optional>
#include <string>

#include "kindling/task.hpp"

namespace kindling {

enum class Format : std::uint8_t { table, csv, tsv, json };

/// How a report is printed.
struct PrintOptions {
  std::optional<Format> format;
  std::optional<std::string> table;
  bool quiet = false;

  void declare(Options& options) {
    options.choice("format", format, {"table", "csv", "tsv", "json"},
                   "How to print the result. The default is table, or what the ending of --output says");
    options.text("table", table, "Print only the table of this name");
    options.flag("quiet", quiet, "Print no progress and no notes");
  }
};

/// A parsed command line.
struct Command {
  const Task* task = nullptr;
  std::map<std::string, std::string> input_paths;
  std::string model_path;
  std::string output_path;
  Json options = Json::object();
  PrintOptions print;
};

/// Reads the files, runs the task, and writes its model and its report.
void execute(const Command& command);

}  // namespace kindling
