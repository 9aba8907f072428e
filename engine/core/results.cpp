#include "core/results.hpp"

#include "core/text.hpp"
#include "kindling/error.hpp"
#include "kindling/model.hpp"

namespace kindling {

void ListOptions::declare(Options& options) {
  options.integer("top", top, positive_count, "How many items a user");
  options.flag("explain", explain, "Show the parts that add up to each score");
}

void MatricesOptions::declare(Options& options) {
  options.integer("max-rows", max_rows, positive_count, "Of a taller matrix, keep this many of the most telling rows");
  options.integer("max-columns", max_columns, positive_count, "The same for columns");
}

std::vector<std::string> numbered_labels(std::string_view prefix, Index first, Index count) {
  std::vector<std::string> labels;
  for (Index number = first; number < first + count; ++number) labels.push_back(format("{}{}", prefix, number));
  return labels;
}

void note_cut(Index shown, Index all, std::string_view noun, const std::string& option, Notes& notes) {
  if (shown >= all) return;
  notes.add(format("The matrices show {} of {}. {} shows more.", with_commas(shown),
                   counted(all, noun, noun == "class" ? "classes" : ""), mention(option)));
}

void refuse_kind(const Model& model, std::string_view job, std::string_view wanted) {
  throw UsageError(format("'{}' needs a {} model, and this is a {} model.", job, wanted, model.kind()));
}

}  // namespace kindling
