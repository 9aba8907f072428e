#include "ui/views/transfer.hpp"

#include <algorithm>
#include <cmath>
#include <utility>

#include "core/text.hpp"

namespace kindling::ui {
namespace {

Clustered clustered(const Value& matrices, const std::string& name) {
  const auto numbers = [&](const std::string& side) {
    std::vector<int> clusters;
    for (const Value& cluster : matrices[name + side].list()) {
      clusters.push_back(cluster ? static_cast<int>(cluster.number()) : -1);
    }
    return clusters;
  };
  return {to_grid(matrices[name]), numbers("_user_clusters"), numbers("_item_clusters")};
}

ColorScale rating_colors(const Value& scale) {
  return {Ramp::ratings, static_cast<float>(scale["low"].number()), static_cast<float>(scale["high"].number())};
}

}  // namespace

void TransferView::apply(const NamedValues& query) {
  workspace.apply(query);
  if (const auto step = parse_number(value_of(query, "step").value_or(""))) {
    go_to(static_cast<int>(std::clamp<double>(*step, 1, step_count)) - 1);
  }
  user_ = value_of(query, "user").value_or(user_);
}

NamedValues TransferView::query() const {
  NamedValues query = workspace.query();
  if (query.empty()) return query;
  query.emplace_back("step", std::to_string(step_ + 1));
  // While a sample loads, the user may still be one of the user's own data.
  if (dataset_ == workspace.dataset_name() && !user_.empty()) query.emplace_back("user", user_);
  return query;
}

void TransferView::leave() {
  MethodView::leave();
  verdict_.pause();
}

Headlines TransferView::headlines() const {
  return {"The source helped", "The source made no clear difference", "The source hurt"};
}

std::optional<Export> TransferView::main_table() {
  return Export{"completed", "Every prediction", {"predict", {}, {}, workspace.shown().model, "predictions"}};
}

void TransferView::follow_model() {
  if (std::exchange(revision_, workspace.revision()) == workspace.revision()) return;
  const Fitted& fitted = workspace.shown();
  if (dataset_ != fitted.setup.data->name) edited_cell_.reset();
  dataset_ = fitted.setup.data->name;
  const Value matrices = ask({"matrices", {}, {{"max-rows", "30"}, {"max-columns", "40"}}, fitted.model}).report;
  source_ = clustered(matrices, "source");
  target_ = clustered(matrices, "target");
  user_factors_ = to_grid(matrices["user_factors"]);
  item_factors_ = to_grid(matrices["item_factors"]);
  completed_ = to_grid(matrices["completed"]);
  codebook_ = to_grid(matrices["codebook"]);
  source_codebook_ = to_grid(matrices["source_codebook"]);
  for (Texts* const labels : {&codebook_.rows, &codebook_.columns, &source_codebook_.rows, &source_codebook_.columns}) {
    for (std::size_t i = 0; i < labels->size(); ++i) (*labels)[i] = std::to_string(i + 1);
  }
  source_scale_ = rating_colors(fitted.report["source_scale"]);
  target_scale_ = rating_colors(fitted.report["scale"]);
  item_ids_ = target_.grid.columns;
  if (const Texts titles = matrices["titles"].texts(); titles.size() == item_ids_.size()) {
    for (std::size_t i = 0; i < titles.size(); ++i) {
      if (!titles[i].empty()) target_.grid.columns[i] = completed_.columns[i] = titles[i];
    }
  }
  users_ = matrices["users"].texts();
  if (std::ranges::find(users_, user_) == users_.end() && !target_.grid.empty()) {
    user_ = target_.grid.rows[target_.grid.height() > 12 ? target_.grid.height() / 2 : 0];
  }
  answered_user_.reset();
  described_.reset();
}

void TransferView::draw_settings(Column& column) {
  Card card(column, "Settings");
  auto_switch(card, workspace);
  const auto choose = [&](const std::string& option, const std::string& label, const std::vector<Choice>& choices) {
    std::vector<Column> parts = card.split({82, card.width - 82}, 0);
    draw_text(parts[0].take(control_height()), label, Face::small_bold, theme().ink);
    const auto picked = segments(parts[1], "setting." + option, choices, workspace.setting(option));
    card.join(parts);
    card.skip(8);
    return picked;
  };
  if (const auto preset = choose("preset", "Method", {{"default", "Kindling’s"}, {"paper", "The paper’s"}})) {
    workspace.change({{"preset", *preset}});
    // These belong to Kindling's form of the method alone.
    for (const char* const option : {"method", "strength", "blend", "similar-items"}) {
      if (value_of(workspace.wanted().options(), option)) workspace.change({{option, "auto"}});
    }
  }
  if (const auto picked = choose("factorization", "Factors", {{"pmf", "PMF"}, {"mmmf", "MMMF"}})) {
    workspace.change({{"factorization", *picked}});
  }
  if (const auto picked = choose("clustering", "Clusters", {{"kmeans", "k-means"}, {"spectral", "Spectral"}})) {
    workspace.change({{"clustering", *picked}});
  }
  card.skip(4);
  const Value counts = workspace.shown().report["data"];
  tiles(card, 2, 120, 16, [&](Column& tile, int i) {
    const double most = std::fmin(counts[i == 0 ? "source_users" : "source_items"].number(), 30);
    setting_slider(tile, workspace, i == 0 ? "user-clusters" : "item-clusters", i == 0 ? "User groups" : "Item groups",
                   even_stops(1, most, 1));
  });
  if (disclosure(card, "formula", "What do they do?")) {
    caption(card,
            "The paper puts each user and item into one group and copies the codebook B. Kindling’s form lets them "
            "belong partly to several, adds each one’s own offset, and blends in a model of the target alone. PMF "
            "fits ratings as numbers, MMMF as ordered levels. With P and Q the groups’ mean factors, the paper picks "
            "memberships U and V to fit the known ratings Y:");
    card.skip(8);
    formula(card, {"B = PQ^{T}", "minimise ‖Y − UBV^{T}‖^{2}_{known}"});
  }
  fit_details(card, workspace);
}

void TransferView::draw_top_items(Column& column) {
  Card card(column, "Best unrated items");
  Rect picker = band(card.title_line, control_height());
  user_ =
      select(cut_right(picker, std::min(card.width - 170, 130.0F)), {"user", "User", users_, user_}).value_or(user_);
  if (std::exchange(answered_user_, user_) != user_) {
    top_items_ = ask({"recommend", {}, {{"user", user_}, {"top", "5"}}, workspace.shown().model});
    if (top_items_.report) context_.host.announce("transfer", "recommend", dataset_, top_items_.report);
  }
  alert(card, top_items_.error);
  const float top = card.y;
  std::vector<Texts> rows;
  for (const Value& record : top_items_.report["recommendations"].list()) {
    const double rating = record["score"].number();
    rows.push_back({record["rank"].text(), item_label(record), format("{:.2f}", rating)});
    Rect line = card.take(27);
    draw_text(cut_left(line, 22), rows.back()[0], Face::small, theme().muted);
    draw_text(cut_right(line, 40), rows.back()[2], Face::small_bold, theme().ink, Align::right);
    canvas().AddCircleFilled(cut_right(line, 16).center(), 6, target_scale_.color(theme(), static_cast<float>(rating)));
    draw_text(line, rows.back()[1], Face::body, theme().ink);
  }
  if (rows.empty() && top_items_.report) caption(card, "This user has rated everything.");
  mirror_table("top-items", "Best unrated items", {card.left, top, card.left + card.width, card.y},
               {"Rank", "Item", "Predicted rating"}, std::move(rows));
}

bool TransferView::without_source() const {
  return workspace.shown().report["settings"]["codebook-from"].text() == "target";
}

void TransferView::draw_source_notice(Column& page) {
  Card card(page, "The source was left out",
            "That is done when held-out ratings are predicted better without it. The codebook comes from the target’s "
            "own ratings, which steps 1 to 4 show in the source’s place.");
  if (!workspace.refittable() || !context_.shows("settings")) return;
  Flow buttons(card);
  if (button(buttons, {"use-source", "Use it all the same"})) workspace.change({{"codebook-from", "source"}});
}

void TransferView::draw(Column& page) {
  introduce(page, context_, "Can one domain’s ratings fill in another’s?",
            "Codebook transfer finds how kinds of people rate kinds of item where ratings are plentiful, and carries "
            "that small pattern to where they are scarce. No user or item need be shared.");
  if (!data_bar(page, context_, workspace)) return;
  follow_model();
  play();
  if (without_source()) draw_source_notice(page);
  if (context_.shows("model")) draw_strip(page);

  std::vector<Column> columns =
      page.split(page.width >= 940 ? std::vector{page.width - 350, 350.0F} : std::vector{1.0F});
  draw_stage(columns.front());
  std::vector<std::function<void(Column&)>> cards;
  if (context_.shows("settings") && workspace.refittable()) cards.emplace_back([&](Column& to) { draw_settings(to); });
  cards.emplace_back([&](Column& to) { draw_top_items(to); });
  cards.emplace_back([&](Column& to) {
    verdict_.update();
    Card card(to, "Did the source help?");
    if (!await_evaluation(card, verdict_, workspace)) return;
    draw_verdict(card, verdict_.answer().report["verdict"],
                 {"Yes, it helped", "This data cannot show that it did",
                  without_source() ? "No, so it was left out" : "No, it hurt"});
  });
  if (columns.size() == 1) {
    page.join(columns);
    tiles(page, static_cast<int>(cards.size()), 290, gutter, [&](Column& tile, int i) { cards[i](tile); });
    return;
  }
  for (const auto& draw_card : cards) draw_card(columns.back());
  page.join(columns);
}

}  // namespace kindling::ui
