#include "ui/views/zero_shot.hpp"

#include <algorithm>
#include <array>
#include <cmath>
#include <utility>

#include "core/text.hpp"

namespace kindling::ui {
namespace {

constexpr int most_classes_shown = 12;

struct Segment {
  const char* name;
  ImVec2 from;  ///< in a box from (0, 0) to (1, 1)
  ImVec2 to;
};

constexpr std::array<Segment, 7> segments_of_a_digit{{
    {"top", {0, 0}, {1, 0}},
    {"upper_right", {1, 0}, {1, 0.5F}},
    {"lower_right", {1, 0.5F}, {1, 1}},
    {"bottom", {0, 1}, {1, 1}},
    {"lower_left", {0, 0.5F}, {0, 1}},
    {"upper_left", {0, 0}, {0, 0.5F}},
    {"middle", {0, 0.5F}, {1, 0.5F}},
}};

int row_of(const Grid& grid, const std::string& name) {
  return static_cast<int>(std::ranges::find(grid.rows, name) - grid.rows.begin());
}

/// One row of features as a square picture.
void draw_features(const Rect& rect, const Grid& grid, int row) {
  if (row >= grid.height()) return;
  const int side = static_cast<int>(std::ceil(std::sqrt(std::min(grid.width(), 1024))));
  const auto first = grid.values.begin() + static_cast<std::ptrdiff_t>(row) * grid.width();
  const float brightest = std::max(*std::max_element(first, first + grid.width()), 1e-9F);
  const ImVec2 pixel = rect.size() / static_cast<float>(side);
  for (int i = 0; i < std::min(grid.width(), side * side); ++i) {
    const int line = i / side;
    fill(rect_at(rect.min + pixel * ImVec2(i % side, line), pixel),
         mix(theme().well, theme().ink, saturate(first[i] / brightest)));
  }
}

void label_below(const Rect& rect, const std::string& text, Face face, Color color) {
  draw_text({rect.min.x - 6, rect.max.y + 3, rect.max.x + 6, rect.max.y + 19}, text, face, color, Align::center);
}

}  // namespace

void ZeroShotView::follow_model() {
  if (std::exchange(revision_, workspace.revision()) == workspace.revision()) return;
  first_hidden_.reset();
  const Classes& classes = model().classes();
  classes_ = to_grid(LabelledMatrix{classes.names.ids(), classes.attribute_names, classes.attributes});
  const auto* const found = workspace.shown().result<ZeroShotShowcase>();
  const ZeroShotShowcase showcase = found != nullptr ? *found : ZeroShotShowcase();
  imagined_ = to_grid(showcase.imagined);
  examples_ = to_grid(showcase.examples);
  predictions_ = showcase.example_predictions;
  confusion_ = to_grid(showcase.confusion);
}

bool ZeroShotView::shows_digits() const {
  return std::ranges::equal(classes_.columns, segments_of_a_digit, {}, {}, &Segment::name);
}

void ZeroShotView::draw_description(const Rect& rect, const std::string& name, Color color) const {
  const int row = row_of(classes_, name);
  if (row >= classes_.height()) return;
  if (!shows_digits()) return draw_features(rect, classes_, row);
  const ImVec2 size(rect.height() * 0.46F, rect.height() * 0.86F);
  const ImVec2 corner = rect.center() - size / 2;
  const float half = size.y * 0.055F;
  for (int i = 0; i < classes_.width(); ++i) {
    const Segment& segment = segments_of_a_digit[i];
    const ImVec2 along = segment.from.y == segment.to.y ? ImVec2(half, 0) : ImVec2(0, half);
    const ImVec2 across(-along.y, along.x);
    const ImVec2 from = corner + segment.from * size + along * 0.35F;
    const ImVec2 to = corner + segment.to * size - along * 0.35F;
    const std::array outline{from, from + along - across, to - along - across,
                             to,   to - along + across,   from + along + across};
    canvas().AddConvexPolyFilled(outline.data(), outline.size(),
                                 classes_.at({row, i}) > 0 ? color : faded(theme().ink, 0.07F));
  }
}

void ZeroShotView::draw_picker(Column& page) {
  const bool digits = shows_digits();
  Card card(page, digits ? "Choose the digits to hide" : "Choose the classes to hide",
            "The model learns from the others, and never sees an example of a hidden one.");
  NamedValues unseen;
  for (const std::string& name : values_of(workspace.wanted().options(), "unseen")) unseen.emplace_back("unseen", name);
  if (first_hidden_) unseen.emplace_back("unseen", *first_hidden_);
  const auto flip = [&](const std::string& name) {
    const bool hiding = !holds(unseen, "unseen", name);
    if (unseen.size() == (hiding ? 0U : 1U)) {
      first_hidden_ = hiding ? std::optional(name) : std::nullopt;
    } else if (!hiding && unseen.size() == 2) {
      context_.host.notice = "Keep at least two hidden, so that there is something to tell apart.";
    } else if (hiding && classes_.height() - std::ssize(unseen) <= 2) {
      context_.host.notice = "Leave at least two to learn from.";
    } else {
      toggle(unseen, "unseen", name);
      std::ranges::sort(unseen);
      workspace.change(unseen);
      first_hidden_.reset();
    }
  };
  if (!digits) {
    Flow chips(card, 5);
    for (const std::string& name : classes_.rows) {
      if (chip(chips, "unseen." + name, name, holds(unseen, "unseen", name))) flip(name);
    }
    return;
  }
  tiles(card, classes_.height(), 56, 8, [&](Column& tile, int row) {
    const std::string& name = classes_.rows[row];
    const bool on = holds(unseen, "unseen", name);
    const Rect rect = tile.take(84);
    tile.skip(on_phone() ? 8 : 0);
    const Interaction input = two_state("toggle", rect, "unseen." + name, "Hide " + name, on);
    fill(rect, on ? mix(theme().card, theme().warm_fill, 0.1F) : input.hovered ? theme().well : theme().card, 10);
    stroke(rect, on ? theme().warm_fill : theme().line, 10, on ? 2 : 1);
    const Rect figure(rect.min.x, rect.min.y + 11, rect.max.x, rect.max.y - 26);
    draw_description(figure, name, on ? theme().warm_fill : theme().muted);
    label_below(figure, on ? "Hidden" : "Seen", Face::tiny, on ? theme().warm : theme().muted);
    if (input.pressed) flip(name);
  });
}

void ZeroShotView::draw_class(Column& column, const std::string& name) const {
  constexpr float large = 72;
  constexpr float small = 44;
  const bool stacked = column.width < 480;
  std::vector<Column> parts = column.split(stacked ? std::vector{1.0F} : std::vector{200.0F, column.width - 224}, 24);
  const Rect line = parts[0].take(large + 22);
  const Rect description = rect_at(line.min, {large, large});
  const Rect imagined = rect_at(line.min + ImVec2(large + 44, 0), {large, large});
  draw_description(description, name, theme().warm_fill);
  label_below(description, shows_digits() ? "Segments" : name, Face::tiny, theme().muted);
  draw_icon(Icon::arrow_right, description.center() + ImVec2(large / 2 + 18, 0), theme().muted);
  draw_features(imagined, imagined_, row_of(imagined_, name));
  label_below(imagined, "Imagined", Face::tiny, theme().muted);

  Column& rest = parts.back();
  rest.skip(stacked ? 8 : 0);
  draw_text(rest.take(16), format("Real examples of {}, and what each was taken for", name), Face::tiny, theme().muted);
  rest.skip(8);
  Rect places = rest.take(small + 22);
  Texts taken_for;
  for (int row = 0; row < std::min<int>(examples_.height(), predictions_.size()) && places.width() >= small; ++row) {
    if (examples_.rows[row] != name) continue;
    const Rect place = rect_at(cut_left(places, small + 9).min, {small, small});
    const bool right = predictions_[row] == name;
    draw_features(place, examples_, row);
    if (!right) stroke(inset(place, -2, -2), theme().cool_fill, 3, 2);
    label_below(place, right ? name : predictions_[row] + " ×", Face::small_bold, right ? theme().ink : theme().cool);
    taken_for.push_back(predictions_[row]);
  }
  add_to_mirror({.kind = "figure",
                 .label = "Class " + name,
                 .rect = line,
                 .value = "Examples were taken for " + listed(taken_for)});
  column.join(parts);
}

void ZeroShotView::draw_score(Column& column) {
  const ZeroShotSummary& summary = model().summary();
  Card card(column, "How often it is right");
  Rect line = card.take(36);
  const std::string accuracy = format("{:.1f}%", *summary.accuracy);
  const std::string chance = format("where guessing gets {:.1f}%", *summary.chance);
  add_to_mirror(
      {.kind = "status", .label = accuracy + " " + chance, .rect = line, .id = "accuracy", .value = accuracy});
  draw_text(cut_left(line, text_width(accuracy, Face::display) + 10), accuracy, Face::display, theme().warm);
  line.move_down(4);
  draw_text(line, chance, Face::body, theme().muted);
  rule(card);
  field_label(card, "Confusion matrix");
  caption(card, "The truth down, the model’s answer across.");
  card.skip(8);
  HeatMap map{"confusion", "Confusion matrix", confusion_, {Ramp::amounts, 0, confusion_.span(Ramp::amounts).high}};
  map.most_height = 300;
  map.largest_cell = 64;
  map.describe = [&](Spot spot) {
    return Texts{format("{} taken for {}", confusion_.rows[spot.row], confusion_.columns[spot.column]),
                 counted(std::lround(confusion_.at(spot)), "example")};
  };
  heat_map(card, map);
  card.skip(10);
  Flow legend(card);
  scale_legend(legend, map.scale, "0", counted(std::lround(map.scale.high), "example"));
  card.skip(8);
  if (disclosure(card, "formula", "How does it work?")) {
    caption(card,
            "The autoencoder of the New user view, with features X for likes and descriptions S for attributes. It "
            "imagines each hidden class from its description s, and picks the one nearest to the example x:");
    card.skip(8);
    formula(card, {"class = argmax_{s} cos(x, W^{T}s)"});
  }
  fit_details(card, workspace);
}

void ZeroShotView::draw(Column& page) {
  introduce(page, context_, "Can it recognise what it has never seen?",
            "Cold start is zero-shot learning in disguise: a new user is known only by attributes, and a new class "
            "only by a description. Here a digit is described by the segments that it lights on a display.");
  if (!data_bar(page, context_, workspace)) return;
  follow_model();
  if (workspace.refittable() && context_.shows("settings")) draw_picker(page);
  if (confusion_.empty()) {
    Card card(page, "Nothing is hidden",
              workspace.refittable() ? "Hide two classes or more to test the model on them."
                                     : "A model file holds no examples to test on. Add the files under Your data.");
    return fit_details(card, workspace);
  }
  std::vector<Column> columns =
      page.split(page.width >= 860 ? std::vector{page.width - 350, 350.0F} : std::vector{1.0F});
  {
    Card card(columns.front(), "From the description alone",
              "The decoder draws what each hidden class should look like. Real examples then go to the closest "
              "drawing; mistakes are marked ×.");
    for (int row = 0; row < std::min(confusion_.height(), most_classes_shown); ++row) {
      if (row > 0) rule(card);
      draw_class(card, confusion_.rows[row]);
    }
  }
  draw_score(columns.back());
  page.join(columns);
}

}  // namespace kindling::ui
