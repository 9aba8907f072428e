#include "data/matching.hpp"

#include "core/text.hpp"
#include "data/cells.hpp"
#include "kindling/error.hpp"

namespace kindling {

std::vector<int> match_ids(NamedIds from, NamedIds to, std::string_view noun, Notes& notes) {
  std::vector<int> numbers;
  numbers.reserve(from.ids.ids().size());
  std::int64_t unmatched = 0;
  std::string_view example;
  for (const std::string& id : from.ids.ids()) {
    numbers.push_back(to.ids.find(id).value_or(-1));
    if (numbers.back() < 0 && unmatched++ == 0) example = id;
  }
  if (unmatched == 0) return numbers;
  if (unmatched == from.ids.size()) {
    throw DataError({std::string(from.file)},
                    format("No {} here is in {}. This file has {}, and that has {}. Ids must match exactly, leading "
                           "zeros and case included; check too that the right column holds them.",
                           noun, to.file, shown(example), to.ids.size() > 0 ? shown(to.ids[0]) : "none"));
  }
  notes.add(format("{}: {} of {} are in {}, and {} not, such as {}.", from.file,
                   with_commas(from.ids.size() - unmatched),
                   counted(from.ids.size(), noun, noun == "class" ? "classes" : ""), to.file,
                   unmatched == 1 ? "1 is" : with_commas(unmatched) + " are", shown(example)));
  return numbers;
}

std::vector<std::string> titles_of(const std::optional<Titles>& titles, const IdMap& items, Notes& notes) {
  if (!titles) return {};
  // A catalogue usually lists more items than were rated, which is no cause for a note.
  Notes unheeded;
  std::vector<std::string> texts(items.ids().size());
  std::int64_t untitled = items.size();
  const auto numbers = match_ids({titles->items, titles->name}, {items, "the data"}, "item", unheeded);
  for (std::size_t i = 0; i < numbers.size(); ++i) {
    if (numbers[i] < 0) continue;
    texts[numbers[i]] = titles->texts[i];
    --untitled;
  }
  if (untitled > 0) {
    notes.add(format("{}: There is no title for {} of {}.", titles->name, with_commas(untitled),
                     counted(items.size(), "item")));
  }
  return texts;
}

}  // namespace kindling
