#include "tasks/queries.hpp"

#include "tasks/family.hpp"
#include "tasks/model.hpp"

namespace kindling {
namespace {

constexpr Range positive{1, 1e9};

void declare_rate(Options& options, NamedValues& rate) {
  options.pairs("rate", rate, "A rating by a user whom a transfer or factor model has not met, as ITEM=RATING");
}

template <class Struct>
auto ask(Report (Model::*question)(const Call&, const Struct&) const) {
  return [question](const Call& call) { return Response{(call.model->*question)(call, call.options<Struct>())}; };
}

}  // namespace

void RecommendOptions::declare(Options& options) {
  options.integer("top", top, positive, "How many items a user");
  options.flag("explain", explain, "Show the parts that add up to each score");
  options.pairs("set", set, "An attribute of the new user, as NAME=VALUE");
  options.list("friend", friends, "A known user whom the new user is linked to");
  options.list("tag", tags, "A tag of the new user");
  options.text("user", user, "The user of a transfer or factor model whose unrated items to rank");
  declare_rate(options, rate);
}

void PredictOptions::declare(Options& options) {
  options.flag("explain", explain, "Show the clusters, the codebook cell and the offsets behind each prediction");
  options.text("user", user, "Only this user");
  options.text("item", item, "Only this item");
  declare_rate(options, rate);
}

void ProfileOptions::declare(Options& options) {
  options.list("liked", liked, "An item that the user likes");
  options.integer("top", top, positive, "How many attributes");
}

void MatricesOptions::declare(Options& options) {
  options.integer("max-rows", max_rows, positive, "Of a taller matrix, keep this many of the most telling rows");
  options.integer("max-columns", max_columns, positive, "The same for columns");
}

Family query_family() {
  return {{
      {"recommend",
       "Rank items for new users, or a known user's unrated items",
       "kindling recommend cuisines.kindling --set age=18-29 --set gender=Female --top 5 --explain",
       ModelUse::reads,
       {{"attributes", "attribute-", "New users' attributes: a row a user, the id first", false},
        {"links", "link-", "New users' links: the new user, then a known one", false},
        {"tags", "tag-", "New users' tags: user, tag and an optional count", false}},
       describe_options<RecommendOptions>(),
       ask(&Model::recommend)},
      {"predict",
       "Predict ratings for pairs, or complete the whole matrix",
       "kindling predict filled.kindling --user p1 --explain",
       ModelUse::reads,
       {{"pairs", "pair-", "The ratings wanted: user, item", false}},
       describe_options<PredictOptions>(),
       ask(&Model::predict)},
      {"profile",
       "Guess a user's attributes from the items that they like",
       "kindling profile cuisines.kindling --liked Thailand --liked India",
       ModelUse::reads,
       {},
       describe_options<ProfileOptions>(),
       ask(&Model::profile)},
      {"matrices",
       "Show a model's intermediate matrices, for plotting",
       "kindling matrices filled.kindling --format json",
       ModelUse::reads,
       {},
       describe_options<MatricesOptions>(),
       ask(&Model::matrices)},
      {"describe",
       "Say what a model holds and how it was fitted",
       "kindling describe cuisines.kindling",
       ModelUse::reads,
       {},
       {},
       [](const Call& call) { return Response{call.model->describe()}; }},
  }};
}

}  // namespace kindling
