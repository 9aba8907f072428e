#include "storage/rating_parts.hpp"

#include "codebook/sharing.hpp"
#include "core/json_fields.hpp"
#include "core/text.hpp"
#include "factorization/row_loss.hpp"
#include "linalg/lanes.hpp"

namespace kindling {
namespace {

void put_numbers(Archive& archive, const std::string& name, std::vector<float> numbers) {
  archive.put(name, Floats(Eigen::Map<Floats>(numbers.data(), std::ssize(numbers))));
}

template <class Numbers>
Numbers above_zero(const Archive& archive, Numbers numbers) {
  archive.require((numbers.array() > 0).all(), "a variance or a share is not positive");
  return numbers;
}

// In a file, posterior variances go by the name "doubts" and the similar items' residuals by "surprises".
void save_offsets(Archive& archive, const std::string& name, const Offsets& offsets) {
  put_numbers(archive, name + ".mean", {offsets.mean});
  put_numbers(archive, name + ".offset_variances",
              {offsets.noise, offsets.users.prior_variance, offsets.items.prior_variance});
  archive.put(name + ".user_offsets", offsets.users.values);
  archive.put(name + ".user_doubts", offsets.users.variances);
  archive.put(name + ".item_offsets", offsets.items.values);
  archive.put(name + ".item_doubts", offsets.items.variances);
}

Offsets load_offsets(const Archive& archive, const std::string& name, Index users, Index items) {
  const Floats variances = above_zero(archive, archive.floats(name + ".offset_variances", 3));
  return {archive.floats(name + ".mean", 1)[0],
          variances[0],
          {archive.floats(name + ".user_offsets", users), archive.floats(name + ".user_doubts", users), variances[1]},
          {archive.floats(name + ".item_offsets", items), archive.floats(name + ".item_doubts", items), variances[2]}};
}

void save_soft(Archive& archive, const std::string& name, const SoftTransfer& soft) {
  put_numbers(archive, name + ".centre", {soft.centre});
  put_numbers(archive, name + ".spread", {soft.spread});
  archive.put(name + ".means", soft.cells.means);
  archive.put(name + ".variances", soft.cells.variances);
  archive.put(name + ".user_shares", soft.user_shares);
  archive.put(name + ".users", soft.users);
  archive.put(name + ".items", soft.items);
  save_offsets(archive, name, soft.offsets);
  archive.fields["objectives"].push_back(soft.objective);
}

SoftTransfer load_soft(const Archive& archive, std::size_t member, Index users, Index items, const Rows& cells) {
  const std::string name = format("soft{}", member);
  SoftTransfer soft{.centre = archive.floats(name + ".centre", 1)[0],
                    .spread = above_zero(archive, archive.floats(name + ".spread", 1))[0],
                    .cells = {archive.rows(name + ".means", cells.rows(), cells.cols()),
                              above_zero(archive, archive.rows(name + ".variances", cells.rows(), cells.cols()))},
                    .user_shares = above_zero(archive, archive.floats(name + ".user_shares", cells.rows())),
                    .users = archive.rows(name + ".users", users, cells.rows()),
                    .items = archive.rows(name + ".items", items, cells.cols()),
                    .offsets = load_offsets(archive, name, users, items),
                    .objective = archive.fields.at("objectives").at(member).get<std::vector<double>>()};
  soft.prepare();
  return soft;
}

void save_own(Archive& archive, const BayesianFactors& own) {
  put_numbers(archive, "own.centre", {own.centre});
  put_numbers(archive, "own.spreads", {own.spread, own.usual_noise});
  for (const auto& [name, side] : {std::pair{"own.users", &own.users}, {"own.items", &own.items}}) {
    archive.put(name, side->rows);
    archive.put(format("{}.noises", name), side->noises);
    archive.put(format("{}.doubts", name), side->variances);
  }
  archive.put("own.prior_means", own.prior_means);
  archive.put("own.prior_precisions", own.prior_precisions);
}

BayesianFactors load_own(const Archive& archive, Index users, Index items) {
  const Rows means = archive.rows("own.prior_means", Archive::any, Archive::any);
  archive.require(means.size() > 0, "its own factors are empty");
  const Floats spreads = above_zero(archive, archive.floats("own.spreads", 2));
  const auto side = [&](const std::string& name, Index rows) {
    return SampledSide{archive.rows(name, rows, means.size()),
                       above_zero(archive, archive.floats(name + ".noises", rows)),
                       above_zero(archive, archive.floats(name + ".doubts", rows))};
  };
  return {archive.floats("own.centre", 1)[0],
          spreads[0],
          side("own.users", users),
          side("own.items", items),
          means,
          above_zero(archive, archive.rows("own.prior_precisions", means.rows(), means.cols())),
          spreads[1]};
}

/// Before format version 3, only a transfer model's description counted them, with those who rated nothing.
int load_people(const Archive& archive, const std::vector<Codebook>& codebooks, const std::string& prefix) {
  const auto count = [&](const Json& number) { return static_cast<int>(std::clamp(number.get<double>(), 1.0, 1e9)); };
  if (archive.fields.contains(prefix + "people")) return count(archive.fields.at(prefix + "people"));
  const Json::json_pointer described("/details/data/source_users");
  if (prefix.empty() && archive.fields.contains(described)) {
    const int users = count(archive.fields.at(described));
    if (people_behind(codebooks, users) == users) return users;
  }
  return people_behind(codebooks);
}

}  // namespace

RatingScale load_scale(const Archive& archive, const std::string& field) {
  const Json& stored = archive.fields.at(field);
  const RatingScale scale{stored.at("low").get<double>(), stored.at("high").get<double>(),
                          stored.at("step").get<double>()};
  archive.require(scale.low <= scale.high && scale.step >= 0, "its rating scale is impossible");
  return scale;
}

void save_codebooks(Archive& archive, const std::vector<Codebook>& codebooks, const std::string& prefix) {
  archive.fields[prefix + "codebooks"] = codebooks.size();
  archive.fields[prefix + "source_scale"] = to_json_value(codebooks.front().scale);
  archive.fields[prefix + "people"] = codebooks.front().people;
  archive.fields[prefix + "origin"] = codebooks.front().origin;
  for (std::size_t at = 0; at < codebooks.size(); ++at) {
    const std::string name = format("{}codebook{}", prefix, at);
    archive.put(name + ".ratings", codebooks[at].ratings);
    archive.put(name + ".means", codebooks[at].means);
    archive.put(name + ".variances", codebooks[at].variances);
    archive.put(name + ".user_shares", codebooks[at].user_shares);
    archive.put(name + ".item_shares", codebooks[at].item_shares);
  }
}

std::vector<Codebook> load_codebooks(const Archive& archive, const std::string& prefix) {
  const Rows first = archive.rows(prefix + "codebook0.ratings", Archive::any, Archive::any);
  const Index rows = first.rows();
  const Index columns = first.cols();
  const auto count = archive.fields.at(prefix + "codebooks").get<double>();
  archive.require(count >= 1 && first.size() > 0 && std::max(rows, columns) <= widest_lane,
                  "its codebook has an impossible shape");
  const std::string origin =
      archive.fields.contains(prefix + "origin") ? archive.fields.at(prefix + "origin").get<std::string>() : "";
  std::vector<Codebook> codebooks;
  for (int at = 0; at < count; ++at) {
    const std::string name = format("{}codebook{}", prefix, at);
    codebooks.push_back({archive.rows(name + ".ratings", rows, columns), archive.rows(name + ".means", rows, columns),
                         above_zero(archive, archive.rows(name + ".variances", rows, columns)),
                         above_zero(archive, archive.floats(name + ".user_shares", rows)),
                         above_zero(archive, archive.floats(name + ".item_shares", columns)),
                         load_scale(archive, prefix + "source_scale"), 0, origin});
  }
  const int people = load_people(archive, codebooks, prefix);
  for (Codebook& codebook : codebooks) codebook.people = people;
  return codebooks;
}

// Clusters are stored from 1, and 0 is none.
void save_memberships(Archive& archive, const std::string& name, const Memberships& memberships) {
  const auto put = [&](const std::string& side, std::vector<int> clusters) {
    for (int& cluster : clusters) ++cluster;
    archive.put(name + side, clusters);
  };
  put(".user_clusters", memberships.users);
  put(".item_clusters", memberships.items);
}

Memberships load_memberships(const Archive& archive, const std::string& name, Index users, Index items,
                             const Rows& codebook) {
  const auto get = [&](const std::string& side, Index rows, Index count) {
    std::vector<int> clusters = archive.indices(name + side, rows, count + 1);
    for (int& cluster : clusters) --cluster;
    return clusters;
  };
  return {get(".user_clusters", users, codebook.rows()), get(".item_clusters", items, codebook.cols())};
}

void save_transfer(Archive& archive, const Transfer& transfer) {
  archive.fields["hard"] = transfer.hard.has_value();
  if (transfer.hard) {
    archive.put("hard.codebook", transfer.hard->codebook);
    save_memberships(archive, "hard", transfer.hard->memberships);
    save_offsets(archive, "hard", transfer.hard->offsets);
    archive.fields["objective"] = transfer.hard->objective;
    return;
  }
  archive.fields["blend"] = transfer.blend;
  archive.fields["weights"] = transfer.soft.weights;
  for (std::size_t at = 0; at < transfer.soft.members.size(); ++at)
    save_soft(archive, format("soft{}", at), transfer.soft.members[at]);
  if (!transfer.own) return;
  save_own(archive, transfer.own->factors);
  archive.put("similar.weights", transfer.own->similar.weights);
  archive.put("similar.surprises", transfer.own->similar.residuals);
  archive.fields["similar_weight"] = transfer.similar_weight;
}

Transfer load_transfer(const Archive& archive, Index users, Index items, const std::vector<Codebook>& codebooks) {
  const Rows& cells = codebooks.front().ratings;
  Transfer transfer;
  if (archive.fields.at("hard").get<bool>()) {
    transfer.hard = {archive.rows("hard.codebook", cells.rows(), cells.cols()),
                     load_memberships(archive, "hard", users, items, cells),
                     load_offsets(archive, "hard", users, items),
                     archive.fields.at("objective").get<std::vector<double>>()};
    return transfer;
  }
  transfer.blend = archive.fields.at("blend").get<double>();
  transfer.soft.weights = archive.fields.at("weights").get<std::vector<double>>();
  const auto is_share = [](double share) { return share >= 0 && share <= 1; };
  const std::size_t members = transfer.soft.weights.size();
  archive.require(members > 0 && is_share(transfer.blend) && std::ranges::all_of(transfer.soft.weights, is_share),
                  "its weights are impossible");
  for (std::size_t at = 0; at < members; ++at)
    transfer.soft.members.push_back(load_soft(archive, at, users, items, cells));
  if (transfer.blend == 1) return transfer;
  SimilarItems similar{archive.sparse("similar.weights", items, items),
                       archive.sparse("similar.surprises", users, items)};
  above_zero(archive, similar.weights.coeffs());
  transfer.own = std::make_shared<const TargetOnly>(TargetOnly{load_own(archive, users, items), std::move(similar)});
  transfer.similar_weight = archive.fields.at("similar_weight").get<double>();
  return transfer;
}

void save_factors(Archive& archive, const FactorPredictor& predictor) {
  const Factors& factors = predictor.factors;
  archive.fields["lambda"] = factors.settings.lambda;
  archive.fields["offsets"] = factors.settings.offsets;
  archive.fields["objective"] = factors.objective;
  put_numbers(archive, "factors.centre", {factors.centre});
  archive.put("factors.users", factors.users);
  archive.put("factors.items", factors.items);
  archive.put("factors.thresholds", factors.thresholds);
  archive.put("factors.usual_thresholds", factors.usual_thresholds);
  save_offsets(archive, "baseline", predictor.offsets);
}

FactorPredictor load_factors(const Archive& archive, Index users, Index items) {
  Factors factors{.settings = {.lambda = archive.fields.at("lambda").get<double>(),
                               .offsets = archive.fields.at("offsets").get<bool>()},
                  .scale = load_scale(archive, "scale"),
                  .centre = archive.floats("factors.centre", 1)[0],
                  .users = archive.rows("factors.users", users, Archive::any),
                  .items = {},
                  .thresholds = archive.rows("factors.thresholds", users, Archive::any),
                  .usual_thresholds = {},
                  .objective = archive.fields.at("objective").get<std::vector<double>>()};
  const Index width = factors.users.cols();
  const Index thresholds = factors.thresholds.cols();
  archive.require(width > 1 && width <= widest_lane && factors.settings.lambda > 0 &&
                      (thresholds == 0 || thresholds == level_count(factors.scale) - 1),
                  "its factors have an impossible shape");
  factors.items = archive.rows("factors.items", items, width);
  factors.usual_thresholds = archive.floats("factors.usual_thresholds", thresholds);
  factors.settings.factors = static_cast<int>(width) - 1;
  factors.settings.factorization = thresholds == 0 ? Factorization::pmf : Factorization::mmmf;
  return {std::move(factors), load_offsets(archive, "baseline", users, items)};
}

}  // namespace kindling
