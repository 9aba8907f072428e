#include "data/charset.hpp"

#include <doctest/doctest.h>

namespace kindling {
namespace {

using namespace std::string_view_literals;

TEST_CASE("the platform's decoder converts up to the first fault") {
  CHECK(to_utf8("5 \x80", "windows-1252")->text == "5 €");
  CHECK(to_utf8("\xFE\xFF\0a\0\xE9"sv, "utf-16")->text.ends_with("aé"));
  CHECK(to_utf8(std::string(600'000, '\x80'), "windows-1252")->text.size() == 1'800'000);
  CHECK(to_utf8("", "latin1")->whole);
  const auto broken = to_utf8("a\0\n\0\0\xD8z\0"sv, "utf-16le");
  CHECK(broken->text == "a\n");
  CHECK_FALSE(broken->whole);
  CHECK_FALSE(to_utf8("a", "runes").has_value());
}

TEST_CASE("the platform's decoder finds where UTF-8 ends") {
  CHECK(utf8_length("\xEF\xBB\xBFé\xEF\xBF\xBD") == 8);  // a byte-order mark and a replacement sign are text
  CHECK(utf8_length("é\xE9 and more") == 2);
  CHECK(utf8_length("ab\xC3") == 2);
  CHECK(utf8_length("a\xF4\x90\x80\x80") == 1);
}

}  // namespace
}  // namespace kindling
