#include "tasks/queries.hpp"

#include "kindling/coldstart.hpp"
#include "kindling/ratings.hpp"
#include "tasks/call.hpp"

namespace kindling {

void NewUserOptions::declare(Options& options) {
  options.pairs("set", set, "An attribute of the new user, as NAME=VALUE");
  options.list("friend", friends, "A known user whom the new user is linked to");
  options.list("tag", tags, "A tag of the new user");
}

void RaterOptions::declare(Options& options) {
  options.text("user", user, "Only this user of a transfer or factor model");
  options.pairs("rate", rate, "A rating by a user whom a transfer or factor model has not met, as ITEM=RATING");
}

Family query_family() {
  return {{
      {"recommend",
       "Rank items for new users, or a known user's unrated items",
       ModelUse::reads,
       {{"attributes", "attribute-", "New users' attributes: a row a user, the id first", false},
        {"links", "link-", "New users' links: the new user, then a known one", false},
        {"tags", "tag-", "New users' tags: user, tag and an optional count", false}},
       describe_options<ListOptions, NewUserOptions, RaterOptions>()},
      {"predict",
       "Predict ratings for pairs, or complete the whole matrix",
       ModelUse::reads,
       {{"pairs", "pair-", "The ratings wanted: user, item", false}},
       describe_options<PredictOptions, RaterOptions>()},
      {"profile",
       "Guess a user's attributes from the items that they like",
       ModelUse::reads,
       {},
       describe_options<ProfileOptions>()},
      {"matrices",
       "Show a model's intermediate matrices, for plotting",
       ModelUse::reads,
       {},
       describe_options<MatricesOptions>()},
      {"describe", "Say what a model holds and how it was fitted", ModelUse::reads},
  }};
}

}  // namespace kindling
