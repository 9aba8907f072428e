#include "ui/views/transfer.hpp"

#include <algorithm>
#include <iterator>
#include <utility>

#include "core/text.hpp"

namespace kindling::ui {
namespace {

constexpr int top_item_count = 5;
constexpr std::int64_t most_groups = 30;
/// A refit reuses the last one's factors of both domains. With more ratings they are not worth their room in a worker.
constexpr std::int64_t most_reused_ratings = 1'000'000;

ModelFacts transfer_facts(const Model& model) {
  ModelFacts facts = facts_of<TransferModel>(model);
  const auto* const transfer = dynamic_cast<const TransferModel*>(&model);
  facts.worth_reusing = transfer != nullptr && transfer->summary().data.ratings < most_reused_ratings;
  return facts;
}

TransferSummary summary_of(const RatingModel& model) {
  if (const auto* const transfer = dynamic_cast<const TransferModel*>(&model)) return transfer->summary();
  const FactorSummary& factors = dynamic_cast<const FactorModel&>(model).summary();
  return {.data = factors.data, .scale = factors.scale};
}

std::vector<int> cluster_numbers(const RatingMatrices::Clusters& clusters) {
  std::vector<int> numbers;
  if (clusters)
    std::ranges::transform(*clusters, std::back_inserter(numbers), [](auto one) { return one.value_or(-1); });
  return numbers;
}

ColorScale rating_colors(const RatingScale& scale) {
  return {Ramp::ratings, static_cast<float>(scale.low), static_cast<float>(scale.high)};
}

}  // namespace

TransferView::TransferView(Context& context)
    : MethodView(context, "Transfer",
                 {"transfer",
                  transfer_facts,
                  {{"preset", "Method"},
                   {"factorization", "Factors"},
                   {"clustering", "Clusters"},
                   {"user-clusters", "User groups"},
                   {"item-clusters", "Item groups"}}},
                 {{"splits", "3"}}) {}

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
  return Export{"completed", "Every prediction", make_request("predict", {}, {}, workspace.shown().model)};
}

void TransferView::follow_model() {
  if (std::exchange(revision_, workspace.revision()) == workspace.revision()) return;
  const Fit& fitted = workspace.shown();
  if (dataset_ != fitted.setup.data->name) edited_cell_.reset();
  dataset_ = fitted.setup.data->name;
  summary_ = summary_of(model());
  const RatingMatrices matrices = model().matrices({.max_rows = 30, .max_columns = 40});
  source_ = {to_grid(matrices.source), cluster_numbers(matrices.source_user_clusters),
             cluster_numbers(matrices.source_item_clusters)};
  target_ = {to_grid(matrices.target), cluster_numbers(matrices.target_user_clusters),
             cluster_numbers(matrices.target_item_clusters)};
  user_factors_ = to_grid(matrices.user_factors);
  item_factors_ = to_grid(matrices.item_factors);
  completed_ = to_grid(matrices.completed);
  codebook_ = to_grid(matrices.codebook);
  source_codebook_ = to_grid(matrices.source_codebook);
  for (Texts* const labels : {&codebook_.rows, &codebook_.columns, &source_codebook_.rows, &source_codebook_.columns}) {
    for (std::size_t i = 0; i < labels->size(); ++i) (*labels)[i] = std::to_string(i + 1);
  }
  source_scale_ = rating_colors(summary_.source_scale);
  target_scale_ = rating_colors(summary_.scale);
  item_ids_ = target_.grid.columns;
  if (const Texts& titles = matrices.titles; titles.size() == item_ids_.size()) {
    for (std::size_t i = 0; i < titles.size(); ++i) {
      if (!titles[i].empty()) target_.grid.columns[i] = completed_.columns[i] = titles[i];
    }
  }
  users_ = matrices.users;
  if (std::ranges::find(users_, user_) == users_.end() && !target_.grid.empty()) {
    user_ = target_.grid.rows[target_.grid.height() > 12 ? target_.grid.height() / 2 : 0];
  }
  answered_user_.reset();
  described_.reset();
}

void TransferView::draw_settings(Column& column) {
  Card card(column, "Settings");
  auto_switch(card, workspace);
  const auto choose = [&](const std::string& option, const std::vector<Choice>& choices) {
    std::vector<Column> parts = card.split({82, card.width - 82}, 0);
    draw_text(parts[0].take(control_height()), label_of(option, workspace.labels()), Face::small_bold, theme().ink);
    const auto picked = segments(parts[1], "setting." + option, choices, workspace.setting(option));
    card.join(parts);
    card.skip(8);
    return picked;
  };
  if (const auto preset = choose("preset", {{"default", "Kindling’s"}, {"paper", "The paper’s"}})) {
    workspace.change({{"preset", *preset}});
    // These belong to Kindling's form of the method alone.
    for (const char* const option : {"method", "strength", "blend", "similar-items"}) {
      if (value_of(workspace.wanted().options(), option)) workspace.change({{option, "auto"}});
    }
  }
  if (const auto picked = choose("factorization", {{"pmf", "PMF"}, {"mmmf", "MMMF"}})) {
    workspace.change({{"factorization", *picked}});
  }
  if (const auto picked = choose("clustering", {{"kmeans", "k-means"}, {"spectral", "Spectral"}})) {
    workspace.change({{"clustering", *picked}});
  }
  card.skip(4);
  tiles(card, 2, 120, 16, [&](Column& tile, int i) {
    const auto count = i == 0 ? summary_.data.source_users : summary_.data.source_items;
    const auto most = static_cast<double>(std::min(count.value_or(most_groups), most_groups));
    setting_slider(tile, workspace, i == 0 ? "user-clusters" : "item-clusters", even_stops(1, most, 1));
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
    top_items_.clear();
    top_items_error_ = error_of([&] {
      top_items_ = entries_of(model().recommend({user_}, {.top = top_item_count}));
      announce_list(context_, workspace, {{"user", user_}, {"top", std::to_string(top_item_count)}});
    });
  }
  alert(card, with_labels(top_items_error_, workspace.labels()));
  const float top = card.y;
  std::vector<Texts> rows;
  for (const RatedRecommendation& record : top_items_) {
    const double rating = record.score;
    rows.push_back({std::to_string(record.rank), item_label(record), format("{:.2f}", rating)});
    Rect line = card.take(27);
    draw_text(cut_left(line, 22), rows.back()[0], Face::small, theme().muted);
    draw_text(cut_right(line, 40), rows.back()[2], Face::small_bold, theme().ink, Align::right);
    canvas().AddCircleFilled(cut_right(line, 16).center(), 6, target_scale_.color(theme(), static_cast<float>(rating)));
    draw_text(line, rows.back()[1], Face::body, theme().ink);
  }
  if (rows.empty() && top_items_error_.empty()) caption(card, "This user has rated everything.");
  mirror_table("top-items", "Best unrated items", {card.left, top, card.left + card.width, card.y},
               {"Rank", "Item", "Predicted rating"}, std::move(rows));
}

bool TransferView::without_source() const { return summary_.settings.codebook_from == CodebookOrigin::target; }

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
    draw_verdict(card, *verdict_.result(),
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
