#include "coldstart/tuning/grids.hpp"

#include <algorithm>

#include "coldstart/side/encoder.hpp"

namespace kindling {
namespace {

/// The width of table that the default beta is meant for.
constexpr Index columns_a_penalty = 64;
/// The rank term lets sparse items learn from each other. In a network, this few items each have likes enough.
constexpr double most_well_liked_items = 128;
/// Near the full rank the rank term does nothing, so the grid ends at this share of it.
constexpr double most_rank_share = 0.75;
/// The highest ranks tried, for the time that they take.
constexpr double most_llae_rank = 64;
constexpr double most_bpr_factors = 128;
constexpr double most_cmf_factors = 256;
constexpr double most_projected_directions = 512;
/// Beyond this, the dense factors of a baseline would take several hundred megabytes.
constexpr double most_factor_entries = 3e7;

/// `start` times each power of `ratio` from -below to above.
Grid geometric(double start, double ratio, int below, int above) {
  Grid grid{.values = {start}, .start = start};
  for (int step = 0; step < below; ++step) grid.values.insert(grid.values.begin(), grid.values.front() / ratio);
  for (int step = 0; step < above; ++step) grid.values.push_back(grid.values.back() * ratio);
  return grid;
}

Grid with_zero(Grid grid) {
  grid.values.insert(grid.values.begin(), 0);
  return grid;
}

/// Powers of two below `limit`, or 1.
Grid rank_grid(double start, double limit) {
  Grid grid{.values = {1}};
  while (2 * grid.values.back() < limit) grid.values.push_back(2 * grid.values.back());
  grid.start = std::min(start, grid.values.back());
  return grid;
}

double rough_width(const Community& community) {
  auto columns = static_cast<double>(community.side.links.cols() + community.side.tags.cols());
  for (const Attribute& attribute : community.schema) {
    columns += attribute.kind == AttributeKind::number ? ramps_a_number : static_cast<double>(attribute.choices.size());
  }
  return columns;
}

void add_llae_grids(const Community& community, const ColdStartPlan& plan, ByParameter<Grid>& grids) {
  const auto items = static_cast<double>(community.likes.cols());
  const double full_rank = std::min({rough_width(community), items, static_cast<double>(community.likes.rows())});
  const bool network = community.has_network();
  grids[Parameter::rank] =
      with_zero(rank_grid(network ? 16 : 4, std::min(full_rank * most_rank_share, most_llae_rank + 1)));
  if (plan.is_own_form()) {
    if (network && items <= most_well_liked_items) grids[Parameter::rank].start = 0;
    const double spared = plan.given[Parameter::rank].value_or(grids[Parameter::rank].start);
    grids[Parameter::beta] = network ? geometric(8, 2, 5, 8) : geometric(256, 2, 9, 8);
    if (spared == 0) grids[Parameter::beta].start /= 2;
    grids[Parameter::lambda] = {.values = {0, 1e-4, 1e-3, 1e-2, 0.1, 1, 10}, .start = 0};
    if (!community.has_wide_table()) return;
    // The encoder's term would have to reproduce every column from the likes, which takes far longer than all the rest.
    grids[Parameter::lambda].values = {0};
    // The more columns share the signal, the smaller is each one's part, and the firmer the best penalty.
    for (Index width = 2 * columns_a_penalty; !network && width <= community.filled_width(); width *= 2) {
      grids[Parameter::beta].start *= 2;
      grids[Parameter::beta].values.push_back(2 * grids[Parameter::beta].values.back());
    }
    return;
  }
  grids[Parameter::beta] =
      with_zero({.values = {1, 3, 10, 30, 100, 300, 1e3, 3e3, 1e4, 1e5, 1e6, 1e7, 1e8}, .start = 100});
  // A large lambda needs a beta to match. Far below that, beta changes nothing and the search would not find its way.
  const double matching = 100 * std::clamp(plan.given[Parameter::lambda].value_or(1), 1.0, 1e6);
  grids[Parameter::beta].start = *std::ranges::lower_bound(grids[Parameter::beta].values, matching);
  grids[Parameter::lambda] = {.values = {0, 1e-3, 1e-2, 0.1, 1, 10, 100, 1e3, 1e4, 1e5, 1e6}, .start = 1e-2};
}

void add_weight_grids(const Community& community, const ColdStartPlan& plan, ByParameter<Grid>& grids) {
  const std::array present{community.has_attributes(), community.has_links(), community.has_tags()};
  const bool mixed = std::ranges::count(present, true) > 1 && plan.fit.preset == Preset::standard;
  for (std::size_t kind = 0; kind < present.size(); ++kind) {
    if (present[kind]) grids[kind_weights[kind]] = {.values = {1}, .start = 1};
  }
  if (!mixed) return;
  // A table's few columns are each shared by many users, and so need a firmer penalty than a friend or a tag.
  if (community.has_attributes()) grids[Parameter::attribute_weight] = with_zero(geometric(0.25, 2, 2, 4));
  if (community.has_links() && community.has_tags()) {
    grids[Parameter::tag_weight] = {.values = {0, 0.25, 0.5, 0.7, 1, 1.4, 2, 4}, .start = 1};
  }
}

}  // namespace

ByParameter<Grid> grids_for(const Community& community, const ColdStartPlan& plan) {
  ByParameter<Grid> grids;
  const auto users = static_cast<double>(community.likes.rows());
  const double width = rough_width(community);
  const double affordable = most_factor_entries / std::max({users, width, static_cast<double>(community.likes.cols())});
  const double most_directions = std::min({2 * width, 2 * users, most_projected_directions + 1, affordable});
  switch (plan.method) {
    case ColdStartMethod::llae:
      add_llae_grids(community, plan, grids);
      break;
    case ColdStartMethod::loco:
      grids[Parameter::beta] = geometric(community.has_network() ? 1 : 64, 4, 3, 5);
      [[fallthrough]];
    case ColdStartMethod::cbf_knn:
      grids[Parameter::rank] = rank_grid(128, most_directions);
      break;
    case ColdStartMethod::bpr_map:
      grids[Parameter::lambda] = geometric(0.02, 4, 2, 2);
      grids[Parameter::beta] = geometric(community.has_network() ? 2 : 32, 4, 3, 4);
      grids[Parameter::rank] = rank_grid(32, std::min(most_bpr_factors + 1, affordable));
      break;
    case ColdStartMethod::cmf:
      grids[Parameter::lambda] = geometric(4, 4, 3, 5);
      grids[Parameter::beta] = geometric(4, 4, 3, 4);
      grids[Parameter::rank] = rank_grid(32, std::min({most_cmf_factors + 1, 2 * users, affordable}));
      break;
    case ColdStartMethod::cos_cos:
      break;
    case ColdStartMethod::popularity:
      return grids;
  }
  add_weight_grids(community, plan, grids);
  return grids;
}

}  // namespace kindling
