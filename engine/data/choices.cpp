#include "data/choices.hpp"

#include <algorithm>
#include <array>
#include <optional>
#include <tuple>

#include "core/text.hpp"
#include "data/cells.hpp"
#include "data/names.hpp"

namespace kindling {
namespace {

/// Each from low to high, as `name_key` spells them.
constexpr std::array<std::string_view, 9> ordered_scales{
    "none verylow low lower lowermiddle medium moderate mid middle uppermiddle high upper veryhigh",
    "never rarely seldom occasionally sometimes yearly monthly weekly often frequently usually daily always",
    "stronglydisagree disagree somewhatdisagree neutral somewhatagree agree stronglyagree",
    "notatall notmuch alittle some somewhat alot verymuch",
    "novice beginner intermediate advanced expert",
    "xs s small m medium l large xl xxl",
    "child teen teenager young youngadult adult middleaged senior old",
    "monday mon tuesday tue wednesday wed thursday thu friday fri saturday sat sunday sun",
    "none primary lessthanhighschool lessthanhighschooldegree secondary highschool highschooldegree somecollege "
    "somecollegeorassociatedegree associate college bachelor bachelors bachelordegree bachelorsdegree master masters "
    "mastersdegree graduate graduatedegree phd doctorate"};

/// Where a band such as "$25,000 - $49,999", "under 18" or "100k+" starts, and then which side of that it lies on.
std::optional<std::pair<double, int>> band_start(std::string_view text) {
  if (const auto number = parse_number(text)) return std::pair(*number, 0);
  const std::size_t start = text.find_first_of("0123456789");
  if (start == std::string_view::npos) return std::nullopt;
  std::string_view digits = text.substr(start, text.find_first_not_of("0123456789.,", start) - start);
  const std::string_view unit = text.substr(start + digits.size());
  while (!is_digit(digits.back())) digits.remove_suffix(1);
  auto number = parse_decimal(digits, DecimalMark::point);
  if (!number) number = parse_decimal(digits, DecimalMark::comma);
  if (!number) return std::nullopt;
  // In "50-100k", the k serves both numbers.
  for (const std::string& word : words_of(unit)) {
    const std::string_view suffix =
        std::string_view(word).substr(std::min(word.find_first_not_of("0123456789"), word.size()));
    if (!is_among(suffix, "k m million")) continue;
    *number *= suffix == "k" ? 1e3 : 1e6;
    break;
  }
  const bool below = text.starts_with('<') || has_word(text, "under less below fewer up younger before");
  const bool above = text.starts_with('>') || text.ends_with('+') || has_word(text, "over more above older after");
  return std::pair(*number, below ? -1 : static_cast<int>(above));
}

bool is_catch_all(const std::string& key) {
  return is_among(key, "other others unknown prefernottosay prefernottoanswer");
}

}  // namespace

std::string choice_key(std::string_view text) {
  text = trimmed(text);
  const auto number = text.find('.') != std::string_view::npos ? parse_number(text) : std::nullopt;
  return number ? format("{}", *number) : folded(text);
}

void sort_choices(std::vector<std::string>& choices) {
  std::vector<std::string> keys;
  std::size_t bands = 0;
  for (const std::string& choice : choices) {
    keys.push_back(name_key(choice));
    bands += band_start(choice) ? 1 : 0;
  }
  const auto scale = std::ranges::find_if(ordered_scales, [&](std::string_view words) {
    return std::ranges::all_of(keys, [&](const std::string& key) { return is_catch_all(key) || is_among(key, words); });
  });
  std::vector<std::tuple<int, std::pair<double, int>, std::string, std::string>> ranked;
  for (std::size_t i = 0; i < choices.size(); ++i) {
    auto place = 2 * bands > choices.size() ? band_start(choices[i]) : std::nullopt;
    if (scale != ordered_scales.end()) place = {format(" {} ", *scale).find(format(" {} ", keys[i])), 0};
    const int group = is_catch_all(keys[i]) ? 2 : static_cast<int>(!place);
    ranked.emplace_back(group, place.value_or(std::pair(0.0, 0)), folded(choices[i]), choices[i]);
  }
  std::ranges::sort(ranked);
  for (std::size_t i = 0; i < choices.size(); ++i) choices[i] = std::move(std::get<3>(ranked[i]));
}

}  // namespace kindling
