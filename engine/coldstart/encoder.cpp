#include "coldstart/encoder.hpp"

#include <algorithm>
#include <cmath>

#include "core/limits.hpp"
#include "linalg/sparse_rows.hpp"

namespace kindling {
namespace {

constexpr int ramps_a_number = 5;
/// A ramp is shared by far more users than most choices are, and its effect can be trusted further.
constexpr float ramp_scale = 2;
constexpr float self_link = 2;
/// Centring a rarer choice would change little, and fill in a column of zeros.
constexpr float least_centred_share = 0.02F;

std::vector<double> quantile_knots(const SideInfo& side, int attribute, int ramps) {
  std::vector<double> numbers;
  for (const Profile& profile : side.profiles) {
    for (const AttributeValue& value : profile) {
      if (value.attribute == attribute) numbers.push_back(value.number);
    }
  }
  std::ranges::sort(numbers);
  std::vector<double> knots;
  for (int knot = 0; knot <= ramps && !numbers.empty(); ++knot) {
    const double number = numbers[(numbers.size() - 1) * knot / ramps];
    if (knots.empty() || number > knots.back()) knots.push_back(number);
  }
  return knots;
}

void add_value(const Encoder& encoder, const AttributeValue& value, int siblings, Floats& row) {
  const Encoder::Field& field = encoder.fields[value.attribute];
  const auto count = static_cast<float>(siblings);
  row.segment(field.first, field.width) -= encoder.centre.segment(field.first, field.width) / count;
  if (value.choice >= 0) {
    row[field.first + value.choice] += encoder.raw ? 1 : 1 / std::sqrt(count);
    return;
  }
  for (int ramp = 0; ramp < field.width; ++ramp) {
    // Halves, so that no difference of two finite numbers overflows.
    const double low = field.knots[ramp] / 2;
    const double risen = ((value.number / 2) - low) / std::max((field.knots[ramp + 1] / 2) - low, 1e-300);
    row[field.first + ramp] += static_cast<float>(std::clamp(risen, 0.0, 1.0));
  }
}

Floats table_means(const Encoder& uncentred, const SideInfo& side) {
  Floats sums = Floats::Zero(uncentred.table_width());
  Floats givers = Floats::Zero(uncentred.table_width());
  for (const Profile& profile : side.profiles) {
    for (const AttributeValue& value : profile) {
      const Encoder::Field& field = uncentred.fields[value.attribute];
      const int siblings = sibling_count(profile, value);
      add_value(uncentred, value, siblings, sums);
      givers.segment(field.first, field.width).array() += 1 / static_cast<float>(siblings);
    }
  }
  const Floats means = sums.cwiseQuotient(givers.cwiseMax(1));
  return (means.array() >= least_centred_share).select(means, 0);
}

/// One kind's entries of a row, before they are brought to their length.
class KindEntries {
 public:
  void push(Index column, float value) { entries_.emplace_back(column, value); }

  /// Hands them to `add` and starts afresh. Raw ones are only multiplied by `length`.
  template <class Add>
  void flush(float length, bool raw, const Add& add) {
    float squares = 0;
    for (const auto& entry : entries_) squares += entry.second * entry.second;
    const float factor = raw || squares == 0 ? length : length / std::sqrt(squares);
    for (const auto& [column, value] : entries_) add(column, factor * value);
    entries_.clear();
  }

 private:
  std::vector<std::pair<Index, float>> entries_;
};

Sparse encode_users(const Encoder& encoder, const SideInfo& side, bool linked_to_self) {
  // A centred column is filled in for every user, and the solver keeps several copies.
  const auto filled = static_cast<double>((encoder.centre.array() != 0).count());
  require_memory(40 * filled * static_cast<double>(side.users()), "The attribute table", "Leave out some columns.");
  Floats table(encoder.table_width());
  KindEntries entries;
  const auto push = [&](Index column, float value) { entries.push(column, value * encoder.scale[column]); };
  return sparse_rows(side.users(), encoder.width(), [&](Index user, const auto& add) {
    table.setZero();
    const Profile& profile = side.profiles[user];
    for (const AttributeValue& value : profile) add_value(encoder, value, sibling_count(profile, value), table);
    for (Index column = 0; column < table.size(); ++column) add(column, table[column] * encoder.scale[column]);

    Sparse::InnerIterator link(side.links, user);
    for (; link && link.index() < user; ++link) push(table.size() + link.index(), 1);
    if (linked_to_self) push(table.size() + user, self_link);
    for (; link; ++link) push(table.size() + link.index(), 1);
    entries.flush(encoder.link_length, encoder.raw, add);

    for (Sparse::InnerIterator tag(side.tags, user); tag; ++tag) {
      push(encoder.first_tag() + tag.index(), encoder.raw ? tag.value() : std::log1p(tag.value()));
    }
    entries.flush(encoder.tag_length, encoder.raw, add);
  });
}

}  // namespace

int sibling_count(const Profile& profile, const AttributeValue& value) {
  return static_cast<int>(std::ranges::count(profile, value.attribute, &AttributeValue::attribute));
}

Sparse Encoder::encode(const SideInfo& newcomers) const { return encode_users(*this, newcomers, false); }

Sparse Encoder::encode_known(const SideInfo& side) const { return encode_users(*this, side, people > 0 && !raw); }

Floats Encoder::encode_value(const AttributeValue& value, int siblings) const {
  Floats row = Floats::Zero(table_width());
  add_value(*this, value, siblings, row);
  return row.cwiseProduct(scale.head(table_width()));
}

std::vector<Encoder::Field> table_fields(const AttributeSchema& schema, std::vector<std::vector<double>> knots) {
  std::vector<Encoder::Field> fields;
  for (std::size_t attribute = 0; attribute < schema.size(); ++attribute) {
    Encoder::Field field{.first = columns_of(fields), .width = static_cast<int>(schema[attribute].choices.size())};
    if (schema[attribute].kind == AttributeKind::number) {
      field.knots = std::move(knots[attribute]);
      field.width = std::max(static_cast<int>(field.knots.size()) - 1, 0);
    }
    fields.push_back(std::move(field));
  }
  return fields;
}

Encoder fit_encoder(const Community& community, const ColdStartPlan& plan, const Knobs& knobs) {
  const SideInfo& side = community.side;
  Encoder encoder{.people = side.links.cols(),
                  .link_length = static_cast<float>(knobs[Knob::link_weight]),
                  .tag_length = static_cast<float>(knobs[Knob::tag_weight]),
                  .raw = plan.fit.preset == Preset::paper};
  std::vector<std::vector<double>> knots(community.schema.size());
  for (int attribute = 0; attribute < std::ssize(knots); ++attribute) {
    if (community.schema[attribute].kind != AttributeKind::number) continue;
    knots[attribute] = quantile_knots(side, attribute, encoder.raw ? 1 : ramps_a_number);
  }
  encoder.fields = table_fields(community.schema, std::move(knots));
  const int columns = columns_of(encoder.fields);
  encoder.centre = Floats::Zero(columns);
  if (plan.is_own_form()) encoder.centre = table_means(encoder, side);

  encoder.scale = Floats::Ones(columns + side.links.cols() + side.tags.cols());
  encoder.scale.head(columns) *= static_cast<float>(knobs[Knob::attribute_weight]);
  if (encoder.raw) return encoder;
  // A cosine cannot learn to discount a column, so there all of a number's ramps weigh as much as one choice.
  const bool by_cosine = plan.method == ColdStartMethod::cbf_knn || plan.method == ColdStartMethod::cos_cos;
  for (const Encoder::Field& field : encoder.fields) {
    if (field.knots.size() < 2) continue;
    encoder.scale.segment(field.first, field.width) *=
        by_cosine ? 1 / std::sqrt(static_cast<float>(field.width)) : ramp_scale;
  }
  // A friend of everybody, like a tag that everybody uses, says little.
  encoder.scale.segment(columns, encoder.people) = (column_sizes(side.links).array() + 1).sqrt().sqrt().inverse();
  const Floats taggers = column_sizes(side.tags);
  const auto users = static_cast<float>(side.users());
  encoder.scale.tail(taggers.size()) = (taggers.array() > 0).select(((users + 2) / (taggers.array() + 1)).log(), 0);
  return encoder;
}

}  // namespace kindling
