// Builds the command line's grammar and help from the engine's list of tasks.

#include <CLI/CLI.hpp>
#include <cstdio>
#include <cstdlib>
#include <exception>

#include "core/failure.hpp"
#include "core/text.hpp"
#include "kindling/error.hpp"
#include "native/cli/command.hpp"
#include "native/cli/examples.hpp"
#include "native/cli/samples.hpp"
#include "native/cli/terminal.hpp"
#include "native/draft.hpp"

namespace kindling {
namespace {

constexpr int bad_data = 1;
constexpr int bad_usage = 2;

std::string placeholder(const OptionSpec& spec) {
  switch (spec.kind) {
    case OptionKind::integer:
      return "N";
    case OptionKind::number:
      return "X";
    case OptionKind::pairs:
      return "NAME=VALUE";
    case OptionKind::choice:
      return "NAME";
    case OptionKind::flag:
      return "";
    default:
      return "TEXT";
  }
}

std::string help_text(const OptionSpec& spec) {
  std::string help = spec.help + ".";
  if (!spec.choices.empty()) help += format(" One of {}.", listed(spec.choices));
  if (!spec.default_value.empty()) help += format(" Default: {}.", spec.default_value);
  return help;
}

/// Values stay text here. The engine checks them, so that every interface gives the same messages.
void add_options(CLI::App& app, const std::vector<OptionSpec>& specs, Json& values, const std::string& group,
                 const std::string& prefix = "") {
  for (const OptionSpec& spec : specs) {
    const std::string name = prefix + spec.name;
    const auto store = [&values, name](const auto& value) { values[name] = value; };
    CLI::Option* option = nullptr;
    if (spec.kind == OptionKind::flag) {
      option = app.add_flag_callback("--" + name, [store] { store(true); });
    } else if (spec.kind == OptionKind::list || spec.kind == OptionKind::pairs) {
      // A value at a time, since CLI11 gives "{}" and "%%" meanings of its own in a vector.
      const auto append = [&values, name](const std::string& value) { values[name].push_back(value); };
      option = app.add_option_function<std::string>("--" + name, append)->trigger_on_parse();
    } else {
      option = app.add_option_function<std::string>("--" + name, store);
    }
    option->description(help_text(spec))->group(group)->type_name(placeholder(spec));
  }
}

void add_files(CLI::App& app, const Task& task, Command& command) {
  if (task.reads_model()) app.add_option("MODEL", command.model_path, "A model file.")->required()->type_name("");
  for (const InputSpec& input : task.inputs) {
    const auto store = [&command, &input](const std::string& path) { command.input_paths[input.name] = path; };
    // An input without a prefix is the task's only one, and needs no option name.
    app.add_option_function<std::string>(input.prefix.empty() ? "FILE" : "--" + input.name, store, input.help + ".")
        ->required(input.required)
        ->group("Files")
        ->type_name(input.prefix.empty() ? "" : "FILE");
  }
  app.add_option("-o,--output", command.output_path,
                 task.makes_model() ? "Where to write the model." : "Write the result here, not to standard output.")
      ->required(task.makes_model())
      ->group("Files")
      ->type_name("FILE");
}

void add_task(CLI::App& app, const Task& task, Command& command, Json& print_values) {
  add_files(app, task, command);
  add_options(app, task.options, command.options, "Settings");
  std::string footer = "Example:\n  " + example_of(task.name);
  if (!task.inputs.empty()) add_options(app, reading_options(), command.options, "Reading");
  for (const InputSpec& input : task.inputs) {
    if (!input.prefix.empty()) add_options(app, reading_options(), command.options, "", input.prefix);
  }
  if (task.inputs.size() > 1) {
    std::vector<std::string> examples;
    examples.reserve(task.inputs.size());
    for (const InputSpec& input : task.inputs) examples.push_back(format("--{}columns", input.prefix));
    footer.insert(0, format("A reading option holds for every file, unless it starts with the name of one:\n  {}\n\n",
                            listed(examples)));
  }
  add_options(app, describe_options<PrintOptions>(), print_values, "Running");
  add_options(app, describe_options<RunOptions>(), command.options, "Running");
  app.footer(footer);
  app.callback([&] {
    command.task = &task;
    command.print = parse_options<PrintOptions>(print_values);
    execute(command);
  });
}

/// CLI11 reads a value in brackets as a list or as an escape. Its escape for "[ab]" is "[[aabb]]".
std::string with_brackets_escaped(const std::string& argument) {
  const std::size_t value = argument.starts_with("--") ? argument.find('=') + 1 : 0;
  if (argument[value] != '[' || !argument.ends_with(']')) return argument;
  std::string escaped = argument.substr(0, value);
  for (const char letter : argument.substr(value)) escaped.append(2, letter);
  return escaped;
}

void run_command_line(CLI::App& app, int count, char** arguments) {
  app.set_version_flag("--version", "kindling " KINDLING_VERSION);
  app.require_subcommand(1);
  app.get_formatter()->column_width(30);
  app.get_formatter()->right_column_width(70);
  app.get_formatter()->enable_footer_formatting(false);
  app.footer(
      "Results go to standard output; progress, notes and errors to standard error.\n"
      "Exit status: 0, 1 for bad data, 2 for bad usage.\n"
      "'kindling COMMAND --help' has each command's options and an example.");
  app.add_subcommand("fit", "Fit a model and save it")->require_subcommand(1);
  app.add_subcommand("evaluate", "Compare a method with its baselines on held-out data")->require_subcommand(1);

  Command command;
  Json print_values = Json::object();
  for (const Task& task : tasks()) {
    const std::size_t space = task.name.find(' ');
    CLI::App& parent = space == std::string::npos ? app : *app.get_subcommand(task.name.substr(0, space));
    CLI::App& subcommand = *parent.add_subcommand(task.name.substr(space + 1), task.help);
    // Declaring every task's options would take longer than most answers do.
    subcommand.preparse_callback([&](std::size_t) { add_task(subcommand, task, command, print_values); });
  }

  std::string folder = "samples";
  app.add_subcommand("samples", "Write the built-in sample data into a folder")
      ->callback([&] { write_samples(folder); })
      ->add_option("FOLDER", folder, "Default: samples.")
      ->type_name("");

  if (count == 1) throw CLI::CallForHelp();
  std::vector<std::string> last_first;
  for (int at = count - 1; at > 0; --at) last_first.push_back(with_brackets_escaped(arguments[at]));
  app.parse(last_first);
}

int run_and_report(int count, char** arguments) {
  CLI::App app("Kindling recommends when there is almost no data.", "kindling");
  try {
    run_command_line(app, count, arguments);
    return 0;
  } catch (const CLI::Success& help_or_version) {
    return app.exit(help_or_version);
  } catch (const CLI::ParseError& error) {
    std::string command = "kindling";
    const CLI::App* level = &app;
    for (; !level->get_subcommands().empty(); command += " " + level->get_name()) level = level->get_subcommands()[0];
    const auto unknown = level->remaining();
    print_message(
        "error",
        format("{}. See '{} --help'.",
               unknown.empty() ? error.what() : format("'{}' is not understood here", unknown.front()), command));
    return bad_usage;
  }
}

/// Memory can also run out where nothing may throw: the JSON library allocates in its destructor.
[[noreturn]] void end_without_unwinding() {
  remove_latest_draft();
  if (std::current_exception() == nullptr) std::abort();
  std::fprintf(stderr, "error: %s\n", failure_message());
  std::_Exit(bad_data);
}

}  // namespace
}  // namespace kindling

int main(int count, char** arguments) {
  kindling::remove_draft_on_signals();
  std::set_terminate(kindling::end_without_unwinding);
  try {
    return kindling::run_and_report(count, arguments);
  } catch (const kindling::UsageError& error) {
    kindling::print_message("error", error.what());
    return kindling::bad_usage;
  } catch (const std::exception&) {
    kindling::print_message("error", kindling::failure_message());
    return kindling::bad_data;
  }
}
