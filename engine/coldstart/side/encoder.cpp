#include "coldstart/side/encoder.hpp"

#include <algorithm>
#include <cmath>

#include "core/limits.hpp"
#include "data/profiles.hpp"
#include "data/rare_values.hpp"
#include "linalg/sparse_rows.hpp"

namespace kindling {
namespace {

/// A ramp is shared by far more users than most choices are, and its effect can be trusted further.
constexpr float ramp_scale = 2;
constexpr float self_link = 2;
/// Centring a rarer choice would change little, and fill in a column of zeros.
constexpr float least_centred_share = 0.02F;

/// With `impersonal`, no knot is a number that one user alone has.
std::vector<double> quantile_knots(std::vector<double> numbers, int ramps, bool impersonal) {
  std::vector<double> knots;
  if (numbers.size() < (impersonal ? 2 : 1)) return knots;
  std::ranges::sort(numbers);
  for (int knot = 0; knot <= ramps; ++knot) {
    const std::size_t place = (numbers.size() - 1) * knot / ramps;
    const double number = impersonal ? impersonal_number(numbers, place) : numbers[place];
    if (knots.empty() || number > knots.back()) knots.push_back(number);
  }
  return knots;
}

using Values = std::span<const AttributeValue>;

/// Calls `visit` with the values of each attribute that the profile has.
template <class Visit>
void for_each_attribute(Values profile, const Visit& visit) {
  while (!profile.empty()) {
    std::size_t count = 1;
    while (count < profile.size() && profile[count].attribute == profile[0].attribute) ++count;
    visit(profile.first(count));
    profile = profile.subspan(count);
  }
}

/// Calls `add(column, value)` for some values of one attribute, of which the user has `siblings`: in rising columns,
/// and neither centred nor scaled.
template <class Add>
void add_plain_values(const Encoder& encoder, Values values, std::size_t siblings, const Add& add) {
  const Encoder::Field& field = encoder.fields[values[0].attribute];
  if (values[0].choice >= 0) {
    const float each = encoder.raw ? 1 : 1 / std::sqrt(static_cast<float>(siblings));
    for (const AttributeValue& value : values) add(field.first + value.choice, each);
    return;
  }
  for (int ramp = 0; ramp < field.width; ++ramp) {
    // Halves, so that no difference of two finite numbers overflows.
    const double low = field.knots[ramp] / 2;
    const double risen = ((values[0].number / 2) - low) / std::max((field.knots[ramp + 1] / 2) - low, 1e-300);
    add(field.first + ramp, static_cast<float>(std::clamp(risen, 0.0, 1.0)));
  }
}

/// Writes the table's part of rows. It visits only a user's own columns and the centred ones, which are few however
/// many choices a list has.
class TableWriter {
 public:
  explicit TableWriter(const Encoder& encoder) : encoder_(&encoder), centred_(encoder.fields.size()) {
    for (std::size_t attribute = 0; attribute < centred_.size(); ++attribute) {
      const Encoder::Field& field = encoder.fields[attribute];
      for (int column = field.first; column < field.first + field.width; ++column) {
        if (encoder.centre[column] != 0) centred_[attribute].push_back(column);
      }
    }
  }

  /// As `add_plain_values`, but centred and scaled. The siblings share the centring equally.
  template <class Add>
  void write(Values values, std::size_t siblings, const Add& add) const {
    const float share = static_cast<float>(values.size()) / static_cast<float>(siblings);
    const auto finish = [&](int column, float plain) {
      add(column, (plain - (share * encoder_->centre[column])) * encoder_->scale[column]);
    };
    const std::vector<int>& centred = centred_[values[0].attribute];
    auto next = centred.begin();
    add_plain_values(*encoder_, values, siblings, [&](int column, float plain) {
      for (; next != centred.end() && *next <= column; ++next) {
        if (*next < column) finish(*next, 0);
      }
      finish(column, plain);
    });
    for (; next != centred.end(); ++next) finish(*next, 0);
  }

 private:
  const Encoder* encoder_;
  std::vector<std::vector<int>> centred_;  ///< by attribute
};

Floats table_means(const Encoder& encoder, const SideInfo& side) {
  Floats means = Floats::Zero(encoder.table_width());
  std::vector<int> givers(encoder.fields.size());
  for (const Profile& profile : side.profiles) {
    for_each_attribute(profile, [&](Values values) {
      add_plain_values(encoder, values, values.size(), [&](int column, float plain) { means[column] += plain; });
      ++givers[values[0].attribute];
    });
  }
  for (std::size_t attribute = 0; attribute < givers.size(); ++attribute) {
    const Encoder::Field& field = encoder.fields[attribute];
    means.segment(field.first, field.width) /= static_cast<float>(std::max(givers[attribute], 1));
  }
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
  const TableWriter table(encoder);
  KindEntries entries;
  const auto push = [&](Index column, float value) { entries.push(column, value * encoder.scale[column]); };
  return sparse_rows(side.users(), encoder.width(), [&](Index user, const auto& add) {
    for_each_attribute(side.profiles[user], [&](Values values) { table.write(values, values.size(), add); });

    Sparse::InnerIterator link(side.links, user);
    for (; link && link.index() < user; ++link) push(encoder.table_width() + link.index(), 1);
    if (linked_to_self) push(encoder.table_width() + user, self_link);
    for (; link; ++link) push(encoder.table_width() + link.index(), 1);
    entries.flush(encoder.link_length, encoder.raw, add);

    for (Sparse::InnerIterator tag(side.tags, user); tag; ++tag) {
      push(encoder.first_tag() + tag.index(), encoder.raw ? tag.value() : std::log1p(tag.value()));
    }
    entries.flush(encoder.tag_length, encoder.raw, add);
  });
}

}  // namespace

Sparse Encoder::encode(const SideInfo& newcomers) const { return encode_users(*this, newcomers, false); }

Sparse Encoder::encode_known(const SideInfo& side) const { return encode_users(*this, side, people > 0 && !raw); }

Sparse Encoder::encode_parts(const Profile& profile) const {
  std::vector<std::size_t> siblings;
  for_each_attribute(profile, [&](Values values) { siblings.insert(siblings.end(), values.size(), values.size()); });
  const TableWriter table(*this);
  return sparse_rows(std::ssize(profile), width(),
                     [&](Index row, const auto& add) { table.write({&profile[row], 1}, siblings[row], add); });
}

Sparse Encoder::encode_alone(std::span<const AttributeValue> values) const {
  const TableWriter table(*this);
  return sparse_rows(std::ssize(values), width(),
                     [&](Index row, const auto& add) { table.write(values.subspan(row, 1), 1, add); });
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

Encoder fit_encoder(const Community& community, const ColdStartPlan& plan, const Parameters& parameters) {
  const SideInfo& side = community.side;
  Encoder encoder{.people = side.links.cols(),
                  .link_length = static_cast<float>(parameters[Parameter::link_weight]),
                  .tag_length = static_cast<float>(parameters[Parameter::tag_weight]),
                  .raw = plan.fit.preset == Preset::paper};
  std::vector<std::vector<double>> knots = numbers_by_attribute(community.schema, side.profiles);
  for (std::vector<double>& own : knots) {
    own = quantile_knots(std::move(own), encoder.raw ? 1 : ramps_a_number, plan.hides_rare_values(side.users()));
  }
  encoder.fields = table_fields(community.schema, std::move(knots));
  const int columns = columns_of(encoder.fields);
  encoder.centre = Floats::Zero(columns);
  if (plan.is_own_form()) encoder.centre = table_means(encoder, side);

  encoder.scale = Floats::Ones(columns + side.links.cols() + side.tags.cols());
  encoder.scale.head(columns) *= static_cast<float>(parameters[Parameter::attribute_weight]);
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
