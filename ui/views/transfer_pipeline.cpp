#include <algorithm>
#include <array>
#include <cmath>
#include <numeric>

#include "core/text.hpp"
#include "ui/views/transfer.hpp"

namespace kindling::ui {
namespace {

constexpr float seconds_a_step = 4;

struct StepText {
  const char* name;
  const char* title;
  const char* explanation;
};

constexpr std::array<StepText, 6> step_texts{{
    {"Source", "Start with plenty of ratings",
     "The source: a row a user, a column an item. In this order no pattern shows."},
    {"Factors", "Sum each up in a few numbers",
     "Factorising gives each user and item a short list of factors, whose products come close to the ratings. Similar "
     "tastes get similar factors."},
    {"Clusters", "Group the similar ones",
     "Users with similar factors form a group, and so do items. Sorted by group, the same ratings fall into blocks."},
    {"Codebook", "Keep one rating a block",
     "The codebook says how each kind of user rates each kind of item. It names nobody, and is all that crosses over "
     "to the target."},
    {"Assignment", "Find the target’s groups",
     "Each target user and item joins the group whose codebook ratings best match the few that are known."},
    {"Completed", "Fill in the gaps",
     "A gap’s user and item groups pick a codebook cell. Point at a prediction to light it."},
}};

std::vector<int> counting(int count) {
  std::vector<int> numbers(count);
  std::iota(numbers.begin(), numbers.end(), 0);
  return numbers;
}

std::string rating_text(float rating) { return std::isnan(rating) ? "Not rated" : "Rated " + short_number(rating); }

}  // namespace

void TransferView::go_to(int step) {
  // The first step is set before the first frame, and starts at rest.
  seconds_at_step_ = revision_ == 0 ? seconds_a_step : 0;
  step_ = step;
  edited_cell_.reset();
}

void TransferView::play() {
  seconds_at_step_ += std::min(ImGui::GetIO().DeltaTime, seconds_at_step_ == 0 ? 0.02F : 0.25F);
  if (playing_ && seconds_at_step_ > seconds_a_step) go_to(step_ + 1);
  if (step_ == completion) playing_ = false;
  if (playing_) surface().moving = true;
}

HeatMap TransferView::picture(int step) const {
  switch (step) {
    case source:
      return {"source", "Source ratings", source_.grid, source_scale_, source_.users, source_.items, 0};
    case factors:
      return {"user-factors", "User factors", user_factors_, user_factors_.signed_span()};
    case clusters:
      return {"source", "Source ratings, by group", source_.grid, source_scale_, source_.users, source_.items};
    case codebook:
      return {"codebook", "Codebook", source_codebook_, source_scale_};
    case assignment:
      return {"target", "Target ratings, by group", target_.grid, target_scale_, target_.users, target_.items};
    default:
      return {"completed",   "Completed matrix", completed_, target_scale_,
              target_.users, target_.items,      1,          &target_.grid};
  }
}

void TransferView::draw_strip(Column& page) {
  const bool roomy = page.width >= 940;
  tiles(page, step_count, 100, roomy ? 22 : 8, [&](Column& tile, int step) {
    const Rect rect = tile.take(roomy ? 76 : 78);
    tile.skip(8);
    const bool on = step == step_;
    const Interaction input = two_state("option", rect, format("step.{}", step + 1), step_texts[step].name, on);
    fill(rect, on ? mix(theme().card, theme().warm_fill, 0.08F) : theme().card, 10);
    stroke(rect, on ? theme().warm_fill : input.hovered ? theme().outline : theme().line, 10, on ? 2 : 1);
    if (input.pressed) {
      go_to(step);
      playing_ = false;
    }
    Rect inside = inset(rect, 10, 10);
    const Color ink = on ? theme().warm : theme().ink;
    if (roomy) {
      heat_thumbnail(cut_left(inside, std::min(inside.width() - 90, 76.0F)), picture(step));
      cut_left(inside, 10);
      draw_text(rect_at(inside.min + ImVec2(0, 10), {60, 16}), format("Step {}", step + 1), Face::tiny, theme().muted);
      draw_text({inside.min.x, inside.min.y + 26, inside.max.x + 8, inside.min.y + 46}, step_texts[step].name,
                Face::bold, ink);
      if (step != completion) draw_icon(Icon::chevron_right, {rect.max.x + 11, rect.center().y}, theme().muted);
    } else {
      heat_thumbnail({inside.min, inside.max - ImVec2(0, 20)}, picture(step));
      draw_text({rect.min.x, inside.max.y - 14, rect.max.x, inside.max.y + 4},
                format("{} {}", step + 1, step_texts[step].name), Face::small_bold, ink, Align::center);
    }
    if (on && playing_) {
      Rect bar(rect.min.x + 10, rect.max.y - 6, rect.max.x - 10, rect.max.y - 4);
      fill(cut_left(bar, bar.width() * saturate(seconds_at_step_ / seconds_a_step)), theme().warm_fill);
    }
  });
  page.skip(gutter - 8);
}

void TransferView::draw_step_buttons(Rect line) {
  const Rect controls = band(cut_right(line, 2 * control_height() + 96), control_height());
  Column strip{controls.min.x, controls.width(), controls.min.y};
  Flow flow(strip, 4);
  const auto step_by = [&](int steps) {
    go_to((step_ + step_count + steps) % step_count);
    playing_ = false;
  };
  if (button(flow, {"previous", "Previous step", Icon::chevron_left, Emphasis::normal, true})) step_by(-1);
  const Button play{"play", playing_ ? "Pause" : "Play", playing_ ? Icon::pause : Icon::play, Emphasis::primary};
  if (button(flow.place({88, control_height()}), play)) {
    playing_ = !playing_;
    if (playing_ && step_ == completion) go_to(source);
  }
  if (button(flow, {"next", "Next step", Icon::chevron_right, Emphasis::normal, true})) step_by(1);
}

Texts TransferView::describe_prediction(Spot spot) {
  if (described_ == spot) return description_;
  described_ = spot;
  const Prediction prediction =
      model().predict_for({completed_.rows[spot.row]}, {.explain = true, .item = item_ids_[spot.column]})[0];
  description_ = {format("Predicted {:.2f}, likely {:.1f} to {:.1f}. The sum of:", prediction.rating, prediction.low,
                         prediction.high)};
  for (const auto& [name, value] : *prediction.reasons) {
    // The lit cell is a whole rating, of which only the step from the mean is a part here.
    const bool is_step = name == codebook_reason && prediction.reasons->size() > 1;
    description_.push_back(
        format("{}: {}", is_step ? "Pull towards the codebook" : in_words(name), with_sign(value, 2)));
  }
  return description_;
}

void TransferView::draw_codebook(Column& column, std::optional<Spot> lit, float height) const {
  HeatMap map = step_ == codebook ? picture(codebook) : HeatMap{"codebook", "Codebook", codebook_, target_scale_};
  map.row_groups = counting(map.grid.height());
  map.column_groups = counting(map.grid.width());
  map.lit_cell = lit;
  map.most_height = height;
  map.largest_cell = step_ == codebook ? 110 : 56;
  map.describe = [&](Spot spot) {
    return Texts{format("User group {}, item group {}", spot.row + 1, spot.column + 1),
                 format("Typical rating {:.2f}", map.grid.at(spot))};
  };
  heat_map(column, map);
}

void TransferView::draw_factors(Column& column) const {
  tiles(column, 2, 150, 24, [&](Column& tile, int side) {
    const Grid& grid = side == 0 ? user_factors_ : item_factors_;
    HeatMap map{side == 0 ? "user-factors" : "item-factors", side == 0 ? "Users" : "Items", grid, grid.signed_span()};
    map.most_height = 440;
    map.largest_cell = 25;
    map.describe = [&](Spot spot) {
      return Texts{grid.rows[spot.row], format("{}: {:+.2f}", in_words(grid.columns[spot.column]), grid.at(spot))};
    };
    field_label(tile, map.label);
    heat_map(tile, map);
    tile.skip(12);
  });
  Flow legend(column);
  scale_legend(legend, {}, "Negative", "Positive");
}

void TransferView::draw_ratings(Column& column) {
  const bool of_target = step_ >= assignment;
  const Clustered& ratings = of_target ? target_ : source_;
  const float main_share = ratings.grid.width() <= 6 ? 0.55F : 0.76F;
  const bool beside = of_target && column.width > 560 && !codebook_.empty();
  std::vector<Column> parts = column.split(beside ? std::vector{main_share, 1 - main_share} : std::vector{1.0F}, 24);

  HeatMap map = picture(step_);
  if (step_ == clusters || step_ == assignment) {
    const float share = saturate((seconds_at_step_ - 0.5F) / 1.5F);
    map.grouping = share * share * (3 - 2 * share);
    if (share < 1) surface().moving = true;
  }
  map.lit_cell = edited_cell_;
  map.most_height = 460;
  map.largest_cell = 72;
  map.describe = [&](Spot spot) {
    const float rating = ratings.grid.at(spot);
    Texts lines = step_ == completion && std::isnan(rating) ? describe_prediction(spot) : Texts{rating_text(rating)};
    lines.insert(lines.begin(), ratings.grid.rows[spot.row] + " · " + ratings.grid.columns[spot.column]);
    return lines;
  };
  const HeatMapInteraction input = heat_map(parts[0], map);
  if (input.pressed && of_target) user_ = ratings.grid.rows[input.pointed->row];
  parts[0].skip(12);
  Flow legend(parts[0], 6);
  scale_legend(legend, map.scale, "Rating " + short_number(map.scale.low), short_number(map.scale.high));
  key_legend(legend, theme().neutral_fill, "Known");
  key_legend(legend, step_ == completion ? theme().neutral_fill : theme().well,
             step_ == completion ? "Predicted" : "Not rated", step_ == completion ? 5 : 2);
  parts[0].skip(8);
  draw_editor(parts[0], input);

  if (of_target && !codebook_.empty()) {
    std::optional<Spot> lit;
    if (const auto spot = input.pointed; spot && !ratings.users.empty() && !ratings.items.empty()) {
      if (ratings.users[spot->row] >= 0 && ratings.items[spot->column] >= 0) {
        lit = {ratings.users[spot->row], ratings.items[spot->column]};
      }
    }
    if (!beside) parts.back().skip(12);
    field_label(parts.back(), "The target’s codebook");
    caption(parts.back(), summary_.settings.chosen_method() == TransferMethod::hard
                              ? "Step 4’s, on the target’s scale. User groups down, item groups across."
                              : "Step 4’s, adapted to the target’s ratings. User groups down, item groups across.");
    parts.back().skip(8);
    draw_codebook(parts.back(), lit, 220);
    if (const double share = summary_.blend; share < 1) {
      parts.back().skip(12);
      caption(parts.back(), format("On this data the codebook’s model gets {:.0f}% of the say, and a model of the "
                                   "target alone the rest. The paper’s method uses the codebook only.",
                                   100 * share));
    }
  }
  column.join(parts);
}

void TransferView::draw_stage(Column& column) {
  const StepText& text = step_texts[step_];
  Card card(column, "");
  if (context_.shows("model") && on_phone()) {
    draw_step_buttons(inset(card.take(control_height() + 6), (card.width - 2 * control_height() - 96) / 2, 0));
    card.skip(8);
  }
  Column words{card.left, card.width - (on_phone() ? 0 : 190), card.y};
  heading(words, text.title, 2);
  words.skip(2);
  caption(words, text.explanation);
  if (context_.shows("model") && !on_phone()) draw_step_buttons(rect_at({card.left, card.y}, {card.width, 42}));
  card.y = std::max(words.y, card.y + 50) + 12;

  if (picture(step_).grid.empty()) {
    caption(card, "This model file does not hold that step. Fit it from its ratings, under Your data, to see it.");
  } else if (step_ == factors) {
    draw_factors(card);
  } else if (step_ == codebook) {
    field_label(card, "User groups down, item groups across");
    draw_codebook(card, std::nullopt, 440);
    card.skip(12);
    Flow legend(card);
    scale_legend(legend, source_scale_, "Rating " + short_number(source_scale_.low), short_number(source_scale_.high));
  } else {
    draw_ratings(card);
  }
}

}  // namespace kindling::ui
