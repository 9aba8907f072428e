#include "kindling/message.hpp"

#include <doctest/doctest.h>

#include "kindling/error.hpp"

namespace kindling {

TEST_CASE("each interface words a mention in its own terms") {
  const auto all_three = [](const Mention& one) {
    return as_flag(one) + " | " + as_field(one) + " | " + as_property(one);
  };
  CHECK(all_three({"target-row-labels"}) == "--target-row-labels | target_row_labels | targetRowLabels");
  CHECK(all_three({"min-rating", "4"}) == "--min-rating 4 | min_rating = 4 | minRating: 4");
  CHECK(all_three({"zeros", "ratings"}) == "--zeros ratings | zeros = ratings | zeros: 'ratings'");
  CHECK(all_three({"missing", "-1"}) == "--missing=-1 | missing = -1 | missing: -1");
  CHECK(all_three({"missing", "'n/a'"}) == "--missing 'n/a' | missing = 'n/a' | missing: 'n/a'");
}

TEST_CASE("a message holds its mentions as data") {
  const Message message(mention("blend") + " needs " + mention("method", "blend") + ", not --method.");
  CHECK(message.mentions() == std::vector<Mention>{{"blend"}, {"method", "blend"}});
  CHECK(message.worded() == "blend needs method = blend, not --method.");
  CHECK(message.worded([](const Mention& one) { return "<" + one.value + ">"; }) == "<> needs <blend>, not --method.");
  CHECK(Message(message.worded(as_data)) == message);
  CHECK(Message("No option.").mentions().empty());
}

TEST_CASE("notes keep their mentions when merged, and say each thing once") {
  Notes inner;
  inner.add("Give " + mention("header", "no"));
  inner.add("Give " + mention("header", "yes"));
  Notes outer;
  outer.add("Give " + mention("header", "yes"));
  outer.add(inner);
  CHECK(outer.worded(as_flag) == std::vector<std::string>{"Give --header yes", "Give --header no"});
}

TEST_CASE("a broken rule is data, and can be worded more than once") {
  UsageError error(BrokenRule{"min-rating", "x", "a number"});
  const BrokenRule broken = error.broken_rule().value_or(BrokenRule{});
  CHECK(std::vector{broken.option, broken.value, broken.rule} ==
        std::vector<std::string>{"min-rating", "x", "a number"});
  CHECK(std::string(error.what()) == "min_rating is 'x', but must be a number.");
  error.reword(as_flag);
  CHECK(std::string(error.what()) == "--min-rating is 'x', but must be a number.");
  error.reword(as_property);
  CHECK(std::string(error.what()) == "minRating is 'x', but must be a number.");
  CHECK_FALSE(UsageError("Something else.").broken_rule().has_value());
}

}  // namespace kindling
