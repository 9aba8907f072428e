#include <algorithm>

#include "core/text.hpp"
#include "ui/views/new_user.hpp"

namespace kindling::ui {
namespace {

/// More choices than this go into a searchable list.
constexpr std::size_t most_chips = 20;

}  // namespace

void NewUserView::draw_several(Column& column, const std::string& key, const std::string& label, const Texts& choices) {
  field_label(column, label);
  const bool few = choices.size() <= most_chips;
  if (!few) {
    if (const auto added = select(column.take(control_height()), {key, label, choices, "", "Add…"})) {
      if (!holds(profile_, key, *added)) profile_.emplace_back(key, *added);
    }
    if (value_of(profile_, key)) column.skip(6);
  }
  Flow flow(column, 5);
  for (const std::string& choice : few ? choices : values_of(profile_, key)) {
    if (chip(flow, key + "." + choice, choice, holds(profile_, key, choice), few ? Icon::none : Icon::cross)) {
      toggle(profile_, key, choice);
    }
  }
  column.skip(10);
}

void NewUserView::draw_attribute(Column& column, const Attribute& attribute) {
  const std::string key = "set." + attribute.name;
  const std::string label = in_words(attribute.name);
  const std::string value = value_of(profile_, key).value_or("");
  const Texts& choices = attribute.choices;
  if (attribute.kind == AttributeKind::list) return draw_several(column, key, label, choices);
  if (attribute.kind == AttributeKind::number) {
    const auto stops = even_stops(attribute.low, attribute.high, attribute.whole ? 1 : 0);
    std::vector<Column> parts = column.split({column.width - 30, 26}, 4);
    if (const auto moved = slider(parts[0], {key, label, stops, parse_number(value)})) {
      assign(profile_, key, short_number(*moved));
    }
    const Button clear{"clear." + key, "Leave out", Icon::cross, Emphasis::quiet, true};
    const Rect place = rect_at({parts[1].left, parts[0].y - control_height() / 2 - 8}, {26, 26});
    if (!value.empty() && button(place, clear)) assign(profile_, key, "");
    column.join(parts);
    return column.skip(8);
  }
  // A short name shares the line with its pick-list.
  const bool beside = text_width(label, Face::small_bold) <= 70;
  if (!beside) field_label(column, label);
  Rect line = column.take(control_height());
  if (beside) draw_text(cut_left(line, 74), label, Face::small_bold, theme().ink);
  if (const auto picked = select(line, {key, label, choices, value, "Not given", true})) assign(profile_, key, *picked);
  column.skip(8);
}

void NewUserView::draw_form(Column& column) {
  const std::vector<ExampleProfile>& examples = data_->profiles;
  Card card(column, "Describe someone", examples.empty() ? "Anything may be left out." : "");
  Flow chips(card, 5);
  for (std::size_t i = 0; i < examples.size(); ++i) {
    const NamedValues& example = examples[i].profile;
    const bool on = std::ranges::is_permutation(example, profile_);
    if (chip(chips, format("profile.{}", i), examples[i].name, on)) profile_ = example;
  }
  if (!examples.empty()) rule(card);

  for (const Attribute& attribute : model().summary().attributes) draw_attribute(card, attribute);
  if (!matrices_.friends.empty()) draw_several(card, "friend", "Friends", matrices_.friends);
  if (!matrices_.tags.empty()) draw_several(card, "tag", "Tags", matrices_.tags);

  card.skip(4);
  Flow buttons(card, 6);
  if (button(buttons, {"pin", pinned_ ? "Unpin" : "Pin to compare", Icon::pin})) {
    pinned_ = pinned_ ? std::nullopt : std::optional(profile_);
  }
  if (button(buttons, {"clear", "Clear", Icon::none, Emphasis::quiet})) profile_.clear();
}

}  // namespace kindling::ui
