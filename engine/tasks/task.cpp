#include <algorithm>
#include <new>

#include "core/parallel.hpp"
#include "core/text.hpp"
#include "kindling/error.hpp"
#include "tasks/call.hpp"

namespace kindling {
namespace {

template <class Named>
std::vector<std::string> names_of(const std::vector<Named>& things) {
  std::vector<std::string> names;
  names.reserve(things.size());
  for (const Named& thing : things) names.push_back(thing.name);
  return names;
}

std::vector<std::string> mentions_of(const std::vector<OptionSpec>& options) {
  std::vector<std::string> names = names_of(options);
  for (std::string& name : names) name = mention(name);
  return names;
}

bool among(const std::vector<OptionSpec>& specs, const std::string& name, const std::string& prefix = "") {
  return std::ranges::any_of(specs, [&](const OptionSpec& spec) { return prefix + spec.name == name; });
}

void check(const Request& request, const Task& task) {
  if (!request.options.is_object()) throw UsageError("The options must be an object.");
  for (const auto& option : request.options.items()) {
    if (task.takes_option(option.key()) || among(describe_options<RunOptions>(), option.key())) continue;
    throw UsageError(format("'{}' has no option {}. Its own options are: {}.", task.name, mention(option.key()),
                            listed(mentions_of(task.options))));
  }
  for (const auto& [name, file] : request.inputs) {
    if (std::ranges::find(task.inputs, name, &InputSpec::name) != task.inputs.end()) continue;
    throw UsageError(format("'{}' has no input '{}'. It reads: {}.", task.name, name, listed(names_of(task.inputs))));
  }
  for (const InputSpec& input : task.inputs) {
    if (input.required && !request.inputs.contains(input.name)) {
      throw UsageError(format("'{}' needs {}. {}.", task.name, mention(input.name), input.help));
    }
  }
  if (task.reads_model() && !request.model) throw UsageError(format("'{}' needs a model.", task.name));
}

/// An option for one file wins over the same option for all.
Input prepare_input(const File& file, const InputSpec& spec, const Json& values) {
  Input input{.name = file.name(), .bytes = file.bytes(), .option_prefix = spec.prefix};
  Options options;
  input.options.declare(options);
  options.assign(values);
  options.assign(values, spec.prefix);
  return input;
}

Response check_and_run(const Request& request, const Progress& progress) {
  const Task& task = find_task(request.task);
  check(request, task);

  Notes notes;
  Call call{request, {}, progress, notes};
  for (const InputSpec& spec : task.inputs) {
    const auto file = request.inputs.find(spec.name);
    if (file != request.inputs.end()) call.inputs[spec.name] = prepare_input(file->second, spec, request.options);
  }

  const ThreadLimit limit(call.options<RunOptions>().threads);
  Response response = task.body ? task.body(call) : ask_model(*request.model, task.name, call);
  if (!response.model) response.model = request.model;
  for (std::string& note : response.report.notes) notes.add(std::move(note));
  response.report.notes = notes.worded(request.wording);
  for (std::string& sentence : response.report.summary) sentence = Message(sentence).worded(request.wording);
  progress.report("Done", 1);
  return response;
}

}  // namespace

const std::vector<OptionSpec>& reading_options() {
  static const auto options = describe_options<ReadOptions>();
  return options;
}

bool Task::takes_option(const std::string& option) const {
  const std::vector<OptionSpec>& reading = reading_options();
  return among(options, option) || among(reading, option) ||
         std::ranges::any_of(inputs, [&](const InputSpec& input) { return among(reading, option, input.prefix); });
}

const Task& find_task(const std::string& name) {
  const auto task = std::ranges::find(tasks(), name, &Task::name);
  if (task == tasks().end())
    throw UsageError(format("There is no task '{}'. There are: {}.", name, listed(names_of(tasks()))));
  return *task;
}

const Input* Call::find(std::string_view name) const {
  const auto found = inputs.find(name);
  return found == inputs.end() ? nullptr : &found->second;
}

Response run(const Request& request, const Progress& progress) {
  try {
    return check_and_run(request, progress);
  } catch (Error& error) {
    error.reword(request.wording);
    throw;
  } catch (const std::bad_alloc&) {
    throw DataError(format("There is not enough memory for '{}' on this data.", request.task));
  }
}

}  // namespace kindling
