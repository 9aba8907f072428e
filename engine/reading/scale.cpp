#include "reading/scale.hpp"

#include <algorithm>
#include <cmath>
#include <numeric>

#include "core/text.hpp"
#include "data/cells.hpp"
#include "kindling/error.hpp"

namespace kindling {
namespace {

double step_of(const std::vector<float>& levels) {
  if (levels.size() < 2 || levels.size() > 101) return 0;
  const auto fits = [&](double step, double origin) {
    return std::ranges::all_of(
        levels, [&](float level) { return std::abs(std::remainder(level - origin, step)) < 1e-3 * step; });
  };
  double gap = levels.back() - levels.front();
  for (std::size_t i = 1; i < levels.size(); ++i)
    gap = std::min(gap, as_written(levels[i]) - as_written(levels[i - 1]));
  gap = *parse_number(format("{:.5g}", gap));
  // Ratings of 1, 3 and 5 are more likely from a scale of whole stars than from one of three levels.
  const bool regular = gap > 0 && levels.back() - levels.front() < 101 * gap && fits(gap, levels.front());
  if (regular && levels.size() >= 5) return gap;
  for (const double step : {1.0, 0.5}) {
    if (gap > 0.99 * step && fits(step, 0)) return step;
  }
  return regular && levels.size() > 2 ? gap : 0;
}

RatingScale scale_of(const std::vector<float>& levels) {
  return {as_written(levels.front()), as_written(levels.back()), step_of(levels)};
}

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
                   zeros == Zeros::missing ? format("a rating, give {} ratings", input.option("zeros"))
                                           : format("unrated, give {} missing", input.option("zeros"))));
}

/// Ratings are held in single precision, which has seven digits.
void require_resolution(const RatingScale& scale, const Input& input) {
  constexpr double most_size_to_range = 1e5;  // leaves two digits for the differences
  constexpr double largest_exact = 1 << 24;   // beyond it, even whole numbers may have been rounded into one
  const double size = std::max(-scale.low, scale.high);
  const double range = scale.high - scale.low;
  if (size <= (range > 0 ? most_size_to_range * range : largest_exact)) return;
  throw DataError({input.name},
                  format("Every rating is close to {:.7g}, and ratings are kept to seven digits, so their differences "
                         "would be lost. Subtract a constant from them, or check that this is the column of ratings.",
                         scale.low));
}

}  // namespace

double as_written(float value) { return *parse_number(format("{}", value)); }

Levels::Levels(const std::vector<Rating>& entries) {
  // Ratings have few levels, mostly in halves, so counting those first leaves little to sort.
  std::vector<std::int64_t> halves(256);
  std::vector<float> others;
  for (const Rating& entry : entries) {
    const float twice = 2 * entry.value;
    if (twice >= 0 && twice < 256 && twice == std::floor(twice)) {
      ++halves[static_cast<std::size_t>(twice)];
    } else {
      others.push_back(entry.value);
    }
  }
  std::ranges::sort(others);
  const auto add = [&](float value, std::int64_t count) {
    if (count == 0) return;
    if (values.empty() || values.back() != value) {
      values.push_back(value);
      counts.push_back(0);
    }
    counts.back() += count;
  };
  auto other = others.begin();
  for (std::size_t twice = 0; twice < halves.size(); ++twice) {
    const float value = static_cast<float>(twice) / 2;
    for (; other != others.end() && *other < value; ++other) add(*other, 1);
    add(value, halves[twice]);
  }
  for (; other != others.end(); ++other) add(*other, 1);
}

std::int64_t Levels::within(double low, double high) const {
  const auto from = std::ranges::lower_bound(values, low) - values.begin();
  const auto to = std::ranges::upper_bound(values, high) - values.begin();
  return std::accumulate(counts.begin() + from, counts.begin() + to, std::int64_t{0});
}

std::int64_t Levels::total() const { return std::accumulate(counts.begin(), counts.end(), std::int64_t{0}); }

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
      format("{} is '{}', but must be the lowest and the highest rating, such as 1..5.", input.option("scale"), text));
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
    std::string way_out = format("If it is a rating, give {}={}..{}.", input.option("scale"), whole.low, whole.high);
    if (counts_possible) way_out += format(" If these are counts, give {} counts.", input.option("values"));
    // Places are not stored, so a second reading finds the stray's, and throws.
    read = {};
    read = read_entries(input, !counts_possible, {usual->low, usual->high, way_out}, notes);
  }
  settle_zeros(read, levels, stated, input, notes);
  require_ratings(format("Every value is 0; if that is a rating, give {} ratings.", input.option("zeros")));
  Ratings& ratings = read.ratings;
  keep_last_repeats(ratings, input, notes);
  ratings.scale =
      scale_of(std::ssize(ratings.entries) == levels.total() ? levels.values : Levels(ratings.entries).values);
  require_resolution(ratings.scale, input);
  if (input.options.scale) ratings.scale = {stated.low, stated.high, ratings.scale.step};
  return std::move(ratings);
}

Ratings read_ratings(const Input& input, Notes& notes) {
  Entries read = read_entries(input, true, stated_bounds(input), notes);
  if (!read.has_values)
    throw DataError({input.name}, "This matrix is a pattern, with no ratings. It can serve as interactions or links.");
  return settle_ratings(std::move(read), input, false, notes);
}

Ratings read_ratings_to_fit(const Input& input, Notes& notes) {
  Ratings ratings = read_ratings(input, notes);
  const float first = ratings.entries.front().value;
  if (std::ranges::any_of(ratings.entries, [&](const Rating& entry) { return entry.value != first; })) return ratings;
  throw DataError({input.name},
                  format("Every rating is {}, and a fit needs at least two different ratings. If the rows "
                         "are likes or purchases, give them to 'fit coldstart' as --interactions.",
                         first));
}

}  // namespace kindling
