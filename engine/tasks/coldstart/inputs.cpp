#include "tasks/coldstart/inputs.hpp"

#include "core/text.hpp"
#include "data/id_order.hpp"
#include "kindling/error.hpp"
#include "linalg/sparse_rows.hpp"
#include "reading/likes.hpp"
#include "reading/titles.hpp"
#include "tasks/coldstart/side_inputs.hpp"

namespace kindling {
namespace {

/// Gives a row to each user with a like, in an order that does not depend on the file's. Returns how many they are.
int number_liking_users(const std::vector<Pair>& likes, LikesFile& file, Notes& notes) {
  file.row_of.assign(file.users.size(), -1);
  for (const Pair& like : likes) file.row_of[like.left] = 0;
  int count = 0;
  for (const int user : canonical_order(file.users)) {
    if (file.row_of[user] == 0) file.row_of[user] = count++;
  }
  if (count < file.users.size()) {
    notes.add(format("{}: left out {} with no like.", file.input.name, counted(file.users.size() - count, "user")));
  }
  return count;
}

}  // namespace

void ColdStartOptions::declare(Options& options) {
  const auto knob = [&](Knob which, double most, const char* help) {
    options.number(std::string(name_of(which)), given[which], {0, most}, help);
  };
  options.choice("method", method, {cold_start_method_names.begin(), cold_start_method_names.end()},
                 "LLAE, which is the default, or one of its baselines");
  options.number("min-rating", min_rating, {-1e9, 1e9}, "The lowest rating that counts as a like");
  knob(Knob::lambda, 1e8, "Weight of the encoder's term");
  knob(Knob::beta, 1e12, "Weight of the rank term");
  options.integer("rank", rank, {0, 1e6}, "Directions of W that the rank term spares; a baseline's factors");
  options.number("corruption", corruption, {0, 1}, "Share of the likes hidden from the encoder's term");
  knob(Knob::attribute_weight, 1000, "Weight of the attribute table");
  knob(Knob::link_weight, 1000, "Weight of the links");
  knob(Knob::tag_weight, 1000, "Weight of the tags");
  fit.declare(options);
}

ColdStartPlan ColdStartOptions::plan() const {
  ColdStartPlan plan{
      .fit = fit, .method = method.value_or(ColdStartMethod::llae), .corruption = corruption, .given = given};
  if (rank) plan.given[Knob::rank] = *rank;
  if (rank == 0 && plan.method != ColdStartMethod::llae) {
    throw UsageError(format("--rank must be at least 1 for --method {}.", name_of(plan.method)));
  }
  return plan;
}

std::vector<InputSpec> cold_start_inputs() {
  return {{"interactions", "interaction-", "Who likes what: pairs, counts or ratings, as a list or a grid"},
          {"attributes", "attribute-", "A row a user, the id first", false},
          {"links", "link-", "Pairs of users, in either order", false},
          {"tags", "tag-", "User, tag and an optional count", false},
          {"titles", "title-", "Item and title", false}};
}

ColdStartData read_cold_start_data(const Call& call, const ColdStartOptions& options) {
  const Input* attributes = call.find("attributes");
  const Input* links = call.find("links");
  const Input* tags = call.find("tags");
  if (attributes == nullptr && links == nullptr && tags == nullptr && options.method != ColdStartMethod::popularity) {
    throw UsageError("Cold start needs something to know users by. Give --attributes, --links or --tags.");
  }
  call.progress.report("Reading", 0);
  Reading reading;
  Input input = call.input("interactions");
  input.reading = &reading;
  Likes likes = read_likes(input, options.min_rating, call.notes);
  LikesFile file{input, reading, std::move(likes.pairs.left)};
  const int users = number_liking_users(likes.pairs.entries, file, call.notes);

  ColdStartData data{.min_rating = likes.min_rating};
  data.names.items = std::move(likes.pairs.right);
  const std::vector<int> columns = put_in_canonical_order(data.names.items);
  std::vector<Placed> entries;
  entries.reserve(likes.pairs.entries.size());
  for (const Pair& like : likes.pairs.entries) entries.push_back({file.row_of[like.left], columns[like.right]});
  Community& community = data.community;
  community.likes = placed_matrix(users, data.names.items.size(), entries, false);
  community.side = {std::vector<Profile>(users), Sparse(users, 0), Sparse(users, 0)};
  if (attributes != nullptr) add_attributes(*attributes, file, data, call.notes);
  if (links != nullptr) add_links(*links, file, data, call.notes);
  if (tags != nullptr) add_tags(*tags, file, data, call.notes);
  if (!community.has_attributes() && !community.has_network() && options.method != ColdStartMethod::popularity) {
    call.notes.add("No side information is left, so every user gets the most popular items.");
  }
  if (const Input* titles = call.find("titles")) data.names.titles = read_titles(*titles, data.names.items, call.notes);
  return data;
}

}  // namespace kindling
