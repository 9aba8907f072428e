#include "native/cli/command.hpp"

#include <filesystem>

#include "core/error.hpp"
#include "core/parallel.hpp"
#include "core/text.hpp"
#include "native/cli/terminal.hpp"
#include "native/files.hpp"
#include "tasks/model.hpp"

namespace kindling {
namespace {

namespace fs = std::filesystem;

void check_output(const Command& command) {
  const auto refuse_if_output = [&](const std::string& path) {
    std::error_code either_is_missing;
    if (!fs::equivalent(path, command.output_path, either_is_missing)) return;
    throw UsageError(format("The output would overwrite the input {}. Give --output another name.", path));
  };
  refuse_if_output(command.model_path);
  for (const auto& [name, path] : command.input_paths) refuse_if_output(path);
  require_writable(command.output_path);
}

Request read_request(const Command& command) {
  Request request{.task = command.task->name, .options = command.options};
  for (const auto& [name, path] : command.input_paths)
    request.inputs[name] = read_file(path == "-" ? "/dev/stdin" : path);
  if (command.task->reads_model())
    request.model = load_model(command.model_path, read_file(command.model_path).bytes());
  return request;
}

void write_for_reading(const Report& report, const Sink& sink) {
  bool first = report.summary.empty();
  for (const std::string& sentence : report.summary) sink(printable(sentence) + "\n");
  for (const ResultTable& table : report.tables) {
    if (table.on_request) continue;
    if (!std::exchange(first, false)) sink("\n");
    write_aligned(table, sink);
  }
}

void write_report(Report report, Format style, const std::optional<std::string>& table, const Sink& sink) {
  if (table) {
    report = {.tables = {find_table(report, *table)}};
    report.tables.front().on_request = false;
  }
  if (style == Format::json) {
    write_json(report, sink);
  } else if (style == Format::csv && !report.tables.empty()) {
    write_csv(report.tables.front(), sink);
  } else {
    write_for_reading(report, sink);
  }
}

Format format_for(const fs::path& path) {
  if (path.extension() == ".csv") return Format::csv;
  return path.extension() == ".json" ? Format::json : Format::table;
}

}  // namespace

void execute(const Command& command) {
  const PrintOptions& print = command.print;
  if (!command.output_path.empty()) check_output(command);
  const ThreadLimit limit(parse_options<RunOptions>(command.options).threads);

  const Response response = [&] {
    ProgressLine line;
    return run(read_request(command), print.quiet ? Progress() : line.progress());
  }();
  const Report& report = response.report;
  if (print.table) find_table(report, *print.table);

  const bool report_to_file = !command.task->makes_model() && !command.output_path.empty();
  const Format style = print.format.value_or(report_to_file ? format_for(command.output_path) : Format::table);
  if (!print.quiet) {
    for (const std::string& note : report.notes) print_message("note", note);
    // CSV has no place for the findings, and they should not get lost.
    if (style == Format::csv) {
      for (const std::string& sentence : report.summary) print_message("note", sentence);
    }
  }

  if (command.task->makes_model()) {
    write_file(command.output_path, [&](const Sink& sink) { sink(save_model(*response.model)); });
  }
  const auto write = [&](const Sink& sink) { write_report(report, style, print.table, sink); };
  if (report_to_file) {
    write_file(command.output_path, write);
  } else {
    write(print_result);
  }
}

}  // namespace kindling
