#include <algorithm>
#include <cmath>
#include <map>

#include "core/limits.hpp"
#include "core/parallel.hpp"
#include "core/text.hpp"
#include "factorization/item_ranking.hpp"
#include "kindling/error.hpp"
#include "transfer/model/parts.hpp"

namespace kindling {
namespace {

/// By id, or else by a title that only one item has.
std::optional<int> find_typed_item(const Domain& domain, const std::string& name) {
  if (const auto item = domain.items.find(name)) return item;
  if (name.empty() || std::ranges::count(domain.titles, name) != 1) return std::nullopt;
  return static_cast<int>(std::ranges::find(domain.titles, name) - domain.titles.begin());
}

/// 1 x (items + 1). Of two ratings of one item, the last wins.
Sparse typed_ratings(const Domain& domain, const std::vector<std::pair<std::string, double>>& ratings) {
  std::map<int, float> by_item;
  for (const auto& [name, rating] : ratings) {
    const auto value = static_cast<float>(rating);
    if (std::isnan(value) || value < static_cast<float>(domain.scale.low) ||
        value > static_cast<float>(domain.scale.high)) {
      throw DataError(
          format("{} gives '{}' the rating '{}', and this model's ratings are numbers from {:.7g} to {:.7g}.",
                 mention("rate"), name, rating, domain.scale.low, domain.scale.high));
    }
    const auto item = find_typed_item(domain, name);
    if (!item) {
      throw DataError(format("{} names '{}', which is not an item of this model. It has: {}.", mention("rate"), name,
                             listed(in_order(domain.items.ids(), domain.item_order))));
    }
    by_item[*item] = value;
  }
  std::vector<int> items;
  std::vector<float> values;
  for (const auto& [item, value] : by_item) {
    items.push_back(item);
    values.push_back(value);
  }
  return single_line({items, values}, domain.known.cols());
}

Shares reasons_for(const Estimate& estimate, double rating) {
  Shares shares{{"mean", estimate.mean},
                {"user offset", estimate.user_offset},
                {"item offset", estimate.item_offset},
                {codebook_reason, estimate.codebook},
                {"own factors", estimate.factors},
                {"similar items", estimate.similar_items},
                {"end of the scale", rating - estimate.rating()}};
  std::erase_if(shares, [](const auto& share) { return share.second == 0; });
  return shares;
}

/// Ids that are asked about, with their numbers in the model.
struct AskedIds {
  std::vector<std::string> names;
  std::vector<int> numbers{};
};

/// The last number is that of every id that the model has not met.
AskedIds asked_ids(std::vector<std::string> names, const std::function<std::optional<int>(const std::string&)>& find,
                   int last, std::string_view noun, Notes& notes) {
  AskedIds asked{std::move(names)};
  std::vector<std::string> unknown;
  for (const std::string& name : asked.names) {
    asked.numbers.push_back(find(name).value_or(last));
    if (asked.numbers.back() == last) unknown.push_back(name);
  }
  if (!unknown.empty()) {
    notes.add(format("The model has not met {}: {}. Such rows rest on the offsets and are marked as fallbacks.",
                     counted(std::ssize(unknown), noun), listed(unknown, 3)));
  }
  return asked;
}

AskedIds asked_ids(std::vector<std::string> names, const IdMap& known, std::string_view noun, Notes& notes) {
  return asked_ids(
      std::move(names), [&](const std::string& name) { return known.find(name); }, known.size(), noun, notes);
}

/// Answers about the model's users, or about a new one with ratings, who is then user 0.
class RatingAnswers {
 public:
  RatingAnswers(std::shared_ptr<const RatingParts> parts, const Rater& rater, bool explain)
      : parts_(std::move(parts)), domain_(parts_->domain), explain_(explain) {
    if (!rater.ratings || rater.ratings->empty()) return;
    if (rater.id && domain_.users.find(*rater.id)) {
      throw UsageError(
          format("{} describes a new user, and '{}' is already in the model. Choose another name, or add the "
                 "ratings to the others and fit again.",
                 mention("rate"), *rater.id));
    }
    typed_ = typed_ratings(domain_, *rater.ratings);
    placed_ = parts_->predictor().for_new_user(line_of(typed_, 0));
  }

  const Domain& domain() const { return domain_; }
  const RatingPredictor& predictor() const { return placed_ ? *placed_ : parts_->predictor(); }
  RatedLine rated_by(int user) const { return line_of(placed_ ? typed_ : domain_.known, user); }

  AskedIds users_of(const Rater& rater, Notes& notes) const {
    if (placed_) return {{rater.id.value_or("new")}, {0}};
    if (rater.id) return asked_ids({*rater.id}, domain_.users, "user", notes);
    if (rater.ratings)
      return asked_ids({"new"}, [](const std::string&) { return std::nullopt; }, domain_.users.size(), "user", notes);
    return {in_order(domain_.users.ids(), domain_.user_order), domain_.user_order};
  }

  /// With the optional members that every answer has.
  template <class Entry>
  Entry blank() const {
    Entry entry;
    if (!domain_.titles.empty()) entry.title.emplace();
    if (explain_) static_cast<RatingReasons&>(entry) = reasons(0, 0, {});
    return entry;
  }

  Prediction predict(int user, int item) const {
    const RatedLine rated = rated_by(user);
    const auto found = std::ranges::lower_bound(rated.others, item);
    Prediction answer;
    answer.known = found != rated.others.end() && *found == item;
    const Estimate estimate =
        answer.known ? Estimate{rated.values[found - rated.others.begin()]} : predictor().estimate(user, item);
    answer.rating = answer.known ? estimate.mean : domain_.scale.clamp(estimate.rating());
    const double reach = domain_.interval_width * std::sqrt(std::max(0.0, estimate.variance));
    answer.low = domain_.scale.clamp(answer.rating - reach);
    answer.high = domain_.scale.clamp(answer.rating + reach);
    answer.fallback = !answer.known && (rated.size() == 0 || !parts_->is_rated[item]);
    if (!domain_.titles.empty()) answer.title = item < domain_.items.size() ? domain_.titles[item] : std::string();
    if (explain_) {
      static_cast<RatingReasons&>(answer) = reasons(
          user, item, answer.known ? Shares{{"known rating", answer.rating}} : reasons_for(estimate, answer.rating));
    }
    return answer;
  }

 private:
  RatingReasons reasons(int user, int item, Shares shares) const {
    const auto* const transfer = dynamic_cast<const Transfer*>(&predictor());
    if (transfer == nullptr) return {.reasons = std::move(shares)};
    const int user_cluster = transfer->cluster(Side::users, user);
    const int item_cluster = transfer->cluster(Side::items, item);
    const auto number = [](int cluster) {
      return cluster < 0 ? Nullable<std::int64_t>() : Nullable<std::int64_t>(cluster);
    };
    Nullable<double> cell;
    if (user_cluster >= 0 && item_cluster >= 0) cell = domain_.scale.clamp(transfer->cell(user_cluster, item_cluster));
    return {std::make_optional(number(user_cluster)), std::make_optional(number(item_cluster)),
            std::make_optional(cell), std::move(shares)};
  }

  std::shared_ptr<const RatingParts> parts_;
  const Domain& domain_;
  bool explain_;
  Sparse typed_;
  std::unique_ptr<RatingPredictor> placed_;
};

/// For each of `pairs`, or without any for each user and item.
Listing<Prediction> predictions(std::shared_ptr<const RatingAnswers> answers, AskedIds users, AskedIds items,
                                std::vector<Pair> pairs, Notes notes) {
  const std::int64_t width = std::ssize(items.names);
  Listing<Prediction> listing{.count = pairs.empty() ? std::ssize(users.names) * width : std::ssize(pairs),
                              .blank = answers->blank<Prediction>(),
                              .notes = std::move(notes)};
  listing.entry = [answers = std::move(answers), users = std::move(users), items = std::move(items), width,
                   pairs = std::move(pairs)](std::int64_t index) {
    const Pair pair =
        pairs.empty() ? Pair{static_cast<int>(index / width), static_cast<int>(index % width)} : pairs[index];
    Prediction answer = answers->predict(users.numbers[pair.left], items.numbers[pair.right]);
    answer.user = users.names[pair.left];
    answer.item = items.names[pair.right];
    return answer;
  };
  return listing;
}

}  // namespace

void PredictOptions::declare(Options& options) {
  options.flag("explain", explain, "Show the clusters, the codebook cell and the offsets behind each prediction");
  options.text("item", item, "Only this item");
}

double RatingModel::predict(const std::string& user, const std::string& item) const {
  return predict_for({user}, {.item = item})[0].rating;
}

Listing<Prediction> RatingModel::predict_for(const Rater& rater, const PredictOptions& options) const {
  auto answers = std::make_shared<const RatingAnswers>(rating_parts_, rater, options.explain);
  const Domain& domain = answers->domain();
  Notes notes;
  AskedIds users = answers->users_of(rater, notes);
  const auto find = [&](const std::string& name) { return find_typed_item(domain, name); };
  AskedIds items = options.item ? asked_ids({*options.item}, find, domain.items.size(), "item", notes)
                                : AskedIds{in_order(domain.items.ids(), domain.item_order), domain.item_order};
  return predictions(std::move(answers), std::move(users), std::move(items), {}, std::move(notes));
}

Listing<Prediction> RatingModel::predict_pairs(Pairs pairs, bool explain) const {
  Notes notes;
  AskedIds users = asked_ids(pairs.left.ids(), rating_parts_->domain.users, "user", notes);
  AskedIds items = asked_ids(pairs.right.ids(), rating_parts_->domain.items, "item", notes);
  return predictions(std::make_shared<const RatingAnswers>(rating_parts_, every_user, explain), std::move(users),
                     std::move(items), std::move(pairs.entries), std::move(notes));
}

Listing<RatedRecommendation> RatingModel::recommend(const Rater& rater, const ListOptions& options,
                                                    const Progress& progress) const {
  check_options(options);
  const auto answers = std::make_shared<const RatingAnswers>(rating_parts_, rater, options.explain);
  const Domain& domain = answers->domain();
  Listing<RatedRecommendation> listing{.blank = answers->blank<RatedRecommendation>()};
  const AskedIds users = answers->users_of(rater, listing.notes);
  const auto count = std::ssize(users.names);
  require_memory(4.0 * static_cast<double>(count) * std::min(options.top, domain.items.size()), "These lists",
                 format("Lower {}.", mention("top")));

  const std::vector<int> popularity = popularity_ranks(domain.known, domain.items.size());
  std::vector<std::vector<int>> lists(users.names.size());
  parallel_for(count, [&](Index at) {
    if (at % 64 == 0) progress.report("Ranking", static_cast<double>(at) / static_cast<double>(count));
    const int user = users.numbers[at];
    lists[at] =
        best_unrated_items(answers->predictor().ratings_of(user), answers->rated_by(user), popularity, options.top);
  });

  std::vector<std::int64_t> starts{0};
  for (const std::vector<int>& list : lists) starts.push_back(starts.back() + std::ssize(list));
  listing.count = starts.back();
  if (listing.count == 0) listing.notes.add("Every item is rated already, so there is nothing to recommend.");
  listing.entry = [answers, users, popularity, starts, lists = std::move(lists)](std::int64_t index) {
    const auto at = std::ranges::upper_bound(starts, index) - starts.begin() - 1;
    const std::int64_t place = index - starts[at];
    const int item = lists[at][place];
    const Prediction found = answers->predict(users.numbers[at], item);
    return RatedRecommendation{found,       users.names[at], place + 1,        answers->domain().items[item],
                               found.title, found.rating,    popularity[item], found.low,
                               found.high,  found.fallback};
  };
  return listing;
}

}  // namespace kindling
