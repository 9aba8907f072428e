#pragma once

#include <cstddef>
#include <memory>
#include <string>
#include <string_view>
#include <vector>

#include "kindling/json.hpp"
#include "kindling/options.hpp"

namespace kindling::ui {

/// A part of a report. Whatever is missing or of another type reads as empty, since an opened model file may lack
/// anything. It also keeps the JSON library, which is slow to compile, out of the views.
class Value {
 public:
  Value() = default;
  static Value parse(std::string_view json);

  /// False for what is missing, null or false.
  explicit operator bool() const;
  Value operator[](const std::string& key) const;
  Value at(std::size_t index) const;
  std::vector<Value> list() const;
  std::vector<std::string> keys() const;

  std::string text() const;
  /// NaN if it is no number.
  double number() const;
  std::vector<std::string> texts() const;
  /// An object's members, with `prefix` before each name. An array gives its name several values.
  NamedValues named_values(const std::string& prefix = "") const;
  std::string json() const;

 private:
  Value part(const Json& json) const;

  std::shared_ptr<const Json> json_;
};

}  // namespace kindling::ui
