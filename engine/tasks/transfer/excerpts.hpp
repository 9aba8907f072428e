#pragma once

#include "tasks/transfer/rating_model.hpp"

namespace kindling {

/// The part of a rating matrix that `matrices` shows. A side that fits is whole and in the file's order.
struct Excerpt {
  std::vector<int> users;
  std::vector<int> items;
  std::vector<std::string> user_labels{};
  std::vector<std::string> item_labels{};
};

/// The items are the most rated. So are the users, or with `spread_users` they run evenly from the most active to the
/// least, so that there are gaps to fill.
Excerpt excerpt_of(const Domain& domain, const MatricesOptions& options, bool spread_users);

/// `whose` goes before "users" and "items".
void note_what_is_cut(const Domain& domain, const Excerpt& excerpt, std::string_view whose, Notes& notes);

/// Null where a rating is unknown.
Json known_json(const Domain& domain, const Excerpt& excerpt);

/// Eq. 8: the known ratings, and predictions in the gaps.
Json completed_json(const RatingModel& model, const Excerpt& excerpt);

/// `factors` has the offset in column 0, which is left out if there are no offsets.
Json factors_json(const Rows& factors, const std::vector<int>& rows, const std::vector<std::string>& labels);

Json codebook_json(const Rows& cells);

/// A `codebook_json` for the terminal: a row a user cluster.
ResultTable codebook_table(const Json& codebook);

}  // namespace kindling
