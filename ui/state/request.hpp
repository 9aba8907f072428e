#pragma once

#include <map>
#include <memory>
#include <string>
#include <string_view>

#include "kindling/task.hpp"

/// Controls and the address know options by name. This is the way from there to the engine, and back.
namespace kindling::ui {

using ModelRef = std::shared_ptr<const Model>;
using Inputs = std::map<std::string, File>;

/// In `options`, "set.age" is the entry "age" of the option "set".
Request make_request(std::string task, Inputs inputs, const NamedValues& options, ModelRef model = {});

/// One of the task's own options, or null.
const OptionSpec* find_option(const std::string& task, std::string_view name);

/// "favourite_genres" as "Favourite genres".
std::string in_words(std::string name);
/// Of the option's control: one of `labels`, or a reading option's. Without a control, its name in the address.
std::string label_of(const std::string& option, const NamedValues& labels);
/// A sentence of the engine's, with each option that it mentions named by its label. A control that stands for
/// one value is in `labels` as "option=value".
std::string with_labels(const std::string& sentence, const NamedValues& labels);

}  // namespace kindling::ui
