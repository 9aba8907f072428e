#include "reading/input.hpp"

namespace kindling {
namespace {

std::vector<std::string> separator_names() { return {"comma", "semicolon", "tab", "bar", "colons", "spaces", "none"}; }

}  // namespace

std::string name_of(Separator separator) { return separator_names()[static_cast<std::size_t>(separator)]; }

void ReadOptions::declare(Options& options) {
  options.text("encoding", encoding, "Text encoding, such as latin1 or utf-16, where it is not UTF-8");
  options.choice("separator", separator, separator_names(), "What stands between cells; colons is ::");
  options.integer("skip", skip, {0, 1e6}, "Lines to skip above the table");
  options.choice("header", header, {"no", "yes"}, "Whether the first row names the columns");
  options.text("columns", columns, "Names of the columns, separated by commas; - leaves one out");
  options.choice("layout", layout, {"list", "grid"}, "A row a rating (list), or a row a user (grid)");
  options.choice("row-labels", row_labels, {"no", "yes"}, "Whether the first column names the rows");
  options.flag("transpose", transpose, "Items run down and users across");
  options.choice("decimal", decimal, {"point", "comma"}, "The decimal mark");
  options.list("missing", missing, "A further text that stands for a missing value, such as 99");
  options.choice("zeros", zeros, {"missing", "ratings"}, "Whether 0 means unrated or is a rating");
  options.text("scale", scale, "The lowest and highest rating, such as 1..5");
  options.choice("values", values, {"ratings", "counts"}, "Whether interactions hold ratings or counts such as plays");
  options.text("types", types, "Types of attributes, such as job=category,age=number,genres=list,zip=unused");
}

}  // namespace kindling
