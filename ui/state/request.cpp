#include "ui/state/request.hpp"

#include <algorithm>
#include <utility>

#include "core/text.hpp"
#include "ui/state/query.hpp"

namespace kindling::ui {
namespace {

/// Each file has its own controls, so "target-missing" is the control "missing".
bool is_reading_option(const std::string& option, const std::string& name) {
  return option == name || std::ranges::any_of(tasks(), [&](const Task& task) {
           return std::ranges::any_of(task.inputs,
                                      [&](const InputSpec& input) { return input.prefix + name == option; });
         });
}

}  // namespace

Request make_request(std::string task, Inputs inputs, const NamedValues& options, ModelRef model) {
  Request request{.task = std::move(task), .inputs = std::move(inputs), .model = std::move(model), .wording = as_data};
  for (const auto& [name, value] : options) {
    const OptionSpec* const spec = find_option(request.task, name);
    if (name.starts_with("set.")) {
      request.options["set"][name.substr(4)].push_back(value);
    } else if (spec != nullptr && spec->kind == OptionKind::list) {
      request.options[name].push_back(value);
    } else {
      request.options[name] = value;
    }
  }
  return request;
}

const OptionSpec* find_option(const std::string& task, std::string_view name) {
  const std::vector<OptionSpec>& specs = find_task(task).options;
  const auto spec = std::ranges::find(specs, name, &OptionSpec::name);
  return spec == specs.end() ? nullptr : &*spec;
}

std::string in_words(std::string name) {
  std::ranges::replace(name, '_', ' ');
  if (!name.empty() && name[0] >= 'a' && name[0] <= 'z') name[0] = static_cast<char>(name[0] - 'a' + 'A');
  return name;
}

std::string label_of(const std::string& option, const NamedValues& labels) {
  if (const auto label = value_of(labels, option)) return *label;
  for (const OptionSpec& spec : reading_options()) {
    if (option.ends_with(spec.name) && is_reading_option(option, spec.name)) return in_words(as_field({spec.name}));
  }
  return option;
}

std::string with_labels(const std::string& sentence, const NamedValues& labels) {
  return Message(sentence).worded([&](const Mention& mention) {
    if (const auto label = value_of(labels, mention.option + "=" + mention.value)) return format("“{}”", *label);
    return format("“{}”{}{}", label_of(mention.option, labels), mention.value.empty() ? "" : " ", mention.value);
  });
}

}  // namespace kindling::ui
