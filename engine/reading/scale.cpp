#include "reading/scale.hpp"

#include <algorithm>
#include <cmath>
#include <numeric>

#include "core/text.hpp"
#include "data/cells.hpp"
#include "kindling/error.hpp"

namespace kindling {
namespace {

Zeros guess_zeros(const Levels& levels, bool full_grid) {
  const std::int64_t zeros = levels.within(0, 0);
  const double share = static_cast<double>(zeros) / static_cast<double>(levels.total());
  const double high = levels.values.back();
  if (levels.values.size() == 1 || (levels.values.size() == 2 && high == 1)) return Zeros::ratings;
  if (levels.values.front() < 0) return full_grid && share > 0.5 ? Zeros::missing : Zeros::ratings;
  if (full_grid) return (high > 1 && high <= 5) || share > 0.15 ? Zeros::missing : Zeros::ratings;
  const bool commonest = zeros == std::ranges::max(levels.counts);
  // A true rating of 0 would have neighbours nearly as common.
  const bool stands_alone = zeros >= 20 && zeros > 3 * levels.counts[1];
  return commonest && zeros >= 3 && (share > 0.4 || stands_alone) ? Zeros::missing : Zeros::ratings;
}

void settle_zeros(Entries& read, const Levels& levels, const ValueBounds& stated, const Input& input, Notes& notes) {
  const std::int64_t count = levels.within(0, 0);
  if (count == 0) return;
  const bool on_scale = stated.low <= 0 && stated.high >= 0;
  const Zeros zeros = input.options.zeros.value_or(input.options.scale ? (on_scale ? Zeros::ratings : Zeros::missing)
                                                                       : guess_zeros(levels, read.full_grid));
  if (zeros == Zeros::missing)
    std::erase_if(read.ratings.entries, [](const Rating& entry) { return entry.value == 0; });
  if (input.reading != nullptr) {
    input.reading->zeros = zeros;
    input.reading->missing += zeros == Zeros::missing ? count : 0;
  }
  if (input.options.zeros) return;
  notes.add(format("{}: 0 was taken as {} ({} of {} values). If it is {}.", input.name,
                   zeros == Zeros::missing ? "unrated" : "a rating", with_commas(count), with_commas(levels.total()),
                   zeros == Zeros::missing ? format("a rating, give {}", input.option("zeros", "ratings"))
                                           : format("unrated, give {}", input.option("zeros", "missing"))));
}

}  // namespace

std::optional<RatingScale> scale_without_strays(const Levels& levels) {
  const std::int64_t total = levels.total();
  for (const Range usual : {Range{0, 1}, {0, 5}, {0, 10}, {-10, 10}, {0, 100}}) {
    const std::int64_t outside = total - levels.within(usual.low, usual.high);
    if (outside == 0) break;
    // Zeros may be blanks, and so say nothing of the scale.
    const std::int64_t inside = total - outside - levels.within(0, 0);
    if (inside < (usual.high == 1 ? 20 : 3)) continue;
    std::vector<float> core = levels.values;
    std::erase_if(core, [&](float value) { return value < usual.low || value > usual.high; });
    const RatingScale scale = scale_of(core);

    // Surveys write 99 or -1 for "no answer", however often that is.
    const auto all_are = [&](double code) { return levels.within(code, code) == outside; };
    const bool codes = all_are(99) || all_are(999) || all_are(-99) || all_are(-999) ||
                       (all_are(-1) && scale.low > 0 && scale.step > 0);
    if (codes && core.size() >= 3) return scale;
    if (outside > std::max<std::int64_t>(inside >= 20 ? 2 : 1, inside / 50)) continue;
    const bool all_far = levels.within(-2 * usual.high, 2 * usual.high) == total - outside;
    const bool rare =
        scale.step > 0 && inside >= 50 * outside && outside <= 1 + inside / 1000 && scale.high == usual.high;
    const bool lone_negative = scale.step > 0 && scale.low >= 1 && inside >= 8 && levels.values.back() <= usual.high;
    if (all_far || rare || lone_negative) return scale;
  }
  return std::nullopt;
}

ValueBounds stated_bounds(const Input& input) {
  if (!input.options.scale) return {};
  const std::string_view text = *input.options.scale;
  for (const std::string_view mark : {"..", "to", ",", ":", "-"}) {
    const std::size_t at = text.find(mark, 1);
    if (at == std::string_view::npos) continue;
    const auto low = parse_number(trimmed(text.substr(0, at)));
    const auto high = parse_number(trimmed(text.substr(at + mark.size())));
    if (low && high && *low < *high && std::max(-*low, *high) <= 1e15) {
      return {*low, *high, format("If it is a rating, widen {}.", input.option("scale"))};
    }
  }
  throw UsageError(
      BrokenRule{input.option_prefix + "scale", std::string(text), "the lowest and the highest rating, such as 1..5"});
}

void keep_last_repeats(Ratings& ratings, const Input& input, Notes& notes) {
  const std::int64_t repeats = merge_repeats(ratings, false);
  if (input.reading != nullptr) input.reading->merged = repeats;
  if (repeats == 0) return;
  notes.add(
      format("{}: Found {} of the same user and item; the last one counts.", input.name, counted(repeats, "repeat")));
}

Ratings settle_ratings(Entries read, const Input& input, bool counts_possible, Notes& notes) {
  const auto require_ratings = [&](std::string_view advice) {
    if (read.ratings.entries.empty()) throw DataError({input.name}, format("There is not one rating. {}", advice));
  };
  require_ratings("Every value is missing.");
  const Levels levels(read.ratings.entries);
  const ValueBounds stated = stated_bounds(input);
  if (const auto usual = input.options.scale ? std::nullopt : scale_without_strays(levels)) {
    const RatingScale whole = scale_of(levels.values);
    std::string way_out =
        format("If it is a rating, give {}.", input.option("scale", format("{}..{}", whole.low, whole.high)));
    if (counts_possible) way_out += format(" If these are counts, give {}.", input.option("values", "counts"));
    // Places are not stored, so a second reading finds the stray's, and throws.
    read = {};
    read = read_entries(input, !counts_possible, {usual->low, usual->high, way_out}, notes);
  }
  settle_zeros(read, levels, stated, input, notes);
  require_ratings(format("Every value is 0; if that is a rating, give {}.", input.option("zeros", "ratings")));
  Ratings& ratings = read.ratings;
  keep_last_repeats(ratings, input, notes);
  ratings.scale =
      scale_of(std::ssize(ratings.entries) == levels.total() ? levels.values : Levels(ratings.entries).values);
  require_resolution(ratings.scale, input.name);
  if (input.options.scale) ratings.scale = {stated.low, stated.high, ratings.scale.step};
  ratings.checked = true;
  return std::move(ratings);
}

Ratings read_ratings(const Input& input, Notes& notes) {
  Entries read = read_entries(input, true, stated_bounds(input), notes);
  if (!read.has_values)
    throw DataError({input.name}, "This matrix is a pattern, with no ratings. It can serve as interactions or links.");
  return settle_ratings(std::move(read), input, false, notes);
}

}  // namespace kindling
