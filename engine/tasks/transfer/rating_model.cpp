#include "tasks/transfer/rating_model.hpp"

#include <algorithm>
#include <cmath>

#include "core/limits.hpp"
#include "core/parallel.hpp"
#include "core/text.hpp"
#include "factorization/item_ranking.hpp"
#include "kindling/error.hpp"
#include "reading/pairs.hpp"
#include "tasks/transfer/stored.hpp"

namespace kindling {
namespace {

/// By id, or else by a title that only one item has.
std::optional<int> find_typed_item(const Domain& domain, const std::string& name) {
  if (const auto item = domain.items.find(name)) return item;
  if (!name.empty() && std::ranges::count(domain.titles, name) == 1) {
    return static_cast<int>(std::ranges::find(domain.titles, name) - domain.titles.begin());
  }
  return std::nullopt;
}

int named_item(const Domain& domain, const std::string& name) {
  if (const auto item = find_typed_item(domain, name)) return *item;
  throw DataError(
      format("--rate names '{}', which is not an item of this model. It has: {}.", name, listed(domain.items.ids())));
}

/// 1 x (items + 1). Of two ratings of one item, the last wins.
Sparse typed_ratings(const Domain& domain, const NamedValues& rate) {
  std::map<int, float> by_item;
  for (const auto& [name, text] : rate) {
    const auto rating = parse_number(text);
    const auto value = static_cast<float>(rating.value_or(0));
    if (!rating || value < static_cast<float>(domain.scale.low) || value > static_cast<float>(domain.scale.high)) {
      throw DataError(
          format("--rate gives '{}' the rating '{}', and this model's ratings are numbers from {:.7g} to {:.7g}.", name,
                 text, domain.scale.low, domain.scale.high));
    }
    by_item[named_item(domain, name)] = value;
  }
  std::vector<int> items;
  std::vector<float> values;
  for (const auto& [item, value] : by_item) {
    items.push_back(item);
    values.push_back(value);
  }
  return single_line({items, values}, domain.known.cols());
}

/// Answers about the model's users, or about the one that `--rate` describes, who is then user 0.
class RatingAnswers {
 public:
  RatingAnswers(const RatingModel& model, const Call& call, const NamedValues& rate,
                const std::optional<std::string>& user, bool explain)
      : model_(model), domain_(model.domain()), explain_(explain), visitor_(!user && call.values.contains("rate")) {
    if (rate.empty()) return;
    if (user && domain_.users.find(*user)) {
      throw UsageError(
          format("--rate describes a new user, and '{}' is already in the model. Choose another name, or "
                 "add the ratings to the file and fit again.",
                 *user));
    }
    typed_ = typed_ratings(domain_, rate);
    placed_ = model.predictor().for_new_user(line_of(typed_, 0));
  }

  const RatingPredictor& predictor() const { return placed_ ? *placed_ : model_.predictor(); }
  RatedLine rated_by(int user) const { return line_of(placed_ ? typed_ : domain_.known, user); }

  /// The users to answer for: all, or the one that was named or described.
  std::vector<std::string> names(const std::optional<std::string>& user) const {
    if (user || visitor_) return {user.value_or("new")};
    return in_order(domain_.users.ids(), domain_.user_order);
  }

  int user_number(const std::string& name) const {
    if (placed_) return 0;
    return visitor_ ? domain_.users.size() : domain_.users.find(name).value_or(domain_.users.size());
  }

  std::vector<std::string> columns(std::vector<std::string> first, const std::string& rating,
                                   const std::string& extra) const {
    if (!domain_.titles.empty()) first.emplace_back("title");
    first.insert(first.end(), {rating, extra, "low", "high", "fallback"});
    if (!explain_) return first;
    for (std::string& name : model_.reason_columns()) first.push_back(std::move(name));
    first.emplace_back("reasons");
    return first;
  }

  /// `row` with the cells of `columns` after it. Without `extra`, that cell says whether the rating is known.
  Row completed(Row row, int user, int item, const std::optional<Cell>& extra = {}) const {
    const RatedLine rated = rated_by(user);
    const auto found = std::ranges::lower_bound(rated.others, item);
    const bool known = found != rated.others.end() && *found == item;
    const Estimate estimate =
        known ? Estimate{rated.values[found - rated.others.begin()]} : predictor().estimate(user, item);
    const double rating = known ? estimate.mean : domain_.scale.clamp(estimate.rating());
    const double reach = domain_.interval_width * std::sqrt(std::max(0.0, estimate.variance));

    if (!domain_.titles.empty()) row.emplace_back(item < domain_.items.size() ? domain_.titles[item] : std::string());
    row.insert(row.end(),
               {rating, extra.value_or(known), domain_.scale.clamp(rating - reach), domain_.scale.clamp(rating + reach),
                !known && (rated.size() == 0 || !model_.is_rated(item))});
    if (!explain_) return row;
    for (Cell& cell : model_.reason_cells(predictor(), user, item)) row.push_back(std::move(cell));
    row.emplace_back(known ? Shares{{"known rating", rating}} : reasons(estimate, rating));
    return row;
  }

 private:
  static Shares reasons(const Estimate& estimate, double rating) {
    Shares shares{{"mean", estimate.mean},
                  {"user offset", estimate.user_offset},
                  {"item offset", estimate.item_offset},
                  {"codebook", estimate.codebook},
                  {"own factors", estimate.factors},
                  {"similar items", estimate.similar_items},
                  {"end of the scale", rating - estimate.rating()}};
    std::erase_if(shares, [](const auto& share) { return share.second == 0; });
    return shares;
  }

  const RatingModel& model_;
  const Domain& domain_;
  bool explain_;
  bool visitor_;  ///< an empty `rate` is still one new user, and no request for everybody
  Sparse typed_;
  std::unique_ptr<RatingPredictor> placed_;
};

/// Ids that are asked about, with their numbers in the model.
struct AskedIds {
  std::vector<std::string> names;
  std::vector<int> numbers{};
};

AskedIds asked_ids(std::vector<std::string> names, const std::function<int(const std::string&)>& number, int stranger,
                   std::string_view noun, Notes& notes) {
  AskedIds asked{std::move(names)};
  std::vector<std::string> unknown;
  for (const std::string& name : asked.names) {
    asked.numbers.push_back(number(name));
    if (asked.numbers.back() == stranger) unknown.push_back(name);
  }
  if (!unknown.empty()) {
    notes.add(format("The model has not met {}: {}. Such rows rest on the offsets and are marked as fallbacks.",
                     counted(std::ssize(unknown), noun), listed(unknown, 3)));
  }
  return asked;
}

}  // namespace

RatingModel::RatingModel(Domain domain, Report description)
    : domain_(std::move(domain)),
      description_(std::move(description)),
      rated_items_(static_cast<std::size_t>(domain_.known.cols())) {
  for (Index at = 0; at < domain_.known.nonZeros(); ++at) rated_items_[domain_.known.innerIndexPtr()[at]] = true;
}

void RatingModel::save_domain(Archive& archive) const {
  domain_.save(archive);
  save_description(archive, description_);
}

Report RatingModel::predict(const Call& call, const PredictOptions& options) const {
  const auto answers = std::make_shared<const RatingAnswers>(*this, call, options.rate, options.user, options.explain);
  const Input* const input = call.find("pairs");
  if (input != nullptr && (options.user || options.item || !options.rate.empty())) {
    throw UsageError("--pairs names its own users and items, so it does not go with --user, --item or --rate.");
  }
  Pairs pairs = input != nullptr ? read_queries(*input, call.notes) : Pairs();
  const AskedIds users = asked_ids(
      input != nullptr ? pairs.left.ids() : answers->names(options.user),
      [&](const std::string& name) { return answers->user_number(name); }, domain_.users.size(), "user", call.notes);
  const AskedIds items = asked_ids(
      input != nullptr
          ? pairs.right.ids()
          : (options.item ? std::vector{*options.item} : in_order(domain_.items.ids(), domain_.item_order)),
      [&](const std::string& name) {
        return (options.item ? find_typed_item(domain_, name) : domain_.items.find(name))
            .value_or(domain_.items.size());
      },
      domain_.items.size(), "item", call.notes);

  const std::int64_t width = std::ssize(items.names);
  const std::int64_t count = input != nullptr ? std::ssize(pairs.entries) : std::ssize(users.names) * width;
  auto row = [answers, users, items, width, entries = std::move(pairs.entries)](std::int64_t index) {
    const Pair pair =
        entries.empty() ? Pair{static_cast<int>(index / width), static_cast<int>(index % width)} : entries[index];
    return answers->completed({users.names[pair.left], items.names[pair.right]}, users.numbers[pair.left],
                              items.numbers[pair.right]);
  };
  return {.tables = {{"predictions", answers->columns({"user", "item"}, "rating", "known"), count, std::move(row)}},
          .details = {{"scale", scale_json(domain_.scale)}, {"coverage", interval_coverage}}};
}

Report RatingModel::recommend(const Call& call, const RecommendOptions& options) const {
  if (!options.set.empty() || !options.friends.empty() || !options.tags.empty() || !call.inputs.empty()) {
    throw UsageError(
        format("A {} model knows users by their ratings alone. Name one with --user ID, or describe a new "
               "one with --rate ITEM=RATING.",
               kind()));
  }
  const auto answers = std::make_shared<const RatingAnswers>(*this, call, options.rate, options.user, options.explain);
  const AskedIds users = asked_ids(
      answers->names(options.user), [&](const std::string& name) { return answers->user_number(name); },
      domain_.users.size(), "user", call.notes);
  const auto count = std::ssize(users.names);
  require_memory(4.0 * static_cast<double>(count) * std::min(options.top, domain_.items.size()), "These lists",
                 "Lower --top");

  const std::vector<int> popularity = popularity_ranks(domain_.known, domain_.items.size());
  std::vector<std::vector<int>> lists(users.names.size());
  parallel_for(count, [&](Index at) {
    if (at % 64 == 0) call.progress.report("Ranking", static_cast<double>(at) / static_cast<double>(count));
    const int user = users.numbers[at];
    lists[at] =
        best_unrated_items(answers->predictor().ratings_of(user), answers->rated_by(user), popularity, options.top);
  });
  std::vector<std::int64_t> starts{0};
  for (const std::vector<int>& list : lists) starts.push_back(starts.back() + std::ssize(list));
  if (starts.back() == 0) call.notes.add("Every item is rated already, so there is nothing to recommend.");

  auto row = [this, answers, users, popularity, starts, lists = std::move(lists)](std::int64_t index) {
    const auto at = std::ranges::upper_bound(starts, index) - starts.begin() - 1;
    const std::int64_t place = index - starts[at];
    const int item = lists[at][place];
    return answers->completed({users.names[at], place + 1, domain_.items[item]}, users.numbers[at], item,
                              std::int64_t{popularity[item]});
  };
  return {.tables = {{"recommendations", answers->columns({"user", "rank", "item"}, "score", "popularity_rank"),
                      starts.back(), std::move(row)}},
          .details = {{"scale", scale_json(domain_.scale)}, {"coverage", interval_coverage}}};
}

}  // namespace kindling
