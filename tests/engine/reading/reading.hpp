#pragma once

#include <doctest/doctest.h>

#include <algorithm>
#include <string>
#include <string_view>
#include <vector>

#include "core/text.hpp"
#include "kindling/data.hpp"
#include "kindling/error.hpp"
#include "reading/input.hpp"
#include "reading/scale.hpp"

namespace kindling::reading {

inline Input file(std::string_view text, ReadOptions options = {}) {
  return {"f.csv", text, std::move(options), "my-"};
}

/// Options with one field set: `with(&ReadOptions::header, true)`.
template <class Field, class Value>
ReadOptions with(Field ReadOptions::* field, Value value, ReadOptions options = {}) {
  options.*field = std::move(value);
  return options;
}

inline std::string joined(std::vector<std::string> parts) {
  std::ranges::sort(parts);
  std::string text;
  for (const std::string& part : parts) text += (text.empty() ? "" : " ") + part;
  return text;
}

/// "ann/tea/5 bob/jam/3", sorted.
inline std::string spelled(const Ratings& ratings) {
  std::vector<std::string> parts;
  parts.reserve(ratings.entries.size());
  for (const Rating& entry : ratings.entries) {
    parts.push_back(format("{}/{}/{}", ratings.users[entry.user], ratings.items[entry.item], entry.value));
  }
  return joined(std::move(parts));
}

/// What `job` returns, or "error: " and the message.
template <class Job>
std::string outcome(const Job& job) {
  try {
    return job();
  } catch (const Error& error) {
    return format("error: {}", error.message().worded(as_flag));
  }
}

inline std::string ratings(std::string_view text, const ReadOptions& options = {}) {
  Notes notes;
  return outcome([&] { return spelled(read_ratings(file(text, options), notes)); });
}

/// All the notes of one reading.
template <class Reader>
std::string notes_of(const Reader& read, std::string_view text) {
  Notes notes;
  read(file(text), notes);
  return joined(notes.worded(as_flag));
}

inline doctest::Contains has(const char* text) { return doctest::Contains(text); }

/// `CHECK(said(message) == has("line 2"))` shows the message when it fails.
inline doctest::String said(const std::string& text) { return text.c_str(); }

}  // namespace kindling::reading
