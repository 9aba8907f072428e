#include "reading/likes.hpp"

#include <algorithm>
#include <cmath>

#include "core/text.hpp"
#include "kindling/error.hpp"
#include "reading/scale.hpp"

namespace kindling {
namespace {

/// Counts are whole, and either mostly 1 or spread far above any rating scale.
ValueKind guess_value_kind(const Levels& levels) {
  const double high = levels.values.back();
  const bool whole = std::ranges::all_of(levels.values, [](float value) { return value == std::floor(value); });
  if (levels.values.front() < 0) return ValueKind::ratings;
  const std::int64_t positive = levels.total() - levels.within(0, 0);
  const std::int64_t ones = levels.within(1, 1);
  if (whole && (ones == positive || (2 * ones > positive && (positive >= 20 || high > 10)))) return ValueKind::counts;
  if (whole && high <= 3 && ones == std::ranges::max(levels.counts)) return ValueKind::counts;
  if (high <= 10) return ValueKind::ratings;
  if (const auto usual = scale_without_strays(levels); usual && usual->high > 3 && usual->high <= 10) {
    return ValueKind::ratings;
  }
  const bool percentages = high <= 100 && high > 50 && 2 * levels.within(40, 100) > positive;
  return percentages ? ValueKind::ratings : ValueKind::counts;
}

/// The scale that people were asked on, of which a small file may show only a part.
RatingScale likely_scale(const Ratings& ratings) {
  RatingScale scale = ratings.scale;
  if (scale.low < 0) return scale;
  for (const double top : {1.0, 5.0, 10.0, 100.0}) {
    if (scale.high > top) continue;
    const bool few = ratings.entries.size() < 50 && (top < 100 || scale.high > 50);
    if (few || scale.high > 0.9 * top) scale = {std::min(scale.low, top == 1 ? 0 : top / 5), top, scale.step};
    break;
  }
  return scale;
}

/// Three quarters of the way up, at the next level: 4 on 1-5 and on 0.5-5, and 8 on 1-10.
double default_threshold(const RatingScale& scale) {
  const double below_top = (scale.high - scale.low) / 4;
  const double threshold =
      scale.high - (scale.step > 0 ? scale.step * std::floor(below_top / scale.step + 1e-6) : below_top);
  return *parse_number(format("{:.6g}", threshold));
}

}  // namespace

Likes read_likes(const Input& input, std::optional<double> min_rating, Notes& notes) {
  Entries read = read_entries(input, false, stated_bounds(input), notes);
  if (read.ratings.entries.empty())
    throw DataError({input.name}, "There is not one interaction. Every value is missing.");
  const auto note = [&](const std::string& text) { notes.add(format("{}: {}", input.name, text)); };
  const bool has_values = read.has_values;
  auto kind = input.options.values;
  if (!kind) kind = input.options.scale ? ValueKind::ratings : read.named;
  const Levels levels(read.ratings.entries);
  if (!kind) kind = guess_value_kind(levels);
  const bool all_ones = levels.values == std::vector{1.0F} && !input.options.scale;
  if (!has_values || all_ones) kind = ValueKind::counts;
  if (input.reading != nullptr && has_values) input.reading->values = kind;

  Ratings ratings;
  if (kind == ValueKind::ratings) {
    ratings = settle_ratings(std::move(read), input, true, notes);
  } else {
    ratings = std::move(read.ratings);
    keep_last_repeats(ratings, input, notes);
  }
  if (!has_values && min_rating) {
    note(format("There are no ratings, so {} has no effect and every row is a like.", mention("min-rating")));
    min_rating.reset();
  }
  const bool chosen = kind == ValueKind::ratings && !min_rating;
  const RatingScale scale = input.options.scale ? ratings.scale : likely_scale(ratings);
  if (chosen) min_rating = default_threshold(scale);

  Likes likes{{std::move(ratings.users), std::move(ratings.items), {}}, min_rating};
  for (const Rating& entry : ratings.entries) {
    const bool liked =
        min_rating ? entry.value >= static_cast<float>(std::clamp(*min_rating, -1e30, 1e30)) : entry.value > 0;
    if (liked) likes.pairs.entries.push_back({entry.user, entry.item});
  }
  if (likes.pairs.entries.empty()) {
    throw DataError({input.name},
                    format("There is not one like: no value is {}. Set a lower {}.",
                           min_rating ? format("{} or more", *min_rating) : "above 0", mention("min-rating")));
  }
  if (chosen) {
    note(format("Ratings of {} or more, on a scale of {} to {}, count as likes: {} of {}. {} changes this.",
                *min_rating, scale.low, scale.high, with_commas(std::ssize(likes.pairs.entries)),
                with_commas(std::ssize(ratings.entries)), mention("min-rating")));
  } else if (!min_rating && levels.values.back() != 1 && !input.options.values) {
    note(format("The values were taken as counts, so each one above 0 is a like. If they are ratings, give {}.",
                input.option("values", "ratings")));
  }
  return likes;
}

}  // namespace kindling
