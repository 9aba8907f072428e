#include "native/cli/command.hpp"

#include <unistd.h>

#include <algorithm>
#include <array>
#include <cctype>
#include <filesystem>

#include "core/parallel.hpp"
#include "core/text.hpp"
#include "kindling/error.hpp"
#include "kindling/task.hpp"
#include "native/cli/terminal.hpp"
#include "native/files.hpp"

namespace kindling {
namespace {

namespace fs = std::filesystem;

fs::path input_file(const std::string& name) { return name == "-" ? "/dev/stdin" : name; }

fs::path output_file(const Command& command) {
  return command.output_path.empty() || command.output_path == "-" ? "/dev/stdout" : command.output_path;
}

bool to_standard_output(const Command& command) {
  return command.output_path.empty() || descriptor_named(output_file(command)) == STDOUT_FILENO;
}

void check_output(const Command& command) {
  const auto refuse_if_output = [&](const std::string& name) {
    std::error_code either_is_missing;
    if (!fs::equivalent(input_file(name), output_file(command), either_is_missing)) return;
    throw UsageError(
        format("The output would overwrite the input {}. Give --output another name.", input_file(name).string()));
  };
  refuse_if_output(command.model_path);
  for (const auto& [name, path] : command.input_paths) refuse_if_output(path);
  require_writable(output_file(command));
  if (command.task->makes_model() && to_standard_output(command) && isatty(STDOUT_FILENO) != 0) {
    throw UsageError("A model file is not text. Give --output a file, or redirect standard output.");
  }
}

Request read_request(const Command& command) {
  Request request{.task = command.task->name, .options = command.options};
  for (const auto& [name, path] : command.input_paths) request.inputs[name] = read_file(input_file(path));
  if (command.task->reads_model()) {
    const File file = read_file(input_file(command.model_path));
    request.model = load_model(file.name(), file.bytes());
  }
  return request;
}

bool is_delimited(Format style) { return style == Format::csv || style == Format::tsv; }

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
  } else if (is_delimited(style) && !report.tables.empty()) {
    write_csv(report.tables.front(), sink, style == Format::tsv ? '\t' : ',');
  } else {
    write_for_reading(report, sink);
  }
}

/// Endings that promise a program something other than a text table.
constexpr std::array unwritten_endings{".arrow",  ".bz2", ".db",     ".feather", ".gz",  ".h5",   ".html",    ".jsonl",
                                       ".mat",    ".mtx", ".ndjson", ".npy",     ".npz", ".ods",  ".parquet", ".pkl",
                                       ".sqlite", ".xls", ".xlsx",   ".xml",     ".xz",  ".yaml", ".zip",     ".zst"};

Format format_of(const Command& command) {
  if (command.print.format) return *command.print.format;
  if (command.task->makes_model()) return Format::table;
  std::string ending = fs::path(command.output_path).extension();
  for (char& letter : ending) letter = static_cast<char>(std::tolower(static_cast<unsigned char>(letter)));
  if (ending == ".csv") return Format::csv;
  if (ending == ".tsv") return Format::tsv;
  if (ending == ".json") return Format::json;
  if (std::ranges::find(unwritten_endings, ending) == unwritten_endings.end()) return Format::table;
  throw UsageError(
      format("Kindling does not write {} files. End --output in .csv, .tsv or .json, or give --format.", ending));
}

}  // namespace

void execute(const Command& command) {
  const PrintOptions& print = command.print;
  if (!command.output_path.empty() || command.task->makes_model()) check_output(command);
  const Format style = format_of(command);
  const ThreadLimit limit(parse_options<RunOptions>(command.options).threads);

  const Response response = [&] {
    ProgressLine line;
    return run(read_request(command), print.quiet ? Progress() : line.progress());
  }();
  const Report& report = response.report;
  if (print.table) find_table(report, *print.table);

  const bool makes_model = command.task->makes_model();
  const bool model_takes_standard_output = makes_model && to_standard_output(command);
  if (!print.quiet) {
    for (const std::string& note : report.notes) print_message("note", note);
    // The findings should not get lost where there is no place for them.
    if (is_delimited(style) || model_takes_standard_output) {
      for (const std::string& sentence : report.summary) print_message("note", sentence);
    }
  }

  if (makes_model) write_file(output_file(command), [&](const Sink& sink) { sink(save_model(*response.model)); });
  if (model_takes_standard_output) return;
  const auto write = [&](const Sink& sink) { write_report(report, style, print.table, sink); };
  if (makes_model || to_standard_output(command)) {
    write(print_result);
  } else {
    write_file(output_file(command), write);
  }
}

}  // namespace kindling
