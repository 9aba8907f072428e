#include "kindling/message.hpp"

#include <algorithm>
#include <cctype>

#include "core/text.hpp"

namespace kindling {
namespace {

// U+FDD0 to U+FDD2, which Unicode reserves for a program's own use.
constexpr std::string_view mention_start = "\xEF\xB7\x90";
constexpr std::string_view value_start = "\xEF\xB7\x91";
constexpr std::string_view mention_end = "\xEF\xB7\x92";

std::string with_value(const std::string& name, std::string_view between, const std::string& value) {
  return value.empty() ? name : format("{}{}{}", name, between, value);
}

}  // namespace

std::string as_flag(const Mention& mention) {
  // The command line would take a value such as -1 for another option.
  return with_value("--" + mention.option, mention.value.starts_with('-') ? "=" : " ", mention.value);
}

std::string as_field(const Mention& mention) {
  std::string name = mention.option;
  std::ranges::replace(name, '-', '_');
  return with_value(name, " = ", mention.value);
}

std::string as_property(const Mention& mention) {
  std::string name = mention.option;
  for (std::size_t dash = 0; (dash = name.find('-', dash)) != std::string::npos;) {
    name.erase(dash, 1);
    name[dash] = static_cast<char>(std::toupper(static_cast<unsigned char>(name[dash])));
  }
  const bool is_text = !mention.value.empty() && !parse_number(mention.value) && !mention.value.starts_with('\'');
  return with_value(name, ": ", is_text ? format("'{}'", mention.value) : mention.value);
}

std::string as_data(const Mention& mention) {
  return format("{}{}{}{}{}", mention_start, mention.option, value_start, mention.value, mention_end);
}

std::string Message::worded(const Wording& wording) const {
  std::string words;
  std::string_view rest = text_;
  const auto take_until = [&](std::string_view mark) {
    const std::string_view taken = rest.substr(0, rest.find(mark));
    rest.remove_prefix(std::min(rest.size(), taken.size() + mark.size()));
    return std::string(taken);
  };
  for (words = take_until(mention_start); !rest.empty(); words += take_until(mention_start))
    words += wording({take_until(value_start), take_until(mention_end)});
  return words;
}

std::vector<Mention> Message::mentions() const {
  std::vector<Mention> found;
  worded([&](const Mention& one) { return found.emplace_back(one).option; });
  return found;
}

void Notes::add(std::string text) {
  Message note(std::move(text));
  if (std::ranges::find(notes_, note) == notes_.end()) notes_.push_back(std::move(note));
}

void Notes::add(const Notes& more) {
  for (std::string& text : more.worded(as_data)) add(std::move(text));
}

std::vector<std::string> Notes::worded(const Wording& wording) const {
  std::vector<std::string> texts;
  texts.reserve(notes_.size());
  for (const Message& note : notes_) texts.push_back(note.worded(wording));
  return texts;
}

}  // namespace kindling
