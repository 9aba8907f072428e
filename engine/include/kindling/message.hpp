#pragma once

#include <functional>
#include <string>
#include <string_view>
#include <vector>

namespace kindling {

/// An option that a message speaks of.
struct Mention {
  std::string option;   ///< as it is declared: "min-rating"
  std::string value{};  ///< empty where none is meant

  bool operator==(const Mention&) const = default;
};

/// How one interface spells a mention.
using Wording = std::function<std::string(const Mention&)>;

/// "--min-rating 4", as on the command line.
std::string as_flag(const Mention& mention);
/// "min_rating = 4", as in C++.
std::string as_field(const Mention& mention);
/// "minRating: 4", as in JavaScript.
std::string as_property(const Mention& mention);
/// Leaves the mention in the text, for a `Message` at the other end of a worker's boundary.
std::string as_data(const Mention& mention);

/// Stands for an option in the text of a `Message`.
inline std::string mention(std::string option, std::string value = {}) {
  return as_data({std::move(option), std::move(value)});
}

/// A sentence that holds the options it speaks of as data, so that each interface can name them in its own terms.
class Message {
 public:
  Message() = default;
  /// `text` has a `mention(...)` for each option.
  explicit Message(std::string text) : text_(std::move(text)) {}

  std::vector<Mention> mentions() const;
  std::string worded(const Wording& wording = as_field) const;

  bool operator==(const Message&) const = default;

 private:
  std::string text_;
};

/// What a user should know about a job that went ahead: a guess made, rows skipped, a term switched off.
/// Whoever meets the same thing many times counts it and adds one note.
class Notes {
 public:
  void add(std::string text);
  void add(const Notes& more);

  const std::vector<Message>& all() const { return notes_; }
  std::vector<std::string> worded(const Wording& wording = as_field) const;

 private:
  std::vector<Message> notes_;
};

}  // namespace kindling
