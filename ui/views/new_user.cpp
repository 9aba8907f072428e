#include "ui/views/new_user.hpp"

#include <algorithm>
#include <utility>

namespace kindling::ui {
namespace {

constexpr int list_length = 10;
constexpr int exported_list_length = 100;
/// Deep enough to find nearly any item of the current list in the pinned one.
constexpr int pinned_list_length = 500;

/// The entries of `query` that describe a user, less `prefix`. Nothing if there are none; "set.age=" is a blank user.
std::optional<NamedValues> profile_in(const NamedValues& query, const std::string& prefix) {
  std::optional<NamedValues> profile;
  for (const auto& [name, value] : query) {
    if (!name.starts_with(prefix)) continue;
    const std::string key = name.substr(prefix.size());
    if (!key.starts_with("set.") && key != "friend" && key != "tag") continue;
    if (!profile) profile.emplace();
    if (!value.empty()) profile->emplace_back(key, value);
  }
  return profile;
}

void append_profile(NamedValues& query, const NamedValues& profile, const std::string& prefix) {
  if (profile.empty()) query.emplace_back(prefix + "set.", "");
  for (const auto& [name, value] : profile) query.emplace_back(prefix + name, value);
}

NewUser user_of(const NamedValues& profile) {
  NewUser user{.friends = values_of(profile, "friend"), .tags = values_of(profile, "tag")};
  for (const auto& [name, value] : profile) {
    if (name.starts_with("set.")) user.attributes.emplace_back(name.substr(4), value);
  }
  return user;
}

}  // namespace

NewUserView::NewUserView(Context& context)
    : MethodView(context, "New user",
                 {"coldstart",
                  facts_of<ColdStartModel>,
                  {{"lambda", "Rebuild the attributes, λ"},
                   {"beta", "Keep it simple, β"},
                   {"rank", "Patterns spared, rank r"},
                   {"corruption", "Likes hidden, corruption"}}},
                 {{"splits", "5"}}) {}

void NewUserView::apply(const NamedValues& query) {
  workspace.apply(query);
  if (const auto profile = profile_in(query, "")) {
    profile_ = *profile;
    profile_given_ = true;
  }
  if (const auto profile = profile_in(query, "pin.")) pinned_ = profile;
  item_ = value_of(query, "item").value_or(item_);
}

NamedValues NewUserView::query() const {
  NamedValues query = workspace.query();
  // While a sample loads, the profile may still be one of the user's own data.
  if (query.empty() || (data_ ? data_->name != workspace.dataset_name() : !profile_given_)) return query;
  append_profile(query, profile_, "");
  if (pinned_) append_profile(query, *pinned_, "pin.");
  if (!item_.empty()) query.emplace_back("item", item_);
  return query;
}

void NewUserView::follow_model() {
  const Fit& fitted = workspace.shown();
  if (data_ != fitted.setup.data && !profile_given_) {
    const std::vector<ExampleProfile>& examples = fitted.setup.data->profiles;
    profile_ = examples.empty() ? NamedValues() : examples.front().profile;
    item_.clear();
  }
  if (data_ && data_ != fitted.setup.data) pinned_.reset();
  data_ = fitted.setup.data;
  if (workspace.settled()) profile_given_ = false;
  if (std::exchange(revision_, workspace.revision()) == workspace.revision()) return;
  matrices_ = {};
  const std::string error =
      error_of([&] { matrices_ = model().matrices({.max_rows = 32, .max_columns = on_phone() ? 12 : 22}); });
  if (!error.empty()) context_.host.notice = with_labels(error, workspace.labels());
  weights_ = to_grid(matrices_.effects);
  answered_.reset();
  pinned_answered_.reset();
}

// A profile from the address may hold anything.
void NewUserView::follow_profile() {
  if (answered_ != profile_) {
    answered_ = profile_;
    list_.clear();
    list_error_ = error_of([&] {
      list_ = entries_of(model().recommend(user_of(profile_), {.top = list_length, .explain = true}));
      announce_list(context_, workspace,
                    overlaid(profile_, {{"top", std::to_string(list_length)}, {"explain", "true"}}));
    });
  }
  if (pinned_ && pinned_answered_ != pinned_) {
    pinned_answered_ = pinned_;
    pinned_list_.clear();
    error_of([&] { pinned_list_ = entries_of(model().recommend(user_of(*pinned_), {.top = pinned_list_length})); });
  }
}

/// Without a choice, the item that the profile lifted most has the most to explain.
const Recommendation* NewUserView::selected() const {
  const auto interest = [&](const Recommendation& record) {
    return std::pair(record.item == item_, record.popularity_rank - record.rank);
  };
  return list_.empty() ? nullptr : &*std::ranges::max_element(list_, {}, interest);
}

std::optional<Export> NewUserView::main_table() {
  follow_model();
  const NamedValues options = overlaid(profile_, {{"top", std::to_string(exported_list_length)}});
  return Export{"recommendations", "Recommendations", make_request("recommend", {}, options, workspace.shown().model)};
}

void NewUserView::draw(Column& page) {
  introduce(page, context_, "What will a brand-new user like?",
            "They have rated nothing yet. A low-rank linear autoencoder (LLAE) learns how earlier users’ attributes "
            "went with their likes, and applies that to the newcomer. Change the form and watch the list.");
  if (!data_bar(page, context_, workspace)) return;
  follow_model();

  const bool with_settings = context_.shows("settings") && workspace.refittable();
  const bool with_model = context_.shows("model");
  const bool three = page.width >= 1100 && with_model;
  const bool two = page.width >= 620;
  std::vector<Column> columns = page.split(three ? std::vector{0.24F, 0.37F, 0.39F}
                                           : two ? std::vector{0.4F, 0.6F}
                                                 : std::vector{1.0F});
  Column& middle = columns[two ? 1 : 0];
  draw_form(columns[0]);
  follow_profile();
  draw_list(middle);
  draw_reasons(middle);
  if (with_settings) draw_settings(columns[0]);
  if (!three) {
    page.join(columns);
    columns = page.split(page.width >= 860 ? std::vector{0.65F, 0.35F} : std::vector{1.0F});
  }
  if (with_model) {
    draw_weights(three ? columns.back() : columns.front());
    draw_spectrum(columns.back());
  }
  page.join(columns);
}

}  // namespace kindling::ui
