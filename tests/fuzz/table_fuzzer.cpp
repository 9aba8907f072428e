// The first byte of an input chooses the reader, the second an option, and the rest is the file.

#include <cmath>
#include <set>

#include "kindling/data.hpp"
#include "reading/attributes.hpp"
#include "reading/content.hpp"
#include "reading/features.hpp"
#include "reading/likes.hpp"
#include "reading/scale.hpp"
#include "reading/titles.hpp"
#include "tests/fuzz/fuzzing.hpp"

namespace kindling {
namespace {

const std::vector<ReadOptions>& option_sets() {
  static const auto sets = [] {
    std::vector<ReadOptions> all(1);
    for (int i = 0; i <= static_cast<int>(Separator::none); ++i)
      all.emplace_back().separator = static_cast<Separator>(i);
    for (const bool yes : {false, true}) {
      all.emplace_back().header = yes;
      all.emplace_back().row_labels = yes;
      all.emplace_back().encoding = yes ? "latin1" : "utf-16";
      all.emplace_back().columns = yes ? "item,-,user,rating" : "id,age";
      all.emplace_back().decimal = yes ? DecimalMark::point : DecimalMark::comma;
      all.emplace_back().zeros = yes ? Zeros::missing : Zeros::ratings;
      all.emplace_back().values = yes ? ValueKind::counts : ValueKind::ratings;
      all.emplace_back().types = yes ? "column2=list" : "column2=number";
      all.emplace_back().skip = yes ? 1 : 0;
      all.emplace_back().layout = yes ? Layout::grid : Layout::list;
      all.back().header = false;
    }
    all.emplace_back().transpose = true;
    all.emplace_back().scale = "1..5";
    all.emplace_back().missing = {"99"};
    return all;
  }();
  return sets;
}

bool is_in(int index, const IdMap& ids) { return index >= 0 && index < ids.size(); }

void check(const Ratings& ratings) {
  expect(!ratings.entries.empty(), "there is a rating");
  std::set<std::pair<int, int>> pairs;
  for (const auto& [user, item, value] : ratings.entries) {
    expect(is_in(user, ratings.users) && is_in(item, ratings.items), "ids are known");
    expect(value >= static_cast<float>(ratings.scale.low) && value <= static_cast<float>(ratings.scale.high),
           "ratings lie on the scale");
    expect(pairs.emplace(user, item).second, "a pair occurs once");
  }
}

void check(const Pairs& pairs) {
  for (const auto& [left, right, weight] : pairs.entries) {
    expect(is_in(left, pairs.left) && is_in(right, pairs.right), "ids are known");
    expect(weight > 0 && std::isfinite(weight), "weights are positive");
  }
}

void check(const Attributes& read) {
  expect(std::ssize(read.profiles) == read.users.size(), "a profile a user");
  for (const Profile& profile : read.profiles) {
    for (const AttributeValue& value : profile) {
      const Attribute& attribute = read.schema.at(value.attribute);
      expect(attribute.kind == AttributeKind::number
                 ? std::isfinite(value.number)
                 : value.choice >= 0 && value.choice < std::ssize(attribute.choices),
             "values fit the schema");
    }
  }
}

void read_as(Content content, const Input& input) {
  Notes notes;
  switch (content) {
    case Content::ratings:
      return check(read_ratings(input, notes));
    case Content::interactions:
      return check(read_likes(input, {}, notes).pairs);
    case Content::attributes: {
      const Attributes first = read_attributes(input, notes);
      check(first);
      return check(read_attributes(input, first.schema, notes));
    }
    case Content::links:
      return check(read_links(input, notes));
    case Content::tags:
      return check(read_tags(input, notes));
    case Content::titles: {
      const Titles titles = read_titles(input, notes);
      return expect(std::ssize(titles.texts) == titles.items.size(), "a title an item");
    }
    case Content::pairs:
      return check(read_queries(input, notes));
    case Content::features:
      return expect(read_features(input, notes).values.allFinite(), "features are finite");
    case Content::labels:
      return expect(read_labels(input, 3, notes).of_example.size() == 3, "a label an example");
    case Content::classes: {
      const Classes classes = read_classes(input, notes);
      return expect(classes.attributes.rows() == classes.names.size() &&
                        classes.attributes.cols() == std::ssize(classes.attribute_names),
                    "the names fit the matrix");
    }
  }
}

}  // namespace
}  // namespace kindling

extern "C" int LLVMFuzzerTestOneInput(const std::uint8_t* data, std::size_t size) {  // NOLINT(*-identifier-naming)
  using namespace kindling;
  if (size < 2) return -1;
  // In the seeds, the digits 0 to 9 are the readers, and a line end means no option.
  const std::size_t set = static_cast<std::uint8_t>(data[1] - '\n') % option_sets().size();
  Reading reading;
  const Input input{"fuzz.csv", as_text(data + 2, size - 2), option_sets()[set], "", &reading};
  const unsigned reader = data[0] % 16U;
  allowing_refusal([&] { read_as(reader < 10 ? static_cast<Content>(reader) : guess_content(input), input); });
  return 0;
}
