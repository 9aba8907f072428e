#include "ui/state/query.hpp"

#include <algorithm>
#include <cctype>
#include <charconv>

#include "core/text.hpp"

namespace kindling::ui {
namespace {

std::string percent_decoded(std::string_view text) {
  std::string decoded;
  for (std::size_t at = 0; at < text.size(); ++at) {
    unsigned byte = text[at] == '+' ? ' ' : static_cast<unsigned char>(text[at]);
    if (text[at] == '%' && at + 2 < text.size()) {
      const char* const digits = text.data() + at + 1;
      at += static_cast<std::size_t>(std::from_chars(digits, digits + 2, byte, 16).ptr - digits);
    }
    decoded += static_cast<char>(byte);
  }
  return decoded;
}

std::string percent_encoded(std::string_view text) {
  std::string encoded;
  for (const char letter : text) {
    const auto byte = static_cast<unsigned char>(letter);
    const bool plain = byte < 128 && (std::isalnum(byte) != 0 || std::string_view("-._,").find(letter) < 4);
    encoded += plain ? std::string(1, letter) : format("%{:02X}", byte);
  }
  return encoded;
}

}  // namespace

std::vector<std::string> split(std::string_view text, char separator) {
  std::vector<std::string> parts;
  while (!text.empty()) {
    const std::size_t end = std::min(text.find(separator), text.size());
    if (end > 0) parts.emplace_back(text.substr(0, end));
    text.remove_prefix(std::min(end + 1, text.size()));
  }
  return parts;
}

NamedValues parse_query(std::string_view query) {
  if (query.starts_with('?')) query.remove_prefix(1);
  NamedValues values;
  for (const std::string& part : split(query, '&')) {
    const std::size_t equals = std::min(part.find('='), part.size());
    values.emplace_back(percent_decoded(part.substr(0, equals)),
                        percent_decoded(part.substr(std::min(equals + 1, part.size()))));
  }
  return values;
}

std::string to_query(const NamedValues& values) {
  std::string query;
  for (const auto& [name, value] : values) {
    query += (query.empty() ? "" : "&") + percent_encoded(name) + "=" + percent_encoded(value);
  }
  return query;
}

std::vector<std::string> values_of(const NamedValues& values, std::string_view name) {
  std::vector<std::string> found;
  for (const auto& [key, value] : values) {
    if (key == name) found.push_back(value);
  }
  return found;
}

std::optional<std::string> value_of(const NamedValues& values, std::string_view name) {
  const auto found = values_of(values, name);
  return found.empty() ? std::nullopt : std::optional(found.back());
}

NamedValues overlaid(NamedValues base, const NamedValues& changes) {
  std::erase_if(base, [&](const auto& entry) { return value_of(changes, entry.first).has_value(); });
  base.insert(base.end(), changes.begin(), changes.end());
  return base;
}

void assign(NamedValues& values, const std::string& name, const std::string& value) {
  std::erase_if(values, [&](const auto& entry) { return entry.first == name; });
  if (!value.empty()) values.emplace_back(name, value);
}

void toggle(NamedValues& values, const std::string& name, const std::string& value) {
  if (std::erase(values, std::pair(name, value)) == 0) values.emplace_back(name, value);
}

bool holds(const NamedValues& values, const std::string& name, const std::string& value) {
  return std::ranges::find(values, std::pair(name, value)) != values.end();
}

}  // namespace kindling::ui
