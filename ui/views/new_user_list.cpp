#include <algorithm>
#include <cmath>
#include <span>

#include "core/text.hpp"
#include "ui/kit/charts.hpp"
#include "ui/views/new_user.hpp"

namespace kindling::ui {
namespace {

constexpr float rank_width = 26;
constexpr float percent_width = 44;
constexpr float move_width = 62;

std::string percent(double probability) { return format("{:.{}f}%", 100 * probability, probability < 0.0995 ? 1 : 0); }

float bar_width(float row_width) { return row_width < 380 ? 30 : std::min(row_width * 0.22F, 150.0F); }

void draw_move(const Rect& rect, int move) {
  const std::string text = move == 0 ? "–" : format("{} {}", move > 0 ? "↑" : "↓", std::abs(move));
  const Color color = move > 0 ? theme().warm : move < 0 ? theme().cool : theme().muted;
  const Rect pill =
      band(inset(rect, std::max((rect.width() - text_width(text, Face::small_bold)) / 2 - 7, 0.0F), 0), 20);
  if (move != 0) fill(pill, faded(color, 0.12F), 10);
  draw_text(pill, text, Face::small_bold, color, Align::center);
}

void draw_bar(Rect lane, const std::string& name, double probability, Color color) {
  fill(lane, faded(theme().ink, 0.06F), 3);
  fill(cut_left(lane, std::max(lane.width() * eased(name, static_cast<float>(probability)), 2.0F)), color, 3);
}

void draw_header(Rect line) {
  line = inset(line, 8, 0);
  const float bar = bar_width(line.width());
  draw_text(inset(cut_right(line, move_width), -6, 0), "vs popular", Face::tiny, theme().muted, Align::right);
  draw_text(cut_right(line, bar + percent_width), bar > 50 ? "Chance of a like" : "Chance", Face::tiny, theme().muted);
}

}  // namespace

/// Returns the row's cells for the mirror.
Texts NewUserView::draw_row(const Rect& row, const Recommendation& record) {
  const std::string& item = record.item;
  const bool on = &record == selected();
  const Interaction input = two_state("option", row, "item." + item, item_label(record), on);
  if (input.pressed) item_ = item;
  // The control stays in its place while its picture slides there from the item's last rank.
  const auto rank = static_cast<float>(record.rank);
  Rect line = row;
  line.move_down((eased("rank " + item, rank) - rank) * row.height());
  if (on || input.hovered) fill(line, on ? faded(theme().warm_fill, 0.11F) : theme().well, 8);
  line = inset(line, 8, 0);

  const double probability = record.score;
  const int move = static_cast<int>(record.popularity_rank - record.rank);
  Texts cells{std::to_string(record.rank), item_label(record), percent(probability), format("{:+}", move)};
  const float bar = bar_width(line.width());
  draw_text(cut_left(line, rank_width), cells[0], Face::small, theme().muted);
  draw_move(cut_right(line, move_width), move);
  Rect figure = cut_right(line, percent_width);
  cut_right(figure, 4);
  Rect lane = band(cut_right(line, bar), 7);
  cut_right(line, 8);
  draw_text(line, cells[1], on ? Face::bold : Face::body, theme().ink);
  if (input.hovered && text_width(cells[1], Face::bold) > line.width()) draw_tip(line, {cells[1]});
  if (pinned_) {
    const auto other = std::ranges::find(pinned_list_, item, &Recommendation::item);
    const bool found = other != pinned_list_.end();
    cells.push_back(found ? percent(other->score) : "–");
    const ImVec2 down(0, 6.5F);
    if (found) draw_bar({lane.min + down, lane.max + down}, "pinned " + item, other->score, theme().cool_fill);
    draw_text({figure.min + down, figure.max + down}, cells.back(), Face::tiny, theme().cool, Align::right);
    lane.move_down(-down.y);
    figure.move_down(-down.y);
  }
  draw_bar(lane, "bar " + item, probability, theme().warm_fill);
  draw_text(figure, cells[2], Face::small_bold, theme().ink, Align::right);
  return cells;
}

void NewUserView::draw_list_notes(Column& column) const {
  if (pinned_) {
    Texts values;
    for (const auto& entry : *pinned_) values.push_back(entry.second);
    Texts best;
    for (std::size_t i = 0; i < std::min<std::size_t>(pinned_list_.size(), 5); ++i)
      best.push_back(item_label(pinned_list_[i]));
    paragraph(column,
              format("Blue is the pinned profile ({}). Its list starts: {}.",
                     values.empty() ? "nothing given" : listed(values), listed(best)),
              Face::small, theme().cool);
    column.skip(4);
  }
  if (!list_.empty() && list_.front().fallback) {
    return caption(column, "With nothing to go on, this is plain popularity: the baseline to beat.");
  }
  const ColdStartValidation& validation = model().summary().validation;
  if (validation.map && validation.popularity_map) {
    caption(column, format("On users held out from the fit, lists like this score {:.1f}% against plain popularity’s "
                           "{:.1f}% (mAP@100).",
                           *validation.map, *validation.popularity_map));
  }
}

void NewUserView::draw_list(Column& column) {
  Card card(column, "Their top ten");
  alert(card, with_labels(list_error_, workspace.labels()));
  card.skip(-8);
  Column rows{card.left - 8, card.width + 16, card.y};
  draw_header(rows.take(20));
  std::vector<Texts> cells;
  cells.reserve(list_.size());
  for (const Recommendation& record : list_) {
    cells.push_back(draw_row(rows.take(control_height()), record));
  }
  Texts header{"Rank", "Item", "Probability", "Move"};
  if (pinned_) header.emplace_back("Pinned");
  mirror_table("recommendations", "Recommendations", {card.left, card.y, card.left + card.width, rows.y},
               std::move(header), std::move(cells));
  card.y = rows.y + 10;
  draw_list_notes(card);
}

void NewUserView::draw_reasons(Column& column) const {
  const Recommendation* const record = selected();
  if (record == nullptr) return;
  const double base = 1 / (1 + std::exp(-record->reasons->front().second));
  Texts names;
  std::vector<double> values;
  for (const auto& [name, value] : std::span(*record->reasons).subspan(1)) {
    names.push_back(in_words(name));
    values.push_back(value);
  }
  Card card(
      column, format("Why {}?", item_label(*record)),
      names.empty()
          ? "Only because many people like it. Fill in the form to see what else counts."
          : format("For an average user the chance is {}. These parts, in log-odds, take it to {}. Select any item "
                   "above to see its own.",
                   percent(base), percent(record->score)));
  signed_bars(card, "reasons", "Reasons", names, values);
}

}  // namespace kindling::ui
